"""Figures for lesson 8."""

from typing import Any

import numpy as np
from matplotlib.path import Path

from .. import datasets
from ..fitting import fit
from ..result import Fit
from .lesson01 import bell
from .live import Live
from .look import AREA, BLUE, CROWD, DATA, FIT, GREY, INK, PALE, PINK, REFERENCE, varied
from .parts import HEIGHT_WEIGHT, across, num, rectangles, segments
from .picture import Picture, write
from .settings import stock_settings

MOST_SAMPLES = 5000
RACE_X = np.linspace(-1, 1, 20)
RULES = "least squares", "two halves", "two ends", "absolute loss"


def histogram(values: np.ndarray, edges: np.ndarray, base: float = 0, scale: float = 1) -> Path:
    """Bars of total area `scale`, standing on `base`."""
    density = np.histogram(values, edges)[0] / (len(values) * (edges[1] - edges[0]))
    return rectangles(edges[:-1], base, edges[1:], base + scale * density)


@stock_settings()
def sampling() -> Live:
    live = Live("Lines fitted to many samples of the men, beside a histogram of their slopes.", 340)
    live.key({"latest sample": DATA, "its line": FIT, "the formula's bell": varied(REFERENCE, color=INK)})
    ax = live.axes((150, 198), (30, 170), *HEIGHT_WEIGHT, span=(0, 0.54))
    side = live.axes((-1.5, 4), (0, 2.6), "slope (kg per cm)", "density", span=(0.54, 1))
    men = datasets.men()
    x, y = men["height"].copy(), men["weight"].copy()
    everyone = fit(x, y)
    ax.plot(x, y, **varied(CROWD, color="#dde1e6"))
    side.axvline(everyone.coef[1], color=GREY, linewidth=1)
    write(side, everyone.coef[1] + 0.1, 2.5, "true slope", GREY, ha="left")
    size, count = live.slider("sample size", 30, 10, 150, 5), live.state("count", 50)
    live.button("Clear", lambda: np.copyto(count, 1))
    for more in 1, 100:
        live.button(f"Draw {more}", lambda more=more: np.minimum(count + more, MOST_SAMPLES, out=count))  # type: ignore[misc]
    pile, latest = live.line(ax, color=(BLUE, 0.25), linewidth=1), live.line(ax, **FIT)
    dots, bars = live.line(ax, **varied(DATA, markersize=5)), live.patch(side, **AREA)
    formula, grid = live.line(side, **varied(REFERENCE, color=INK)), np.linspace(-1.5, 4, 111)
    drawn: dict[int, list[np.ndarray]] = {}

    def rows(i: int) -> np.ndarray:
        return np.random.default_rng([size.value, i]).integers(len(x), size=size.value)

    def update() -> str:
        if (n := size.value) not in drawn:  # a new size starts a new pile
            drawn.clear()
            drawn[n], count[...] = [], 50
        k = int(count)
        drawn[n] += [fit(x[chosen], y[chosen]).coef for chosen in map(rows, range(len(drawn[n]), k))]
        b0, b1 = np.transpose(drawn[n][:k])
        pile.set_data(*segments(150, (b0 + 150 * b1)[-50:], 198, (b0 + 198 * b1)[-50:]))
        latest.set_data(*across(ax, drawn[n][k - 1]))
        dots.set_data(x[rows(k - 1)], y[rows(k - 1)])
        # The first few samples make short bars, so that the histogram grows into the bell.
        bars.set_path(histogram(b1, grid[::3], scale=min(1, k / 50)))
        predicted = everyone.stderr[1] * (len(x) / n) ** 0.5
        formula.set_data(grid, bell(grid - everyone.coef[1], predicted))
        spread = num(b1.std(ddof=1)) if k > 1 else "needs two samples"
        return (
            f"samples = {k}    latest slope = {num(b1[-1])}    average slope = {num(b1.mean())}\n"
            f"Standard deviation of the slopes:    seen = {spread}    by the formula = {num(predicted)}"
        )

    return live.start(update)


