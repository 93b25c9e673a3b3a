"""Lesson 6's robust fits, made to converge on any data. `solvers` has the textbook versions.

`huber` and `absolute` return the coefficients, and whether no others do as well. `refit` hands them
perpendicular columns of average square 1, and a y no larger than about 1.
`counts` says how many times each point counts; None means once each.
"""

import math

import numpy as np

from ..errors import FitError
from ..solvers import HUBER_LIMIT, NORMAL_MEDIAN
from .curve import Curve
from .inputs import Points

MAX_STEPS = 10_000
PLAIN_STEPS = 50  # plain reweighting nearly always settles within this many
ROUNDING = 1e-13


def refit(curve: Curve, used: Points, loss: str) -> tuple[Curve, bool]:
    """The least-squares curve moved to where the robust loss is least, and whether it is the only such."""
    y = (used.y.values - curve.shift) / curve.unit
    # These signs and lengths do not depend on the order or the number of the rows.
    lengths = np.sign(curve.R_inverse.diagonal()) * math.sqrt(len(y))
    straighten = curve.R_inverse * lengths
    A = curve.basis.matrix([x.values for x in used.xs]) @ straighten
    counts = None
    if used.root_weights is not None and used.error_bars:
        A *= used.root_weights[:, None]
        y *= used.root_weights
    elif used.root_weights is not None:
        counts = used.root_weights**2
    solve = huber if loss == "huber" else absolute
    beta, unique = solve(A, y, counts)
    return curve._replace(beta=straighten @ beta), unique


def median(values: np.ndarray, counts: np.ndarray | None = None) -> float:
    if counts is None:  # numpy.median does the same, five times slower on small arrays
        middle = (len(values) - 1) // 2, len(values) // 2
        ordered = np.partition(values, middle)
        return (ordered.item(middle[0]) + ordered.item(middle[1])) / 2
    order = values.argsort()
    share = np.cumsum(counts[order]) / counts.sum()
    return float(values[order[share.searchsorted([0.5 - 1e-12, 0.5 + 1e-12])]].mean())


def huber(A: np.ndarray, y: np.ndarray, counts: np.ndarray | None) -> tuple[np.ndarray, bool]:
    """Start from least squares, then let the residuals set the weights until nothing moves."""
    counted = A.T if counts is None else A.T * counts
    beta = counted @ y / len(y)
    smallest = abs(y[y != 0]).min(initial=1)
    limit = 0.0  # the size of residual beyond which the loss stops squaring
    moved = last_gap = 0.0
    stride = 1.0
    for step in range(MAX_STEPS):
        r = y - A @ beta
        size = abs(r)
        gap = HUBER_LIMIT * median(size, counts) / NORMAL_MEDIAN - limit
        rounding = ROUNDING * max(math.hypot(*beta.tolist()), smallest)
        if step < PLAIN_STEPS:
            limit += gap
        elif moved <= abs(gap) / 100 + rounding / 10:
            # The limit is creeping, or going in circles: lengthen its stride until it overshoots.
            stride *= 1 + PLAIN_STEPS / step if gap * last_gap > 0 else 1 / 4
            limit = min(max(limit + stride * gap, limit / 2), limit * 2)
            last_gap = gap
        if limit <= rounding:  # most points lie exactly on the fit: no residual is squared
            return absolute(A, y, counts)
        weighted = counted / np.maximum(size, limit)
        change = np.linalg.solve(weighted @ A, weighted @ r)
        while step >= PLAIN_STEPS and change @ counted @ (r - 3 * A @ change).clip(-limit, limit) > 0:
            change *= 2  # the loss is still falling well beyond this step
        beta += change
        moved = math.hypot(*change.tolist())
        if moved + abs(gap) <= 1e-10 * limit + rounding / 10:
            squared = A[size <= limit * (1 + 1e-6)]  # only these points hold the fit in one place
            return beta, bool(np.linalg.matrix_rank(squared, rtol=1e-12) == len(beta))
    raise FitError(f"The Huber fit did not converge in {MAX_STEPS} steps. Try loss='absolute'.")


def absolute(A: np.ndarray, y: np.ndarray, counts: np.ndarray | None) -> tuple[np.ndarray, bool]:
    """Least absolute deviations. If many fits tie, take the middle one, as the median does."""
    w = np.ones(len(y)) if counts is None else counts
    # A tilt far too slight to move a true minimum picks one end of a level stretch.
    tilt = 1e-9 * np.cos(1 + A @ np.sqrt(np.arange(2, A.shape[1] + 2)))
    beta, level = descend(A, y, w, tilt)
    if not level:
        return beta, True
    other_end, _ = descend(A, y, w, -tilt)
    return (beta + other_end) / 2, bool(abs(beta - other_end).max() <= 1e-9 * abs(beta).max())


def descend(A: np.ndarray, y: np.ndarray, w: np.ndarray, tilt: np.ndarray) -> tuple[np.ndarray, bool]:
    """Minimise Σw|r| by the simplex method; also say whether the minimum may be level.

    Some best fit passes through as many points as it has coefficients. Hold the fit at such points,
    let go of the one that the others pull hardest against, and swing until the loss stops falling.
    """
    n, p = A.shape
    # The first points held are imaginary and weightless, and hold the least-squares fit.
    y = np.concatenate([y, (w * y) @ A / n])
    A = np.vstack([A, np.eye(p)])
    w = np.append(w, np.zeros(p))
    tilt = np.append(tilt, np.zeros(p))
    held = np.arange(n, n + p)
    given = y.copy()
    jitter = 1e-250 * np.sin(np.arange(n + p) ** 2.0)
    for _ in range(MAX_STEPS + 50 * p):
        inverse = np.linalg.inv(A[held])
        beta = inverse @ y[held]
        # The nudges made below are mere rounding while a wild point holds the fit, but not afterwards.
        too_far = abs(y - given) > 1000 * ROUNDING * abs(beta).sum()
        if too_far.any():
            y[too_far] = given[too_far]
            continue
        r = y - A @ beta
        # Other points on the fit are put a hair to one side of it, or the search could go in circles.
        on_fit = abs(r) <= ROUNDING * abs(beta).sum()
        y[on_fit] -= r[on_fit]
        r[on_fit] = jitter[on_fit] - A[on_fit] @ (inverse @ jitter[held])
        r[held] = 0
        pull = (w * (np.sign(r) + tilt)) @ A @ inverse
        excess = abs(pull) - w[held]
        k = excess.argmax()
        if excess[k] <= 0:
            return beta, excess[k] > -1e-6 * n
        swing = A @ inverse[:, k] * np.sign(pull[k])
        ahead = np.flatnonzero(r * swing > 0)
        ahead = ahead[(r[ahead] / swing[ahead]).argsort()]  # in the order that the fit reaches them
        resistance = np.cumsum(2 * w[ahead] * abs(swing[ahead]))  # each point passed pulls the other way
        held[k] = ahead[resistance[:-1].searchsorted(excess[k])]
    raise FitError("The absolute fit did not converge. Try a lower degree, or loss='huber'.")
