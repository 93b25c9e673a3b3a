"""Coefficients written beside their Q, with enough digits that a reader who checks gets that Q."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ...solvers import design_matrix
from .words import equation, num, rounded

MOST_ADDED = 100  # digits, over all the coefficients: by then a float has no more to give


def half_up(Q: float, places: int) -> str:
    """Q as a student rounds it: 5.975 is 5.98, whichever side of that a float's error has put it."""
    return num(Q * (1 + 1e-12), places)


def scored(
    x: np.ndarray, y: np.ndarray, beta: np.ndarray, places: Sequence[int], Q_places: int, w: ArrayLike = 1
) -> tuple[list[str], str]:
    """A polynomial's coefficients and its Q, as text. Each coefficient has its `places`, or more."""
    A = design_matrix(x, len(beta) - 1)
    reach = abs(A).max(axis=0)

    def written_Q(coefficients: np.ndarray) -> str:
        r = y - A @ coefficients
        return half_up(r @ (w * r), Q_places)

    Q = written_Q(beta)
    places = list(places)
    shown = np.array([rounded(value, count) for value, count in zip(beta, places)])
    for _ in range(MOST_ADDED):
        harm = abs(shown - beta) * reach  # how far each one's rounding moves the curve
        if not harm.any() or written_Q(shown) == Q:
            break
        worst = harm.argmax()
        places[worst] += 1
        shown[worst] = rounded(beta[worst], places[worst])
    return [num(value, count) for value, count in zip(beta, places)], Q


def scored_line(
    x: np.ndarray, y: np.ndarray, beta: np.ndarray, places: int, w: ArrayLike = 1
) -> tuple[str, str]:
    """A line's equation and its Q, all to about so many places."""
    (beta0, beta1), Q = scored(x, y, beta, (places, places), places, w)
    return equation(beta0, beta1), Q
