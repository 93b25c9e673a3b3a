"""Questions about rows that could be read in two ways. Each names the option that settles it."""

import re
from itertools import takewhile

import numpy as np

from ..errors import FitError
from .files import SAVE
from .layout import Layout
from .lines import SAMPLE, spread
from .shape import label_kind
from .spelling import Cell, as_typed, count_values, is_value, is_word


def ask(layout: Layout, rows: list[int], doubt: str) -> None:
    """Raise one question about a run of rows, unless the reader has answered it."""
    rows = [n for n in rows if n not in layout.keep]
    if not rows:
        return
    cure = f"Pass skip={rows[0]} to leave it out, or keep={rows[0]} if it is data."
    if len(rows) > 1:
        span = f'"{rows[0]}-{rows[-1]}"'
        cure = f"Pass skip={span} to leave it out with those like it, or keep={span} if they are data."
    raise FitError(f"Row {rows[0]} ({layout.text(rows[0])!r}) {doubt}. {cure}")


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
            cure = f"or pass skip={n} to leave the row out."
            if len(row) == usual:
                cure = f"or pass header=0 to do without the names in row {layout.header}."
            raise FitError(
                f"Row {n} has {len(row)} cells separated by {separator!r}, but the table has {width} columns. "
                f"Name every column, write NA in gaps and quote cells that contain {separator!r}, {cure}"
            )
        if split_number and (len(row) > width or "." not in str(row[spare - 1])):
            ask(layout, [n], "has more cells than its neighbours, as if a comma were typed for a point")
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


def far_from_the_rest(values: np.ndarray) -> np.ndarray:
    """For each column, whether its first value is further outside the others than they are apart."""
    low, high = np.fmin.reduce(values[1:]), np.fmax.reduce(values[1:])
    return abs(values[0] - (low + high) / 2) > 1.5 * (high - low)


def stands_out(layout: Layout, values: np.ndarray) -> bool:
    """Whether the first row's numbers are unlike their columns, as years or wavelengths for names are."""
    if len(values) < 3 or len(set(values[0])) < len(values[0]):
        return False
    rows = [layout.shape.cells(row) for row in spread(list(layout.data.values()))]
    whole = np.array([[as_typed(cell).isdigit() for cell in row] for row in rows])
    unlike = far_from_the_rest(values) | (whole[0] & ~whole[1:].any(axis=0) & (values[0] != 0))
    return bool(unlike[1:].all() and (unlike[0] or len(unlike) > 2))


def numbers_the_columns(layout: Layout, values: np.ndarray) -> bool:
    """Whether the first row only counts 1, 2, 3 across the table."""
    first = values[0][np.isfinite(values[0])]
    if len(values) < 3 or len(first) < 2 or first[0] not in (0, 1) or (np.diff(first) != 1).any():
        return False
    corner = layout.shape.lead(next(iter(layout.data.values())))
    return corner == "" or bool(far_from_the_rest(values).any() and (len(first) > 2 or not layout.header))


def label_recurs(layout: Layout, label: Cell) -> bool:
    others = spread(list(layout.data.values())[1:])
    return label_kind(label) in (label_kind(layout.shape.lead(row)) for row in others)


def check_first_row(layout: Layout, values: np.ndarray) -> None:
    """The first row of data may be the names, above all where no row names every column."""
    shape = layout.shape
    n, first = next(iter(layout.data.items()))
    if shape.labelled and label_recurs(layout, shape.lead(first)):
        return
    doubtful = numbers_the_columns(layout, values)
    if not shape.has_distinct_names(layout.names):
        doubtful |= stands_out(layout, values)
    if not layout.header and len(values) > 1:
        measured = any(re.search(r"[.,]\d+[1-9]", as_typed(cell)) for cell in shape.cells(first))
        doubtful |= any(map(is_word, shape.cells(first)))
        doubtful |= (shape.labelled or shape.lead(first) == "") and not measured
    if doubtful and n not in layout.keep:
        otherwise = f"keep={n} if it is data" if layout.header else "header=0 if there are none"
        raise FitError(
            f"Row {n} ({layout.text(n)!r}) could be names or data, if this is a table at all. "
            f"Pass header={n} if it holds the column names, or {otherwise}."
        )


def check_comments(layout: Layout) -> None:
    """Where rows begin with a label, "% fat" or "#A1" may be one."""
    shape, top = layout.shape, layout.header or next(iter(layout.data))
    comments = [n for n, reason in layout.aside.items() if reason == "comment" and n > top and shape.labelled]
    for n in spread(comments):
        row = layout.sheet.rows[n]
        label = str(shape.lead(row))
        struck_out = label.startswith(("# ", "//")) or label_recurs(layout, label.lstrip("#%! "))
        if shape.is_plain_data(row) and (not struck_out or label_recurs(layout, label.replace(" ", ""))):
            ask(layout, [n], "could be a comment or data")


def check_end(layout: Layout) -> None:
    """The last rows may be settings or results, if they do not begin as the others do."""
    shape, numbers = layout.shape, list(layout.data)
    if shape.labelled:
        breaks = [n for n in numbers[1:][-SAMPLE:] if layout.is_apart(n)]
        cut_off = len(breaks) == 1 and breaks[0] in numbers[4:][-3:]  # a few rows, after the only blank line
        end = numbers[numbers.index(breaks[0]) :] if cut_off else []
        kinds = {label_kind(shape.lead(layout.data[n])) for n in numbers[-SAMPLE:] if n not in end}
        odd = [n for n in end if label_kind(shape.lead(layout.data[n])) not in kinds]
    else:
        end = list(takewhile(lambda n: not is_value(shape.lead(layout.data[n])), reversed(numbers)))
        odd = [n for n in reversed(end) if is_word(shape.lead(layout.data[n]))]
    points = [n for n in odd if count_values(shape.cells(layout.data[n])) > 1]
    ask(layout, points, "does not begin as the rows above it do, so it may be a result and no point")
