"""Rotatable 3-D, projected with NumPy onto an ordinary panel."""

import numpy as np
from numpy.typing import ArrayLike

from ..live import Live, Panel
from ..live.grips import Grip
from ..look import GREY

PIXELS_PER_DEGREE = 2
PIXELS_PER_KEY = 10
GAP = np.nan, np.nan  # a point that breaks a line


def camera(azimuth: float, elevation: float) -> np.ndarray:
    """The 2×3 matrix that takes a point in space to the screen. Angles are in degrees."""
    a, e = np.radians([azimuth, elevation])
    rightwards = np.cos(a), np.sin(a), 0
    upwards = -np.sin(a) * np.sin(e), np.cos(a) * np.sin(e), np.cos(e)
    return np.array([rightwards, upwards])


def turnable(live: Live, ax: Panel, azimuth: float, elevation: float) -> np.ndarray:
    """Let a drag anywhere in the panel turn it. Returns the two angles, for `camera`."""
    angles = live.state("view", [azimuth, elevation])

    def turn(pixels: np.ndarray) -> None:
        angles[:] -= pixels / PIXELS_PER_DEGREE
        angles[1] = np.clip(angles[1], 0, 90)

    live.grips.append(Grip("The 3-D view", ax, None, turn, lambda keys: turn(PIXELS_PER_KEY * keys)))
    ax.write(ax.at(0.98, 0.02), "drag to turn", GREY, ha="right", va="bottom")
    return angles


def mesh(us: np.ndarray, vs: np.ndarray) -> np.ndarray:
    """The lines of a grid in two coordinates, as one broken line of points (u, v)."""
    one_way = [[(u, vs[0]), (u, vs[-1]), GAP] for u in us]
    other_way = [[(us[0], v), (us[-1], v), GAP] for v in vs]
    return np.reshape(one_way + other_way, (-1, 2))


def rim(us: np.ndarray, vs: np.ndarray) -> np.ndarray:
    """The four corners of that grid."""
    return np.array([(us[0], vs[0]), (us[-1], vs[0]), (us[-1], vs[-1]), (us[0], vs[-1])])


def arrow(tail: ArrayLike, tip: ArrayLike, head: float) -> np.ndarray:
    """An arrow between two points on screen, with barbs of length `head`, as one broken line of points."""
    tail, tip = np.asarray(tail), np.asarray(tip)
    length = np.hypot(*(tip - tail)) or 1
    back = (tail - tip) * min(head / length, 0.5)
    sideways = np.array([-back[1], back[0]])
    barbs = tip + 0.9 * back + 0.4 * sideways, tip + 0.9 * back - 0.4 * sideways
    return np.array([tail, tip, GAP, barbs[0], tip, barbs[1], GAP])
