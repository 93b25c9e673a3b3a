"""Figures for lesson 2."""

import numpy as np

from ... import datasets
from ...fitting import fit
from ..live import Box, Live, Panel, Picture
from ..look import BLUE, DATA, FIT, GREY, GUESS, GUIDE, PINK, RESIDUAL, SPECIAL, SQUARE, dot, solid, varied
from .bowl import bowl, contours, score, steps_that_add
from .parts import LineWithSquares, across, heights, line_handles, line_with_sticks, squares, through_means
from .samples import FOUR_LIMITS
from .space import arrow, camera
from .words import COEFFICIENTS, line_equation, num, row, rows

# How the bowl is drawn, so that it stands clear of its floor and fits the picture.
SLOPE_STRETCH = 2
BOWL_LIFT = 0.5
BOWL_SQUASH = 0.4


def four_squares(beta0: float, beta1: float, best: bool = False) -> Picture:
    """A line through the four points, with its residuals. Notice that Q is the total area of the squares."""
    x, y = datasets.four_points()
    beta = beta0, beta1
    style, places = (FIT, 4) if best else (GUESS, 0)
    picture = Picture(f"The four points and the line {line_equation(beta)}, with a square on each residual.")
    picture.key((line_equation(beta, places), style), ("residual", RESIDUAL))
    ax = picture.axes((0, 5), (0, 4.5), span=(0.15, 0.85))
    fitted = heights(beta, x)
    for corners in squares(ax, x, y, fitted):
        ax.fill(*corners.T, **SQUARE)
    line_with_sticks(ax, x, y, beta, style)
    for xi, yi, r in zip(x, y, y - fitted):
        away = 1 if r > 0 else -1
        ax.write((xi - 0.15 * away, yi + 0.3 * away), f"r = {num(r)}", PINK)
    return picture


def bowl_surface() -> Picture:
    """Q as a surface over every intercept and slope. Notice that it has one lowest point."""
    x, y = datasets.four_points()
    best = fit(x, y).coef
    picture = Picture(
        "Q as a long, narrow bowl above the plane of intercepts and slopes, with its contours below.", 330
    )
    ax = picture.canvas(Box(0, 0, 720, 330), 62, (0, 1.3))
    view = camera(8, 20)
    rings = []
    for rise in np.linspace(0, 2.4, 9) ** 2:
        step0, step1 = steps_that_add(rise, x)
        Q = score(x, y, best[0] + step0, best[1] + step1)
        across_floor = [step0, SLOPE_STRETCH * step1]
        ax.plot(*view @ [*across_floor, np.zeros_like(Q)], **GUIDE)
        rings.append(view @ [*across_floor, BOWL_LIFT + BOWL_SQUASH * Q])
    for ring in rings:
        ax.plot(*ring, color=PINK, linewidth=1)
    for rib in np.transpose(rings)[::8]:
        ax.plot(*rib, color=PINK, linewidth=0.6)
    lowest = rings[0][1, 0]
    ax.plot([0, 0], [0, lowest], **varied(dot(FIT, 8), linestyle=":"))
    ax.write((0, -1.1), "the best line lies under the lowest point", BLUE)
    corner = np.array([-5.2, -0.8])
    for name, direction in ("β₀", (1, 0, 0)), ("β₁", (0, 2.2, 0)), ("Q", (0, 0, 3)):
        tip = corner + view @ direction
        ax.plot(*arrow(corner, tip, 0.15).T, color=GREY)
        ax.write(tip + (0.28, 0.1), name)
    return picture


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


