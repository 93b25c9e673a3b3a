"""Questions about rows that could be read in two ways. Each names the option that settles it."""

import re

import numpy as np

from ..inputs import FitError
from .cells import GAPS, Row, count_values, is_word
from .files import SAVE
from .layout import Layout
from .lines import spread


def ask(layout: Layout, n: int, doubt: str, cure: str = "") -> None:
    """Raise a question about row n, unless the reader has answered it."""
    if n not in layout.keep:
        cure = cure or f"Pass skip={n} to leave it out"
        raise FitError(f"Row {n} ({layout.text(n)!r}) {doubt}. {cure}, or keep={n} if it is data.")


def check_widths(layout: Layout) -> None:
    """One cell too many, or too few between spaces, moves values into the wrong columns."""
    separator, usual = layout.sheet.separator, layout.shape.width
    width = len(layout.names) or usual
    if not separator or set(map(len, layout.data.values())) == {width}:
        return
    sample = spread(list(layout.data.values()))
    reliable = [j for j in range(usual) if all(row[j : j + 1] not in [(), ("",)] for row in sample)]
    spare = max(reliable, default=usual) + 1  # a number split in two would spill into this column
    for n, row in layout.data.items():
        split_number = separator == "," and len(row) > max(usual, spare) and str(row[spare]).isdigit()
        if any(row[width:]) or (separator == " " and len(row) != width):
            names = "" if len(row) != usual else f" If row {layout.header} is a title, pass header=0."
            raise FitError(
                f"Row {n} has {len(row)} cells separated by {separator!r}, but the table has {width} columns. "
                f"Name every column, write NA in gaps and quote cells that contain {separator!r}, "
                f"or pass skip={n} to leave the row out.{names}"
            )
        if split_number and (len(row) > width or "." not in str(row[spare - 1])):
            ask(layout, n, "has more cells than its neighbours, as if a comma were typed for a point")
        if len(row) < usual and separator in row:
            raise FitError(f"Row {n} has ditto marks. Write out what they stand for. {SAVE}")


def check_one_table(layout: Layout, values: np.ndarray) -> None:
    """Names among the data start a second table."""
    numbers, shape = list(layout.data), layout.shape
    wordy = [numbers[i + 1] for i in np.flatnonzero(np.isnan(values[1:-1]).all(axis=1))[:10_000]]
    repeats = [n for n, reason in layout.aside.items() if reason == "comment" and n > numbers[0]]
    for n in wordy + repeats:
        row = layout.heading(n)
        names = n in layout.data and len(shape.numeric) > 1 and shape.has_distinct_names(row)
        if (names or row == layout.names) and n not in layout.keep:
            raise FitError(
                f"Row {n} ({layout.text(n)!r}) looks like the names of a second table. Pass header={n} for the "
                f'table below it, skip="{n}-{max(layout.sheet.rows)}" for the one above, or skip={n} for both.'
            )


def stands_out(layout: Layout, values: np.ndarray) -> bool:
    """Whether the first row's numbers are unlike their columns, as years or wavelengths for names are."""
    first, rest = values[0], values[1:]
    if len(rest) < 2 or len(set(first)) < len(first):
        return False
    low, high = np.fmin.reduce(rest), np.fmax.reduce(rest)
    far = abs(first - (low + high) / 2) > 1.5 * (high - low)
    rows = [layout.shape.cells(row) for row in spread(list(layout.data.values()))]
    whole = np.array([[bool(re.fullmatch(r"\d+", str(cell))) for cell in row] for row in rows])
    unlike = far | (whole[0] & ~whole[1:].any(axis=0) & (first != 0))
    return bool(unlike[1:].all() and (unlike[0] or len(unlike) > 2))


def label_recurs(layout: Layout, first: Row) -> bool:
    """Whether the first row's label is of a kind with those below it: S1 and S2, or A and B."""

    def kind(row: Row) -> str:
        return re.sub(r"\d+|^\w$", "#", str(layout.shape.lead(row)))

    return kind(first) in map(kind, spread(list(layout.data.values())[1:]))


def check_first_row(layout: Layout, values: np.ndarray) -> None:
    """Where no row names every column, the first row of data may be the names."""
    shape = layout.shape
    n, first = next(iter(layout.data.items()))
    if layout.header and shape.has_distinct_names(layout.names):
        return
    if shape.labelled and label_recurs(layout, first):
        return
    worded = any(map(is_word, shape.cells(first)))
    unnamed = not layout.header and len(layout.data) > 1
    cornered = shape.labelled or shape.lead(first) == ""
    if (unnamed and (worded or cornered)) or stands_out(layout, values):
        cure = f"Pass header={n} if it holds the column names"
        if layout.header:
            return ask(layout, n, "could be names or data", cure)
        if n not in layout.keep:
            raise FitError(
                f"Row {n} ({layout.text(n)!r}) could be names or data, if this is a table at all. "
                f"{cure}, or header=0 if there are none."
            )


def check_ends(layout: Layout) -> None:
    """A word where rows begin with a number may label a setting or a result, and not a point."""
    shape = layout.shape
    if shape.labelled:
        return
    for end in iter(layout.data), reversed(layout.data):
        for n in end:
            row = layout.data[n]
            lead = shape.lead(row)
            if lead not in GAPS and not is_word(lead):
                break
            if is_word(lead) and count_values(shape.cells(row)) > 1:
                ask(layout, n, f"starts with {lead!r}, where the other rows have a number or a date")
