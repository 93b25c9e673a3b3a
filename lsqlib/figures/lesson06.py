"""Figures for lesson 6."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from .. import datasets
from ..fitting import fit
from ..robust import huber_limit
from .lesson01 import dozen
from .lesson02 import FOUR_LIMITS
from .live import Live
from .look import CROWD, DATA, FIT, GUIDE, METHODS, PINK, REFERENCE, RESIDUAL, SPECIAL, varied
from .parts import HEIGHT_WEIGHT, across, line_equation, num, scatter, segments
from .picture import Picture, write
from .settings import stock_settings

LOSSES = {"squares": "squares", "Huber": "huber", "absolute": "absolute"}
LOSS_KEY = dict(zip(LOSSES, METHODS))
MEN_LIMITS = (144, 202), (30, 280)
MAN = varied(CROWD, markersize=6)


def contaminated(live: Live, ax: Axes) -> tuple[np.ndarray, Callable[[], tuple[np.ndarray, np.ndarray]]]:
    """Draw 100 men and their line, with sliders that add heavy ones. Returns that line and everyone()."""
    men = datasets.men()[:100]
    x, y = men["height"], men["weight"]
    before = fit(x, y)
    ax.plot(x, y, **MAN)
    ax.plot(*across(ax, before.coef), **REFERENCE)
    count, extra = live.slider("how many", 5, 0, 20), live.slider("extra kg", 100, 0, 150, 5)
    tall, added = live.slider("their height", 190, 150, 196), live.line(ax, **SPECIAL)

    def everyone() -> tuple[np.ndarray, np.ndarray]:
        i = np.arange(count.value)
        heights = tall.value + 0.5 * (i - (count.value - 1) / 2)  # side by side, so that each can be seen
        weights = before.coef[0] + before.coef[1] * heights + extra.value
        added.set_data(heights, weights)
        return np.append(x, heights), np.append(y, weights)

    return before.coef, everyone


@stock_settings()
def heavy_men() -> Live:
    live = Live(
        "A hundred men, some simulated heavy ones, and the least-squares line with and without those."
    )
    live.key({"real men": MAN, "simulated": SPECIAL, "fit without them": REFERENCE, "fit with them": FIT})
    ax = live.axes(*MEN_LIMITS, *HEIGHT_WEIGHT)
    before, everyone = contaminated(live, ax)
    line = live.line(ax, **FIT)

    def update() -> str:
        beta = fit(*everyone()).coef
        line.set_data(*across(ax, beta))
        return f"Without them: {line_equation(before)}\nWith them: {line_equation(beta)}"

    return live.start(update)


@stock_settings()
def leverage() -> Live:
    live = Live("Twelve men and one draggable point, with the line fitted with and without it.", 360)
    live.key(
        {"your point": SPECIAL, "fit without it": REFERENCE, "fit with it": FIT, "its residual": RESIDUAL}
    )
    ax = live.axes((100, 300), (0, 220), *HEIGHT_WEIGHT)
    x, y = dozen()
    before = fit(x, y)
    ax.plot(*across(ax, before.coef), **REFERENCE)
    ax.plot(x, y, **DATA)
    px, py = live.points(ax, [170], [160], step=1)
    stick, line, point = live.line(ax, **RESIDUAL), live.line(ax, **FIT), live.line(ax, **SPECIAL)

    def update() -> str:
        f = fit(np.append(x, px), np.append(y, py))
        stick.set_data(*segments(px, py, px, f.fitted[-1]))
        line.set_data(*across(ax, f.coef))
        point.set_data(px, py)
        return (
            f"Your point:    leverage = {num(f.leverage[-1])}    residual = {num(f.residuals[-1], 1)} kg\n"
            f"Slope:    with it = {num(f.coef[1])}    without it = {num(before.coef[1])}"
        )

    return live.start(update)


@stock_settings()
def point_weights() -> Live:
    live = Live("The four points, each drawn with an area that shows its weight, and the weighted fit.", 300)
    live.key({"equal weights": REFERENCE, "your weights": FIT})
    ax = live.axes(*FOUR_LIMITS, span=(0.15, 0.85))
    x, y = datasets.four_points()
    ax.plot(*across(ax, fit(x, y).coef), **REFERENCE)
    ax.plot(x, y, **varied(SPECIAL, markersize=4, markeredgewidth=1))
    sliders = [live.slider(f"weight w{sub}", 1, 0, 5, 0.1) for sub in "₁₂₃₄"]
    line, dots = live.line(ax, **FIT), [live.line(ax, **DATA) for _ in x]
    for i, side in enumerate([-1, 1, -1, 1]):
        write(ax, x[i], y[i] + 0.5 * side, str(i + 1))

    def update() -> str:
        w = np.array([slider.value for slider in sliders])
        for i, point in enumerate(dots):
            point.set(data=([x[i]], [y[i]]), markersize=10 * w[i] ** 0.5)
        f = fit(x, y, weights=w)
        line.set_data(*across(ax, f.coef))
        return f"{line_equation(f.coef, 4)}\nweighted Q = {num(f.sse, 4)}"

    return live.start(update)


@stock_settings()
def loss_shapes() -> Picture:
    picture = Picture(
        "The three losses, and the pull that each gives a point. Only the square's pull has no limit.", 280
    )
    picture.key(LOSS_KEY)
    cost = picture.axes((-4, 4), (0, 10), "residual r", "loss", "what a miss costs", (0, 0.5))
    pull = picture.axes((-4, 4), (-8, 8), "residual r", "slope of the loss", "how hard it pulls", (0.5, 1))
    r = np.linspace(-4, 4, 401)
    for loss, style in zip([r**2, np.where(abs(r) <= 1, r**2, 2 * abs(r) - 1), abs(r)], METHODS):
        cost.plot(r, loss, **style)
        pull.plot(r, np.gradient(loss, r), **style)
    return picture


@stock_settings()
def three_losses() -> Live:
    live = Live(
        "Fits by three losses to men with outliers, above a strip that shows each point's weight.", 410
    )
    live.key({"without the outliers": REFERENCE} | LOSS_KEY)
    ax = live.axes(*MEN_LIMITS, "", HEIGHT_WEIGHT[1], rise=(0.32, 1))
    strip = live.axes(MEN_LIMITS[0], (0, 1.12), HEIGHT_WEIGHT[0], "w", rise=(0, 0.32))
    strip.set_yticks([0, 0.5, 1])
    before, everyone = contaminated(live, ax)
    whose = live.choice("Weights of", ["Huber", "squares", "absolute"])
    lines = [live.line(ax, **style) for style in METHODS]
    real, added = live.line(strip, **MAN), live.line(strip, **SPECIAL)

    def update() -> str:
        x, y = everyone()
        fits = {name: fit(x, y, loss=loss) for name, loss in LOSSES.items()}
        for line, f in zip(lines, fits.values()):
            line.set_data(*across(ax, f.coef))
        size = abs(fits[whose.value].residuals)
        limit = {"squares": size.max(), "Huber": huber_limit(size), "absolute": 1.0}[whose.value]
        w = limit / np.maximum(size, limit)
        real.set_data(x[:100], w[:100])
        added.set_data(x[100:], w[100:])
        slopes = "    ".join(f"{name} = {num(f.coef[1])}" for name, f in fits.items())
        return f"Slope:    {slopes}\nslope without the outliers = {num(before[1])}    smallest weight = {num(w.min())}"

    return live.start(update)


@stock_settings()
def stars() -> Picture:
    table = datasets.load("stars")
    x, y = table["log_temperature"], table["log_light"]
    giants = x < 3.6
    picture = Picture("47 stars. Most rise to the right, but four at top left make all three fits fall.")
    picture.key(LOSS_KEY | {"squares, without the four": REFERENCE})
    ax = scatter(picture, x, y, "log of surface temperature", "log of light given out", style=MAN)
    ax.plot(x[giants], y[giants], **SPECIAL, zorder=4)
    write(ax, 3.52, 6.2, "these four", ha="left")
    for loss, style in zip(LOSSES.values(), METHODS):
        ax.plot(*across(ax, fit(x, y, loss=loss).coef), **style)
    ax.plot(*across(ax, fit(x[~giants], y[~giants]).coef), **REFERENCE)
    return picture


@stock_settings()
def anscombe() -> Picture:
    table = datasets.load("anscombe")
    picture = Picture(
        "Anscombe's four sets, each above its residuals: plain scatter, an arch, one outlier, and one point alone.",
        370,
    )
    for i in range(4):
        x, y, span = table[f"x{i + 1}"], table[f"y{i + 1}"], (0.03 + i * 0.2425, 0.2725 + i * 0.2425)
        span = (0, span[1]) if i == 0 else span
        f = fit(x, y)
        ax = picture.axes((2, 21), (2, 14), "", "" if i else "y", f"set {i + 1}", span, (0.48, 1))
        ax.plot(*across(ax, f.coef), **FIT)
        ax.plot(x, y, **varied(DATA, markersize=6))
        below = picture.axes((2, 21), (-3.7, 3.7), "x", "" if i else "residual", "", span, (0, 0.48))
        below.axhline(0, **GUIDE)
        below.plot(x, f.residuals, **varied(DATA, markersize=6, color=PINK))
    return picture