def line_and_bowl() -> Live:
    """A line, its place in the bowl, and two slices. Notice that both tangents go flat only at the bottom."""
    live = Live(
        "Your line through the four points, the contours of Q, and two slices of Q with their tangents.", 470
    )
    x, y = datasets.four_points()
    upper, lower = (0.38, 1), (0, 0.38)
    left, right = (0, 0.5), (0.5, 1)
    ax = live.axes(*FOUR_LIMITS, title="your line", span=left, rise=upper)
    ground = live.axes((-2, 2.5), (0, 1.7), *COEFFICIENTS, "contours of Q", span=right, rise=upper)
    along0 = Slice(live, live.axes(ground.xlim, (-2, 24), COEFFICIENTS[0], "Q", span=left, rise=lower))
    along1 = Slice(live, live.axes(ground.ylim, (-2, 24), COEFFICIENTS[1], "Q", span=right, rise=lower))
    beta = live.state("beta", [1.6, 0.7])
    line_handles(live, ax, beta, at=(0.4, 4.7), step=0.02, ground=ground)
    line = LineWithSquares(live, ax, x, y, GUESS)
    cut0 = live.line(ground, color=PINK, linewidth=1)
    cut1 = live.line(ground, color=PINK, linewidth=1)
    marker = bowl(live, ground, x, y, beta, step=0.01)
    live.button("Go to the bottom", lambda: np.copyto(beta, fit(x, y).coef))

    def update() -> str:
        beta0, beta1 = beta
        Q = line.show(beta)
        marker.set_data(beta0, beta1)
        cut0.set_data(ground.xlim, beta1)
        cut1.set_data(beta0, ground.ylim)
        r = y - heights(beta, x)
        slope0 = -2 * r.sum()
        slope1 = -2 * x @ r
        along0.show(score(x, y, along0.grid, beta1), beta0, Q, slope0)
        along1.show(score(x, y, beta0, along1.grid), beta1, Q, slope1)
        return rows(
            row(line_equation(beta, 4), f"Q = {num(Q, 4)}"),
            row("Slopes of the tangents:", f"∂Q/∂β₀ = {num(slope0)}", f"∂Q/∂β₁ = {num(slope1)}"),
        )

    return live.start(update)


def through_the_means() -> Picture:
    """Three lines through the point of means. Notice that Σr = 0 for all of them, good or bad."""
    x, y = datasets.four_points()
    picture = Picture(
        "Three lines through the point of means. Residuals sum to zero for all, but Q differs.", 260
    )
    best_slope = fit(x, y).coef[1]
    for i, (slope, style) in enumerate([(best_slope, FIT), (0, GUESS), (-0.8, GUESS)]):
        beta = through_means(x, y, slope)
        r = y - heights(beta, x)
        title = f"Σr = {num(r.sum(), 0)},  Q = {num(r @ r)}"
        ax = picture.axes(*FOUR_LIMITS, "x", "", title, (i / 3, (i + 1) / 3))
        line_with_sticks(ax, x, y, beta, style)
        ax.plot(x.mean(), y.mean(), **SPECIAL)
    return picture


def trough() -> Picture:
    """What a zero determinant looks like. Notice that the bowl's bottom is a whole line of ties."""
    _, y = datasets.four_points()
    x = np.full(4, 2.0)
    picture = Picture(
        "With every x equal to 2, many lines tie, and the contours of Q are parallel lines.", 280
    )
    ax = picture.axes(*FOUR_LIMITS, title="these lines tie", span=(0, 0.5))
    ground = picture.axes((-1, 5), (-1.2, 1.6), *COEFFICIENTS, "the level floor of Q", (0.5, 1))
    least = np.sum((y - y.mean()) ** 2)
    contours(ground, x, y, least + 2 * np.arange(1, 12) ** 2)
    floor = y.mean() / 2, -0.5  # β₀ + 2β₁ = ȳ, solved for β₁
    ground.plot(*across(ground, floor), **varied(FIT, linewidth=1.5))
    for slope in -0.7, 0.2, 1.1:
        beta = through_means(x, y, slope)
        ax.plot(*across(ax, beta), **FIT)
        ground.plot(*beta, **dot(FIT))
    ax.plot(x, y, **DATA)
    return picture
