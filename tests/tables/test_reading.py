import datetime
import io
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from lsqlib import FitError, read_table, tables
from lsqlib.tables import complete_rows

VALUES = [[1, 2.5], [2, -4], [3, 1250.75]]
BODY = "1,2.5\n2,-4\n3,1250.75\n"


def read(text, **options):
    return read_table(text.encode(), **options)


def chosen(text, name, **options):
    return complete_rows(read(text, **options), [name])[0][name].tolist()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "text, rows",
    [
        ("x,y\n" + BODY, [2, 3, 4]),
        ("x;y\r\n1;2,5\r\n2;-4\r\n3;1.250,75", [2, 3, 4]),
        ("sep=;\rx;y\r1;2,5\r2;−4\r3;1 250,75\r", [3, 4, 5]),
        ("x\ty\n1\t2.5\n2\t-4\n3\t1,250.75\n", [2, 3, 4]),
        ("# x y\n  1   2.5\n  2  -4\n  3 1.25075e3\n", [2, 3, 4]),
        ("My lab data\nx y\n1 2,5\n2 -4\n3 1250,75\n", [3, 4, 5]),
        ('"x", "y" \n 1 , 2.5\n2, -4,\n3, "1,250.75"\n', [2, 3, 4]),
        ("Springs, week 2\nSamples,3\n\nx,y\n" + BODY + "\nSource: me\n", [5, 6, 7]),
        ("2024,,,\n,,,\n,x,,y\n,1,,2.5\n,,,\n,2,,-4\n,3,,1250.75\n", [4, 6, 7]),
        ("x,y\n(s),[m]\n" + BODY, [3, 4, 5]),
    ],
)
def test_layouts_give_the_clean_table(text, rows):
    table = read(text)
    assert (list(table), table.to_numpy().tolist(), table.index.tolist()) == (["x", "y"], VALUES, rows)


@pytest.mark.parametrize(
    "heading, names",
    [
        ("", ["column 1", "column 2"]),
        ("My title\n", ["column 1", "column 2"]),
        (",y\n", ["column 1", "y"]),
        ("a,a\n", ["a", "a (2)"]),
        ("t,NA\n", ["t", "NA"]),
        ('$<b>,"say ""hi"",\nnow"\n', ["$<b>", 'say "hi",\nnow']),
    ],
)
def test_names(heading, names):
    table = read(heading + BODY)
    assert (list(table), table.to_numpy().tolist()) == (names, VALUES)


def test_names_with_spaces_between_spaces():
    assert list(read("t (s) d (m)\n1 2\n3 4\n")) == ["t (s)", "d (m)"]
    assert list(read("my time   my way\n1 2\n3 4\n")) == ["my time", "my way"]


