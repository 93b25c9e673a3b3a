"""Every line is accounted for, each question has an option that settles it, and clean files get none."""

import datetime
import io
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lsqlib import FitError, read_table
from lsqlib.tables import complete_rows, files

POINTS = [[10, 12.4], [20, 14.9], [30, 17.1], [40, 19.8], [50, 22.3]]
PLAIN = "10,12.4\n20,14.9\n30,17.1\n40,19.8\n50,22.3\n"
NUMBERED = "".join(f"{i},{line}\n" for i, line in enumerate(PLAIN.split(), 1))
LABELLED = "".join(f"S{line}\n" for line in NUMBERED.split())
SPACED = PLAIN.replace(",", " ")


def last_two(source, **options):
    table = read_table(source.encode() if isinstance(source, str) else source, **options)
    return complete_rows(table, table.columns[-2:])[0].to_numpy().tolist()


def reasons(text):
    return {line.row: line.reason for line in read_table(text.encode()).attrs["account"]}


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def book_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def test_each_kind_of_line_has_its_reason():
    text = (
        "Springs\nGain,2\n\n# bench 3\nn,x,y\n-,N,cm\n---,---,---\n" + NUMBERED + "Mean,30,17.3\n\nBy Ann\n"
    )
    kinds = ["title", "settings", "comment", "names", "units", "rule", "summary", "note"]
    assert reasons(text) == dict(zip([1, 2, 4, 5, 6, 7, 13, 15], kinds))
    assert last_two(text) == POINTS


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n" + PLAIN + "#60,99\n",
        "x,y\n// 5,1\n% 6,2\n" + PLAIN,
        "n,x,y\n" + LABELLED + "#S6,60,99\n",
        "n,x,y\n" + "#9,9,9\n" * 9 + NUMBERED,
        "# x y\n# N cm\n" + SPACED.replace("14.9", "14.9  # shaky"),
        "x,y\n# first, second\n" + PLAIN,
        "Operator,Ann\nx,y\n" + PLAIN,
        "Model,DS1\nPoints,5\nx,y\nms,m/s2\n" + PLAIN,
        "".join(f"Setting {i},{i}\n" for i in range(300)) + "\nx,y\n" + PLAIN,
        "x,y\n" + PLAIN + "\n" + "".join(f"Setting {i},{i}\n" for i in range(30)),
        "x,y\n" + PLAIN + "Source: lab 3\n",
        "x y\n" + SPACED + "\n1) measured at noon\n",
        "| x | y |\n|---|---:|\n" + "".join(f"| {x} | {y} |\n" for x, y in POINTS),
        "    x     y\n" + "".join(f"{i}  {x}  {y}\n" for i, (x, y) in enumerate(POINTS)),
        ("n,x,y\n" + NUMBERED + "Sum,150,86.5\n").replace("\n", "\r\r\n"),
        "n,x,y\n" + NUMBERED + "Médiane,30,17.1\nMin,10,12.4\nMax,50,22.3\nSEM,7.07,1.75\nn,5,5\n",
        "n,x,y\n" + LABELLED + "Mean,30,17.3\nMin,10,12.4\nMax,50,22.3\n",
        "n,x,y\n" + LABELLED + ",150,86.5\n",
        "n,x,y\nTotal,150,86.5\n" + LABELLED,
        "n,x,y\n" + LABELLED.replace("S4", "Subtotal,60,44.4\nS4") + "Subtotal,90,42.1\nTotal,150,86.5\n",
        "x,y\n" + PLAIN + "-----,-----\n150,86.5\n",
        "x，y\n" + PLAIN.replace(",", "，"),
    ],
)
def test_dressed_tables_give_the_plain_rows(text):
    table = read_table(text.encode())
    assert complete_rows(table, ["x", "y"])[0].to_numpy().tolist() == POINTS


