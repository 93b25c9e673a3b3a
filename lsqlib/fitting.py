"""`fit`: least squares by QR on well-chosen columns, as lesson 7 explains."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from . import robust
from .basis import Basis
from .inputs import FitError, Variable, check_degree, points
from .result import Fit

LOSSES = ("squares", "absolute", "huber")
BLOCK = 4096  # rows factored at a time: few enough to stay in the processor's cache
lower_mask = lru_cache(32)(np.tri)


def fit(
    x: Any,
    y: Any,
    degree: int = 1,
    intercept: bool = True,
    weights: Any = None,
    sigma: Any = None,
    loss: str = "squares",
) -> Fit:
    """Fit a line, a polynomial or several variables, or raise `FitError` saying why not.

    x: one variable, or a 2-D array, DataFrame or dict with a variable per column.
    weights: multiply each point's loss, so a weight of 2 counts the point twice. Only their ratios matter.
    sigma: each y's known standard deviation. It divides the residual, and sets the standard errors.
    loss: "squares", or one of lesson 6's robust losses, "absolute" and "huber".
    """
    xs, response, root = points(x, y, weights, sigma)
    degree = check_degree(degree, xs)
    if loss not in LOSSES:
        raise FitError(f"loss must be one of {', '.join(LOSSES)}, not {loss!r}.")
    if intercept not in (True, False) or not (degree or intercept):
        raise FitError("intercept must be True or False, and True if the degree is 0.")

    used, target, factor = xs, response, None
    if root is not None:  # rows of no weight play no part, and QR does best with heavy rows first
        rows = np.argsort(-root, kind="stable")[: np.count_nonzero(root)]
        used, target, factor = [v.take(rows) for v in xs], response.take(rows), root[rows] / root.max()
        factor /= math.sqrt(np.mean(factor**2))
    basis = Basis(used, degree, bool(intercept))
    # Shifting y towards zero, but never past it, removes an offset and loses no digits.
    shift = min(max(0.0, target.low), target.high) if intercept else 0.0
    if intercept and loss != "squares":  # one wild value must not hide the offset of the rest
        shift = robust.median(target.values)
    unit = max(target.high - shift, shift - target.low) or 1.0
    columns, u = [v.values for v in used], (target.values - shift) / unit

    R = triangle(basis, columns, u, factor, used)
    R_inverse = invert(R[: basis.size, : basis.size], basis, used, factor is not None)
    beta = R_inverse @ R[: basis.size, -1]
    unique = True
    if loss != "squares":
        # Perpendicular columns, with signs and lengths that do not depend on the rows' order or number.
        turn = R_inverse * (np.sign(R_inverse.diagonal()) * math.sqrt(len(u)))
        A, counts = basis.columns(columns) @ turn, None
        if factor is not None and sigma is not None:
            A, u = A * factor[:, None], u * factor
        elif factor is not None:
            counts = factor**2
        beta, unique = (robust.huber if loss == "huber" else robust.absolute)(A, u, counts)
        beta = turn @ beta
    elif basis.size > 2 and len(u) <= BLOCK:
        # Small, nearly exact tables are where the last digits show. Fitting the residuals, worked
        # out in the longest floats this machine has, recovers them.
        A = basis.columns([values.astype(np.longdouble) for values in columns])
        r = (target.values.astype(np.longdouble) - shift) / unit - A @ beta
        beta = beta + R_inverse @ (R_inverse.T @ (A.T @ (r if factor is None else r * factor**2)))
    return Fit(xs, response, root, sigma is not None, loss, basis, beta, shift, unit, R_inverse, unique)


def triangle(basis: Basis, x: list[np.ndarray], y: np.ndarray, factor: Any, xs: list[Variable]) -> np.ndarray:
    """R of the QR factorisation of [A | y]. Its last column is Qᵀy, so Q is never needed.

    The R of a stack of blocks is the R of the stack of their Rs, so A is never held whole.
    """
    if len(y) < basis.size:
        raise FitError(
            f"{len(y)} point(s) cannot settle {basis.size} coefficients. "
            f"Add points, or {'drop variables' if len(xs) > 1 else 'lower the degree'}."
        )
    triangles = []
    for start in range(0, len(y), BLOCK):
        part = slice(start, start + BLOCK)
        block = np.empty((basis.size + 1, len(y[part])))
        basis.fill(block, [values[part] for values in x])
        block[-1] = y[part]
        if factor is not None:
            block *= factor[part]
        triangles.append(r_of(block.T))
    return triangles[0] if len(triangles) == 1 else r_of(np.vstack(triangles))


def r_of(A: np.ndarray) -> np.ndarray:
    """The same as numpy.linalg.qr(A, mode="r"), which spends a tenth of a small fit building its mask."""
    R = np.linalg.qr(A, mode="raw")[0].T[: A.shape[1]]
    return R * lower_mask(*R.T.shape).T


def invert(R: np.ndarray, basis: Basis, xs: list[Variable], weighted: bool) -> np.ndarray:
    """R⁻¹, unless rounding in the data could be all that keeps the columns independent."""
    try:
        R_inverse = np.linalg.inv(R)
        doubt = R_inverse.T * basis.noise
        if np.vdot(doubt, doubt) < 1 / len(xs[0].values):
            return R_inverse
    except np.linalg.LinAlgError:
        pass
    raise FitError(why_dependent(R, basis, xs, weighted))


def why_dependent(R: np.ndarray, basis: Basis, xs: list[Variable], weighted: bool) -> str:
    """The reason that there is no unique fit, and the cure."""
    among = " among the points with weight" if weighted else ""
    for v in xs:
        if v.high - v.low <= 8 * math.ulp(v.high) and (basis.intercept or v.high == 0):
            return (
                f"{v.label} is constant{among} (every value is {v.high:g}), so its slope is undetermined. "
                + ("Drop that column." if len(xs) > 1 else "Use at least two different values of x.")
            )
    caveat = " Extremely unequal weights have the same effect." if weighted else ""
    if len(xs) == 1:
        distinct = np.count_nonzero(np.unique(xs[0].values) != (np.nan if basis.intercept else 0))
        if distinct < basis.size:
            return (
                f"Degree {basis.degree} needs {basis.size} distinct {'' if basis.intercept else 'non-zero '}"
                f"values of {xs[0].label}, but there are only {distinct}{among}. "
                "Lower the degree, or add points."
            )
        return (
            f"The values of {xs[0].label} are too bunched for degree {basis.degree}: rounding would decide "
            f"the answer. Lower the degree, or spread them out (with a logarithm, say).{caveat}"
        )
    # The last singular vector is the mix of columns that comes nearest to zero.
    mix = np.linalg.svd(R / basis.noise)[2][-1] / basis.noise
    mix /= abs(mix).max()
    names = [v.label for v, share in zip(xs, mix[basis.intercept :]) if abs(share) > 1e-4]
    constant = basis.to_powers()[0] * mix
    if basis.intercept and abs(constant.sum()) > 1e-5 * max(1, abs(constant).sum()):
        names.insert(0, "the intercept")
    return (
        f"These columns are dependent{among}: {', '.join(names)} (counting from 0). One is a mix of the "
        f"others, so many sets of coefficients fit equally well. Drop one of them.{caveat}"
    )
