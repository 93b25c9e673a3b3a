"""Figures for lesson 2."""

from typing import Any

import numpy as np
from matplotlib.patches import PathPatch

from .. import datasets
from ..fitting import fit
from .live import Live
from .look import BLUE, DATA, FIT, GREY, GUESS, GUIDE, PINK, RESIDUAL, SPECIAL, SQUARE, dot, solid, varied
from .parts import (
    COEFFICIENTS,
    across,
    bowl,
    contours,
    line_equation,
    line_handles,
    line_with_squares,
    num,
    score,
    segments,
    squares,
)  # fmt: skip
from .picture import Picture, write
from .settings import stock_settings
from .space import arrow, camera

FOUR_LIMITS = (0, 5), (0, 5)


@stock_settings()
def four_squares(beta0: float, beta1: float, best: bool = False) -> Picture:
    x, y = datasets.four_points()
    picture = Picture(
        f"The four points and the line {line_equation([beta0, beta1])}, with a square on each residual."
    )
    picture.key(
        {line_equation([beta0, beta1], 4 if best else 0): FIT if best else GUESS, "residual": RESIDUAL}
    )
    ax = picture.axes((0, 5), (0, 4.5), span=(0.15, 0.85))
    fitted = beta0 + beta1 * x
    ax.add_artist(PathPatch(squares(ax, x, y, fitted), **SQUARE))
    ax.plot(*segments(x, y, x, fitted), **RESIDUAL)
    ax.plot(*across(ax, [beta0, beta1]), **(FIT if best else GUESS))
    ax.plot(x, y, **DATA)
    for xi, yi, r in zip(x, y, y - fitted):
        write(ax, xi + (-0.15 if r > 0 else 0.15), yi + np.sign(r) * 0.3, f"r = {num(r)}", PINK)
    return picture


@stock_settings()
def bowl_surface() -> Picture:
    x, y = datasets.four_points()
    best = fit(x, y)
    picture = Picture(
        "Q as a long, narrow bowl above the plane of intercepts and slopes, with its contours below.", 330
    )
    ax = picture.canvas((0, 0, 720, 330), 62, (0, 1.3))
    view, turn = camera(8, 20), np.linspace(0, 2 * np.pi, 97)
    # These two steps from the bottom each add 1 to Q, so their mixes trace the contours exactly.
    steps = np.linalg.inv(np.linalg.cholesky(np.array([[len(x), x.sum()], [x.sum(), x @ x]]))).T
    radii = np.linspace(0, 2.4, 9)[:, None]
    d0, d1 = np.tensordot(steps, [radii * np.cos(turn), radii * np.sin(turn)], 1)
    Q = score(x, y, best.coef[0] + d0, best.coef[1] + d1)
    floor, surface = (np.tensordot(view, [d0, 2 * d1, z], 1) for z in (0 * Q, 0.5 + 0.4 * Q))
    ax.plot(*floor.transpose(0, 2, 1), **GUIDE)
    ax.plot(*surface.transpose(0, 2, 1), color=PINK, linewidth=1)
    ax.plot(*surface[:, :, ::8], color=PINK, linewidth=0.6)
    ax.plot([0, 0], [0, surface[1, 0, 0]], **varied(dot(FIT, 8), linestyle=":"))
    write(ax, 0, -1.1, "the best line lies under the lowest point", BLUE)
    corner = np.array([-5.2, -0.8])
    for name, direction in ("β₀", (1, 0, 0)), ("β₁", (0, 2.2, 0)), ("Q", (0, 0, 3)):
        tip = corner + view @ direction
        ax.plot(*arrow(corner, tip, 0.15), color=GREY)
        write(ax, tip[0] + 0.28, tip[1] + 0.1, name)
    return picture


