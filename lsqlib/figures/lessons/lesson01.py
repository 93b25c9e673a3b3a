"""Figures for the start page and lesson 1."""

import numpy as np

from ... import datasets
from ...fitting import fit
from ..live import Live, Picture
from ..look import (
    AREA,
    CROWD,
    DATA,
    FIT,
    GREEN,
    GUESS,
    PINK,
    REFERENCE,
    RESIDUAL,
    RIVAL,
    THIRD,
    dot,
    solid,
    varied,
)
from .handles import LineHandles
from .parts import (
    LineWithSquares,
    across,
    heights,
    line_with_sticks,
    padded,
    segments,
    through_means,
)
from .samples import DOZEN_LIMITS, bell, first_men
from .scored import scored
from .words import HEIGHT_WEIGHT, equation, line_equation, num, places_in, row, rows

BELL_WIDTH = 200  # centimetres on the page for a density of 1 per kilogram


def first_look() -> Live:
    """Five points to drag, and their best line. Notice that the middle one lifts it without tilting it."""
    live = Live("Five draggable points, their least-squares line, and a square on each miss.", 270)
    ax = live.axes((0, 10), (0, 8))
    x, y = live.points(ax, [1, 3, 5, 7, 9], [2.5, 1.5, 5.5, 4, 6.5], step=0.1)
    line = LineWithSquares(live, ax, x, y, FIT)

    def update() -> str:
        line.show_points()
        beta = fit(x, y).coef
        line.show(beta)
        (beta0, beta1), Q = scored(x, y, beta, places=(3, 3), Q_places=2)
        return rows(f"The best line: {equation(beta0, beta1)}", f"Total of the squares: Q = {Q}")

    return live.start(update, no_fit="All five points have the same x, so many lines tie. Drag one aside.")


def all_men(with_fit: bool = False) -> Picture:
    """Weight against height for every man. Notice how wide the cloud is beside its rise."""
    men = datasets.men()
    x, y = men["height"], men["weight"]
    description = "Weight against height for 1,451 men: a wide cloud that rises to the right"
    key = [("one man", CROWD)]
    if with_fit:
        description += ", with the least-squares line through it"
        key.append(("least-squares line", FIT))
    picture = Picture(description + ".")
    picture.key(*key)
    ax = picture.axes(padded(x), padded(y), *HEIGHT_WEIGHT)
    ax.plot(x, y, **CROWD)
    if with_fit:
        ax.plot(*across(ax, fit(x, y).coef), **FIT)
    return picture


def misses(beta0: float, beta1: float) -> Picture:
    """A guessed line through twelve men. Notice that a residual is upright, and has a sign."""
    x, y = first_men(12)
    beta = beta0, beta1
    picture = Picture("Twelve men and a guessed line. An upright stick joins each man to the line.")
    guess = line_equation(beta, max(places_in(beta), 1))
    picture.key(("a man", DATA), (f"the guess {guess}", GUESS), ("his residual", RESIDUAL))
    xlim, ylim = DOZEN_LIMITS
    ends_of_sticks = np.append(ylim, heights(beta, x))
    ax = picture.axes(xlim, (ends_of_sticks.min(), ends_of_sticks.max()), *HEIGHT_WEIGHT)
    line_with_sticks(ax, x, y, beta, GUESS)
    r = y - heights(beta, x)
    for i in r.argmin(), r.argmax():
        beyond = 6 if r[i] > 0 else -6
        ax.write((x[i], y[i] + beyond), f"r = {num(r[i], 1)} kg", PINK)
    return picture


def cancelling() -> Picture:
    """A good line and an absurd one. Notice that the plain sum of residuals cannot tell them apart."""
    x, y = first_men(12)
    picture = Picture(
        "A rising line and a falling line through the same men. Both have residuals that sum to zero.", 260
    )
    for slope, span in (1, (0, 0.5)), (-1.2, (0.5, 1)):
        beta = through_means(x, y, slope)
        r = y - heights(beta, x)
        ax = picture.axes(*DOZEN_LIMITS, *HEIGHT_WEIGHT, f"sum of residuals = {num(r.sum(), 1)}", span)
        line_with_sticks(ax, x, y, beta, GUESS)
    return picture