@stock_settings()
def bands(f: Fit, x: Any, y: Any) -> Picture:
    picture = Picture(
        "A sample's line inside a narrow band for the true line and a wide band for one new man.", 360
    )
    wide = {"linewidth": 9, "alpha": 0.3}
    picture.key(
        {"fit": FIT, "95% band for the line": FIT | wide, "95% band for a new man": wide | {"color": GREY}}
    )
    ax = picture.axes((150, 200), (0, 180), *HEIGHT_WEIGHT)
    grid = np.linspace(150, 200, 60)
    ax.fill_between(grid, *f.band(grid, new_point=True), color=GREY, alpha=0.15, linewidth=0)
    ax.fill_between(grid, *f.band(grid), color=BLUE, alpha=0.3, linewidth=0)
    ax.plot(grid, f.predict(grid), **FIT)
    ax.plot(x, y, **varied(DATA, markersize=6))
    return picture


@stock_settings()
def intervals(low: Any, high: Any, truth: float) -> Picture:
    low, high = np.asarray(low), np.asarray(high)
    missed, trial = (low > truth) | (high < truth), np.arange(1, len(low) + 1)
    picture = Picture(f"{len(low)} intervals, of which {missed.sum()} miss the true value.", 270)
    hit, miss = varied(FIT, alpha=0.55, linewidth=2), varied(FIT, color=PINK, linewidth=4)
    picture.key({"covers the truth": hit, "misses it": miss, "the truth": REFERENCE})
    ax = picture.axes((0, len(low) + 1), (low.min() - 2, high.max() + 2), "sample", HEIGHT_WEIGHT[1])
    for chosen, style in (~missed, hit), (missed, miss):
        ax.plot(*segments(trial[chosen], low[chosen], trial[chosen], high[chosen]), **style)
    ax.axhline(truth, **REFERENCE)
    return picture


def race_errors() -> dict[str, np.ndarray]:
    """A thousand sets of errors of each kind, all with mean 0 and standard deviation 1."""
    rng, shape = np.random.default_rng(8), (1000, len(RACE_X))
    return {
        "normal": rng.standard_normal(shape),
        "uniform": rng.uniform(-(3**0.5), 3**0.5, shape),
        "heavy-tailed": rng.standard_t(3, shape) / 3**0.5,
    }


def four_slopes(x: np.ndarray, y: np.ndarray) -> list[float]:
    half = len(x) // 2
    return [
        fit(x, y).coef[1],
        (y[half:].sum() - y[:half].sum()) / (x[half:].sum() - x[:half].sum()),
        (y[-1] - y[0]) / (x[-1] - x[0]),
        fit(x, y, loss="absolute").coef[1],
    ]


@stock_settings()
def race() -> Live:
    live = Live("Histograms of the slopes that four rules find in simulated data whose true slope is 2.", 340)
    ax = live.axes((0, 4), (0, 4.1), "estimated slope (simulated; the truth is 2)", " ", span=(0.08, 1))
    bases = np.arange(3, -1, -1)
    ax.set_yticks(bases + 0.3, RULES)
    ax.hlines(bases, 0, 4, color=PALE, linewidth=1)
    ax.axvline(2, **REFERENCE)
    slopes = {
        kind: np.array([four_slopes(RACE_X, 2 * RACE_X + e) for e in errors])
        for kind, errors in race_errors().items()
    }
    noise, trials = live.choice("Errors", list(slopes)), live.slider("data sets", 1000, 100, 1000, 50)
    bars, edges = [live.patch(ax, **AREA) for _ in RULES], np.linspace(0, 4, 33)
    notes = [live.label(ax, at=(3.98, base + 0.45), ha="right") for base in bases]

    def update() -> str:
        found = slopes[noise.value][: trials.value]
        spreads = found.std(axis=0, ddof=1)
        for j, base in enumerate(bases.tolist()):
            bars[j].set_path(histogram(found[:, j], edges, base, 0.62))
            notes[j].set_text(("narrowest: " if j == spreads.argmin() else "") + num(spreads[j]))
        return "Standard deviation of the slopes:\n" + "    ".join(
            f"{rule} = {num(s, 3)}" for rule, s in zip(RULES, spreads)
        )

    return live.start(update)
