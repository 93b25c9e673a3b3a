"""Lesson 1's contest against least squares, on the twelve men or on your own data."""

import numpy as np
from numpy.typing import ArrayLike

from ...fitting import fit
from ..live import Live
from ..look import DATA, FIT, GUESS
from .handles import LineHandles
from .own_data import Sample, own_or
from .parts import LineWithSquares, across, heights
from .rulers import on_step, round_step, ruled_axes, ruler
from .samples import DOZEN_LIMITS, first_men
from .scored import half_up, scored
from .words import HEIGHT_WEIGHT, equation, num, places_for, row, rows


def beat_the_fit(
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Live:
    """A line to drag through the points, scored by its squares. Notice that the largest square dominates.

    The points are twelve men, unless you give x and y.
    """
    data = own_or(Sample(*first_men(12), *HEIGHT_WEIGHT), x, y).named(xlabel, ylabel)
    best = fit(data.x, data.y)
    if data.own:
        who, one = f"{len(data.x)} points", "a point"
        ends = data.ends()
        xlim, ylim = data.xlim(0.17), data.ylim(0.18, also=heights(best.coef, ends))
        level = on_step(data.y.mean() + 0.12 * data.height, round_step(data.height / 50))
    else:
        who, one = "Twelve men", "a man"
        ends = 144, 192
        xlim, ylim = DOZEN_LIMITS
        level = 90

    live = Live(f"{who} and a line with two handles. Each residual is drawn as a square.", 380)
    live.key((one, DATA), ("your line", GUESS), ("least-squares line, once revealed", FIT))
    ax = ruled_axes(live, ruler(data.xlabel, xlim), ruler(data.ylabel, ylim))
    beta = live.state("beta", [level, 0])
    record = live.state("record", [np.inf])
    handles = LineHandles(live, ax, beta, ends, step=round_step(np.ptp(ylim) / 400))
    yours = LineWithSquares(live, ax, data.x, data.y, GUESS, data.dots(DATA))
    answer = live.line(ax, **FIT)
    reveal = live.toggle("Reveal the least-squares line")
    Q_places = data.Q_places(best.sse)

    def described(name: str, line: np.ndarray) -> str:
        (beta0, beta1), Q = scored(data.x, data.y, line, handles.places, Q_places)
        return row(f"{name}: {equation(beta0, beta1)}", f"Q = {Q}")

    # The line may seem to touch a point that it only grazes.
    nearest = num(abs(best.residuals).min(), places_for(data.height, 4))
    revealed = row(described("Least squares", best.coef), f"nearest miss = {nearest}")

    def update() -> str:
        record[0] = min(record[0], yours.show(beta))
        readout = row(described("Your line", beta), f"your best so far = {half_up(record[0], Q_places)}")
        if not reveal.value:
            return readout
        answer.set_data(*across(ax, best.coef))
        return rows(readout, revealed)

    return live.start(update)