@pytest.mark.parametrize("repeats", [1, 1000])
@pytest.mark.parametrize(
    "names, encoding",
    [(n, "gbk") for n in ("时间,温度", "日期,价格", "电压(V),电流(A)", "温度(℃),电阻(Ω)")]
    + [
        (n, "cp1252")
        for n in (
            "Größe,Gewicht",
            "t,T (°C)",
            "Année,Coût (€)",
            "t (µs),U",
            "año,precio",
            "V (cm³),área (m²)",
        )
    ]
    + [("时间,Größe", e) for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")],
)
def test_encodings(names, encoding, repeats):
    assert list(read_table(f"{names}\n{BODY * repeats}".encode(encoding))) == names.split(",")


def test_a_name_like_a_duplicate_keeps_its_column():
    assert read("a,a,a (2)\n1,2,3\n").loc[2].to_dict() == {"a": 1, "a (3)": 2, "a (2)": 3}


@pytest.mark.parametrize("heading", ["Δt,λ", "t,°C", "x,−y"])
def test_utf8_is_never_mistaken_for_another_encoding(heading):
    assert list(read_table(f"{heading}\n0.5,0.25\n1.5,3.25\n".encode()).columns) == heading.split(",")


def test_encoding_option():
    data = f"距離,時間\n{BODY}".encode("gbk")
    assert list(read_table(data, encoding="gbk")) == ["距離", "時間"]
    with pytest.raises(FitError, match="not in encoding"):
        read_table(data, encoding="utf-8")


@pytest.mark.parametrize("mark, other", [".,", ",."])
def test_a_thousand_or_one(mark, other):
    text = f"x;y\n1;1{mark}234\n2;5\n"
    assert chosen(text, "x") == [1, 2]
    with pytest.raises(FitError, match="row 2.*decimal="):
        chosen(text, "y")
    assert chosen(text, "y", decimal=mark) == [1.234, 5]
    assert chosen(text, "y", decimal=other) == [1234, 5]
    assert chosen(text + f"0{mark}5;6\n", "y") == [1.234, 5, 6]


def test_a_point_between_commas_is_decimal():
    assert chosen("x,y\n1,1.234\n2,2.345\n", "y") == [1.234, 2.345]


def test_a_late_thousand_is_still_in_doubt():
    with pytest.raises(FitError, match="row 302.*decimal="):
        chosen("x,y\n" + "1,2\n" * 300 + '1,"1,234"\n', "y")


def test_march_or_april():
    text = "d,y\n03/04/2024,1\n05/04/2024,2\n"
    with pytest.raises(FitError, match="'03/04/2024' in row 2.*dayfirst="):
        chosen(text, "d")
    assert chosen(text, "d", dayfirst=True)[0] == pd.Timestamp("2024-04-03")
    assert chosen(text, "d", dayfirst=False)[0] == pd.Timestamp("2024-03-04")
    assert chosen(text + "13/04/2024,3\n", "d")[0] == pd.Timestamp("2024-04-03")


@pytest.mark.parametrize(
    "cell, hour",
    [(c, 0) for c in ("2024-03-14", "2024/3/14", "2024年3月14日", "14.03.24", "14-Mar-24", "March 14, 2024")]
    + [(c, 15) for c in ("3/14/2024 3:00 PM", "14/03/2024 15:00:00", "2024-03-14T16:00:00+01:00")],
)
def test_dates(cell, hour):
    column = read(f'd,y\n"{cell}",1\nNA,2\n"{cell}",3\n')["d"]
    assert column.dtype.kind == "M" and column[2] == pd.Timestamp(2024, 3, 14, hour) and pd.isna(column[3])


@pytest.mark.parametrize("word", ["oops", "1_0", "5%", "1,5", "2024-01-01"])
def test_a_stray_word_matters_only_in_a_chosen_column(word):
    table = read(f'x,y,who\n1,2.5,Al\n\n2,"{word}",Bo\n3,4,Cy\n')
    assert table["who"].tolist() == ["Al", "Bo", "Cy"]
    assert complete_rows(table, ["x"])[1] == []
    with pytest.raises(FitError, match=f"'y' has '{word}' in row 4"):
        complete_rows(table, ["x", "y"])
    assert complete_rows(table.drop(4), ["y"])[0]["y"].tolist() == [2.5, 4]


def test_complete_rows():
    table = read("x,y,z,e\n1,,inf,\n2,3,1,\n#N/A,4,1,\n5,6,NA,\n")
    kept, left_out = complete_rows(table, ["y", "x", "y"])
    assert (kept.to_numpy().tolist(), left_out) == ([[3, 2], [6, 5]], [2, 4])
    for name, message in ("z", "infinite in row 2"), ("w", "no column 'w'"), ("e", "No row"):
        with pytest.raises(FitError, match=message):
            complete_rows(table, [name])


def test_numbers_as_names():
    text = "land,2019,2020\nA,1,2\nB,3,4\n"
    with pytest.raises(FitError, match="header=1"):
        read(text)
    assert chosen(text, "2020", header=1) == [2, 4]
    assert chosen(text, "column 3", header=0) == [2020, 2, 4]


def test_workbook():
    day = datetime.datetime(2024, 3, 4)
    rows = [["Title"], [], [None, "d", " y "], [None, day, 1.234], [None, day, "2,5"], [None, day, "#N/A"]]
    kept, left_out = complete_rows(read_table(memoryview(workbook(a=rows, notes=[["hi"]]))), ["d", "y"])
    assert (kept.to_dict(), left_out) == ({"d": {4: day, 5: day}, "y": {4: 1.234, 5: 2.5}}, [6])
    both = workbook(a=rows, b=VALUES)
    assert read_table(both, sheet="b").to_numpy().tolist() == VALUES
    for sheet, message in (None, "sheet='a'"), ("c", "no sheet 'c'"):
        with pytest.raises(FitError, match=message):
            read_table(both, sheet=sheet)


@pytest.mark.parametrize(
    "data, message",
    [
        (b"", "empty"),
        (b" \n,,\n", "empty"),
        (b"x,y\n", "no table"),
        (b"Dear all,\nthe lab is closed.\nSee you, Al\n", "no table"),
        (b"Dear all\nthe lab is closed on 3 days\nsee you in room 12 then\n", "table"),
        (b'{\n "x": [\n  1,\n  2,\n  3\n ]\n}\n', "JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (b"%PDF-1.4\n1 0 obj\n2 0 obj\n", "not a table"),
        (b"\xd0\xcf\x11\xe0\0\0", "old .xls"),
        (b"PK\3\4broken", "damaged"),
        (b"x,y\n1,2\n2,3,5\n3,4\n", "Row 3 has 3 cells"),
        (b"x y z\n1 2 3\n4 6\n7 8 9\n", "Row 3 has 2 cells"),
        (b'x,y,n\n1,2,"a\n3,4,b\n5,6,c\n', "Row 2 has an unclosed quote"),
        (b'x,y,n\n1,2,"\n3,4,"\n5,6,c\n', "Row 2 has an unclosed quote"),
        (b"n,y\na,1\nb,2\nTotal,3\n", "Row 4 .* a summary"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(FitError, match=message):
        read_table(data)


def test_paths(tmp_path, monkeypatch):
    (path := tmp_path / "my data.csv").write_bytes(BODY.encode())
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    for source in path, f' "{path}" ', "~/my data.csv":
        assert read_table(source).to_numpy().tolist() == VALUES
    assert path.read_bytes() == BODY.encode()
    monkeypatch.setattr(tables.files, "MAX_FILE_BYTES", 10)
    for source, message in (tmp_path, "folder"), (tmp_path / "no.csv", "no file"), (path, "over the limit"):
        with pytest.raises(FitError, match=message):
            read_table(source)


def test_import_leaves_pandas_alone():
    code = "import sys, lsqlib; assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


def test_a_garbled_number_points_to_the_encoding():
    with pytest.raises(FitError, match="row 3.*encoding="):
        chosen("x,y\n1,2\n2,−3\n", "y", encoding="cp1252")
    assert chosen("x,y\n1,2\n2,−3\n", "y", encoding="utf-8") == [2, -3]
