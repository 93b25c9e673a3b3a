"""How the file was read: the ends of the data as they were understood, among the lines that are not data."""

from collections import Counter

import pandas as pd

from ...fitting.display import as_text
from ...tables.spelling import as_typed

MOST_COLUMNS = 8
MOST_LINES = 10  # of those set aside
MIDNIGHT = " 00:00:00"


def cell_text(cell: object) -> str:
    if cell != cell:  # only NaN and NaT differ from themselves
        return ""
    text = as_typed(cell) if isinstance(cell, float) else str(cell)
    return text.removesuffix(MIDNIGHT)[:40]


def preview(table: pd.DataFrame) -> str:
    lines = lines_shown(table)
    rows = ["<th>row</th><th>read as</th>"]
    above = None
    for number in sorted(lines):
        if above is not None and ((above < table.index) & (table.index < number)).any():
            rows.append("<td>⋮</td>")
        rows.append(f"<td>{number or ''}</td>{lines[number]}")
        above = number
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<p>{as_text(summary(table))}</p><table class='lsq-preview'>{body}</table>"


def lines_shown(table: pd.DataFrame) -> dict[int, str]:
    """The HTML cells of each line, by its row number. Names that the file lacks are row 0."""
    ends = table.iloc[:, :MOST_COLUMNS]
    if len(ends) > 5:
        ends = ends.iloc[[0, 1, -2, -1]]
    lines = {}
    for number, *cells in ends.itertuples():
        lines[number] = "<td>data</td>" + "".join(f"<td>{as_text(cell_text(cell))}</td>" for cell in cells)
    account = table.attrs["account"]
    aside = [line for line in account if line.reason != "names"]
    # Lines among or below the data come first: those are the ones that might have been points.
    aside.sort(key=lambda line: line.row < table.index[0])
    for line in aside[:MOST_LINES]:
        text = f"<td class='lsq-aside' colspan={len(ends.columns)}>{as_text(line.text)}</td>"
        lines[line.row] = f"<td>{line.reason}</td>{text}"
    names_row = next((line.row for line in account if line.reason == "names"), 0)
    lines[names_row] = "<td>names</td>" + "".join(f"<th>{as_text(name)}</th>" for name in ends.columns)
    return lines


def summary(table: pd.DataFrame) -> str:
    reasons = Counter(line.reason for line in table.attrs["account"] if line.reason != "names")
    counts = ", ".join(f"{reason} ({count:,})" for reason, count in reasons.items())
    sentences = [f"{len(table):,} rows of data."]
    sentences.append(f"Lines set aside: {counts}." if reasons else "No line was set aside.")
    if len(table.columns) > MOST_COLUMNS:
        sentences.append(f"The first {MOST_COLUMNS} of {len(table.columns):,} columns are shown.")
    sentences += table.attrs["notes"]
    encoding = table.attrs["encoding"]
    if encoding and not encoding.startswith(("utf", "ascii")):
        sentences.append(f"The text was read as {encoding}; if the names look wrong, set the encoding.")
    return " ".join(sentences)