def likelihood() -> Live:
    """A bell on the line at each of five men. Notice that the likelihood rises exactly as Q falls."""
    live = Live(
        "Five men, each with a bell curve centred on your line, beside a plot of likelihood against Q.", 360
    )
    live.key(("your line", GUESS), ("bell", REFERENCE), ("height of the bell at the man", solid(RIVAL)))
    ax = live.axes((140, 200), (20, 150), *HEIGHT_WEIGHT, span=(0, 0.6))
    side = live.axes((0, 6500), (-3, 105), "Q", "likelihood (% of the best)", span=(0.6, 0.99))
    well_spaced = [7, 2, 5, 6, 3]
    x, y = (values[well_spaced] for values in first_men(12))
    ax.vlines(x, *ax.ylim, color="#e3e6ea", linewidth=1)
    least = fit(x, y).sse
    beta = live.state("beta", [58, 0.2])
    sigma = live.slider("σ (kg)", 20, 10, 30)
    LineHandles(live, ax, beta, ends=(143, 197), step=0.5)
    bells = live.line(ax, **REFERENCE)
    stems = live.line(ax, color=GREEN, linewidth=4)
    line = live.line(ax, **GUESS)
    dots = live.line(ax, **dot(DATA, 6))
    curve = live.line(side, color=GREEN, linewidth=2)
    marker = live.line(side, **dot(GUESS))
    sigmas_from_centre = np.append(np.linspace(-3, 3, 41), np.nan)
    every_Q = np.geomspace(least, side.xlim[1], 60)

    def percent_of_best(Q: np.ndarray) -> np.ndarray:
        return 100 * np.exp((least - Q) / (2 * sigma.value**2))

    def update() -> str:
        fitted = heights(beta, x)
        Q = np.sum((y - fitted) ** 2)
        errors = sigma.value * sigmas_from_centre
        profile = BELL_WIDTH * bell(errors, sigma.value)
        bells.set_data(np.add.outer(x, profile), np.add.outer(fitted, errors))
        densities = bell(y - fitted, sigma.value)
        stems.set_data(*segments(x, y, x + BELL_WIDTH * densities, y))
        line.set_data(*across(ax, beta))
        dots.set_data(x, y)
        curve.set_data(every_Q, percent_of_best(every_Q))
        share = float(percent_of_best(Q))
        marker.set_data(Q, share)
        return rows(
            row(f"Q = {num(Q, 0)}", f"least possible = {num(least, 0)}"),
            row(
                f"log likelihood = {num(np.log(densities).sum())}",
                f"likelihood = {num(share, 1)}% of the best",
            ),
        )

    return live.start(update)


def residual_histogram() -> Picture:
    """The men's residuals under a bell of the same spread. Notice the long tail on the right."""
    men = datasets.men()
    r = fit(men["height"], men["weight"]).residuals
    picture = Picture(
        "A histogram of the men's residuals under a bell curve. Its right tail is the longer.", 270
    )
    bars = varied(FIT, linewidth=8, alpha=0.3)
    picture.key(("the men's residuals", bars), ("a bell of the same spread", REFERENCE))
    ax = picture.axes((-70, 100), (0, 190), "residual (kg)", "number of men")
    bin_width = 5
    ax.hist(r, np.arange(-70, 101, bin_width), **AREA)
    grid = np.linspace(*ax.xlim, 200)
    ax.plot(grid, bin_width * len(r) * bell(grid, r.std()), **REFERENCE)
    return picture


def three_lines() -> Picture:
    """The best line by upright, perpendicular and sideways misses. Notice that each is steeper than the last."""
    x, y = first_men(12)
    picture = Picture(
        "Twelve men, three times: the lines with least upright, perpendicular and sideways misses.", 320
    )
    centred = np.column_stack([x - x.mean(), y - y.mean()])
    run, rise = np.linalg.svd(centred).Vh[0]  # the direction in which the cloud is longest
    contests = [  # the title, the best slope, the direction of a miss, and the style
        ("upright misses", fit(x, y).coef[1], (0, 1), FIT),
        ("perpendicular", rise / run, (-rise, run), RIVAL),
        ("sideways", 1 / fit(y, x).coef[1], (1, 0), THIRD),
    ]
    spans = (0, 0.355), (0.355, 0.675), (0.675, 0.995)
    xlabel, ylabel = HEIGHT_WEIGHT
    for (title, slope, (right, up), style), span in zip(contests, spans):
        ax = picture.axes((143, 197), (48, 124), xlabel, "" if span[0] else ylabel, title, span, equal=True)
        ax.set_xticks([150, 170, 190])
        beta = through_means(x, y, slope)
        steps_to_line = (y - heights(beta, x)) / (slope * right - up)
        feet = x + steps_to_line * right, y + steps_to_line * up
        ax.plot(*segments(x, y, *feet), **varied(RESIDUAL, linewidth=1.5))
        ax.plot(*across(ax, beta), **style)
        ax.plot(x, y, **dot(DATA, 6))
    return picture
