"""Lesson 6's added outliers, among a hundred men or in your own data."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...fitting import fit
from ...solvers import huber_weights
from ..live import Live, Panel
from ..live.controls import Slider, tidy
from ..look import CROWD, DATA, FIT, REFERENCE, SPECIAL, varied
from .losses import ABSOLUTE, HUBER, LOSS_KEY, LOSSES, SQUARES, Loss
from .own_data import FEW, Sample, own_or
from .parts import across, heights
from .rulers import Ruler, on_step, round_step, ruled_axes, ruler
from .samples import Points, first_men
from .words import HEIGHT_WEIGHT, line_equation, num, row, rows

REAL = varied(CROWD, markersize=6)
NAME_ROOM = 18  # letters of an axis's name, in a slider's label


class Plan(NamedTuple):
    """The axes and sliders that suit one set of points. A slider reads as its axis does."""

    across: Ruler
    up: Ruler
    how_many: Slider
    extra: Slider
    place: Slider
    spacing: float  # between outliers, so that each can be seen
    small: float  # a residual that is next to nothing


def hundred_men() -> Sample:
    return Sample(*first_men(100), *HEIGHT_WEIGHT)


def plan_for_men(men: Sample) -> Plan:
    return Plan(
        across=Ruler(men.xlabel, (144, 202)),
        up=Ruler(men.ylabel, (30, 280)),
        how_many=Slider("how many", 5, 0, 20, 1),
        extra=Slider("extra kg", 100, 0, 150, 5),
        place=Slider("their height", 190, 150, 196, 1),
        spacing=0.5,
        small=1,
    )


def plan_for(data: Sample) -> Plan:
    """Up to a fifth as many outliers as points, anywhere among them, and up to twice their height above."""
    n = len(data.x)
    most = max(n // 5, 3)
    lift = round_step(data.height / 25)
    highest = on_step(2 * data.height, lift)
    xlim = data.xlim(0.13)
    line = heights(fit(data.x, data.y).coef, xlim)
    across = ruler(data.xlabel, xlim)
    up = ruler(data.ylabel, data.ylim(0.15, also=[*line, *(line + highest)]))

    rise = up._replace(offset=0)  # a difference of two y has no offset
    extras = [rise.reading(value) for value in (on_step(0.65 * highest, lift), 0, highest, lift)]
    step = round_step(data.width / 100)
    first, last = math.floor(data.x.min() / step + 1e-6), math.ceil(data.x.max() / step - 1e-6)
    stride = across._replace(offset=0).reading(step)
    low = on_step(across.reading(first * step), stride)
    start, high = (tidy(low + round(share * (last - first)) * stride) for share in (0.8, 1))
    return Plan(
        across,
        up,
        how_many=Slider("how many", max(n // 20, 1), 0, most, 1),
        extra=Slider(f"extra {rise.label(NAME_ROOM)}", *extras),
        place=Slider(f"their {across.label(NAME_ROOM)}", start, low, high, stride),
        spacing=data.width * min(0.012, 0.2 / most),
        small=data.height / 100,
    )


class Outliers:
    """The real points and their line, with sliders that add some far above it."""

    def __init__(self, live: Live, ax: Panel, data: Sample, plan: Plan) -> None:
        self.data, self.plan = data, plan
        self.line_without = fit(data.x, data.y).coef
        self.real = DATA if len(data.x) <= FEW else data.dots(REAL)
        ax.plot(data.x, data.y, **self.real)
        ax.plot(*across(ax, self.line_without), **REFERENCE)
        for slider in plan.how_many, plan.extra, plan.place:
            live.control(slider)
        self.dots = live.line(ax, **SPECIAL)

    def show(self) -> Points:
        """Draw the outliers, and return all the points: the real ones first."""
        plan = self.plan
        places = np.arange(plan.how_many.value) - (plan.how_many.value - 1) / 2
        x = plan.across.value(plan.place.value) + plan.spacing * places
        y = heights(self.line_without, x) + plan.extra.value * 10.0**plan.up.power
        self.dots.set_data(x, y)
        return np.append(self.data.x, x), np.append(self.data.y, y)


def heavy_men() -> Live:
    """A few very heavy men among a hundred. Notice that their height decides which way the line tilts."""
    live = Live(
        "A hundred men, some simulated heavy ones, and the least-squares line with and without those."
    )
    live.key(
        ("real men", REAL), ("simulated", SPECIAL), ("fit without them", REFERENCE), ("fit with them", FIT)
    )
    men = hundred_men()
    plan = plan_for_men(men)
    ax = ruled_axes(live, plan.across, plan.up)
    outliers = Outliers(live, ax, men, plan)
    line = live.line(ax, **FIT)

    def update() -> str:
        beta = fit(*outliers.show()).coef
        line.set_data(*across(ax, beta))
        return rows(
            f"Without them: {line_equation(outliers.line_without)}", f"With them: {line_equation(beta)}"
        )

    return live.start(update)


def weights_under(loss: Loss, r: np.ndarray, small: float) -> np.ndarray:
    """The weights with which least squares pulls as this loss does. Up to a `small` miss, the absolute's is 1."""
    if loss is HUBER:
        # Among points exactly on a line, rounding error must not pass for misses.
        return huber_weights(np.where(abs(r) < 1e-4 * small, 0, r))
    if loss is ABSOLUTE:
        return small / np.maximum(abs(r), small)
    return np.ones(len(r))


def three_losses(
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Live:
    """Three fits to the same outliers. Notice that the robust two ignore how far out those are.

    The outliers are added to a hundred men, unless you give x and y.
    """
    data = own_or(hundred_men(), x, y).named(xlabel, ylabel)
    plan = plan_for(data) if data.own else plan_for_men(data)
    n = len(data.x)
    who = f"{n} points with added" if data.own else "men with"
    live = Live(f"Fits by three losses to {who} outliers, above a strip that shows each point's weight.", 410)
    live.key(("without the outliers", REFERENCE), *LOSS_KEY)
    unnamed = plan.across._replace(name="")
    ax = ruled_axes(live, unnamed, plan.up, rise=(0.32, 1))
    strip = ruled_axes(live, plan.across, Ruler("w", (0, 1.12)), rise=(0, 0.32))
    strip.set_yticks([0, 0.5, 1], ["0", "0.5", "1"])
    outliers = Outliers(live, ax, data, plan)
    whose = live.choice("Weights of", [(loss.label, loss) for loss in (HUBER, SQUARES, ABSOLUTE)])
    lines = [live.line(ax, **loss.style) for loss in LOSSES]
    real = live.line(strip, **outliers.real)
    added = live.line(strip, **SPECIAL)
    places = data.slope_places()

    def update() -> str:
        xs, ys = outliers.show()
        slopes = []
        for loss, line in zip(LOSSES, lines):
            f = fit(xs, ys, loss=loss.name)
            line.set_data(*across(ax, f.coef))
            slopes.append(f"{loss.label} = {num(f.coef[1], places)}")
            if loss is whose.value:
                w = weights_under(loss, f.residuals, plan.small)
        real.set_data(xs[:n], w[:n])
        added.set_data(xs[n:], w[n:])
        without = f"slope without the outliers = {num(outliers.line_without[1], places)}"
        return rows(row("Slope:", *slopes), row(without, f"smallest weight = {num(w.min())}"))

    return live.start(update)
