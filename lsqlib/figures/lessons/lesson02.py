"""Figures for lesson 2."""

import numpy as np

from ... import datasets
from ...fitting import fit
from ...solvers import design_matrix
from ..live import Box, Picture
from ..look import BLUE, DATA, FIT, GREY, GUESS, GUIDE, PINK, RESIDUAL, SPECIAL, SQUARE, dot, varied
from .bowl import contours, score, steps_that_add
from .parts import across, heights, line_with_sticks, squares, through_means
from .samples import FOUR_LIMITS
from .space import arrow, camera
from .words import COEFFICIENTS, line_equation, num, places_in

# How the bowl is drawn, so that it stands clear of its floor and fits the picture.
SLOPE_STRETCH = 2
BOWL_LIFT = 0.5
BOWL_SQUASH = 0.4


def four_squares(beta0: float, beta1: float, best: bool = False) -> Picture:
    """A line through the four points, with its residuals. Notice that Q is the total area of the squares."""
    x, y = datasets.four_points()
    beta = beta0, beta1
    style, places = (FIT, 4) if best else (GUESS, places_in(beta))
    picture = Picture(f"The four points and the line {line_equation(beta)}, with a square on each residual.")
    picture.key((line_equation(beta, places), style), ("residual", RESIDUAL))
    ax = picture.axes((0, 5), (0, 4.5), span=(0.15, 0.85))
    fitted = heights(beta, x)
    for corners in squares(ax, x, y, fitted):
        ax.fill(*corners.T, **SQUARE)
    line_with_sticks(ax, x, y, beta, style)
    for xi, yi, r in zip(x, y, y - fitted):
        away = 1 if r > 0 else -1
        ax.write((xi - 0.15 * away, yi + 0.38 * away), f"r = {num(r)}", PINK)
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
    _, R = np.linalg.qr(design_matrix(x))
    rings = []
    for rise in np.linspace(0, 2.4, 9) ** 2:
        step0, step1 = steps_that_add(rise, R)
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
