"""Figures for lesson 8."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ... import datasets, solvers
from ...fitting import Fit, fit
from ..live import Live, Picture
from ..look import AREA, BLUE, CROWD, DATA, FIT, GREY, INK, PALE, PINK, REFERENCE, varied
from .parts import across, heights, rectangles, segments
from .samples import bell
from .words import HEIGHT_WEIGHT, num, row, rows

FIRST_SAMPLES = 50
MOST_SAMPLES = 5000
LINES_DRAWN = 50
RACE_X = np.linspace(-1, 1, 20)
RACE_SLOPE = 2
RACE_SETS = 1000
RULES = "least squares", "two halves", "two ends", "absolute loss"


def histogram(values: np.ndarray, edges: np.ndarray, base: float = 0, area: float = 1) -> np.ndarray:
    """Bars of this total area, standing on `base`."""
    counts, _ = np.histogram(values, edges)
    density = counts / (len(values) * (edges[1] - edges[0]))
    return rectangles(edges[:-1], base, edges[1:], base + area * density)


class Pile:
    """Samples of one size from the men, and each one's line. It keeps those that it has drawn."""

    def __init__(self, x: np.ndarray, y: np.ndarray, size: int) -> None:
        self.x, self.y = x, y
        self.size = size
        self.random = np.random.default_rng([size, 1])
        self.samples: list[np.ndarray] = []  # the rows in each
        self.lines: list[np.ndarray] = []

    def first(self, count: int) -> np.ndarray:
        """β for each of the first `count` samples."""
        missing = max(count - len(self.samples), 0)
        for sample in self.random.integers(len(self.x), size=(missing, self.size)):
            self.samples.append(sample)
            self.lines.append(solvers.cramer(self.x[sample], self.y[sample]))
        return np.array(self.lines[:count])


def sampling() -> Live:
    """Sample after sample, and their slopes. Notice that four times the men halves the histogram's width."""
    live = Live("Lines fitted to many samples of the men, beside a histogram of their slopes.", 340)
    formula_style = varied(REFERENCE, color=INK)
    live.key(("latest sample", DATA), ("its line", FIT), ("the formula's bell", formula_style))
    ax = live.axes((150, 198), (30, 170), *HEIGHT_WEIGHT, span=(0, 0.54))
    side = live.axes((-1.5, 4), (0, 2.6), "slope (kg per cm)", "density", span=(0.54, 1))
    men = datasets.men()
    x, y = men["height"], men["weight"]
    everyone = fit(x, y)
    true_slope = everyone.coef[1]
    ax.plot(x, y, **varied(CROWD, color="#dde1e6"))
    side.axvline(true_slope, color=GREY, linewidth=1)
    side.write((true_slope + 0.1, 2.5), "true slope", GREY, ha="left")
    size = live.slider("sample size", 30, 10, 150, 5)
    count = live.state("count", [FIRST_SAMPLES])
    pile = Pile(x, y, int(size.value))

    def draw_more(more: int) -> None:
        count[0] = min(count[0] + more, MOST_SAMPLES)

    live.button("Clear", lambda: count.fill(1))
    live.button("Draw 1", partial(draw_more, 1))
    live.button("Draw 100", partial(draw_more, 100))
    earlier = live.line(ax, color=(BLUE, 0.25), linewidth=1)
    latest = live.line(ax, **FIT)
    dots = live.line(ax, **varied(DATA, markersize=5))
    bars = live.patch(side, **AREA)
    formula = live.line(side, **formula_style)
    grid = np.linspace(*side.xlim, 111)

    def update() -> str:
        nonlocal pile
        if pile.size != size.value:
            pile = Pile(x, y, int(size.value))
            count[0] = FIRST_SAMPLES
        k = int(count[0])
        lines = pile.first(k)
        left, right = ax.xlim
        recent = lines[-LINES_DRAWN:].T
        earlier.set_data(*segments(left, heights(recent, left), right, heights(recent, right)))
        latest.set_data(*across(ax, lines[-1]))
        sample = pile.samples[k - 1]
        dots.set_data(x[sample], y[sample])
        slopes = lines[:, 1]
        # The first few samples make short bars, so that the histogram grows into the bell.
        bars.set_polygons(histogram(slopes, grid[::3], area=min(1, k / FIRST_SAMPLES)))
        predicted = everyone.stderr[1] * np.sqrt(len(x) / size.value)
        formula.set_data(grid, bell(grid - true_slope, predicted))
        seen = num(slopes.std(ddof=1)) if k > 1 else "needs two samples"
        return rows(
            row(
                f"samples = {k}", f"latest slope = {num(slopes[-1])}", f"average slope = {num(slopes.mean())}"
            ),
            row("Standard deviation of the slopes:", f"seen = {seen}", f"by the formula = {num(predicted)}"),
        )

    return live.start(update)


