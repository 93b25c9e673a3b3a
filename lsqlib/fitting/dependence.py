"""Whether the columns settle the coefficients, and if they do not, why."""

import math

import numpy as np

from ..errors import FitError
from .basis import Basis
from .variables import Variable


def check_enough_points(basis: Basis, xs: list[Variable]) -> None:
    n = len(xs[0].values)
    if n < basis.size:
        cure = "drop variables" if len(xs) > 1 else "lower the degree"
        raise FitError(f"{n} point(s) cannot settle {basis.size} coefficients. Add points, or {cure}.")


def invert(R: np.ndarray, basis: Basis, xs: list[Variable], weighted: bool) -> np.ndarray:
    """R⁻¹, unless rounding in the data could be all that keeps the columns independent.

    R is triangular, so each row of R⁻¹ follows from those below it. What lies under R's diagonal is ignored.
    """
    R_inverse = np.zeros(R.shape)
    doubt = 0.0  # how far rounding in the columns could move the fit, squared
    for j in reversed(range(len(R))):
        pivot = R.item(j, j)
        if abs(pivot) <= basis.noise[j]:
            doubt = math.inf
            break
        row = R[j].dot(R_inverse)  # only the rows below j have been filled
        row[j] = -1.0
        row /= -pivot
        R_inverse[j] = row
        doubt += row.dot(row) * basis.noise[j] ** 2
        if doubt >= 1:  # hopeless already, and the rows above could overflow
            break
    if doubt * len(xs[0].values) >= 1:
        raise FitError(why_dependent(np.triu(R), basis, xs, weighted))
    return R_inverse


def why_dependent(R: np.ndarray, basis: Basis, xs: list[Variable], weighted: bool) -> str:
    """The reason that there is no unique fit, and the cure."""
    among = " among the points with weight" if weighted else ""
    caveat = " Extremely unequal weights have the same effect." if weighted else ""
    for x in xs:
        constant = x.high - x.low <= 8 * math.ulp(x.high)
        if constant and (basis.intercept or x.high == 0):
            cure = "Drop that column." if len(xs) > 1 else "Use at least two different values of x."
            return (
                f"{x.label} is constant{among} (every value is {x.high:g}), "
                f"so its slope is undetermined. {cure}"
            )
    if len(xs) > 1:
        names = ", ".join(dependent_columns(R, basis, xs))
        return (
            f"These columns are dependent{among}: {names} (counting from 0). One is a mix of the "
            f"others, so many sets of coefficients fit equally well. Drop one of them.{caveat}"
        )
    (x,) = xs
    values = np.unique(x.values)
    distinct = len(values) if basis.intercept else np.count_nonzero(values)
    if distinct < basis.size:
        kind = "values" if basis.intercept else "non-zero values"
        return (
            f"Degree {basis.degree} needs {basis.size} distinct {kind} of {x.label}, "
            f"but there are only {distinct}{among}. Lower the degree, or add points."
        )
    return (
        f"The values of {x.label} are too bunched for degree {basis.degree}: rounding would decide "
        f"the answer. Lower the degree, or spread them out (with a logarithm, say).{caveat}"
    )


def dependent_columns(R: np.ndarray, basis: Basis, xs: list[Variable]) -> list[str]:
    # The last singular vector is the mix of columns that comes nearest to zero.
    mix = np.linalg.svd(R / basis.noise).Vh[-1] / basis.noise
    mix /= abs(mix).max()
    names = [x.label for x, share in zip(xs, mix[basis.intercept :]) if abs(share) > 1e-4]
    constants = basis.to_powers()[0] * mix
    if basis.intercept and abs(constants.sum()) > 1e-5 * max(1, abs(constants).sum()):
        names.insert(0, "the intercept")
    return names
