"""Read the reader's own file: bytes, then rows of cells, then a layout, then typed columns.

A wrong fit in silence is the worst outcome. So every filled line is accounted for, a line that could be
a point is set aside only on proof, and where two readings remain the reader is asked.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import compress
from numbers import Integral
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..inputs import FitError
from . import doubts
from .cells import CLOCK, DATE, GAPS, Cell, Row, as_numbers, as_typed, is_value, proven_mark
from .columns import Column, Style, read_numbers, without_codes
from .dates import PACKED, read_clock, read_dates, spelled_out, unpacked_dates
from .files import MAX_FILE_BYTES, MAX_ROWS, MAX_UPLOAD_BYTES, Source, check_size, decode, load
from .layout import Layout
from .lines import Sheet, spread, text_sheet
from .summaries import set_aside_summaries
from .workbook import workbook_sheet

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["MAX_FILE_BYTES", "MAX_UPLOAD_BYTES", "complete_rows", "read_table", "typed_value"]

RowNumbers = int | str | Iterable[int]


class Line(NamedTuple):
    row: int
    reason: str
    text: str


class Account(tuple[Line, ...]):
    """The filled lines that are not data."""

    def __deepcopy__(self, memo: object) -> "Account":
        return self  # pandas copies a table's attrs at every step


def row_numbers(given: RowNumbers, option: str) -> set[int]:
    """7, [7, 9] or "7, 9-12" as a set."""
    text = ",".join(map(str, given)) if isinstance(given, Iterable) and not isinstance(given, str) else given
    rows: set[int] = set()
    for part in re.findall(r"[^,，;\s\[\]\"']+", re.sub(r"\s*[-–]\s*", "-", str(text))):
        if not re.fullmatch(r"\d{1,9}(-\d{1,9})?", part):
            raise FitError(f'{option} takes row numbers, such as 7 or "7, 9-12", not {given!r:.60}.')
        first, _, last = part.partition("-")
        ends = sorted([int(first), int(last or first)])
        rows.update(range(ends[0], min(ends[1], MAX_ROWS + 1) + 1))
    return rows


def open_sheet(data: bytes, sheet: str | None, encoding: str | None) -> Sheet:
    if data.startswith(b"PK\3\4"):
        return workbook_sheet(data, sheet)
    text, encoding = decode(data, encoding)
    return text_sheet(text)._replace(encoding=encoding)


def typed(name: str, rows: np.ndarray, cells: list[Cell], style: Style) -> np.ndarray:
    """A column as numbers or dates, with NaN or NaT in its gaps, or a FitError that says why not."""
    gaps = GAPS.union(style.missing)
    filled = np.ones(len(cells), bool)
    if not gaps.isdisjoint(cells):
        filled = np.array([cell not in gaps for cell in cells])
        rows, cells = rows[filled], list(compress(cells, filled.tolist()))
    column, first = Column(name, rows, cells), str(cells[0]) if cells else "0"
    if not is_value(first):
        raise column.stray(0, "a number or a date")
    if DATE.fullmatch(first):
        values = read_dates(column, style, list(map(str, cells)))
    elif CLOCK.fullmatch(first):
        values = read_clock(column, style)
    else:
        values = without_codes(column, style, read_numbers(column, style))
        dates = None if style.yearfirst is False else unpacked_dates(values)
        if dates:
            values = read_dates(column, style, dates)
    result = np.full(len(filled), "NaT" if values.dtype.kind == "M" else np.nan, values.dtype)
    result[filled] = values
    return result


def by_column(rows: list[Row], width: int) -> list[list[Cell]]:
    width = max(width, max(map(len, rows)))
    check_size(cells=width * len(rows))
    if min(map(len, rows)) < width:
        rows = [row + ("",) * (width - len(row)) for row in rows]
    return [list(map(itemgetter(j), rows)) for j in range(width)]


def typed_columns(layout: Layout, style: Style) -> list[np.ndarray]:
    """Each column as numbers or dates, or else as its cells: that matters only if it is chosen."""
    rows, columns = np.fromiter(layout.data, int), []
    for cells in by_column(list(layout.data.values()), max(len(layout.names), layout.shape.used[-1] + 1)):
        try:
            columns.append(typed("", rows, cells, style))
        except FitError:
            columns.append(np.array([np.nan if cell in GAPS else cell for cell in cells], dtype=object))
    return columns


def rough_numbers(column: np.ndarray, style: Style) -> np.ndarray:
    """Whatever numbers a column holds, with NaN for the rest."""
    if column.dtype == object:
        cells = column.tolist()
        return as_numbers(cells, style.decimal or proven_mark(spread(cells)) or style.usual_mark or ".")
    return column if column.dtype.kind == "f" else np.full(len(column), np.nan)


def vetted_columns(layout: Layout, style: Style, header_given: bool) -> list[np.ndarray]:
    """The typed columns, once the rows in doubt have been asked about and the summaries set aside."""
    doubts.check_widths(layout)
    doubts.check_comments(layout)
    columns = typed_columns(layout, style)
    values = np.array([rough_numbers(columns[j], style) for j in layout.shape.numeric[:20]]).T
    values[np.isinf(values)] = np.nan
    doubts.check_one_table(layout, values)
    if not header_given:
        doubts.check_first_row(layout, values)
    leads = columns[layout.shape.used[0]]
    set_aside_summaries(layout, values, leads.tolist() if leads.dtype == object else [])
    doubts.check_end(layout)
    return columns if len(layout.data) == len(values) else typed_columns(layout, style)


def distinct_names(heading: Row, filled: list[bool]) -> dict[str, int]:
    """A name for each column's position. Columns with neither a heading nor a value get none."""
    given = dict(enumerate(map(as_typed, heading)))
    taken = set(given.values())
    names: dict[str, int] = {}
    copies: Counter[str] = Counter()
    for j in range(len(filled)):
        if given.get(j) or filled[j]:
            name = stem = given.get(j) or f"column {len(names) + 1}"
            while name in names or (name != given.get(j) and name in taken):
                copies[stem] += 1
                name = f"{stem} ({copies[stem] + 1})"
            names[name] = j
    return names


