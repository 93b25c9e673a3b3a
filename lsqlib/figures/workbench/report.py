"""What the form says of a fit: the rows used, a prediction, the rows that matter, and code to repeat it."""

import math
from typing import Any

import numpy as np
import pandas as pd

from ...errors import FitError
from ...fitting import Fit
from ...fitting.display import as_text, html_table
from ...fitting.equation import number
from ...tables.dates import DAY
from ...tables.values import typed_value
from .preview import cell_text

MOST_GAPS = 20  # listed by number


def rows_used(count: int, file_name: str, gaps: list[int]) -> str:
    words = f"Using {count:,} rows of {file_name}."
    if not gaps:
        return words
    listed = ", ".join(str(row) for row in gaps[:MOST_GAPS])
    more = f" and {len(gaps) - MOST_GAPS:,} more" if len(gaps) > MOST_GAPS else ""
    return f"{words} Left out for a gap: file row {listed}{more}."


def code(reading: list[str], uploaded: bool, x: object, y: object, degree: int, loss: str) -> str:
    """`reading` holds the arguments of `read_table`, as Python."""
    note = "# First put the file in the same folder as the notebook.\n" if uploaded else ""
    return (
        f"import lsqlib\nfrom lsqlib.tables import complete_rows\n\n{note}"
        f"table = lsqlib.read_table({', '.join(reading)})\n"
        f"data, left_out = complete_rows(table, [{x!r}, {y!r}])\n"
        f"f = lsqlib.fit(data[{x!r}], data[{y!r}], degree={degree}, loss={loss!r})\nf"
    )


def results(f: Fit, x: pd.Series, y: pd.Series, code: str) -> str:
    repeat = f"<h4>Code that repeats it</h4><pre>{as_text(code)}</pre>"
    return f"<h4>The fit</h4>{f._repr_html_()}{influential_rows(f, x, y)}{repeat}"


def influential_rows(f: Fit, x: pd.Series, y: pd.Series) -> str:
    r, h = f.residuals, f.leverage
    if f.loss == "squares":
        title = "The rows whose removal would move the curve most"
        # The same order as Cook's distance.
        rank = np.where(h > 1 - 1e-9, np.inf, abs(r) * h**0.5 / np.maximum(1 - h, 1e-9))
    else:
        title = "The rows that the curve misses most"
        rank = abs(r)
    top = np.argpartition(-rank, min(3, len(r)) - 1)[:3]
    rows = [
        (str(x.index[i]), cell_text(x.iloc[i]), cell_text(y.iloc[i]), number(r[i], 3), number(h[i], 2))
        for i in top[np.argsort(-rank[top])]
    ]
    heading = "row of the file", str(x.name), str(y.name), "residual", "leverage"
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
def prediction(f: Fit, x: pd.Series, typed: str, style: dict[str, Any]) -> str:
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
