"""A still picture: a matplotlib figure in the course's look, with a description for screen readers."""

import base64
import io
import textwrap
from typing import Any

from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from ..report import as_text
from .look import FONT, GREY, INK, Style
from .settings import TYPEFACE, stock_settings, typefaces_for

WIDTH = 720  # all sizes are in pixels of a picture this wide
STILL_METADATA = {"image/png": {"width": WIDTH}}
Limits = tuple[float, float]
Box = tuple[float, float, float, float]  # left, bottom, width, height


def write(ax: Axes, x: float, y: float, words: str, color: str = INK, **options: Any) -> Text:
    """Plain text at a point of the data. Dollar signs stay dollar signs."""
    defaults: Style = {"fontsize": FONT, "ha": "center", "va": "center", "parse_math": False}
    defaults |= {"family": TYPEFACE, "usetex": False}
    return ax.text(x, y, words, color=color, **(defaults | options))


class Picture:
    @stock_settings()
    def __init__(self, description: str, height: int = 340) -> None:
        self.description, self.height = description, height
        self.figure = Figure((WIDTH / 72, height / 72), dpi=72, facecolor="white")
        self.figure.set_layout_engine("none")
        self.top = height  # the key, if there is one, lowers it

    @stock_settings()
    def key(self, entries: dict[str, Style]) -> None:
        """Name the lines in a row above the panels, where it covers no data. Call it before `axes`."""
        samples = [Line2D([], [], **style) for style in entries.values()]
        self.figure.legend(
            samples, list(entries), loc="upper center", ncols=len(entries), frameon=False, fontsize=FONT,
            labelcolor=INK, borderaxespad=0.1, columnspacing=1.3, handletextpad=0.5,
        )  # fmt: skip
        self.top -= 26

    @stock_settings()
    def axes(
        self,
        xlim: Limits,
        ylim: Limits,
        xlabel: str = "x",
        ylabel: str = "y",
        title: str = "",
        span: Limits = (0, 1),
        rise: Limits = (0, 1),
    ) -> Axes:
        """A panel with fixed limits. `span` and `rise` are its shares of the width and the height."""
        left, right = span[0] * WIDTH + (68 if ylabel else 44), span[1] * WIDTH - 16
        bottom, top = rise[0] * self.top + (50 if xlabel else 28), rise[1] * self.top - (30 if title else 14)
        ax = self.place((left, bottom, right - left, top - bottom), xlim, ylim)
        text: dict[str, Any] = {"fontsize": FONT, "color": INK, "parse_math": False}
        ax.set_xlabel(xlabel, **text)
        ax.set_ylabel(ylabel, **text)
        ax.set_title(title, **text)
        ax.tick_params(labelsize=FONT - 1, color=GREY, labelcolor=INK)
        ax.locator_params(nbins=6, steps=[1, 2, 5, 10])
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[:].set_color(GREY)
        return ax

    def canvas(self, box: Box, scale: float = 1, centre: Limits | None = None) -> Axes:
        """A bare panel with `scale` pixels to the unit both ways, so that lengths and angles are true."""
        width, height = box[2] / scale, box[3] / scale
        x, y = centre or (width / 2, height / 2)
        ax = self.place(box, (x - width / 2, x + width / 2), (y - height / 2, y + height / 2))
        ax.set_axis_off()
        return ax

    @stock_settings()
    def place(self, box: Box, xlim: Limits, ylim: Limits) -> Axes:
        shares = box[0] / WIDTH, box[1] / self.height, box[2] / WIDTH, box[3] / self.height
        return self.figure.add_axes(shares, xlim=xlim, ylim=ylim, facecolor="none")

    @stock_settings()
    def still(self, caption: str = "") -> str:
        """The picture as a PNG in base64, with any caption drawn beneath it."""
        lines = [part for line in caption.splitlines() for part in textwrap.wrap(line, 92)]
        extra = 20 * len(lines) + 8 * bool(lines)
        drawn, packed = io.BytesIO(), io.BytesIO()
        note = self.figure.text(
            0.02, -4 / self.height, "\n".join(lines), va="top", color=INK, linespacing=1.4
        )
        note.set(fontsize=FONT - 1, parse_math=False)
        for text in self.figure.findobj(Text):
            typefaces = typefaces_for(frozenset(letter for letter in text.get_text() if letter > "~"))
            if len(typefaces) > 1:
                text.set_fontfamily(typefaces)
        frame = Bbox([[0, -extra / 72], [WIDTH / 72, self.height / 72]])
        self.figure.savefig(drawn, format="png", dpi=108, bbox_inches=frame)
        note.remove()
        # A palette makes saved notebooks a third of the size.
        Image.open(drawn).convert("RGB").quantize(255, Image.Quantize.MEDIANCUT).save(packed, "png")
        return base64.b64encode(packed.getvalue()).decode()

    def still_output(self, caption: str = "") -> dict[str, str]:
        return {"image/png": self.still(caption), "text/plain": "Picture"}

    def description_output(self) -> dict[str, str]:
        # JupyterLab gives an output's image no alternative text, so the description is an output too.
        words = f'<small class="lsq-description"><em>{as_text(self.description)}</em></small>'
        return {"text/html": words, "text/plain": self.description}

    def _ipython_display_(self) -> None:
        display(self.still_output(), metadata=STILL_METADATA, raw=True)
        display(self.description_output(), raw=True)
