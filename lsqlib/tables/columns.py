"""A column of cells as numbers. The evidence comes from the column itself."""

from collections.abc import Sequence
from typing import NamedTuple, SupportsIndex

import numpy as np

from ..errors import FitError
from .spelling import NUMBER, OTHER_MARK, Cell, as_numbers, as_typed, proven_mark

# What instruments and agencies write where there is no measurement.
NINES = [float("9" * whole + "." + "9" * part) for whole in range(2, 9) for part in range(5)]
SIZES = np.array([*NINES, 9.99, 9.999, 7777, 8888, 32767])
CODES = np.sort([*SIZES, *-SIZES, -127, -999.25, -32768, 65535])
OVERFLOW = 1e20  # and beyond, in a column that is otherwise far smaller


class Style(NamedTuple):
    """The reader's options, and how the rest of the file is written."""

    decimal: str | None = None
    dayfirst: bool | None = None
    yearfirst: bool | None = None
    first_year: int | None = None
    clock: str | None = None
    missing: Sequence[Cell] = ()
    keep: Sequence[int] = ()
    separator: str = ""
    usual_mark: str | None = None


class Column(NamedTuple):
    """The filled cells of a column, and their row numbers."""

    name: str
    rows: np.ndarray
    cells: list[Cell]

    def question(self, i: SupportsIndex, why: str) -> FitError:
        cell = as_typed(self.cells[i])
        return FitError(f"Column {self.name!r} has {cell!r:.60} in row {self.rows[i]}, which {why}")

    def stray(self, i: SupportsIndex, kind: str) -> FitError:
        why = (
            f"is not {kind}{' like those above it' if i else ''}. Correct that cell (units belong in the "
            f"heading) or choose another column. Or pass skip={self.rows[i]} to leave the row out, or "
            f"missing={as_typed(self.cells[i])!r:.60} if it marks a gap."
        )
        if not str(self.cells[i]).isascii():
            why += ' If the file shows other characters there, pass its encoding: encoding="utf-8", say.'
        return self.question(i, why)


def settle_mark(column: Column, style: Style, mark: str, values: np.ndarray) -> np.ndarray:
    """Cells such as 1,234 have decimals or thousands. `values` reads the whole column with `mark`."""
    proven = proven_mark(column.cells[:200]) == mark
    if proven and abs(values).max() < 1000:
        return values
    text = "".join(map(str, column.cells))
    if OTHER_MARK[mark] not in text and (proven or mark not in text):
        return values
    other = as_numbers(column.cells, OTHER_MARK[mark])
    doubtful = np.isfinite(other) & (other != values)
    if not doubtful.any():
        return values
    first = doubtful.argmax()
    written = "," if "," in str(column.cells[first]) else "."
    decimals, thousands = (values, other) if written == mark else (other, values)
    # The column's other cells show which size is meant.
    size = abs(values[~doubtful]).max(initial=0)
    large = size**2 > abs(decimals[first] * thousands[first])
    if np.isnan(other).any():  # they also prove the mark
        read_as_thousands = doubtful & (abs(values) > abs(other))
        out_of_scale = read_as_thousands & (abs(values * other) > size**2)
        if not out_of_scale.any():
            return values
        first = out_of_scale.argmax()
    elif OTHER_MARK[written] not in text:
        all_large = large and abs(values[~doubtful]).min() ** 2 > abs(decimals[first] * thousands[first])
        between_commas = style.separator in (",", " ") and style.usual_mark != "," and not all_large
        if (written == "." and between_commas) or (written == style.usual_mark and not large):
            return decimals
        if style.usual_mark == OTHER_MARK[written] and (large or style.separator == written):
            return thousands
    why = 'could have decimals or thousands. Pass decimal="," or decimal="." to name the decimal mark.'
    raise column.question(first, why)


def read_numbers(column: Column, style: Style) -> np.ndarray:
    reached = 0
    for mark in style.decimal or proven_mark(column.cells[:1]) or ".,":
        values = as_numbers(column.cells, mark)
        if not np.isnan(values).any():
            return values if style.decimal else settle_mark(column, style, mark, values)
        reached = max(reached, int(np.isnan(values).argmax()))
    raise column.stray(reached, "a number")


def without_codes(column: Column, style: Style, values: np.ndarray) -> np.ndarray:
    """Make gaps of the numbers that `missing` names, and ask about others that look like such codes."""
    named = np.concatenate([as_numbers(style.missing, mark) for mark in NUMBER])
    values = np.where(np.isin(values, named), np.nan, values)
    coded = CODES.take(CODES.searchsorted(values), mode="clip") == values
    if not ((abs(values) > 1e10) & (abs(values) < OVERFLOW)).any():
        coded |= np.isfinite(values) & (abs(values) >= OVERFLOW)
    rest = values[~coded & np.isfinite(values)] if coded.any() else values[:0]
    if len(rest) < 2:
        return values
    low, high = rest.min(), rest.max()
    for code in np.unique(values[coded]):
        nearest = np.clip(code, low, high)
        distance = abs(code - nearest)
        ranges = 1 if code <= -99 else 3 if code >= 999 else 10
        far = distance > max(ranges * (high - low), abs(nearest) / 2) or (code <= -99 and low >= 0)
        if far and not np.isin(column.rows[values == code], style.keep).any():
            i = (values == code).argmax()
            raise column.question(
                i,
                f"looks like a code for a missing value. Pass missing={code:.15g} if it is one, "
                f"or keep={column.rows[i]} if it was measured.",
            )
    return values
