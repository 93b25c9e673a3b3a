"""A teacher's own x and y: checked, named, and measured so that a figure can size itself to them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...errors import FitError
from ...fitting.inputs import as_matrix, points
from ...fitting.variables import Variable
from ..live import Limits
from ..look import Style, varied
from .rulers import on_step, round_step
from .words import places_for

FEWEST_POINTS, MOST_POINTS = 3, 1000
FEW, MANY = 30, 150  # points: beyond each, the dots are smaller
SMALLEST_RANGE, LARGEST_RANGE = 1e-30, 1e30  # so that no power or square leaves a float's range
FINEST_DETAIL = 1e-10  # of a column's size: in a range narrower than this, rounding would show


class Sample(NamedTuple):
    """The points of a figure, and what its axes are called."""

    x: np.ndarray
    y: np.ndarray
    xlabel: str = "x"
    ylabel: str = "y"
    own: bool = False  # whether they are the caller's, and not the lesson's

    @property
    def width(self) -> float:
        return extent(self.x)

    @property
    def height(self) -> float:
        return extent(self.y)

    def named(self, xlabel: str | None, ylabel: str | None) -> "Sample":
        """With whichever of these labels were given."""
        return self._replace(
            xlabel=self.xlabel if xlabel is None else str(xlabel),
            ylabel=self.ylabel if ylabel is None else str(ylabel),
        )

    def xlim(self, margin: float) -> Limits:
        """Limits that reach this share of the width beyond the points."""
        return self.x.min() - margin * self.width, self.x.max() + margin * self.width

    def ylim(self, margin: float, also: ArrayLike = ()) -> Limits:
        """Limits that reach this share of the height beyond the points, and beyond `also`."""
        heights = np.append(self.y, also)
        return heights.min() - margin * self.height, heights.max() + margin * self.height

    def ends(self) -> Limits:
        """A round x just beyond each end of the points, where a handle hides none of them."""
        step = round_step(self.width / 50)
        left, right = self.xlim(0.09)
        return on_step(left, step), on_step(right, step)

    def origin(self) -> float:
        """Where to count x from: zero, unless that is so far off that the bowl is a sliver, as for years.

        Then it is near the first x. At the mean the bowl would have no tilt, and the tilt is a lesson too.
        """
        mean, spread = self.x.mean(), self.x.std()
        if abs(mean) <= 5 * spread:
            return 0.0
        return on_step(mean - 1.7 * spread, round_step(spread / 2))

    def Q_places(self, least: float) -> int:
        """Decimal places for four digits of the least Q, or of a near miss if the least is zero."""
        near_miss = len(self.y) * (self.height / 100) ** 2
        return places_for(max(least, near_miss), 4)

    def slope_places(self) -> int:
        return places_for(self.height / self.width, 3)

    def dots(self, style: Style) -> Style:
        """This style, with smaller dots for a crowd."""
        largest = 8 if len(self.x) <= FEW else 6 if len(self.x) <= MANY else 4
        return varied(style, markersize=min(style["markersize"], largest))


def extent(values: np.ndarray) -> float:
    """From the least value to the greatest. If they are equal, some length in keeping with their size."""
    size = float(abs(values).max())
    spread = float(np.ptp(values))
    return spread if spread > 1e-14 * size else size or 1.0


def columns(x: ArrayLike, y: ArrayLike) -> tuple[Variable, Variable]:
    """Copies of x and y, after the checks that `fit` makes."""
    given = points(x, y)
    if len(given.xs) > 1:
        raise FitError(f"This figure draws one variable, but x has {len(given.xs)} columns. Choose one.")
    as_matrix(given.xs)  # refuses dates
    return given.xs[0], given.y


def check_range(column: Variable) -> None:
    spread = extent(column.values)
    if not SMALLEST_RANGE <= spread <= LARGEST_RANGE:
        allowed = f"a figure can draw from {SMALLEST_RANGE:g} to {LARGEST_RANGE:g}"
        raise FitError(f"{column.label} spans {spread:g}, and {allowed}. Change its units.")
    if spread < FINEST_DETAIL * abs(column.high):
        raise FitError(f"{column.label} varies only in its last digits. Subtract its smallest value first.")


def own_or(lesson: Sample, x: ArrayLike | None, y: ArrayLike | None) -> Sample:
    """The caller's points, or the lesson's if there are none."""
    if x is None and y is None:
        return lesson
    if x is None or y is None:
        missing = "x" if x is None else "y"
        raise FitError(f"{missing} is missing. Give both x and y, or neither for the lesson's own data.")
    across, up = columns(x, y)
    n = len(up.values)
    if n < FEWEST_POINTS:
        raise FitError(f"This figure needs at least {FEWEST_POINTS} points, but there are only {n}.")
    if n > MOST_POINTS:
        raise FitError(
            f"This figure takes at most {MOST_POINTS:,} points, but there are {n:,}. Give a sample."
        )
    if np.ptp(across.values) < extent(across.values):
        raise FitError(
            f"{across.label} is constant (every value is {across.high:g}), so no line is best. "
            "Use at least two different values of x."
        )
    check_range(across)
    check_range(up)
    return Sample(across.values, up.values, own=True).named(across.name, up.name)
