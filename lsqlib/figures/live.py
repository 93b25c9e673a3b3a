"""The one live figure. Its axes go to the browser once; each change re-sends only what moves."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text

from ..inputs import FitError
from .look import INK
from .picture import STILL_METADATA, WIDTH, Picture, write
from .settings import DRAWING, stock_settings
from .svg import Renderer
from .widget import Screen, close_tree, on_rerun

NO_PATH = Path(np.empty((0, 2)))
ASLEEP = "A still picture. To move it, choose Run > Run All Cells in JupyterLab."


def show_widget(widget: Any) -> None:
    display(widget._repr_mimebundle_() | {"text/plain": ASLEEP}, raw=True)


class Grip(NamedTuple):
    """Something to grab: a ring at `where()`, or with no `where`, the whole panel."""

    name: str
    ax: Axes
    where: Callable[[], Any] | None
    drag: Callable[[float, float], None]  # a ring gets the point in the data; a panel, the pixels moved
    press: Callable[[float, float], None]  # gets the arrow-key presses: right, up


class Live(Picture):
    """Make panels, moving artists, controls and handles, then `return live.start(update)`.

    `update()` sets the artists and returns the readout. An artist that it does not set is not drawn.
    """

    def __init__(self, description: str, height: int = 340) -> None:
        on_rerun(self.close)
        super().__init__(description, height)
        self.moving: list[Line2D | PathPatch | Text] = []
        self.controls: dict[str, Any] = {}
        self.grips: list[Grip] = []
        self.states: dict[str, np.ndarray] = {}
        self.undo: list[Callable[[], Any]] = []
        self.failure: Exception | None = None  # ipywidgets swallows errors, so tests look here
        self.paused, self.stamp = True, 0.0  # until `start`

    def line(self, ax: Axes, **style: Any) -> Line2D:
        """A moving line or set of dots: call its `set_data`."""
        self.moving.append(line := ax.add_line(Line2D([], [], zorder=10, **style)))
        return line

    def patch(self, ax: Axes, **style: Any) -> PathPatch:
        """Moving filled shapes: call its `set_path`."""
        self.moving.append(patch := PathPatch(NO_PATH, zorder=9, **style))
        ax.add_artist(patch)
        return patch

    def label(self, ax: Axes, color: str = INK, at: Any = (0, 0), **options: Any) -> Text:
        """Moving text: call its `set(text=..., position=...)`."""
        self.moving.append(text := write(ax, at[0], at[1], "", color, zorder=11, **options))
        return text

    def state(self, name: str, start: Any) -> np.ndarray:
        """Numbers that handles and buttons change in place, and that Reset restores."""
        self.states[name] = values = np.array(start, dtype=float)
        first = values.copy()
        self.undo.append(lambda: np.copyto(values, first))
        return values

    def control(self, name: str, widget: Any) -> Any:
        self.controls[name] = widget
        first = widget.value
        self.undo.append(lambda: setattr(widget, "value", first))
        widget.observe(lambda _: self.act(), "value")
        return widget

    def slider(self, name: str, value: float, low: float, high: float, step: float = 1) -> Any:
        kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
        return self.control(name, kind(value=value, min=low, max=high, step=step, description=name))

    def choice(self, name: str, options: Sequence[str]) -> Any:
        return self.control(name, widgets.ToggleButtons(options=options, description=name))

    def toggle(self, name: str) -> Any:
        return self.control(name, widgets.ToggleButton(description=name))

    def button(self, name: str, action: Callable[[], Any]) -> None:
        self.controls[name] = widgets.Button(description=name)
        self.controls[name].on_click(lambda _: self.act(action))

    def handle(
        self, ax: Axes, name: str, where: Callable[[], Any], move: Callable[[float, float], Any], step: Any
    ) -> None:
        """A ring at `where()`. Dragging calls `move(x, y)` with a multiple of `step` inside the panel."""
        step = np.broadcast_to(step, 2)
        corners = ax.viewLim.get_points() / step
        low, high = np.ceil(corners[0] + 1e-6), np.floor(corners[1] - 1e-6)

        def drag(x: float, y: float) -> None:
            move(*np.round(np.clip(np.round((x, y) / step), low, high) * step, 10))

        self.grips.append(Grip(name, ax, where, drag, lambda i, j: drag(*(where() + step * (i, j)))))

    def pin(self, ax: Axes, name: str, point: np.ndarray, step: Any) -> None:
        """A handle that moves the pair of numbers `point`."""
        self.handle(ax, name, point.copy, lambda *to: np.copyto(point, to), step)

    def points(self, ax: Axes, x: Any, y: Any, step: Any) -> tuple[np.ndarray, np.ndarray]:
        """Draggable data. The arrays returned always hold the current positions."""
        xy = self.state("points", [x, y])
        for i, point in enumerate(xy.T):
            self.pin(ax, f"Point {i + 1}", point, step)
        return xy[0], xy[1]

    def start(self, update: Callable[[], str]) -> "Live":
        self.update, self.renderer = update, Renderer(WIDTH, self.height)
        self.moving.sort(key=lambda artist: artist.get_zorder())
        self.button("Reset", lambda: [undo() for undo in self.undo])
        self.size = np.array([WIDTH, self.height])
        panels = [None if grip.where else grip.ax.get_position().bounds for grip in self.grips]
        with stock_settings():
            scenery = {
                "svg": self.renderer.render([self.figure]),
                "description": self.description,
                "grips": [{"name": grip.name, "panel": panel} for grip, panel in zip(self.grips, panels)],
            }
            self.screen = Screen(scenery=scenery, frame=self.draw())
        self.screen.on_msg(lambda _, message, __: self.receive(message) if message else None)
        self.box = widgets.VBox(
            [widgets.Box(list(self.controls.values()), _dom_classes=["lsq-controls"]), self.screen]
        )
        self.box.add_class("lsq-live")
        self.paused = False
        return self

    def receive(self, message: dict[str, Any]) -> None:
        """Follow the pointer (in shares of the picture) or the keys. A message with no grip is a ping."""

        def follow() -> None:
            self.stamp = message["stamp"]
            if "grip" in message:
                grip = self.grips[message["grip"]]
                if "to" in message:
                    grip.drag(*grip.ax.transData.inverted().transform(self.size * message["to"]))
                if "by" in message:
                    grip.drag(*(self.size * message["by"]))
                if "keys" in message:
                    grip.press(*message["keys"])

        self.act(follow)

    def act(self, action: Callable[[], Any] = lambda: None) -> None:
        """Do something, then send one new frame, however many controls it changed."""
        with DRAWING:
            if self.paused:
                return
            self.paused = True
            try:
                action()
                self.screen.frame = self.draw()
            except Exception as error:
                self.failure = error
                problem = f"This figure has a fault ({error!r}). Press Reset, or run its cell again."
                self.screen.frame = self.screen.frame | {"problem": problem, "stamp": self.stamp}
                raise
            finally:
                self.paused = False

    def draw(self) -> dict[str, Any]:
        began = time.perf_counter()
        for artist in self.moving:
            if isinstance(artist, Line2D):
                artist.set_data((), ())
            elif isinstance(artist, PathPatch):
                artist.set_path(NO_PATH)
            else:
                artist.set_text("")
        try:
            readout, problem = self.update(), ""
        except FitError as error:
            readout, problem = "", f"No unique fit. {error}"
        return {
            "svg": self.renderer.render(self.moving),
            "readout": readout,
            "problem": problem,
            "rings": [grip.where and self.ring(grip.ax, grip.where()) for grip in self.grips],
            "stamp": self.stamp,
            "ms": 1000 * (time.perf_counter() - began),
        }

    def ring(self, ax: Axes, point: Any) -> list[float]:
        """Where a ring goes, in shares of the picture. It stays in its panel even if its point leaves."""
        return (np.clip(ax.transData.transform(point), *ax.bbox.get_points()) / self.size).round(4).tolist()

    def close(self) -> None:
        for widget in [self.box] if hasattr(self, "box") else getattr(self, "controls", {}).values():
            close_tree(widget)
        # The notebook's Out[...] history keeps this object, but need not keep its contents.
        vars(self).clear()

    def _ipython_display_(self) -> None:
        # A saved notebook keeps no picture of a widget. The still is its own output, which the widget hides.
        display(self.still_output(self.screen.frame["readout"]), metadata=STILL_METADATA, raw=True)
        show_widget(self.box)
        display(self.description_output(), raw=True)
