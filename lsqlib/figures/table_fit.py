"""Lesson 10's live figure, for two columns of the reader's table."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..fitting import LOSSES, fit
from ..inputs import FitError, days_since
from ..report import number
from ..result import Fit
from .live import Live
from .look import DATA, FIT, GUIDE, PINK, varied
from .parts import padded
from .picture import write
from .settings import stock_settings

MOST_DOTS = 1500


def short(name: str, room: int) -> str:
    """A name cut to fit an axis. Chinese characters take twice the room."""
    name = " ".join(name.split())
    room //= 1 if name.isascii() else 2
    return name if len(name) <= room else name[: room - 1] + "…"


def some_rows(values: np.ndarray) -> np.ndarray:
    """Every row of a small table. Of a large one, a random sample and the extremes of `values`."""
    if len(values) <= MOST_DOTS:
        return np.arange(len(values))
    sample = np.random.default_rng(0).choice(len(values), MOST_DOTS, replace=False)
    return np.append(sample, np.argpartition(values, [19, -20])[np.r_[:20, -20:0]])


@stock_settings()
def table_figure(
    x: Any, y: Any, report: Callable[[Fit | None, int, str], None], first_degree: int, first_loss: str
) -> Live:
    """x and y are pandas columns. `report(fit, degree, loss)` hears of each new fit."""
    flat = fit(x, y, degree=0)  # refuses what no degree could fit, such as dates as y
    dated, first = x.dtype.kind == "M", x.to_numpy().min()
    xs, ys = days_since(first, x.to_numpy()) if dated else x.to_numpy(float), y.to_numpy(float)
    live = Live(f"{y.name} against {x.name} with the fitted curve, above a plot of the residuals.", 400)
    ax = live.axes(padded(xs, 0.04), padded(ys), "", short(y.name, 28), span=(0.035, 1), rise=(0.4, 0.98))
    below = live.axes(padded(xs, 0.04), (-1.2, 1.2), short(x.name, 70), " ", span=(0.035, 1), rise=(0, 0.4))
    ax.ticklabel_format(scilimits=(-2, 4))
    ax.tick_params(labelbottom=False)
    below.set_yticks([-1, 0, 1], ["", "", ""])
    below.axhline(0, **GUIDE)
    write(below, -0.12, 0.5, "residual", rotation=90, transform=below.transAxes)
    grid = np.linspace(xs.min(), xs.max(), 200)
    at = first + (grid * 86_400e6).astype("timedelta64[us]") if dated else grid
    if dated:
        unit = "D" if np.ptp(xs) > 3 else "m" if np.ptp(xs) > 0.01 else "s"
        ticks = at[[20, 100, 180]].astype(f"datetime64[{unit}]")
        ticks = ticks[ticks >= first]
        for panel in ax, below:
            panel.set_xticks(days_since(first, ticks), [str(tick).replace("T", " ") for tick in ticks])
    style = varied(DATA, markersize=6 if len(xs) < 200 else 3)
    rows = np.union1d(some_rows(flat.residuals), some_rows(xs))
    ax.plot(xs[rows], ys[rows], **style)
    degree, loss = live.slider("degree", 1, 0, 10), live.choice("Loss", LOSSES)
    degree.value, loss.value = first_degree, first_loss
    curve, misses = live.line(ax, **FIT), live.line(below, **varied(style, color=PINK))
    scale = [live.label(below, at=(below.get_xlim()[0], level), ha="right", fontsize=12) for level in (-1, 1)]

    def update() -> str:
        try:
            f = fit(x, y, degree.value, loss=loss.value)
        except FitError:
            report(None, degree.value, loss.value)
            raise
        r = f.residuals
        largest, drawn = abs(r).max(), some_rows(r)
        curve.set_data(grid, f.predict(at))
        misses.set_data(xs[drawn], r[drawn] / (largest or 1))
        for text, sign in zip(scale, "−+"):
            text.set_text(f"{sign}{number(largest, 3 if 0.1 < largest < 999 else 1)}\u00a0\u00a0")
        report(f, degree.value, loss.value)
        thinned = f"\nAll are fitted; {MOST_DOTS:,} and the extremes are drawn." if len(r) > MOST_DOTS else ""
        miss = number((f.sse / len(r)) ** 0.5, 4)
        return f"rows = {len(r)}    R² = {number(f.r2, 4)}    typical miss = {miss}{thinned}"

    return live.start(update)
