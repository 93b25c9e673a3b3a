"""Figures for lesson 6."""

from typing import NamedTuple

import numpy as np

from ... import datasets
from ...fitting import fit
from ...solvers import huber_weights
from ..live import Live, Panel, Picture
from ..look import CROWD, DATA, FIT, GUIDE, PINK, REFERENCE, RESIDUAL, RIVAL, SPECIAL, THIRD, Style, varied
from .parts import across, heights, padded, segments
from .samples import FOUR_LIMITS, Points, first_men
from .words import HEIGHT_WEIGHT, line_equation, num, row, rows, subscript


class Loss(NamedTuple):
    label: str
    name: str  # as `fit` takes it
    style: Style


SQUARES = Loss("squares", "squares", FIT)
HUBER = Loss("Huber", "huber", RIVAL)
ABSOLUTE = Loss("absolute", "absolute", THIRD)
LOSSES = SQUARES, HUBER, ABSOLUTE
LOSS_KEY = [(loss.label, loss.style) for loss in LOSSES]

MEN = 100
MEN_LIMITS = (144, 202), (30, 280)
MAN = varied(CROWD, markersize=6)


class Outliers:
    """A hundred men and their line, with sliders that add heavy ones."""

    def __init__(self, live: Live, ax: Panel) -> None:
        self.x, self.y = first_men(MEN)
        self.line_without = fit(self.x, self.y).coef
        ax.plot(self.x, self.y, **MAN)
        ax.plot(*across(ax, self.line_without), **REFERENCE)
        self.count = live.slider("how many", 5, 0, 20)
        self.extra = live.slider("extra kg", 100, 0, 150, 5)
        self.height = live.slider("their height", 190, 150, 196)
        self.dots = live.line(ax, **SPECIAL)

    def show(self) -> Points:
        """Draw the heavy men, and return everyone: the real men first."""
        places = np.arange(self.count.value) - (self.count.value - 1) / 2
        x = self.height.value + 0.5 * places  # side by side, so that each can be seen
        y = heights(self.line_without, x) + self.extra.value
        self.dots.set_data(x, y)
        return np.append(self.x, x), np.append(self.y, y)


def heavy_men() -> Live:
    """A few very heavy men among a hundred. Notice that their height decides which way the line tilts."""
    live = Live(
        "A hundred men, some simulated heavy ones, and the least-squares line with and without those."
    )
    live.key(
        ("real men", MAN), ("simulated", SPECIAL), ("fit without them", REFERENCE), ("fit with them", FIT)
    )
    ax = live.axes(*MEN_LIMITS, *HEIGHT_WEIGHT)
    outliers = Outliers(live, ax)
    line = live.line(ax, **FIT)

    def update() -> str:
        beta = fit(*outliers.show()).coef
        line.set_data(*across(ax, beta))
        return rows(
            f"Without them: {line_equation(outliers.line_without)}", f"With them: {line_equation(beta)}"
        )

    return live.start(update)


def leverage() -> Live:
    """One point to drag anywhere. Notice that far out in x it bends the line, yet keeps a small residual."""
    live = Live("Twelve men and one draggable point, with the line fitted with and without it.", 360)
    live.key(
        ("your point", SPECIAL),
        ("fit without it", REFERENCE),
        ("fit with it", FIT),
        ("its residual", RESIDUAL),
    )
    ax = live.axes((100, 300), (0, 220), *HEIGHT_WEIGHT)
    x, y = first_men(12)
    without = fit(x, y).coef
    ax.plot(*across(ax, without), **REFERENCE)
    ax.plot(x, y, **DATA)
    your_x, your_y = live.points(ax, [170], [160], step=1)
    stick = live.line(ax, **RESIDUAL)
    line = live.line(ax, **FIT)
    point = live.line(ax, **SPECIAL)

    def update() -> str:
        f = fit(np.append(x, your_x), np.append(y, your_y))
        stick.set_data(*segments(your_x, your_y, your_x, f.fitted[-1]))
        line.set_data(*across(ax, f.coef))
        point.set_data(your_x, your_y)
        return rows(
            row(
                "Your point:", f"leverage = {num(f.leverage[-1])}", f"residual = {num(f.residuals[-1], 1)} kg"
            ),
            row("Slope:", f"with it = {num(f.coef[1])}", f"without it = {num(without[1])}"),
        )

    return live.start(update)


def point_weights() -> Live:
    """A weight for each of the four points. Notice that a weight of zero removes its point."""
    live = Live("The four points, each drawn with an area that shows its weight, and the weighted fit.", 300)
    live.key(("equal weights", REFERENCE), ("your weights", FIT))
    ax = live.axes(*FOUR_LIMITS, span=(0.15, 0.85))
    x, y = datasets.four_points()
    ax.plot(*across(ax, fit(x, y).coef), **REFERENCE)
    ax.plot(x, y, **varied(SPECIAL, markersize=4, markeredgewidth=1))
    line = live.line(ax, **FIT)
    sliders, dots = [], []
    for i, offset in enumerate([-0.5, 0.5, -0.5, 0.5]):
        ax.write((x[i], y[i] + offset), str(i + 1))
        sliders.append(live.slider(f"weight w{subscript(i + 1)}", 1, 0, 5, 0.1))
        dots.append(live.line(ax, **DATA))

    def update() -> str:
        w = np.array([slider.value for slider in sliders])
        for i, point in enumerate(dots):
            point.set(markersize=10 * np.sqrt(w[i]))
            point.set_data(x[i], y[i])
        f = fit(x, y, weights=w)
        line.set_data(*across(ax, f.coef))
        return rows(line_equation(f.coef, 4), f"weighted Q = {num(f.sse, 4)}")

    return live.start(update)


