"""Where a panel ends. A dot beyond it is shown as an arrowhead on the edge, pointing the way that it went."""

import numpy as np

from .panel import Panel

SLACK = 0.5  # pixels. A dot on the very edge is inside, however it was rounded.
LENGTH, HALF_WIDTH = 12, 6  # of an arrowhead, in pixels


def held_inside(panel: Panel, pixels: np.ndarray) -> np.ndarray:
    """The nearest pixels that are in the panel."""
    box = panel.box
    top_left = box.left, panel.top
    bottom_right = box.left + box.width, panel.top + box.height
    return np.fmin(np.fmax(pixels, top_left), bottom_right)


def are_beyond(panel: Panel, pixels: np.ndarray) -> np.ndarray:
    """Which of these pixels have left the panel. A NaN is nowhere, and so has not."""
    return abs(pixels - held_inside(panel, pixels)).max(axis=1) > SLACK


def arrowheads(panel: Panel, pixels: np.ndarray) -> np.ndarray:
    """A triangle for each of these pixels beyond the panel. Its first corner is its tip."""
    tips = held_inside(panel, pixels)
    outwards = np.sign(pixels - tips)
    outwards /= np.linalg.norm(outwards, axis=1, keepdims=True)
    bases = tips - LENGTH * outwards
    sideways = HALF_WIDTH * outwards[:, ::-1] * (1, -1)
    return np.stack([tips, bases + sideways, bases - sideways], axis=1)
