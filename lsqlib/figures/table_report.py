"""What lesson 10's form says in words: how the file was read, the rows that matter, and a prediction."""

import math
from collections import Counter
from typing import Any

import numpy as np

from ..inputs import FitError
from ..report import as_text, html_table, number
from ..result import Fit
from ..tables.cells import as_typed
from ..tables.dates import DAY
from ..tables.values import typed_value

MOST_COLUMNS, MOST_LINES = 8, 10  # in the preview
MIDNIGHT = " 00:00:00"


def cell_text(cell: Any) -> str:
    gap = cell != cell  # only NaN and NaT differ from themselves
    return "" if gap else str(as_typed(cell)).removesuffix(MIDNIGHT)[:40]


def preview(table: Any) -> str:
    """The ends of the data as they were understood, among the lines that are not data."""
    account = table.attrs["account"]
    ends = table.iloc[:, :MOST_COLUMNS]
    ends = ends if len(ends) <= 5 else ends.iloc[[0, 1, -2, -1]]
    width = len(ends.columns)
    cells = {
        n: "<td>data</td>" + "".join(f"<td>{as_text(cell_text(cell))}</td>" for cell in row)
        for n, *row in ends.itertuples()
    }
    aside = [line for line in account if line.reason != "names"]
    # Lines among or below the data come first: those are the ones that might have been points.
    for line in sorted(aside, key=lambda line: line.row < table.index[0])[:MOST_LINES]:
        cells[line.row] = (
            f"<td>{line.reason}</td><td class='lsq-aside' colspan={width}>{as_text(line.text)}</td>"
        )
    names_row = next((line.row for line in account if line.reason == "names"), 0)
    cells[names_row] = "<td>names</td>" + "".join(f"<th>{as_text(name)}</th>" for name in ends.columns)
    order = sorted(cells)
    rows = []
    for above, n in zip([None, *order], order):
        if above is not None and ((above < table.index) & (table.index < n)).any():
            rows.append("<td>⋮</td>")
        rows.append(f"<td>{n or ''}</td>{cells[n]}")

    counts = ", ".join(f"{reason} ({n:,})" for reason, n in Counter(line.reason for line in aside).items())
    words = [
        f"{len(table):,} rows of data.",
        f"Lines set aside: {counts}." if aside else "No line was set aside.",
    ]
    if len(table.columns) > width:
        words.append(f"The first {width} of {len(table.columns):,} columns are shown.")
    words += table.attrs["notes"]
    if (encoding := table.attrs["encoding"]) and not encoding.startswith(("utf", "ascii")):
        words.append(f"The text was read as {encoding}; if the names look wrong, set the encoding.")
    body = "".join(f"<tr>{row}</tr>" for row in ["<th>row</th><th>read as</th>", *rows])
    return f"<p>{as_text(' '.join(words))}</p><table class='lsq-preview'>{body}</table>"


def influential_rows(f: Fit, x: Any, y: Any) -> str:
    r, h = f.residuals, f.leverage
    if f.loss == "squares":
        title = "The rows whose removal would move the curve most"
        # The same order as Cook's distance.
        rank = np.where(h > 1 - 1e-9, np.inf, abs(r) * h**0.5 / np.maximum(1 - h, 1e-9))
    else:
        title, rank = "The rows that the curve misses most", abs(r)
    top = np.argpartition(-rank, min(3, len(r)) - 1)[:3]
    rows = [
        (str(x.index[i]), cell_text(x.iloc[i]), cell_text(y.iloc[i]), number(r[i], 3), number(h[i], 2))
        for i in top[np.argsort(-rank[top])]
    ]
    heading = "row of the file", x.name, y.name, "residual", "leverage"
    return f"<h4>{title}</h4>" + html_table([heading, *rows])


def to_precision(value: float, doubt: float) -> str:
    """The value, down to the third digit of its uncertainty."""
    if not doubt > 1e-12 * abs(value):
        return number(value, 12)
    places = 2 - math.floor(math.log10(doubt))
    if -9 < places < 10:
        return f"{round(value, places) + 0:.{max(places, 0)}f}"
    return number(value, places + 1 + math.floor(math.log10(max(abs(value), doubt))))


@np.errstate(all="ignore")
def prediction(f: Fit, x: Any, typed: str, style: dict[str, Any]) -> str:
    """A sentence that predicts y at the typed x."""
    typed = typed.strip()
    if not typed:
        return ""
    dated = x.dtype.kind == "M"
    try:
        at = typed_value(typed, dated, style)
        if ":" in typed and not dated and at < x.min() and x.max() >= DAY:  # the log ran past midnight
            at += DAY
        y = f.predict(at)
    except FitError:
        example = "date, such as 2024-03-14" if dated else "plain number, such as 12.5 or 1200"
        if ":" in typed and not dated:
            example = "number, or for a column of clock times all of h:mm:ss"
        return f"<p><b>{as_text(f'Cannot predict at {typed!r}. Type one {example}.')}</b></p>"
    band = f.band(at, new_point=True) if np.isfinite(f.stderr).all() else None
    doubt = band[1] - y if band else float(np.median(abs(f.residuals)))
    if not math.isfinite(y + doubt):
        return f"<p><b>{as_text(f'Cannot predict at {typed!r}: it is too far from your data.')}</b></p>"
    where = typed if ":" in typed else cell_text(at.item() if dated else float(at))
    words = f"At {x.name} = {where} the fit predicts {to_precision(y, doubt)}."
    if band:
        low, high = (to_precision(end, doubt) for end in band)
        words += f" The 95% band for one new point is {low} to {high}."
    if not x.min() <= at <= x.max():
        words += " This is outside your data, where nothing supports the curve."
    return f"<p><b>{as_text(words)}</b></p>"