def loss_shapes() -> Picture:
    """The three losses and their slopes. Notice that only the square's pull grows without limit."""
    picture = Picture(
        "The three losses, and the pull that each gives a point. Only the square's pull has no limit.", 280
    )
    picture.key(*LOSS_KEY)
    cost = picture.axes((-4, 4), (0, 10), "residual r", "loss", "what a miss costs", (0, 0.5))
    pull = picture.axes((-4, 4), (-8, 8), "residual r", "slope of the loss", "how hard it pulls", (0.5, 1))
    r = np.linspace(-4, 4, 401)
    huber = np.where(abs(r) <= 1, r**2, 2 * abs(r) - 1)
    for loss, price in (SQUARES, r**2), (HUBER, huber), (ABSOLUTE, abs(r)):
        cost.plot(r, price, **loss.style)
        pull.plot(r, np.gradient(price, r), **loss.style)
    return picture


def weights_under(loss: Loss, r: np.ndarray) -> np.ndarray:
    """The weights with which least squares pulls as this loss does. The absolute loss's are cut off at 1."""
    if loss is HUBER:
        return huber_weights(r)
    if loss is ABSOLUTE:
        return 1 / np.maximum(abs(r), 1)
    return np.ones(len(r))


def three_losses() -> Live:
    """Three fits to the same outliers. Notice that the robust two ignore how far out those are."""
    live = Live(
        "Fits by three losses to men with outliers, above a strip that shows each point's weight.", 410
    )
    live.key(("without the outliers", REFERENCE), *LOSS_KEY)
    ax = live.axes(*MEN_LIMITS, "", HEIGHT_WEIGHT[1], rise=(0.32, 1))
    strip = live.axes(ax.xlim, (0, 1.12), HEIGHT_WEIGHT[0], "w", rise=(0, 0.32))
    strip.set_yticks([0, 0.5, 1])
    outliers = Outliers(live, ax)
    whose = live.choice("Weights of", [(loss.label, loss) for loss in (HUBER, SQUARES, ABSOLUTE)])
    lines = [live.line(ax, **loss.style) for loss in LOSSES]
    real = live.line(strip, **MAN)
    added = live.line(strip, **SPECIAL)

    def update() -> str:
        x, y = outliers.show()
        slopes = []
        for loss, line in zip(LOSSES, lines):
            f = fit(x, y, loss=loss.name)
            line.set_data(*across(ax, f.coef))
            slopes.append(f"{loss.label} = {num(f.coef[1])}")
            if loss is whose.value:
                w = weights_under(loss, f.residuals)
        real.set_data(x[:MEN], w[:MEN])
        added.set_data(x[MEN:], w[MEN:])
        without = f"slope without the outliers = {num(outliers.line_without[1])}"
        return rows(row("Slope:", *slopes), row(without, f"smallest weight = {num(w.min())}"))

    return live.start(update)


def stars() -> Picture:
    """The stars of CYG OB1. Notice that four giants, far out in x, defeat the robust fits too."""
    table = datasets.load("stars")
    x, y = table["log_temperature"], table["log_light"]
    giants = x < 3.6
    picture = Picture("47 stars. Most rise to the right, but four at top left make all three fits fall.")
    picture.key(*LOSS_KEY, ("squares, without the four", REFERENCE))
    ax = picture.axes(padded(x), padded(y), "log of surface temperature", "log of light given out")
    for loss in LOSSES:
        ax.plot(*across(ax, fit(x, y, loss=loss.name).coef), **loss.style)
    ax.plot(*across(ax, fit(x[~giants], y[~giants]).coef), **REFERENCE)
    ax.plot(x, y, **MAN)
    ax.plot(x[giants], y[giants], **SPECIAL)
    ax.write((3.52, 6.2), "these four", ha="left")
    return picture


def anscombe() -> Picture:
    """Four sets with one and the same fit. Notice that the residuals tell them apart at a glance."""
    table = datasets.load("anscombe")
    picture = Picture(
        "Anscombe's four sets, each above its residuals: plain scatter, an arch, one outlier, and one point alone.",
        370,
    )
    edges = 0, 0.2725, 0.515, 0.7575, 1  # the first column is wider, for its labels
    small = varied(DATA, markersize=6)
    for number in 1, 2, 3, 4:
        x, y = table[f"x{number}"], table[f"y{number}"]
        f = fit(x, y)
        span = edges[number - 1], edges[number]
        ylabel, rlabel = ("y", "residual") if number == 1 else ("", "")
        ax = picture.axes((2, 21), (2, 14), "", ylabel, f"set {number}", span, rise=(0.48, 1))
        ax.plot(*across(ax, f.coef), **FIT)
        ax.plot(x, y, **small)
        below = picture.axes((2, 21), (-3.7, 3.7), "x", rlabel, "", span, rise=(0, 0.48))
        below.axhline(0, **GUIDE)
        below.plot(x, f.residuals, **varied(small, color=PINK))
    return picture
