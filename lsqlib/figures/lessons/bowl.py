"""The bowl of Q over the plane of intercepts and slopes."""

import numpy as np
from numpy.typing import ArrayLike

from ...fitting import fit
from ..live import Line, Live, Panel
from ..look import FIT, GUESS, dot

CONTOUR = {"colors": "#a3abb8", "linewidths": 1}


def score(x: np.ndarray, y: np.ndarray, beta0: ArrayLike, beta1: ArrayLike) -> np.ndarray:
    """Q for whole arrays of intercepts and slopes."""
    beta0, beta1 = np.broadcast_arrays(beta0, beta1)
    r = y - beta0[..., None] - beta1[..., None] * x
    return np.sum(r**2, axis=-1)


def contours(ax: Panel, x: np.ndarray, y: np.ndarray, levels: ArrayLike) -> None:
    beta0, beta1 = np.meshgrid(np.linspace(*ax.xlim, 90), np.linspace(*ax.ylim, 90))
    ax.contour(beta0, beta1, score(x, y, beta0, beta1), levels, **CONTOUR)


def bowl(live: Live, ax: Panel, x: np.ndarray, y: np.ndarray, beta: np.ndarray, step: float) -> Line:
    """Draw the contours of Q and its lowest point, with a handle that moves `beta`. Returns its marker."""
    best = fit(x, y)
    contours(ax, x, y, best.sse + (0.8 * np.arange(1, 20)) ** 2)
    ax.plot(*best.coef, **dot(FIT, 7))
    live.pin(ax, "Your intercept and slope", beta, step)
    return live.line(ax, **dot(GUESS), clip_on=False)