FIRST, LAST = [[450, 550], *POINTS], [*POINTS, [150, 86.5]]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("x,y\n" + PLAIN + "150,86.5\n", {"skip=7": POINTS, "keep=7": LAST}),
        ("n,x,y\n" + LABELLED + "Yhteensä,150,86.5\n", {"skip=7": POINTS, "keep=7": LAST}),
        ("n,x,y\n" + LABELLED + "Keskiarvo,30,17.3\n", {"skip=7": POINTS}),
        ("n,x,y\n" + LABELLED + "Mean,30,17.3\nCV,53,23\nRSD,1,2\n", {'skip="8-9"': POINTS}),
        ("n,x,y\n" + NUMBERED + "Slope,0.25,0.01\n", {"skip=7": POINTS, "keep=7": [*POINTS, [0.25, 0.01]]}),
        ("n,x,y\n" + LABELLED.replace("S4", "Zwischen,60,44.4\nS4"), {"skip=5": POINTS}),
        ("n,x,y\nWorld,150,86.5\n" + LABELLED, {"skip=2": POINTS}),
        (
            "n,x,y\n" + NUMBERED + "min,10,12.4\n25%,20,14.9\n50%,30,17.1\nmax,50,22.3\n",
            {'skip="8-9"': POINTS},
        ),
        ("n,x,y\n" + LABELLED + "All,41,86.5\n", {"skip=7": POINTS}),
        ("n,x,y\n" + LABELLED + "Varianz,250,15.27\n", {"skip=7": POINTS}),
        ("n,x,y\n" + LABELLED + "Average (excl. S1),35,18.5\n", {"skip=7": POINTS}),
        ("n,x,y\n" + LABELLED + "\nSlope,0.25,0.01\nIntercept,9.9,0.2\n", {'skip="8-9"': POINTS}),
        ("n,x,y\n" + LABELLED + "% fat,150,86\n", {"skip=7": POINTS, "keep=7": [*POINTS, [150, 86]]}),
        ("x,y\n5g,11.1cm\n" + PLAIN, {"skip=2": POINTS}),
        ("n,x,y\n,1,2\n" + NUMBERED, {"header=2": POINTS}),
        ("x,y\n" + PLAIN + "60,-3.4028235e38\n", {"missing=-3.4028235e+38": POINTS}),
        ("x,y\n1,950\n2,987\n3,1.020\n", {'decimal=","': [[1, 950], [2, 987], [3, 1020]]}),
        ("450,550\n" + PLAIN, {"header=1": POINTS, "header=0": FIRST}),
        ("time,450,550\n" + NUMBERED, {"header=1": POINTS}),
        ("0,450,550\n" + NUMBERED, {"header=1": POINTS}),
        ("dose,20,15\n" + LABELLED, {"header=1": POINTS}),
        (",nm,nm\nn,450,550\n" + LABELLED, {"header=2": POINTS, "keep=2": FIRST}),
        ("x,y\n1,2\n2,5\n\nx,y\n" + PLAIN, {"header=5": POINTS, 'skip="5-10"': [[1, 2], [2, 5]]}),
        ("# x y\n1 2\n2 5\n\n# x y\n" + SPACED, {"header=5": POINTS, "skip=5": [[1, 2], [2, 5], *POINTS]}),
        ("x,y\n" + PLAIN + "60,-999\n", {"missing=-999": POINTS, "keep=7": [*POINTS, [60, -999]]}),
        ("x,y\n" + PLAIN + "60,9999.9\n70,9999.9\n", {"missing=9999.9": POINTS}),
        ("x,y\n" + PLAIN + "60,9.9E+37\n", {"missing=9.9e+37": POINTS}),
        ("x,y\n" + PLAIN + "60,<LOD\n", {"missing='<LOD'": POINTS, "skip=7": POINTS}),
        ("x,y\n(1),(2)\n" + PLAIN, {"skip=2": POINTS}),
        ("x,y\n" + PLAIN + "60,7,9\n", {"skip=7": POINTS}),
        ("n,x,y\n" + LABELLED + "\nSmith, J,60,24.8\n", {"skip=8": POINTS}),
        ("x;y\n1;1,65\n2;1.717\n", {'decimal=","': [[1, 1.65], [2, 1717]]}),
        ("x\ty\n0.5\t1,250\n1.5\t1,375\n", {'decimal="."': [[0.5, 1250], [1.5, 1375]]}),
        (
            "t,y\n1:30,5\n2:00,6\n",
            {'clock="m:s"': [[90, 5], [120, 6]], 'clock="h:m"': [[5400, 5], [7200, 6]]},
        ),
    ],
)
def test_a_question_names_options_that_settle_it(text, answers):
    with pytest.raises(FitError) as question:
        last_two(text)
    for option, rows in answers.items():
        assert option in str(question.value)
        assert last_two(text, **eval(f"dict({option})")) == rows


