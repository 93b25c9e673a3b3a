"""The columns of a model: the textbook ones, and the better ones that `fit` works with (lesson 7)."""

from typing import NamedTuple

import numpy as np

from .. import solvers
from .inputs import Data, as_matrix, check_degree, variables
from .variables import EPS, Variable

MIN_NOISE = 1e-11  # columns closer to dependent than this would leave under five correct digits


def design_matrix(x: Data, degree: int = 1) -> np.ndarray:
    """A, as `solvers.design_matrix` builds it, from any x that `fit` takes except dates."""
    xs = variables(x)
    return solvers.design_matrix(as_matrix(xs), check_degree(degree, xs))


class Scaling(NamedTuple):
    """How one variable becomes t = (x − centre) / scale, which runs from −1 to 1."""

    centre: float
    scale: float
    largest: float  # the largest |x|
    noise: float  # how uncertain rounding leaves t


def scaling(x: Variable, centred: bool, precision: float) -> Scaling:
    largest = max(-x.low, x.high) or 1.0
    centre = x.low / 2 + x.high / 2 if centred else 0.0
    scale = max(x.high - centre, centre - x.low) or largest
    rounding = precision * largest
    if MIN_NOISE * scale < rounding < 0.25 and (x.values == x.values.round()).all():
        rounding = 0  # whole numbers are exact, whatever their offset
    return Scaling(centre, scale, largest, max(MIN_NOISE, rounding / scale))


class Basis:
    """Columns that span the same space as the design matrix but are far from parallel.

    The powers of each t become Chebyshev polynomials: T₀ = 1, T₁ = t, Tₖ = 2t·Tₖ₋₁ − Tₖ₋₂.
    With an intercept, the variables share T₀. With none, each starts from its own T₀ = x / largest.
    """

    def __init__(self, xs: list[Variable], degree: int, intercept: bool) -> None:
        self.degree = degree
        self.intercept = intercept
        self.size = intercept + degree * len(xs)
        centred = intercept or degree > 1  # a line through the origin has no constant to absorb a shift
        self.scalings = []
        self.noise = [MIN_NOISE] * intercept  # for each column
        for x in xs:
            # One variable cannot be a mix of others, so the floats that it came as do not matter.
            precision = x.precision if len(xs) > 1 else EPS
            self.scalings.append(scaling(x, centred, precision))
            self.noise += [self.scalings[-1].noise] * degree

    def matrix(self, xs: list[np.ndarray], spare: int = 0) -> np.ndarray:
        """The columns at these points, followed by `spare` columns for the caller to fill."""
        columns = np.empty((self.size + spare, len(xs[0])), xs[0].dtype)
        columns[0] = 1
        for k, x, (centre, scale, largest, _) in zip(range(self.intercept, self.size), xs, self.scalings):
            t = (x - centre) / scale
            columns[k] = t if self.intercept else x / largest
        if self.degree > 1:  # then there is only one variable
            columns[1] = t * columns[0]
            twice_t = 2 * t
            for k in range(2, self.size):
                columns[k] = twice_t * columns[k - 1] - columns[k - 2]
        return columns.T

    def to_powers(self, centred: bool = False) -> np.ndarray:
        """The matrix that turns coefficients of these columns into those of 1, x, x², ...

        With `centred`, into those of the powers of x − centre.
        """
        if self.degree > 1:  # then there is only one variable
            centre, scale, largest, _ = self.scalings[0]
            T0 = 1.0 if self.intercept else 1 / largest
            return np.array(chebyshev(T0, 0.0 if centred else centre, scale, self.size)).T
        M = np.zeros((self.size, self.size))
        M[0, 0] = 1
        for k, (centre, scale, _, _) in zip(range(self.intercept, self.size), self.scalings):
            M[0, k] = 0.0 if centred else -centre / scale
            M[k, k] = 1 / scale
        return M


def chebyshev(T0: float, centre: float, scale: float, count: int) -> list[list[float]]:
    """T₀ and the polynomials that follow it, each as its coefficients of 1, x, x², ..."""
    T = [[T0] + [0.0] * (count - 1)]
    for k in range(1, count):
        times_x = [0.0, *T[-1]]
        times_t = [(a - centre * b) / scale for a, b in zip(times_x, T[-1])]
        T.append(times_t if k == 1 else [2 * a - b for a, b in zip(times_t, T[-2])])
    return T