def notes(layout: Layout, names: dict[str, int], columns: list[np.ndarray]) -> list[str]:
    """A sentence for each column whose values are not what its cells appear to say."""
    said = []
    first = next(filter(layout.shape.is_plain_data, layout.data.values()), ())
    for name, j in names.items():
        cell, kind = as_typed(first[j]) if j < len(first) else "", columns[j].dtype.kind
        if kind == "f" and CLOCK.fullmatch(cell):
            said.append(f"{name} holds clock times, read as seconds.")
        if kind == "M" and (date := DATE.fullmatch(cell)) and date["zone"]:
            said.append(f"{name} is converted to UTC. Type times in UTC too, or with their offset.")
        if kind == "M" and cell.isdigit():
            said.append(f"{name} is read as dates. If it holds plain numbers, pass yearfirst=False.")
    return said


def read_table(
    source: Source,
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    yearfirst: bool | None = None,
    first_year: int | None = None,
    clock: str | None = None,
    missing: Cell | Iterable[Cell] = (),
    header: int | None = None,
    skip: RowNumbers = (),
    keep: RowNumbers = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """A text table or .xlsx workbook, by path or as bytes, indexed by the file's row numbers.

    `attrs["account"]` lists the other filled lines, each with its reason. A column that is not clearly
    numbers or dates stays text, and `complete_rows` says why. Pass an option when a message asks for it.
    """
    import pandas as pd

    if decimal not in (None, ".", ",") or clock not in (None, "h:m", "m:s"):
        raise FitError('decimal must be "." or ",", and clock "h:m" or "m:s". Or leave them out.')
    if dayfirst not in (None, True, False) or yearfirst not in (None, True, False):
        raise FitError("dayfirst and yearfirst must be True or False. Or leave them out.")
    for option, value, kind in (
        ("header", header, Integral),
        ("first_year", first_year, Integral),
        ("sheet", sheet, str),
        ("encoding", encoding, str),
    ):
        if value is not None and not isinstance(value, kind):
            raise FitError(
                f"{option} must be {'a name' if kind is str else 'one whole number'}, not {value!r}."
            )
    if first_year and not 0 < first_year < 9900:
        raise FitError(f"first_year must be a year, such as 1930, not {first_year}.")
    codes = [missing] if isinstance(missing, str) or not isinstance(missing, Iterable) else missing
    kept = row_numbers(keep, "keep")

    page = open_sheet(load(source), sheet, encoding)
    if not page.rows:
        raise FitError("The file is empty. Check that it is the right one, and that it was saved.")
    layout = Layout(page, header, row_numbers(skip, "skip"), kept)
    usual_mark = proven_mark(cell for row in spread(list(layout.data.values())) for cell in row[:50])
    style = Style(
        decimal,
        dayfirst,
        yearfirst,
        first_year,
        clock,
        list(map(str, codes)),
        sorted(kept),
        page.separator,
        usual_mark,
    )
    columns = vetted_columns(layout, style, header is not None)

    names = distinct_names(layout.names, [bool(pd.notna(column).any()) for column in columns])
    index = pd.Index(np.fromiter(layout.data, int), name="row")
    table = pd.DataFrame({name: pd.Series(columns[j], index, columns[j].dtype) for name, j in names.items()})
    account = Account(Line(n, reason, layout.text(n)) for n, reason in sorted(layout.aside.items()))
    table.attrs = {
        "account": account,
        "notes": notes(layout, names, columns),
        "encoding": page.encoding,
        "style": style._asdict(),
    }
    return table


def typed_value(text: str, dated: bool, style: dict[str, Any]) -> Any:
    """A number, time or date that the reader typed. Its point is a decimal point, whatever the file's is."""
    column = Column("", np.array([1]), [text])
    options = Style(**style)._replace(decimal=None, separator=" ", usual_mark=None)
    if dated:
        return read_dates(column, options, [PACKED.sub(spelled_out, text) if text.isdigit() else text])[0]
    return (read_clock if CLOCK.fullmatch(text) else read_numbers)(column, options)[0]


def complete_rows(table: "pd.DataFrame", names: Iterable[str]) -> tuple["pd.DataFrame", list[int]]:
    """The named columns without the rows that have a gap in them, and the numbers of those rows."""
    import pandas as pd

    columns = {}
    for name in [names] if isinstance(names, str | int) else names:
        if name not in table.columns:
            raise FitError(f"There is no column {name!r}. Choose from {list(table.columns)}.")
        column = table[name]
        if column.dtype.kind not in "fiubM":
            cells = [
                c if isinstance(c, float) else str(c) for c in column.astype(object).where(column.notna(), "")
            ]
            style = Style(**table.attrs.get("style", {}))
            column = pd.Series(typed(name, table.index.to_numpy(), cells, style), table.index)
        if column.dtype.kind == "f" and np.isinf(column).any():
            row = column.index[np.isinf(column)][0]
            raise FitError(
                f"Column {name!r} is infinite in row {row}. Correct that cell, or pass skip={row}."
            )
        columns[name] = column
    chosen = pd.DataFrame(columns, index=table.index)
    gaps = chosen.isna().any(axis=1)
    if gaps.all():
        raise FitError(f"No row has a value in all of {list(columns)}. Choose other columns.")
    return chosen[~gaps], table.index[gaps].tolist()