def bands(f: Fit, x: ArrayLike, y: ArrayLike) -> Picture:
    """A sample's line with both of its bands. Notice that the band for one new man is far wider."""
    picture = Picture(
        "A sample's line inside a narrow band for the true line and a wide band for one new man.", 360
    )
    swatch = varied(FIT, linewidth=9, alpha=0.3)
    picture.key(
        ("fit", FIT),
        ("95% band for the line", swatch),
        ("95% band for a new man", varied(swatch, color=GREY)),
    )
    ax = picture.axes((150, 200), (0, 180), *HEIGHT_WEIGHT)
    grid = np.linspace(*ax.xlim, 60)
    ax.fill_between(grid, *f.band(grid, new_point=True), color=GREY, alpha=0.15, linewidth=0)
    ax.fill_between(grid, *f.band(grid), color=BLUE, alpha=0.3, linewidth=0)
    ax.plot(grid, f.predict(grid), **FIT)
    ax.plot(x, y, **varied(DATA, markersize=6))
    return picture


def intervals(low: ArrayLike, high: ArrayLike, truth: float) -> Picture:
    """One interval from each sample. Notice that about one in twenty misses the truth."""
    low, high = np.asarray(low), np.asarray(high)
    missed = (low > truth) | (high < truth)
    sample = np.arange(1, len(low) + 1)
    picture = Picture(f"{len(low)} intervals, of which {missed.sum()} miss the true value.", 270)
    hit = varied(FIT, alpha=0.55, linewidth=2)
    miss = varied(FIT, color=PINK, linewidth=4)
    picture.key(("covers the truth", hit), ("misses it", miss), ("the truth", REFERENCE))
    ax = picture.axes((0, len(low) + 1), (low.min() - 2, high.max() + 2), "sample", HEIGHT_WEIGHT[1])
    for chosen, style in (~missed, hit), (missed, miss):
        ax.plot(*segments(sample[chosen], low[chosen], sample[chosen], high[chosen]), **style)
    ax.axhline(truth, **REFERENCE)
    return picture


def race_errors() -> list[tuple[str, np.ndarray]]:
    """Each kind of error, with a row for each data set. All have mean 0 and standard deviation 1."""
    random = np.random.default_rng(8)
    shape = RACE_SETS, len(RACE_X)
    return [
        ("normal", random.standard_normal(shape)),
        ("uniform", random.uniform(-np.sqrt(3), np.sqrt(3), shape)),
        ("heavy-tailed", random.standard_t(3, shape) / np.sqrt(3)),
    ]


def four_slopes(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The slope by each of RULES. y has a column for each data set."""
    # The least-squares slope is a weighted sum of the y. A point's weight is the slope that it gives alone.
    weights = np.array([solvers.cramer(x, alone)[1] for alone in np.eye(len(x))])
    half = len(x) // 2
    two_halves = (y[half:].sum(axis=0) - y[:half].sum(axis=0)) / (x[half:].sum() - x[:half].sum())
    two_ends = (y[-1] - y[0]) / (x[-1] - x[0])
    return np.array([weights @ y, two_halves, two_ends, solvers.absolute_line(x, y)[1]])


def race() -> Live:
    """Four rules for the slope. Notice that least squares loses only to a rule that is not linear."""
    live = Live("Histograms of the slopes that four rules find in simulated data whose true slope is 2.", 340)
    ax = live.axes((0, 4), (0, 4.1), "estimated slope (simulated; the truth is 2)", " ", span=(0.08, 1))
    bases = np.array([3, 2, 1, 0])
    ax.set_yticks(bases + 0.3, RULES)
    ax.hlines(bases, *ax.xlim, color=PALE, linewidth=1)
    ax.axvline(RACE_SLOPE, **REFERENCE)
    races = [(kind, four_slopes(RACE_X, (RACE_SLOPE * RACE_X + errors).T)) for kind, errors in race_errors()]
    slopes = live.choice("Errors", races)
    sets = live.slider("data sets", RACE_SETS, 100, RACE_SETS, 50)
    bars = [live.patch(ax, **AREA) for _ in RULES]
    notes = [live.label(ax, at=(3.98, base + 0.45), ha="right") for base in bases]
    edges = np.linspace(*ax.xlim, 33)

    def update() -> str:
        found = slopes.value[:, : int(sets.value)]
        spreads = found.std(axis=1, ddof=1)
        for j, spread in enumerate(spreads):
            bars[j].set_polygons(histogram(found[j], edges, bases[j], area=0.62))
            notes[j].set_text(f"narrowest: {num(spread)}" if j == spreads.argmin() else num(spread))
        results = [f"{rule} = {num(spread, 3)}" for rule, spread in zip(RULES, spreads)]
        return rows("Standard deviation of the slopes:", row(*results))

    return live.start(update)
