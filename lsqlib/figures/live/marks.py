"""What moves: lines and dots, filled shapes and words. Each writes its own SVG.

Their styles use matplotlib's words, so that one style from `look` serves for marks and for scenery.
"""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..look import INK, TEXT, Style
from . import svg
from .panel import Panel

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

SHORT_NAMES = {"c": "color", "lw": "linewidth", "ls": "linestyle", "ms": "markersize"}
SHORT_NAMES |= {"mfc": "markerfacecolor", "mec": "markeredgecolor", "mew": "markeredgewidth"}
# matplotlib's dashes, in line widths. None means no line.
DASHES = {"-": (), "--": (3.7, 1.6), "-.": (6.4, 1.6, 1, 1.6), ":": (1, 1.65), "": None, "none": None}
DASHES |= {"solid": (), "dashed": DASHES["--"], "dashdot": DASHES["-."], "dotted": DASHES[":"]}
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
BASELINES = {"top": "hanging", "center": "central", "bottom": "text-after-edge", "baseline": "auto"}

LINE: Style = {"color": INK, "linewidth": 1.5, "linestyle": "-", "marker": "", "markersize": 6}
LINE |= {
    "markerfacecolor": None,
    "markeredgecolor": None,
    "markeredgewidth": 1,
    "alpha": None,
    "clip_on": True,
}
PATCH: Style = {"facecolor": INK, "edgecolor": INK, "linewidth": 1, "alpha": None, "clip_on": True}
LABEL: Style = TEXT | {"rotation": 0, "alpha": None, "clip_on": False}


def restyled(style: Style, changes: Style) -> Style:
    changes = {SHORT_NAMES.get(name, name): value for name, value in changes.items()}
    for name in changes.keys() - style.keys():
        raise ValueError(f"A moving mark has no {name!r}. Choose from {', '.join(style)}.")
    return style | changes


def paint(colour: Any, alpha: float | None) -> str:
    """A colour, or a (colour, opacity) pair, as SVG writes it."""
    if isinstance(colour, tuple) and len(colour) == 2:
        return paint(colour[0], colour[1] if alpha is None else alpha)
    if isinstance(colour, str) and len(colour) == 7 and colour[0] == "#" and colour[1:].isalnum():
        return colour if alpha is None else f"{colour}{round(255 * alpha):02x}"
    from matplotlib.colors import to_hex, to_rgba  # for "red", "C0" and the like; `look` needs neither

    return to_hex(to_rgba(colour, alpha), keep_alpha=True)


def within(panel: Panel, style: Style, content: str) -> str:
    if not style["clip_on"]:
        return content
    return svg.clipped(content, panel.box.left, panel.top, panel.box.width, panel.box.height)


class Line:
    """A line, round dots, or both. A NaN among the points breaks the line."""

    layer = 11

    def __init__(self, panel: Panel, style: Style) -> None:
        self.panel = panel
        self.style = LINE
        self.set(**style)
        self.clear()

    def set(self, **style: object) -> None:
        self.style = restyled(self.style, style)
        if self.style["marker"] not in ("", "o", ".", None):
            raise ValueError(f"Moving dots are round: use the marker 'o', not {self.style['marker']!r}.")

    def set_data(self, x: ArrayLike, y: ArrayLike) -> None:
        x, y = np.broadcast_arrays(np.ravel(x), np.ravel(y))
        self.points = np.array([x, y], dtype=float).T

    def clear(self) -> None:
        self.points = np.empty((0, 2))

    def svg(self) -> str:
        if not len(self.points):
            return ""
        pixels = self.panel.to_page(self.points)
        return within(self.panel, self.style, self.stroke(pixels) + self.dots(pixels))

    def stroke(self, pixels: np.ndarray) -> str:
        pattern, width = self.style["linestyle"], self.style["linewidth"]
        dashes = DASHES[pattern.strip().lower()] if isinstance(pattern, str) else pattern[1]
        if dashes is None:
            return ""
        colour = paint(self.style["color"], self.style["alpha"])
        return svg.path(svg.polyline(pixels), "none", colour, width, [width * dash for dash in dashes])

    def dots(self, pixels: np.ndarray) -> str:
        style = self.style
        if not style["marker"]:
            return ""
        radius = style["markersize"] / (2 if style["marker"] == "o" else 4)
        face = paint(style["markerfacecolor"] or style["color"], style["alpha"])
        edge = paint(style["markeredgecolor"] or style["color"], style["alpha"])
        return svg.path(svg.circles(pixels, radius), face, edge, style["markeredgewidth"])

    def artists(self, ax: "Axes") -> list["Artist"]:
        """The same mark in matplotlib, for the still."""
        return [*ax.plot(*self.points.T, **self.style)]


class Patch:
    """Filled polygons."""

    layer = 10

    def __init__(self, panel: Panel, style: Style) -> None:
        self.panel = panel
        self.style = restyled(PATCH, style)
        self.clear()

    def set_polygons(self, corners: ArrayLike) -> None:
        """`corners[i][j]` is the (x, y) of corner j of polygon i."""
        self.corners = np.array(corners, dtype=float)

    def clear(self) -> None:
        self.corners = np.empty((0, 0, 2))

    def svg(self) -> str:
        if not len(self.corners):
            return ""
        outline = svg.polygons(self.panel.to_page(self.corners))
        face = paint(self.style["facecolor"], self.style["alpha"])
        edge = paint(self.style["edgecolor"], self.style["alpha"])
        return within(self.panel, self.style, svg.path(outline, face, edge, self.style["linewidth"]))

    def artists(self, ax: "Axes") -> list["Artist"]:
        from matplotlib.patches import PathPatch
        from matplotlib.path import Path

        if not len(self.corners):
            return []
        return [ax.add_artist(PathPatch(Path.make_compound_path_from_polys(self.corners), **self.style))]


class Label:
    """One line of plain text, at a point of the data."""

    layer = 12

    def __init__(self, panel: Panel, at: ArrayLike, style: Style) -> None:
        self.panel = panel
        self.at = np.array(at, dtype=float)
        self.style = restyled(LABEL, style)
        self.clear()

    def set_text(self, words: str, at: ArrayLike | None = None) -> None:
        self.words = words
        if at is not None:
            self.at = np.array(at, dtype=float)

    def clear(self) -> None:
        self.words = ""

    def svg(self) -> str:
        if not self.words:
            return ""
        style = self.style
        x, y = self.panel.to_page(self.at).tolist()
        colour = paint(style["color"], style["alpha"])
        anchor, baseline = ANCHORS[style["ha"]], BASELINES[style["va"]]
        text = svg.text(self.words, x, y, style["fontsize"], colour, anchor, baseline, style["rotation"])
        return within(self.panel, style, text)

    def artists(self, ax: "Axes") -> list["Artist"]:
        return [ax.text(self.at[0], self.at[1], self.words, **self.style)]


Mark = Line | Patch | Label
