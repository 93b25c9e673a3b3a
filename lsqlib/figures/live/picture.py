"""A still picture: panels in the course's look, with a description for readers who cannot see it."""

from collections.abc import Sequence

from ..look import Style
from .marks import Mark
from .panel import Box, Limits, Panel, Placing
from .recording import Recording

WIDTH = 720  # all sizes are in pixels of a picture this wide
KEY_HEIGHT = 26


class Picture:
    """Ask it for panels, and draw in them as in matplotlib's axes."""

    def __init__(self, description: str, height: int = 340) -> None:
        self.description = description
        self.height = height
        self.top = height  # the key, if there is one, lowers it
        self.recording = Recording(WIDTH, height)
        self.panels: list[Panel] = []
        self.marks: Sequence[Mark] = ()

    def key(self, *entries: tuple[str, Style]) -> None:
        """Name the lines in a row above the panels, where it covers no data. Call it before `axes`."""
        self.recording.add(lambda scenery: scenery.add_key(entries))
        self.top -= KEY_HEIGHT

    def axes(
        self,
        xlim: Limits,
        ylim: Limits,
        xlabel: str = "x",
        ylabel: str = "y",
        title: str = "",
        span: Limits = (0, 1),
        rise: Limits = (0, 1),
        equal: bool = False,
    ) -> Panel:
        """A panel with fixed limits. `span` and `rise` are its shares of the width and the height.

        With `equal`, it shrinks until a unit of x is as long as a unit of y.
        """
        left = span[0] * WIDTH + (68 if ylabel else 44)
        right = span[1] * WIDTH - 16
        bottom = rise[0] * self.top + (50 if xlabel else 28)
        top = rise[1] * self.top - (30 if title else 14)
        box = Box(left, bottom, right - left, top - bottom)
        if equal:
            box = shrunk_to_shape(box, abs(xlim[1] - xlim[0]), abs(ylim[1] - ylim[0]))
        placing = Placing(box, xlim, ylim)
        self.recording.add(lambda scenery: scenery.add_axes(placing, xlabel, ylabel, title))
        return self.add_panel(placing)

    def canvas(self, box: Box, scale: float = 1, centre: Limits | None = None) -> Panel:
        """A bare panel with `scale` pixels to the unit both ways, so that lengths and angles are true."""
        half_width = box.width / scale / 2
        half_height = box.height / scale / 2
        x, y = centre or (half_width, half_height)
        placing = Placing(box, (x - half_width, x + half_width), (y - half_height, y + half_height))
        self.recording.add(lambda scenery: scenery.add_bare(placing).set_axis_off())
        return self.add_panel(placing)

    def add_panel(self, placing: Placing) -> Panel:
        panel = Panel(self.recording, len(self.panels), placing)
        self.panels.append(panel)
        return panel

    def still(self, caption: str = "", footnote: str = "") -> bytes:
        """The picture as a PNG, with any words drawn beneath it."""
        with self.recording.drawn() as scenery:
            return scenery.png(self.marks, caption, footnote)

    def _ipython_display_(self) -> None:
        from . import jupyter

        jupyter.show_picture(self)


def shrunk_to_shape(box: Box, width: float, height: float) -> Box:
    """The largest box in these proportions that fits in the middle of `box`."""
    scale = min(box.width / width, box.height / height)
    width *= scale
    height *= scale
    return Box(box.left + (box.width - width) / 2, box.bottom + (box.height - height) / 2, width, height)
