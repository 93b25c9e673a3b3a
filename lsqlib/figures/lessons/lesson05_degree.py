"""Lesson 5's degree slider, on the five points or on your own data."""

import numpy as np
from numpy.typing import ArrayLike

from ... import datasets
from ...fitting import fit
from ..live import Live
from ..look import DATA, FIT
from .own_data import Sample, own_or
from .parts import segments, sticks_for
from .rulers import round_step, ruled_axes, ruler
from .scored import scored
from .words import READOUT_WIDTH, minus, places_for, row, rows, subscript

HIGHEST_DEGREE = 10
MOST_RINGS = 20  # more would hide the points and each other


def with_coefficients(heading: str, coefficients: list[str]) -> str:
    """The coefficients under the heading, or starting beside it. Cut short, they would not give its Q."""
    named = [f"β{subscript(k)} = {value}" for k, value in enumerate(coefficients)]
    for beside in range(len(named)):
        lines = row(heading, *named[:beside]), row(*named[beside:])
        if max(len(line) for line in lines) <= READOUT_WIDTH:
            return rows(*lines)
    return rows(heading, f"The {len(named)} coefficients need more digits than there is room for.")


def degree_slider(
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Live:
    """Points under a polynomial of any degree. Notice that Q never rises with the degree.

    The points are the lesson's five, unless you give x and y. Up to twenty can be dragged.
    """
    data = own_or(Sample(*datasets.five_points()), x, y).named(xlabel, ylabel)
    highest = min(len(np.unique(data.x)) - 1, HIGHEST_DEGREE)
    origin = data.origin()
    if data.own:
        count = str(len(data.x))
        xlim, ylim = data.xlim(0.15), data.ylim(0.5)
        step = round_step(data.width / 100), round_step(data.height / 100)
        reach = abs(data.x - origin).max()
        places = [places_for(data.height / reach**k, 4) for k in range(highest + 1)]
        Q_places = data.Q_places(fit(data.x, data.y, min(highest, 2)).sse)
    else:
        count = "Five"
        xlim, ylim = (0, 14), (-3, 11)
        step = 0.25, 0.1
        places = [4] * (highest + 1)
        Q_places = 4

    draggable = len(data.x) <= MOST_RINGS
    points = "draggable points" if draggable else "points"
    live = Live(f"{count} {points} and the least-squares polynomial of the chosen degree.")
    ax = ruled_axes(live, ruler(data.xlabel, xlim), ruler(data.ylabel, ylim))
    xs, ys = live.points(ax, data.x, data.y, step) if draggable else (data.x, data.y)
    degree = live.slider("degree", 1, 0, highest)
    grid = np.linspace(*ax.xlim, 141)
    sticks = live.line(ax, **sticks_for(data.dots(DATA)))
    curve = live.line(ax, **FIT)
    dots = live.line(ax, **data.dots(DATA))
    variable = [f"in powers of ({minus('x', origin)})"] if origin else []

    def update() -> str:
        dots.set_data(xs, ys)
        f = fit(xs - origin, ys, int(degree.value))
        sticks.set_data(*segments(xs, ys, xs, f.fitted))
        curve.set_data(grid, f.predict(grid - origin))
        coefficients, Q = scored(xs - origin, ys, f.coef, places[: len(f.coef)], Q_places)
        return with_coefficients(row(f"degree {degree.value}", f"Q = {Q}", *variable), coefficients)

    cure = "Drag a point aside, or lower the degree." if draggable else "Lower the degree."
    return live.start(update, no_fit=f"Too few of the x differ to settle every coefficient. {cure}")