@stock_settings()
def line_and_bowl() -> Live:
    live = Live(
        "Your line through the four points, the contours of Q, and two slices of Q with their tangents.", 470
    )
    x, y = datasets.four_points()
    ax = live.axes(*FOUR_LIMITS, title="your line", span=(0, 0.5), rise=(0.38, 1))
    ground = live.axes((-2, 2.5), (0, 1.7), *COEFFICIENTS, "contours of Q", span=(0.5, 1), rise=(0.38, 1))
    beta = live.state("beta", [1.6, 0.7])
    line_handles(live, ax, beta, at=(0.4, 4.7), step=0.02, bowl=ground)
    show, cuts = line_with_squares(live, ax, GUESS), live.line(ground, color=PINK, linewidth=1)
    mark = bowl(live, ground, x, y, beta, step=0.01)
    live.button("Go to the bottom", lambda: np.copyto(beta, fit(x, y).coef))
    slices: list[tuple[Any, ...]] = []
    for j, limits in enumerate([ground.get_xlim(), ground.get_ylim()]):
        panel = live.axes(limits, (-2, 24), COEFFICIENTS[j], "Q", span=(j / 2, j / 2 + 0.5), rise=(0, 0.38))
        artists = [live.line(panel, **style) for style in (RESIDUAL, solid(GUESS), dot(GUESS))]
        slices.append((np.linspace(*limits, 50), *artists))

    def update() -> str:
        _, Q = show(x, y, beta)
        mark()
        r = y - beta[0] - beta[1] * x
        gradient = -2 * r.sum(), -2 * x @ r
        cuts.set_data(*segments([-2, beta[0]], [beta[1], 0], [2.5, beta[0]], [beta[1], 1.7]))
        for j, (grid, curve, tangent, point) in enumerate(slices):
            curve.set_data(grid, score(x, y, *((grid, beta[1]) if j == 0 else (beta[0], grid))))
            run = np.array([-0.17, 0.17]) * (grid[-1] - grid[0])
            tangent.set_data(beta[j] + run, Q + gradient[j] * run)
            point.set_data([beta[j]], [Q])
        return (
            f"{line_equation(beta, 4)}    Q = {num(Q, 4)}\n"
            f"Slopes of the tangents:    ∂Q/∂β₀ = {num(gradient[0])}    ∂Q/∂β₁ = {num(gradient[1])}"
        )

    return live.start(update)


@stock_settings()
def through_the_means() -> Picture:
    x, y = datasets.four_points()
    picture = Picture(
        "Three lines through the point of means. Residuals sum to zero for all, but Q differs.", 260
    )
    for i, (slope, style) in enumerate([(fit(x, y).coef[1], FIT), (0, GUESS), (-0.8, GUESS)]):
        beta = y.mean() - slope * x.mean(), slope
        r = y - beta[0] - slope * x
        title = f"Σr = {num(r.sum(), 0)},  Q = {num(r @ r)}"
        ax = picture.axes(*FOUR_LIMITS, "x", "", title, (i / 3, (i + 1) / 3))
        ax.plot(*segments(x, y, x, y - r), **RESIDUAL)
        ax.plot(*across(ax, beta), **style)
        ax.plot(x, y, **DATA)
        ax.plot(x.mean(), y.mean(), **SPECIAL)
    return picture


@stock_settings()
def trough() -> Picture:
    _, y = datasets.four_points()
    x = np.full(4, 2.0)
    picture = Picture(
        "With every x equal to 2, many lines tie, and the contours of Q are parallel lines.", 280
    )
    ax = picture.axes(*FOUR_LIMITS, title="these lines tie", span=(0, 0.5))
    ground = picture.axes((-1, 5), (-1.2, 1.6), *COEFFICIENTS, "the level floor of Q", (0.5, 1))
    contours(ground, x, y, np.sum((y - y.mean()) ** 2) + np.arange(1, 12) ** 2 * 2.0)
    ground.plot(*across(ground, [y.mean() / 2, -0.5]), **varied(FIT, linewidth=1.5))
    for slope in -0.7, 0.2, 1.1:
        beta = y.mean() - 2 * slope, slope
        ax.plot(*across(ax, beta), **FIT)
        ground.plot(*beta, **dot(FIT))
    ax.plot(x, y, **DATA)
    return picture
