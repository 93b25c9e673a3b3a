"""Lesson 10's live figure, for two columns of the reader's table."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ...errors import FitError
from ...fitting import LOSSES, Fit, fit
from ...fitting.equation import number
from ...fitting.variables import days_since
from ..lessons.parts import padded
from ..lessons.samples import typical_miss
from ..lessons.words import cut_to, row, rows
from ..live import Live, Panel
from ..look import DATA, FIT, GUIDE, PINK, varied

MOST_DOTS = 1500
EXTREMES = 20  # drawn from each end, however many rows there are
MICROSECONDS_A_DAY = 86_400e6

Report = Callable[[Fit | None, int, str], None]


def some_rows(values: np.ndarray) -> np.ndarray:
    """Every row of a small table. Of a large one, a random sample and the extremes of `values`."""
    if len(values) <= MOST_DOTS:
        return np.arange(len(values))
    sample = np.random.default_rng(0).choice(len(values), MOST_DOTS, replace=False)
    by_size = np.argpartition(values, [EXTREMES - 1, -EXTREMES])
    return np.concatenate([sample, by_size[:EXTREMES], by_size[-EXTREMES:]])


def date_ticks(ax: Panel, dates: np.ndarray) -> None:
    """Label an axis that counts days from `dates[0]` with three round dates among these."""
    days = (dates[-1] - dates[0]) / np.timedelta64(1, "D")
    unit = "D" if days > 3 else "m" if days > 0.01 else "s"
    places = (len(dates) * np.array([0.1, 0.5, 0.9])).astype(int)
    ticks = dates[places].astype(f"datetime64[{unit}]")
    ticks = ticks[ticks >= dates[0]]
    ax.set_xticks(days_since(dates[0], ticks), [str(tick).replace("T", " ") for tick in ticks])


def table_figure(
    x: pd.Series,
    y: pd.Series,
    report: Report = lambda *_: None,
    first_degree: int = 1,
    first_loss: str = "squares",
) -> Live:
    """The fit above its residuals. `report(fit, degree, loss)` hears of each new fit, or of None."""
    flat = fit(x, y, degree=0)  # refuses what no degree could fit, such as dates as y
    dated = x.dtype.kind == "M"
    first = x.to_numpy().min()
    xs = days_since(first, x.to_numpy()) if dated else x.to_numpy(float)
    ys = y.to_numpy(float)
    live = Live(f"{y.name} against {x.name} with the fitted curve, above a plot of the residuals.", 400)
    ax = live.axes(
        padded(xs, 0.04), padded(ys), "", cut_to(28, str(y.name)), span=(0.035, 1), rise=(0.4, 0.98)
    )
    ax.ticklabel_format(scilimits=(-2, 4))
    ax.tick_params(labelbottom=False)
    below = live.axes(ax.xlim, (-1.2, 1.2), cut_to(70, str(x.name)), " ", span=(0.035, 1), rise=(0, 0.4))
    below.set_yticks([-1, 0, 1], ["", "", ""])
    below.axhline(0, **GUIDE)
    below.write(below.at(-0.12, 0.5), "residual", rotation=90)
    grid = np.linspace(xs.min(), xs.max(), 200)
    grid_as_x = grid
    if dated:
        grid_as_x = first + (grid * MICROSECONDS_A_DAY).astype("timedelta64[us]")
        date_ticks(ax, grid_as_x)
        date_ticks(below, grid_as_x)
    style = varied(DATA, markersize=6 if len(xs) < 200 else 3)
    drawn = np.union1d(some_rows(flat.residuals), some_rows(xs))
    ax.plot(xs[drawn], ys[drawn], **style)
    degree = live.slider("degree", 1, 0, 10)
    loss = live.choice("Loss", LOSSES)
    degree.value, loss.value = first_degree, first_loss
    curve = live.line(ax, **FIT)
    misses = live.line(below, **varied(style, color=PINK))
    lowest = live.label(below, at=(below.xlim[0], -1), ha="right")
    highest = live.label(below, at=(below.xlim[0], 1), ha="right")

    def update() -> str:
        try:
            f = fit(x, y, int(degree.value), loss=loss.value)
        except FitError:
            report(None, int(degree.value), loss.value)
            raise
        report(f, int(degree.value), loss.value)
        curve.set_data(grid, f.predict(grid_as_x))
        r = f.residuals
        largest = abs(r).max()
        shown = some_rows(r)
        misses.set_data(xs[shown], r[shown] / (largest or 1))
        size = number(largest, 3 if 0.1 < largest < 999 else 1) + "\u00a0\u00a0"
        lowest.set_text(f"−{size}")
        highest.set_text(f"+{size}")
        readout = row(
            f"rows = {len(r)}", f"R² = {number(f.r2, 4)}", f"typical miss = {number(typical_miss(r), 4)}"
        )
        if len(r) > MOST_DOTS:
            return rows(readout, f"All are fitted; {MOST_DOTS:,} and the extremes are drawn.")
        return readout

    return live.start(update)
