"""The bowl of Q over the plane of intercepts and slopes."""

import numpy as np
from numpy.typing import ArrayLike

from ...fitting import fit
from ..live import Line, Live, Panel
from ..look import FIT, GUESS, dot

CONTOUR = {"colors": "#a3abb8", "linewidths": 1}
TURN = np.linspace(0, 2 * np.pi, 97)
CIRCLE = np.array([np.cos(TURN), np.sin(TURN)])


def score(x: np.ndarray, y: np.ndarray, beta0: ArrayLike, beta1: ArrayLike) -> np.ndarray:
    """Q for whole arrays of intercepts and slopes."""
    beta0, beta1 = np.broadcast_arrays(beta0, beta1)
    r = y - beta0[..., None] - beta1[..., None] * x
    return np.sum(r**2, axis=-1)


def steps_that_add(rise: float, R: np.ndarray) -> np.ndarray:
    """One contour: the steps in two coefficients, from the bottom of the bowl, that add `rise` to Q.

    A step d adds dᵀAᵀAd (lesson 3), which is |Rd|² for the R of lesson 7. So Rd goes round a circle.
    """
    return np.linalg.solve(R, np.sqrt(rise) * CIRCLE)


def contours(ax: Panel, x: np.ndarray, y: np.ndarray, levels: ArrayLike) -> None:
    beta0, beta1 = np.meshgrid(np.linspace(*ax.xlim, 90), np.linspace(*ax.ylim, 90))
    ax.contour(beta0, beta1, score(x, y, beta0, beta1), levels, **CONTOUR)


def bowl(live: Live, ax: Panel, x: np.ndarray, y: np.ndarray, gap: float = 0.8) -> Line:
    """Draw the contours of Q and its lowest point. Returns a marker for the reader's line.

    Each contour is `gap` further from the bottom than the last, in the length of the change to ŷ.
    """
    best = fit(x, y)
    contours(ax, x, y, best.sse + (gap * np.arange(1, 20)) ** 2)
    ax.plot(*best.coef, **dot(FIT, 7))
    return live.line(ax, **dot(GUESS))
