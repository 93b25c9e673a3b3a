"""Lesson 9's penalised fits. X has a column per variable and no column of ones.

The intercept is never penalised, and comes first in the result. A penalty depends on the units of
the columns, so put them on one scale first.
"""

from collections.abc import Callable
from numbers import Real

import numpy as np

from ..errors import FitError
from .inputs import Data, as_matrix, points
from .linear import fit
from .variables import EPS


def ridge(X: Data, y: Data, penalty: float) -> np.ndarray:
    """Minimise Q + penalty × Σβⱼ²."""
    return with_intercept(ridge_slopes, X, y, penalty)


def lasso(X: Data, y: Data, penalty: float) -> np.ndarray:
    """Minimise Q + penalty × Σ|βⱼ|."""
    return with_intercept(lasso_slopes, X, y, penalty)


def with_intercept(slopes: Callable[..., np.ndarray], X: Data, y: Data, penalty: float) -> np.ndarray:
    """The fit passes through the means, so centre everything and find the slopes alone."""
    if not isinstance(penalty, Real) or not 0 <= float(penalty) < np.inf:
        raise FitError(f"penalty must be a finite number, zero or more, not {penalty!r}.")
    if penalty == 0:
        return fit(X, y).coef
    given = points(X, y)
    X, y = as_matrix(given.xs), given.y.values
    means = X.mean(axis=0)
    beta = slopes(X - means, y - y.mean(), float(penalty))
    return np.append(y.mean() - means @ beta, beta)


def ridge_slopes(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    """Least squares with an extra row for each coefficient, saying that it is zero."""
    extra = np.vstack([penalty**0.5 * np.eye(X.shape[1]), idle_mixes(X)])
    U, R = np.linalg.qr(np.vstack([X, extra]))
    return np.linalg.solve(R, U.T @ np.append(y, np.zeros(len(extra))))


def idle_mixes(X: np.ndarray) -> np.ndarray:
    """A row for each mix of columns that comes to nothing.

    Ridge takes none of such a mix. A tiny penalty says so too faintly to be heard above rounding.
    """
    lengths = np.linalg.norm(X, axis=0)
    lengths[lengths == 0] = 1
    _, s, Vt = np.linalg.svd(np.linalg.qr(X / lengths, mode="r"))
    mixes = Vt[np.count_nonzero(s > s[0] * max(X.shape) * EPS) :]
    mixes = np.where(abs(mixes) > 1e-12, mixes / lengths, 0)
    return mixes / np.sum(mixes**2, axis=1, keepdims=True)


def lasso_slopes(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    """Once the signs are known, XᵀXβ = Xᵀy − signs × penalty/2 gives β. So search for the signs."""
    m = X.shape[1]
    lengths = np.linalg.norm(X, axis=0)
    # The slightest ridge keeps dependent columns solvable.
    X = np.vstack([X, np.diag(1e-14 * lengths)])
    y = np.append(y, np.zeros(m))
    rounding = 2e-15 * lengths * np.linalg.norm(y)
    beta, signs = np.zeros(m), np.zeros(m)
    for _ in range(1000 * m):
        on = signs != 0
        goal = np.zeros(m)
        U, R = np.linalg.qr(X[:, on])  # forming XᵀX would lose the answer at small penalties
        z = U.T @ y - np.linalg.solve(R.T, penalty / 2 * signs[on])
        goal[on] = np.linalg.solve(R, z)
        crossing = np.flatnonzero(goal * signs < 0)
        if crossing.size:  # stop where the first one reaches zero
            share = beta[crossing] / (beta - goal)[crossing]
            beta += share.min() * (goal - beta)
            first = crossing[share.argmin()]
            beta[first] = signs[first] = 0
            continue
        beta = goal
        pull = np.where(on, 0, X.T @ (y - U @ z))
        j = (abs(pull) - rounding).argmax()  # the zero coefficient that Q would most like to move
        if abs(pull[j]) <= penalty / 2 + rounding[j]:
            return beta
        signs[j] = np.sign(pull[j])
    raise FitError("The lasso did not converge. Raise the penalty, or drop nearly dependent columns.")