@pytest.mark.parametrize(
    ("cells", "option", "first"),
    [
        ("15/03/62 20/07/75", "first_year=1930", "1962-03-15"),
        ("15/03/45 20/07/52", "first_year=1930", "1945-03-15"),
        ("24/03/01 24/03/02 24/03/05", "yearfirst=True", "2024-03-01"),
        ("21/03/15 22/07/04 23/01/08", "yearfirst=True", "2021-03-15"),
        ("Mar-01 Mar-02 Mar-03", "first_year=1969", "2001-03-01"),
        ("14/03/24 15/03/24 16/03/24", "", "2024-03-14"),
        ("15/03/88 20/07/99 21/01/04", "", "1988-03-15"),
        ("99/03/15 99/03/16", "", "1999-03-15"),
        ("Jan-22 Feb-22 Mar-22", "", "2022-01-01"),
        ("202311 202312 202401 202402", "", "2023-11-01"),
        ("2024030123 2024030200", "", "2024-03-01 23:00"),
        ("2001-02 2002-03", "yearfirst=True", "2001-02-01"),
        ("202401311200 202402010600", "", "2024-01-31 12:00"),
    ],
)
def test_short_and_packed_dates(cells, option, first):
    text = "d,y\n" + "".join(f"{cell},{i}\n" for i, cell in enumerate(cells.split()))
    if option:
        with pytest.raises(FitError, match=option):
            last_two(text)
    assert last_two(text, **eval(f"dict({option})"))[0][0] == pd.Timestamp(first)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("23:59:00|00:00:30|00:02:00", [86340, 86430, 86520]),
        ("11:30 AM|12:15 PM|1:00 PM", [41400, 44100, 46800]),
        ("11:30:00|12:15:00|1:00:00", [41400, 44100, 46800]),
        ("0:59.5|1:02.25", [59.5, 62.25]),
        ("22:00:00|09:00:00|15:00:00", [79200, 32400, 54000]),
    ],
)
def test_clock_times_are_seconds(cells, expected):
    text = "t,y\n" + "".join(f"{cell},{i}\n" for i, cell in enumerate(cells.split("|")))
    assert [t for t, _ in last_two(text)] == expected


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("d,dBm\n1,-88\n2,-91\n3,-99\n4,-90\n", [[1, -88], [2, -91], [3, -99], [4, -90]]),
        ("age,score\n20,45\n21,99\n22,60\n", [[20, 45], [21, 99], [22, 60]]),
        ("h,hPa\n0,1013\n1,1012\n2,999\n", [[0, 1013], [1, 1012], [2, 999]]),
        ("#,x,y\n" + NUMBERED, POINTS),
        ("# x y\n" + NUMBERED.replace(",", " "), POINTS),
        ("# of cats,% fed\n" + PLAIN, POINTS),
        ("run,x,y\n" + LABELLED.replace("S", "#"), POINTS),
        ("name,x,y\n" + LABELLED.replace("S5", "Max"), POINTS),
        ("state,x,y\n" + LABELLED.replace("S5", "SD"), POINTS),
        ("x,y\n" + PLAIN + "50,22.3\n", [*POINTS, POINTS[-1]]),
        ("x,y\n10,20\n20,40\n30,60\n60,120\n", [[10, 20], [20, 40], [30, 60], [60, 120]]),
        ("x,y\n" + PLAIN.replace("\n40", "\n\n40"), POINTS),
        ("0,0\n" + PLAIN, [[0, 0], *POINTS]),
        (LABELLED, POINTS),
        (
            "n,c,A\nStd 1,2,0.11\nStd 2,4,0.23\nStd 3,6,0.33\nStd 4,8,0.45\n",
            [[2, 0.11], [4, 0.23], [6, 0.33], [8, 0.45]],
        ),
        ("n,x,y\nBlank,0,0\n" + NUMBERED, [[0, 0], *POINTS]),
        ("x,y\n" + PLAIN + "(5 rows)\n", POINTS),
        ("x,y\n450,550\n" + PLAIN, FIRST),
        ('x,y\n0.5,"45,000"\n1.5,"52,500"\n', [[0.5, 45000], [1.5, 52500]]),
        ("x;y\n0,5;1,250\n1,5;1,375\n", [[0.5, 1.25], [1.5, 1.375]]),
        ("x;y\n1;980,5\n2;1.250\n", [[1, 980.5], [2, 1250]]),
        ("x,y\n1,20240199\n2,20240101\n", [[1, 20240199], [2, 20240101]]),
        ('n,x,y\n"a,\nb",1,2\nc,3,5\n', [[1, 2], [3, 5]]),
    ],
)
def test_clean_files_get_no_question(text, rows):
    assert last_two(text) == rows


