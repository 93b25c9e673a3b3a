"""Lesson 2's line, bowl and slices, on the four points or on your own data."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ... import datasets
from ...fitting import fit
from ..live import Limits, Live, Panel
from ..look import DATA, GUESS, PINK, RESIDUAL, dot, solid
from .bowl import bowl, score
from .handles import LineHandles
from .own_data import Sample, own_or
from .parts import LineWithSquares, heights
from .rulers import on_step, round_step, ruled_axes, ruler
from .samples import FOUR_LIMITS
from .scored import scored
from .words import COEFFICIENTS, equation, in_full, num, places_for, row, rows

UPPER, LOWER = (0.38, 1), (0, 0.38)
LEFT, RIGHT = (0, 0.5), (0.5, 1)


class Plan(NamedTuple):
    """The sizes that suit one set of points."""

    xlim: Limits
    ylim: Limits
    intercepts: Limits
    slopes: Limits
    highest_Q: float
    gap: float  # between contours, as `bowl` takes it
    ends: Limits  # the x of the rings on the line
    steps: Limits  # of the marker in the bowl
    start: Limits  # the first intercept and slope


FOUR_POINTS = Plan(
    *FOUR_LIMITS,
    intercepts=(-2, 2.5),
    slopes=(0, 1.7),
    highest_Q=32,
    gap=0.8,
    ends=(0.4, 4.7),
    steps=(0.01, 0.01),
    start=(2.3, 0.3),  # far along the valley, so that one flat tangent leaves the other plainly tilted
)


def plan_for(data: Sample, origin: float) -> Plan:
    """A map centred on the best line, with room to tilt it by the height of the data either way."""
    x = data.x - origin
    best = fit(x, data.y)
    beta0, beta1 = best.coef
    tilt = data.height / data.width
    lift = np.hypot(tilt * abs(x).mean(), 0.6 * data.height)
    steps = round_step(lift / 400), round_step(tilt / 400)
    slope = on_step(beta1 - 0.5 * tilt, 10 * steps[1])
    intercept = on_step(data.y.mean() + 0.25 * data.height - slope * x.mean(), 10 * steps[0])
    ends = data.ends()
    return Plan(
        xlim=data.xlim(0.2),
        ylim=data.ylim(0.3, also=heights(best.coef, np.subtract(ends, origin))),
        intercepts=(beta0 - lift, beta0 + lift),
        slopes=(beta1 - tilt, beta1 + tilt),
        highest_Q=best.sse + len(x) * (0.7 * data.height) ** 2,
        gap=0.12 * data.height * np.sqrt(len(x)),
        ends=(ends[0] - origin, ends[1] - origin),
        steps=steps,
        start=(intercept, slope),
    )


class Slice:
    """Q along one coefficient, with the other held still, and its tangent."""

    def __init__(self, live: Live, ax: Panel) -> None:
        self.grid = np.linspace(*ax.xlim, 50)
        self.run = np.array([-0.17, 0.17]) * np.ptp(ax.xlim)
        self.curve = live.line(ax, **RESIDUAL)
        self.tangent = live.line(ax, **solid(GUESS))
        self.point = live.line(ax, **dot(GUESS))

    def show(self, Q_on_grid: np.ndarray, here: float, Q: float, slope: float) -> None:
        self.curve.set_data(self.grid, Q_on_grid)
        self.tangent.set_data(here + self.run, Q + slope * self.run)
        self.point.set_data(here, Q)


def line_and_bowl(
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Live:
    """A line, its place in the bowl, and two slices. Notice that both tangents go flat only at the bottom.

    The points are the lesson's four, unless you give x and y. An x far from zero, such as a year, is
    counted from a round value near its first, and β₀ is then the line's height there.
    """
    data = own_or(Sample(*datasets.four_points()), x, y).named(xlabel, ylabel)
    origin = data.origin()
    plan = plan_for(data, origin) if data.own else FOUR_POINTS
    xs, ys = data.x - origin, data.y
    best = fit(xs, ys)
    points = f"{len(xs)} points" if data.own else "the four points"
    live = Live(
        f"Your line through {points}, the contours of Q, and two slices of Q with their tangents.", 470
    )

    intercepts = ruler(f"β₀ (ŷ at x = {in_full(origin)})" if origin else COEFFICIENTS[0], plan.intercepts)
    slopes = ruler(COEFFICIENTS[1], plan.slopes)
    scores = ruler("Q", (-0.07 * plan.highest_Q, plan.highest_Q))
    across, up = ruler(data.xlabel, plan.xlim), ruler(data.ylabel, plan.ylim)
    ax = ruled_axes(live, across, up, "your line", LEFT, UPPER, origin)
    ground = ruled_axes(live, intercepts, slopes, "contours of Q", RIGHT, UPPER)
    along0 = Slice(live, ruled_axes(live, intercepts, scores, span=LEFT, rise=LOWER))
    along1 = Slice(live, ruled_axes(live, slopes, scores, span=RIGHT, rise=LOWER))

    beta = live.state("beta", plan.start)
    handles = LineHandles(live, ax, beta, plan.ends, round_step(np.ptp(plan.ylim) / 400), ground)
    handles.add_marker(ground, plan.steps)
    line = LineWithSquares(live, ax, xs, ys, GUESS, data.dots(DATA))
    cut0 = live.line(ground, color=PINK, linewidth=1)
    cut1 = live.line(ground, color=PINK, linewidth=1)
    marker = bowl(live, ground, xs, ys, plan.gap)
    live.button("Go to the bottom", lambda: np.copyto(beta, best.coef))
    places = handles.places if data.own else (4, 4)
    Q_places = data.Q_places(best.sse)
    slope0_places = places_for(len(xs) * data.height, 4)
    slope1_places = places_for(len(xs) * data.height * data.width, 4)

    def update() -> str:
        beta0, beta1 = beta
        Q = line.show(beta)
        marker.set_data(beta0, beta1)
        cut0.set_data(ground.xlim, beta1)
        cut1.set_data(beta0, ground.ylim)
        r = ys - heights(beta, xs)
        slope0 = -2 * r.sum()
        slope1 = -2 * xs @ r
        along0.show(score(xs, ys, along0.grid, beta1), beta0, Q, slope0)
        along1.show(score(xs, ys, beta0, along1.grid), beta1, Q, slope1)
        (intercept, slope), written_Q = scored(xs, ys, beta, places, Q_places)
        tangents = f"∂Q/∂β₀ = {num(slope0, slope0_places)}", f"∂Q/∂β₁ = {num(slope1, slope1_places)}"
        return rows(
            row(equation(intercept, slope, origin), f"Q = {written_Q}"),
            row("Slopes of the tangents:", *tangents),
        )

    return live.start(update)
