"""What moves: lines and dots, filled shapes and words. Each writes its own SVG.

Their styles use matplotlib's words, so that one style from `look` serves for marks and for scenery.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..look import INK, TEXT, Style, varied
from . import svg
from .edges import are_beyond, arrowheads
from .panel import Panel

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

SHORT_NAMES = {
    "c": "color",
    "fc": "facecolor",
    "ec": "edgecolor",
    "lw": "linewidth",
    "ls": "linestyle",
    "ms": "markersize",
    "mfc": "markerfacecolor",
    "mec": "markeredgecolor",
    "mew": "markeredgewidth",
}
# matplotlib's dashes, in line widths. None means no line.
DASHES = {"-": (), "--": (3.7, 1.6), "-.": (6.4, 1.6, 1, 1.6), ":": (1, 1.65), "": None}
DASHES |= {"solid": (), "dashed": DASHES["--"], "dashdot": DASHES["-."], "dotted": DASHES[":"]}
DASHES |= {"none": None, "None": None}
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
BASELINES = {"top": "hanging", "center": "central", "bottom": "text-after-edge", "baseline": "auto"}

COMMON: Style = {"alpha": None, "visible": True, "clip_on": True}
LINE: Style = COMMON | {"color": INK, "linewidth": 1.5, "linestyle": "-", "marker": "", "markersize": 6}
LINE |= {"markerfacecolor": None, "markeredgecolor": None, "markeredgewidth": 1}
PATCH: Style = COMMON | {"facecolor": INK, "edgecolor": INK, "linewidth": 1}
LABEL: Style = COMMON | TEXT | {"rotation": 0, "clip_on": False}
CHOICES: dict[str, Collection[str]] = {
    "linestyle": DASHES,
    "marker": ("", "o", "."),
    "ha": ANCHORS,
    "va": BASELINES,
}


def paint(colour: Any, alpha: float | None) -> str:
    """A colour, or a (colour, opacity) pair, as SVG writes it."""
    if isinstance(colour, tuple) and len(colour) == 2:
        return paint(colour[0], colour[1] if alpha is None else alpha)
    if isinstance(colour, str) and len(colour) == 7 and colour[0] == "#" and colour[1:].isalnum():
        return colour if alpha is None else f"{colour}{round(255 * alpha):02x}"
    from matplotlib.colors import to_hex, to_rgba  # for "red", "C0" and the like; `look` needs neither

    return to_hex(to_rgba(colour, alpha), keep_alpha=True)


class Mark(ABC):
    """What the three kinds share."""

    layer: int  # higher layers are drawn later
    defaults: Style

    def __init__(self, panel: Panel, style: Style) -> None:
        if not isinstance(panel, Panel):
            raise TypeError("A moving mark needs a panel from live.axes or live.canvas.")
        self.panel = panel
        self.style = dict(self.defaults)
        self.set(**style)
        self.clear()

    @abstractmethod
    def clear(self) -> None:
        """Draw nothing, until it is set again."""

    @abstractmethod
    def content(self) -> str:
        """Its SVG."""

    @abstractmethod
    def artists(self, ax: "Axes") -> list["Artist"]:
        """The same mark in matplotlib, for the still."""

    def set(self, **changes: object) -> None:
        for name, value in changes.items():
            getattr(self, f"set_{SHORT_NAMES.get(name, name)}")(value)

    def __getattr__(self, name: str) -> Callable[..., None]:
        """`set_color` and its like: one for each entry of the style."""
        entry = name.removeprefix("set_")
        if entry == name or entry not in self.defaults:
            own = [method for method in dir(self) if method.startswith("set_")]
            offered = f"It has {', '.join(own)}, and the styles {', '.join(self.defaults)}."
            raise AttributeError(f"A moving {type(self).__name__.lower()} has no {entry!r}. {offered}")
        return partial(self.restyle, entry)

    def restyle(self, entry: str, value: object) -> None:
        if entry in CHOICES and isinstance(value, str) and value not in CHOICES[entry]:
            raise ValueError(f"{entry} must be one of {list(CHOICES[entry])}, not {value!r}.")
        self.style[entry] = value

    def svg(self) -> str:
        return self.content() if self.style["visible"] else ""

    def clipped(self, content: str) -> str:
        if not content or not self.style["clip_on"]:
            return content
        box = self.panel.box
        return svg.clipped(content, box.left, self.panel.top, box.width, box.height)


class Line(Mark):
    """A line, round dots, or both. A NaN among the points breaks the line.

    The panel's edge cuts the line, but never a dot: one that leaves becomes an arrowhead there.
    """

    layer = 11
    defaults = LINE

    def set_data(self, *data: ArrayLike) -> None:
        """Give x and y, or one array whose two rows they are."""
        x, y = data if len(data) == 2 else np.asarray(data[0])
        self.points = np.array(np.broadcast_arrays(np.ravel(x), np.ravel(y)), dtype=float).T

    def clear(self) -> None:
        self.points = np.empty((0, 2))

    def content(self) -> str:
        if not len(self.points):
            return ""
        pixels = self.panel.to_page(self.points)
        line = self.clipped(self.stroke(pixels))
        if not self.style["marker"]:
            return line
        gone = are_beyond(self.panel, pixels) & self.style["clip_on"]
        if not gone.any():
            return line + self.dots(pixels)
        heads = svg.polygons(arrowheads(self.panel, pixels[gone]))
        colour = paint(self.style["color"], self.style["alpha"])
        return line + self.dots(pixels[~gone]) + svg.path(heads, colour, colour, 0)

    def stroke(self, pixels: np.ndarray) -> str:
        pattern, width = self.style["linestyle"], self.style["linewidth"]
        dashes = DASHES[pattern] if isinstance(pattern, str) else pattern[1]
        if dashes is None:
            return ""
        colour = paint(self.style["color"], self.style["alpha"])
        return svg.path(svg.polyline(pixels), "none", colour, width, [width * dash for dash in dashes])

    def dots(self, pixels: np.ndarray) -> str:
        style = self.style
        if not style["markersize"]:
            return ""
        radius = style["markersize"] / (2 if style["marker"] == "o" else 4)
        face = paint(style["markerfacecolor"] or style["color"], style["alpha"])
        edge = paint(style["markeredgecolor"] or style["color"], style["alpha"])
        return svg.path(svg.circles(pixels, radius), face, edge, style["markeredgewidth"])

    def artists(self, ax: "Axes") -> list["Artist"]:
        drawn: list[Artist] = [*ax.plot(*self.points.T, **varied(self.style, marker=""))]
        if not self.style["marker"]:
            return drawn
        pixels = self.panel.to_page(self.points)
        gone = are_beyond(self.panel, pixels) & self.style["clip_on"]
        drawn += ax.plot(*self.points[~gone].T, **varied(self.style, linestyle="", clip_on=False))
        solid = {name: self.style[name] for name in ("color", "alpha", "visible")}
        for head in arrowheads(self.panel, pixels[gone]):
            drawn += ax.fill(*self.panel.to_data(head).T, **solid, linewidth=0, clip_on=False)
        return drawn


class Patch(Mark):
    """Filled polygons."""

    layer = 10
    defaults = PATCH

    def set_polygons(self, corners: ArrayLike) -> None:
        """`corners[i][j]` is the (x, y) of corner j of polygon i."""
        try:
            array = np.array(corners, dtype=float)
            self.corners = array.reshape(*array.shape[:2], 2) if array.size else array
        except ValueError:
            raise ValueError("Give a list of polygons, each a list of equally many (x, y) corners.") from None

    def set_color(self, colour: object) -> None:
        self.set(facecolor=colour, edgecolor=colour)

    def clear(self) -> None:
        self.corners = np.empty((0, 0, 2))

    def content(self) -> str:
        if not self.corners.size:
            return ""
        outline = svg.polygons(self.panel.to_page(self.corners))
        face = paint(self.style["facecolor"], self.style["alpha"])
        edge = paint(self.style["edgecolor"], self.style["alpha"])
        return self.clipped(svg.path(outline, face, edge, self.style["linewidth"]))

    def artists(self, ax: "Axes") -> list["Artist"]:
        from matplotlib.patches import PathPatch
        from matplotlib.path import Path

        if not self.corners.size:
            return []
        return [ax.add_artist(PathPatch(Path.make_compound_path_from_polys(self.corners), **self.style))]


class Label(Mark):
    """One line of plain text, at a point of the data."""

    layer = 12
    defaults = LABEL

    def set_text(self, words: object) -> None:
        self.words = str(words).replace("\n", " ")

    def set_position(self, point: ArrayLike) -> None:
        self.point = np.array(point, dtype=float)

    def clear(self) -> None:
        self.words = ""

    def content(self) -> str:
        if not self.words:
            return ""
        style = self.style
        x, y = self.panel.to_page(self.point).tolist()
        colour = paint(style["color"], style["alpha"])
        anchor, baseline = ANCHORS[style["ha"]], BASELINES[style["va"]]
        text = svg.text(self.words, x, y, style["fontsize"], colour, anchor, baseline, style["rotation"])
        return self.clipped(text)

    def artists(self, ax: "Axes") -> list["Artist"]:
        return [ax.text(self.point[0], self.point[1], self.words, **self.style)]