def test_packed_dates_with_a_slip_or_that_are_numbers_after_all():
    text = "d,y\n20240130,1\n20240131,2\n20240132,4\n20240202,5\n"
    with pytest.raises(FitError, match="'20240132' in row 4"):
        last_two(text)
    assert last_two(text, yearfirst=False)[2] == [20240132, 4]


def test_scrambled_files_raise_nothing_but_fit_errors():
    rng = np.random.default_rng(0)
    cells = ["1", "2.5", "Mean", "x", "", "#", '"', "1,5", "Jan-22", "1:30", "20240131", "-999", "(s)", "inf"]
    refused = 0
    for _ in range(500):
        separator = rng.choice(list(",; \t"))
        text = "\n".join(separator.join(rng.choice(cells, rng.integers(4))) for _ in range(rng.integers(7)))
        try:
            last_two(text)
        except FitError:
            refused += 1
    assert 0 < refused < 500


def test_two_ditto_marks_do_not_shift_a_row():
    with pytest.raises(FitError, match="Row 3 has ditto marks"):
        last_two('a,b,x,y,z\nA,B,1,2,3\n",",4,5,6\nC,D,7,8,9\n')


def test_a_hidden_row_is_set_aside_unless_kept():
    book = book_of([["x", "y"], [450, 550], *POINTS])
    book.active.row_dimensions[2].hidden = True
    assert read_table(saved(book)).attrs["account"][1] == (2, "hidden", "450, 550")
    assert (last_two(saved(book)), last_two(saved(book), keep=2)) == (POINTS, FIRST)


def test_times_and_durations_in_a_workbook():
    rows = [
        ["a", "b"],
        *([datetime.time(10, m), datetime.timedelta(hours=23 + m, seconds=1)] for m in (0, 2)),
    ]
    assert last_two(saved(book_of(rows))) == [[36000, 82801], [36120, 90001]]


def test_strict_open_xml_says_how_to_save():
    strict = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(saved(book_of(POINTS)))) as usual,
        zipfile.ZipFile(strict, "w") as archive,
    ):
        for name in usual.namelist():
            pattern = rb"schemas.openxmlformats.org/(officeDocument|spreadsheetml)/2006"
            archive.writestr(name, re.sub(pattern, rb"purl.oclc.org/ooxml/\1", usual.read(name)))
    with pytest.raises(FitError, match="Strict Open XML.*Save As"):
        read_table(strict.getvalue())


@pytest.mark.parametrize("cell", ["XFD1", "XFD3", "XFD900"])
def test_a_stray_cell_far_to_the_right_costs_one_column(cell):
    book = book_of([["x", "y"], *POINTS])
    book.active[cell] = "oops"
    table = read_table(saved(book))
    assert len(table.columns) <= 3 and complete_rows(table, ["x", "y"])[0].to_numpy().tolist() == POINTS


@pytest.mark.parametrize(
    ("line", "count", "message"),
    [
        (b"1,2\n", files.MAX_ROWS + 1, "2,000,000 rows"),
        (b"1," * 200_000 + b"\n", 3, "5,000 columns"),
        (b"1 " * 200_000 + b"\n", 3, "5,000 columns"),
        (b"1," * 99 + b"1\n", 160_000, "12,000,000 cells"),
    ],
    ids=["rows", "columns", "spaced columns", "cells"],
)
def test_a_file_past_a_limit_is_refused(line, count, message):
    with pytest.raises(FitError, match=message):
        read_table(line * count)


