"""Small made-up files, as people save them. awkward.json says what each must give."""

import io
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from lsqlib import FitError, read_table
from lsqlib.tables import complete_rows

CASES = json.loads(Path(__file__).with_name("awkward.json").read_bytes())["cases"]


def saved(case):
    if "text" in case:
        return case["text"].encode(case.get("encoding", "utf-8"))
    book = openpyxl.Workbook()
    for row in case["sheet"]:
        book.active.append(row)
    for n in case.get("hidden", []):
        book.active.row_dimensions[n].hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_right_rows_or_a_question(case):
    try:
        table = read_table(saved(case))
        names = [table.columns[c] if isinstance(c, int) else c for c in case["columns"]]
        data, _ = complete_rows(table, names)
    except FitError as question:
        assert "may_ask" in case and case["may_ask"] in str(question), question
        return
    assert case["rows"] is not None
    if case.get("elapsed"):
        data[names[0]] -= data[names[0]].iloc[0]
    expected = [[pd.Timestamp(c) if isinstance(c, str) else c for c in row] for row in case["rows"]]
    assert data.to_numpy().tolist() == expected
    assert all(name.startswith(start) for name, start in zip(names, case.get("names", [])))
