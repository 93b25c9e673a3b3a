"""Figures for lesson 5."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import datasets
from ..fitting import fit
from .live import Live
from .look import DATA, FIT, GREY, GUESS, GUIDE, METHODS, REFERENCE, RESIDUAL, RIVAL, SPECIAL, dot, varied
from .parts import num, scatter, segments
from .picture import Picture, write
from .settings import stock_settings

Points = tuple[np.ndarray, np.ndarray]

WAVE_LIMITS = (-0.03, 1.03), (-2.6, 2.6)
WAVE_GRID = np.linspace(0, 1, 160)
HELD_OUT = varied(SPECIAL, markersize=4, markeredgewidth=1, color=RIVAL["color"])


@stock_settings()
def curves(x: Any, y: Any, grid: Any, heights: dict[str, Any]) -> Picture:
    """The points, and up to three named curves, each given by its heights over `grid`."""
    picture = Picture(f"{len(x)} points and the curves: {', '.join(heights)}.")
    styles = [METHODS[i % len(METHODS)] for i in range(len(heights))]
    picture.key(dict(zip(heights, styles)))
    ax = scatter(picture, x, y)
    ax.set(xlim=(min(grid), max(grid)), ylim=(min(y) - np.ptp(y) / 2, max(y) + 2.5 * np.ptp(y)))
    for values, style in zip(heights.values(), styles):
        ax.plot(grid, values, **style)
    return picture


@stock_settings()
def building_blocks() -> Picture:
    x, y = datasets.five_points()
    beta, grid = fit(x, y, 2).coef, np.linspace(0, 14, 60)
    picture = Picture(
        "A flat line, a sloping line and a parabola, each scaled by its coefficient, add up to the fit.", 220
    )
    for k, name in enumerate(["× 1", "× x", "× x²"]):
        ax = picture.axes((0, 14), (-55, 55), "x", "", f"{num(beta[k])} {name}", (k / 4, k / 4 + 0.25))
        ax.axhline(0, **GUIDE)
        ax.plot(grid, beta[k] * grid**k, color=RIVAL["color"], linewidth=2.5)
    ax = picture.axes((0, 14), (-1, 16), "x", "", "their sum", (0.75, 1))
    ax.plot(grid, np.polynomial.polynomial.polyval(grid, beta), **FIT)
    ax.plot(x, y, **varied(DATA, markersize=6))
    return picture


@stock_settings()
def degree_slider() -> Live:
    live = Live("Five draggable points and the least-squares polynomial of the chosen degree.")
    ax = live.axes((0, 14), (-3, 11))
    x, y = live.points(ax, *datasets.five_points(), step=(0.25, 0.1))
    degree, grid = live.slider("degree", 1, 0, 4), np.linspace(0, 14, 141)
    sticks, curve, dots = live.line(ax, **RESIDUAL), live.line(ax, **FIT), live.line(ax, **DATA)

    def update() -> str:
        dots.set_data(x, y)
        f = fit(x, y, degree.value)
        sticks.set_data(*segments(x, y, x, f.fitted))
        curve.set_data(grid, f.predict(grid))
        coefficients = "    ".join(f"β{sub} = {num(b, 4)}" for sub, b in zip("₀₁₂₃₄", f.coef))
        return f"degree {degree.value}    Q = {num(f.sse, 4)}\n{coefficients}"

    return live.start(update)


def held_out(noise: float, seed: int) -> Points:
    """A hundred more points from the wave, which no fit has seen."""
    return datasets.noisy_wave(100, noise, seed + 1000)


def rms(errors: np.ndarray) -> float:
    return float(np.sqrt(np.mean(errors**2)))


def error_axes(picture: Picture, xlim: tuple[float, float], xlabel: str, **place: Any) -> Axes:
    """A panel for log₁₀ of an error, labelled with the errors themselves."""
    ax = picture.axes(xlim, (-1.6, 1.1), xlabel, "typical miss (log scale)", **place)
    ticks = np.array([0.03, 0.1, 0.3, 1, 3, 10])
    ax.set_yticks(np.log10(ticks), [f"{tick:g}" for tick in ticks])
    return ax


@stock_settings()
def overfitting() -> Live:
    live = Live(
        "A polynomial fitted to simulated points, beside its error on those and on held-out points.", 330
    )
    live.key({"fitted points": DATA, "held-out points": HELD_OUT, "fit": FIT, "true curve": REFERENCE})
    ax, side = (
        live.axes(*WAVE_LIMITS, span=(0, 0.58)),
        error_axes(live, (-0.5, 15.5), "degree", span=(0.58, 1)),
    )
    ax.plot(WAVE_GRID, datasets.wave(WAVE_GRID), **REFERENCE)
    degree, size = live.slider("degree", 1, 0, 15), live.slider("points", 20, 10, 100)
    noise, seed = live.slider("noise", 0.3, 0.05, 0.6, 0.05), live.state("seed", 4)
    live.button("New sample", lambda: np.add(seed, 1, out=seed))
    unseen, curve = live.line(ax, **HELD_OUT), live.line(ax, **FIT)
    seen, cursor = live.line(ax, **varied(DATA, markersize=6)), live.line(side, **varied(FIT, linewidth=1))
    tracks = [live.line(side, **varied(style, linestyle="-", markersize=5)) for style in (DATA, HELD_OUT)]

    @lru_cache(1)
    def experiment(n: int, sd: float, sample: int) -> tuple[Points, Points, np.ndarray]:
        (x, y), (new_x, new_y) = old, new = datasets.noisy_wave(n, sd, sample), held_out(sd, sample)
        fits = (fit(x, y, d) for d in range(min(n, 16)))
        return old, new, np.array([(rms(f.residuals), rms(new_y - f.predict(new_x))) for f in fits])

    def update() -> str:
        old, new, errors = experiment(size.value, noise.value, int(seed))
        seen.set_data(*old)
        unseen.set_data(*new)
        for track, error in zip(tracks, errors.T):
            track.set_data(np.arange(len(error)), np.log10(error + 1e-6))
        f = fit(*old, degree.value)
        curve.set_data(WAVE_GRID, f.predict(WAVE_GRID))
        cursor.set_data([degree.value] * 2, side.get_ylim())
        on_old, on_new = errors[degree.value]
        return (
            f"degree {degree.value}    R² = {num(f.r2, 3)}\n"
            f"Typical miss:    on the fitted points = {num(on_old, 3)}    on the held-out points = {num(on_new, 3)}"
        )

    return live.start(update)


@stock_settings()
def errors_by_degree(errors: Any) -> Picture:
    best = int(np.argmin(errors))
    picture = Picture(f"Cross-validation error by degree. It is least at degree {best}.", 260)
    ax = error_axes(picture, (-0.5, len(errors) - 0.5), "degree", span=(0.12, 0.88))
    ax.set_ylim(-1, 1.1)
    ax.plot(np.log10(errors), **varied(HELD_OUT, linestyle="-", markersize=7))
    ax.plot(best, np.log10(errors[best]), **dot(FIT))
    write(ax, best, np.log10(errors[best]) - 0.2, f"degree {best}", FIT["color"])
    return picture


@stock_settings()
def census() -> Live:
    live = Live("A polynomial fitted to the US censuses of 1900 to 2000 and continued to 2020.")
    live.key({"fitted censuses": DATA, "later censuses": SPECIAL, "fit": FIT, "its forecast": GUESS})
    ax = live.axes((1895, 2025), (-30, 520), "year", "population (millions)")
    table = datasets.load("census")
    known, later = table[(table["year"] >= 1900) & (table["year"] <= 2000)], table[table["year"] > 2000]
    ax.axvspan(2000, 2025, color=GREY, alpha=0.08, linewidth=0)
    degree, past, future = live.slider("degree", 1, 1, 10), np.arange(1900, 2001), np.linspace(2000, 2020, 41)
    inside, outside, tip = live.line(ax, **FIT), live.line(ax, **GUESS), live.line(ax, **dot(GUESS))
    seen, unseen = live.line(ax, **DATA), live.line(ax, **SPECIAL)

    def update() -> str:
        f = fit(known["year"], known["population"], degree.value)
        forecast = f.predict(future)
        inside.set_data(past, f.predict(past))
        outside.set_data(future, forecast)
        tip.set_data([2020], forecast[-1:])
        seen.set_data(known["year"], known["population"])
        unseen.set_data(later["year"], later["population"])
        return (
            f"degree {degree.value}    R² = {num(f.r2, 5)}\n"
            f"2020, in millions:    forecast = {num(forecast[-1], 1)}    counted = {num(later['population'][-1], 1)}"
        )

    return live.start(update)