@pytest.mark.parametrize(
    "option",
    [
        {"skip": "seven"},
        {"keep": 1.5},
        {"clock": "h"},
        {"first_year": "x"},
        {"yearfirst": "no"},
        {"header": [1, 2]},
        {"encoding": 1252},
    ],
)
def test_a_bad_option_is_named(option):
    with pytest.raises(FitError, match=next(iter(option))):
        read_table(PLAIN.encode(), **option)


def random_points(rng):
    n, digits = rng.integers(4, 40), rng.integers(0, 3)
    x = np.arange(1.0, n + 1) * rng.choice([1, 5, 0.5]) if rng.random() < 0.5 else rng.uniform(1, 90, n)
    y = rng.uniform(-2, 2) * x + rng.normal(rng.uniform(-50, 50), rng.uniform(2, 20), n)
    return np.c_[x, y].round(digits) + 0


def dressed(rng):
    """A random table with trimmings: its text, and its complete rows."""

    def sometimes(*lines):
        return list(lines) if rng.random() < 0.35 else []

    points, separator = random_points(rng), rng.choice([",", ";", "\t", " "])
    mark = "," if separator in ";\t" and rng.random() < 0.5 else "."
    label = rng.choice(["", "{}", "S{}"])

    def line(first, *cells):
        cells = [c if isinstance(c, str) else f"{c:.10g}".replace(".", mark) for c in cells]
        return separator.join([first] * bool(label) + cells)

    gaps = rng.random(len(points)) < rng.choice([0, 0.1])
    body = []
    for i, (x, y) in enumerate(points):
        body.append(line(label.format(i + 1), x, rng.choice(["NA", "***", "-"]) if gaps[i] else y))
        if rng.random() < 0.05:
            body.append(rng.choice(["", "# " + line("7", 3.5, 60), "% checked twice"]))
    sums = {"Total": np.nansum, "Avg": np.nanmean, "Mittel": np.nanmean, "SD": np.nanstd}
    if gaps.sum() < len(points) - 3 and rng.random() < 0.5:
        name = rng.choice(["Total", "Avg", "Mittel"] + ["SD"] * bool(label))
        measured = np.c_[points[:, 0], np.where(gaps, np.nan, points[:, 1])]
        body += [*sometimes(""), line(name, *sums[name](measured, axis=0).round(4))]
    lines = [
        *sometimes("Spring lab 2024", *sometimes("")),
        *sometimes("# logged on bench 3, second try"),
        *sometimes(f"Gain{separator}2", f"Model{separator}DS100", ""),
        line("n", "x", "y"),
        *sometimes(line("-", *rng.choice(["s", "mm", "(kg)", "[m/s]", "°C"], 2))),
        *sometimes(line("---", "----", "----")),
        *body,
        *sometimes("", "Source: bench 3", f"Rate{separator}600"),
    ]
    return "\n".join(lines), points[~gaps].tolist()


@pytest.mark.parametrize("seed", range(4))
def test_a_dressed_table_gives_its_rows_or_a_question(seed):
    rng, questions = np.random.default_rng(seed), 0
    for _ in range(150):
        text, rows = dressed(rng)
        try:
            table = read_table(text.encode())
            assert complete_rows(table, ["x", "y"])[0].to_numpy().tolist() == rows, text
        except FitError as question:
            assert re.search(r"[Rr]ow \d+.*\w=", str(question)), text
            questions += 1
            continue
        filled = [n for n, line in enumerate(text.split("\n"), 1) if line]
        assert sorted([*table.index, *(line.row for line in table.attrs["account"])]) == filled
    assert questions < 40


def test_random_clean_tables_are_seldom_questioned():
    rng, questions = np.random.default_rng(0), 0
    for _ in range(300):
        points = random_points(rng).tolist()
        try:
            assert last_two("x,y\n" + "".join(f"{x:g},{y:g}\n" for x, y in points)) == points
        except FitError:
            questions += 1
    assert questions <= 1
