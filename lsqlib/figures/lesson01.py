"""Figures for the start page and lesson 1."""

import numpy as np

from .. import datasets
from ..fitting import fit
from .live import Live
from .look import AREA, CROWD, DATA, FIT, GUESS, PINK, REFERENCE, RESIDUAL, RIVAL, THIRD, dot, varied
from .parts import (
    HEIGHT_WEIGHT,
    across,
    line_equation,
    line_handles,
    line_with_squares,
    num,
    scatter,
    segments,
)
from .picture import Picture, write
from .settings import stock_settings

DOZEN_LIMITS = (140, 196), (40, 130)


def dozen() -> tuple[np.ndarray, np.ndarray]:
    men = datasets.men()[:12]
    return men["height"], men["weight"]


def bell(r: np.ndarray, sigma: float) -> np.ndarray:
    return np.exp(-(r**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


@stock_settings()
def first_look() -> Live:
    live = Live("Five draggable points, their least-squares line, and a square on each miss.", 270)
    ax = live.axes((0, 10), (0, 8))
    x, y = live.points(ax, [1, 3, 5, 7, 9], [2.5, 1.5, 5.5, 4, 6.5], step=0.1)
    show = line_with_squares(live, ax, FIT)

    def update() -> str:
        beta, Q = show(x, y)
        return f"The best line: {line_equation(beta)}\nTotal of the squares: Q = {num(Q)}"

    return live.start(update)


@stock_settings()
def all_men(with_fit: bool = False) -> Picture:
    men = datasets.men()
    picture = Picture(
        "Weight against height for 1,451 men: a wide cloud that rises to the right"
        + (", with the least-squares line through it." if with_fit else ".")
    )
    picture.key({"one man": CROWD} | ({"least-squares line": FIT} if with_fit else {}))
    ax = scatter(picture, men["height"], men["weight"], *HEIGHT_WEIGHT, style=CROWD)
    if with_fit:
        ax.plot(*across(ax, fit(men["height"], men["weight"]).coef), **FIT)
    return picture


@stock_settings()
def misses(beta0: float, beta1: float) -> Picture:
    x, y = dozen()
    picture = Picture("Twelve men and a guessed line. An upright stick joins each man to the line.")
    picture.key(
        {"a man": DATA, f"the guess {line_equation([beta0, beta1], 1)}": GUESS, "his residual": RESIDUAL}
    )
    ax = picture.axes(*DOZEN_LIMITS, *HEIGHT_WEIGHT)
    fitted = beta0 + beta1 * x
    ax.plot(*segments(x, y, x, fitted), **RESIDUAL)
    ax.plot(*across(ax, [beta0, beta1]), **GUESS)
    ax.plot(x, y, **DATA)
    for i in (y - fitted).argmin(), (y - fitted).argmax():
        side = 6 if y[i] > fitted[i] else -6
        write(ax, x[i], y[i] + side, f"r = {num(y[i] - fitted[i], 1)} kg", PINK)
    return picture


@stock_settings()
def beat_the_fit() -> Live:
    live = Live("Twelve men and a line with two handles. Each residual is drawn as a square.", 380)
    live.key({"a man": DATA, "your line": GUESS, "least-squares line, once revealed": FIT})
    ax = live.axes(*DOZEN_LIMITS, *HEIGHT_WEIGHT)
    x, y = dozen()
    best = fit(x, y)
    beta, record = live.state("beta", [90, 0]), live.state("record", np.inf)
    line_handles(live, ax, beta, at=(144, 192), step=0.5)
    show, answer = line_with_squares(live, ax, GUESS), live.line(ax, **FIT)
    reveal = live.toggle("Reveal the least-squares line")

    def update() -> str:
        _, Q = show(x, y, beta)
        np.minimum(record, Q, out=record)
        readout = f"Your line: {line_equation(beta)}    Q = {num(Q, 0)}    your best so far = {num(record.item(), 0)}"
        if reveal.value:
            answer.set_data(*across(ax, best.coef))
            readout += f"\nLeast squares: {line_equation(best.coef)}    Q = {num(best.sse, 0)}"
        return readout

    return live.start(update)


@stock_settings()
def cancelling() -> Picture:
    x, y = dozen()
    picture = Picture(
        "A rising line and a falling line through the same men. Both have residuals that sum to zero.", 260
    )
    for slope, span in (1, (0, 0.5)), (-1.2, (0.5, 1)):
        beta = y.mean() - slope * x.mean(), slope
        fitted = beta[0] + slope * x
        title = f"sum of residuals = {num(np.sum(y - fitted), 1)}"
        ax = picture.axes(*DOZEN_LIMITS, *HEIGHT_WEIGHT, title, span)
        ax.plot(*segments(x, y, x, fitted), **RESIDUAL)
        ax.plot(*across(ax, beta), **GUESS)
        ax.plot(x, y, **DATA)
    return picture


@stock_settings()
def likelihood() -> Live:
    live = Live(
        "Five men, each with a bell curve centred on your line, beside a plot of likelihood against Q.", 360
    )
    live.key(
        {"your line": GUESS, "bell": REFERENCE, "height of the bell at the man": varied(RIVAL, linestyle="-")}
    )
    ax = live.axes((140, 200), (20, 150), *HEIGHT_WEIGHT, span=(0, 0.6))
    side = live.axes((0, 6500), (-3, 105), "Q", "likelihood (% of the best)", span=(0.6, 0.99))
    x, y = (values[[7, 2, 5, 6, 3]] for values in dozen())
    least = fit(x, y).sse
    beta, sigma = live.state("beta", [58, 0.2]), live.slider("σ (kg)", 20, 10, 30)
    line_handles(live, ax, beta, at=(143, 197), step=0.5)
    bells, stems = live.line(ax, **REFERENCE), live.line(ax, color=RIVAL["color"], linewidth=4)
    line, dots = live.line(ax, **GUESS), live.line(ax, **dot(DATA, 6))
    curve, marker = (
        live.line(side, color=RIVAL["color"], linewidth=2),
        live.line(side, **dot(GUESS)),
    )
    ax.vlines(x, 20, 150, color="#e3e6ea", linewidth=1)
    reach, Qs = np.append(np.linspace(-3, 3, 41), np.nan), np.geomspace(least, 6500, 60)

    def update() -> str:
        s, fitted = sigma.value, beta[0] + beta[1] * x
        Q, heights = np.sum((y - fitted) ** 2), bell(y - fitted, s)
        bells.set_data((x[:, None] + 200 * bell(s * reach, s)).ravel(), (fitted[:, None] + s * reach).ravel())
        stems.set_data(*segments(x, y, x + 200 * heights, y))
        line.set_data(*across(ax, beta))
        dots.set_data(x, y)
        share = 100 * np.exp((least - Q) / (2 * s**2))
        curve.set_data(Qs, 100 * np.exp((least - Qs) / (2 * s**2)))
        marker.set_data([Q], [share])
        return (
            f"Q = {num(Q, 0)}    least possible = {num(least, 0)}\n"
            f"log likelihood = {num(np.log(heights).sum())}    likelihood = {num(share, 1)}% of the best"
        )

    return live.start(update)


@stock_settings()
def residual_histogram() -> Picture:
    men = datasets.men()
    r = fit(men["height"], men["weight"]).residuals
    picture = Picture(
        "A histogram of the men's residuals under a bell curve. Its right tail is the longer.", 270
    )
    picture.key(
        {"the men's residuals": varied(FIT, linewidth=8, alpha=0.3), "a bell of the same spread": REFERENCE}
    )
    ax = picture.axes((-70, 100), (0, 190), "residual (kg)", "number of men")
    ax.hist(r, np.arange(-70, 101, 5).tolist(), **AREA)
    grid = np.linspace(-70, 100, 200)
    ax.plot(grid, 5 * len(r) * bell(grid, r.std()), **REFERENCE)
    return picture


@stock_settings()
def three_lines() -> Picture:
    x, y = dozen()
    picture = Picture(
        "Twelve men, three times: the lines with least upright, perpendicular and sideways misses.", 320
    )
    points = np.column_stack([x - x.mean(), y - y.mean()])
    run, rise = np.linalg.svd(points)[2][0]
    contests = [
        ("upright misses", fit(x, y).coef[1], (0, 1), FIT),
        ("perpendicular", rise / run, (-rise, run), RIVAL),
        ("sideways", 1 / fit(y, x).coef[1], (1, 0), THIRD),
    ]
    for i, (title, slope, direction, style) in enumerate(contests):
        span = (0, 0.355) if i == 0 else (0.035 + 0.32 * i, 0.355 + 0.32 * i)
        ax = picture.axes((143, 197), (48, 124), HEIGHT_WEIGHT[0], "" if i else HEIGHT_WEIGHT[1], title, span)
        ax.set_aspect("equal")  # perpendicular must look perpendicular
        ax.set_xticks([150, 170, 190])
        steps = points @ (slope, -1) / np.dot(direction, (-slope, 1))
        ax.plot(
            *segments(x, y, x + steps * direction[0], y + steps * direction[1]),
            **varied(RESIDUAL, linewidth=1.5),
        )
        ax.plot(*across(ax, [y.mean() - slope * x.mean(), slope]), **style)
        ax.plot(x, y, **dot(DATA, 6))
    return picture
