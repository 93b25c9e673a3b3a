"""Figures for lesson 9."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ... import datasets
from ...fitting import fit, lasso, ridge
from ..live import Limits, Live, Picture
from ..look import AREA, DATA, FIT, GREY, GUIDE, INK, PINK, REFERENCE, RIVAL, THIRD, Style, dot, varied
from .bowl import CIRCLE, steps_that_add
from .parts import edge_arrows, rectangles, zero_lines
from .samples import WAVE_DEGREE, WAVE_GRID, WAVE_LIMITS, held_out, misses_readout, typical_miss, wave_columns
from .words import num, row, rows


class Penalty(NamedTuple):
    name: str
    fit: Callable[[np.ndarray, np.ndarray, float], np.ndarray]
    power: int  # of each |βⱼ| in the penalty
    style: Style
    span: Limits  # its half of a picture


PENALTIES = Penalty("ridge", ridge, 2, RIVAL, (0, 0.5)), Penalty("lasso", lasso, 1, THIRD, (0.5, 1))


def standardised(*columns: np.ndarray) -> np.ndarray:
    X = np.column_stack(columns)
    return (X - X.mean(axis=0)) / X.std(axis=0)


def taming() -> Live:
    """Lesson 5's wild curve under a penalty. Notice that a worse fit to the points predicts better."""
    live = Live(
        "A degree-15 curve through simulated points under a penalty, beside bars for its coefficients.", 330
    )
    thin = varied(FIT, linewidth=1)
    live.key(("no penalty", thin), *((p.name, p.style) for p in PENALTIES), ("true curve", REFERENCE))
    ax = live.axes(*WAVE_LIMITS, span=(0, 0.58))
    side = live.axes((0.3, 15.7), (-2.2, 5), "power", "its coefficient (log scale)", span=(0.58, 1))
    side.set_yticks([-2, 0, 2, 4], ["≤0.01", "1", "100", "10⁴"])
    x, y = datasets.noisy_wave(20, 0.3, seed=4)
    new_x, new_y = held_out(0.3, seed=4)
    A, A_new, A_grid = wave_columns(x), wave_columns(new_x), wave_columns(WAVE_GRID)
    ax.plot(WAVE_GRID, datasets.wave(WAVE_GRID), **REFERENCE)
    ax.plot(WAVE_GRID, fit(x, y, WAVE_DEGREE).predict(WAVE_GRID), **thin)
    ax.plot(x, y, **varied(DATA, markersize=6))
    exponent = live.slider("log₁₀ λ", -10, -10, 2, 0.25)
    chosen = live.choice("Penalty", [(penalty.name, penalty) for penalty in PENALTIES])
    curves = {penalty.name: live.line(ax, **penalty.style) for penalty in PENALTIES}
    bars = live.patch(side, **varied(AREA, facecolor=(GREY, 0.35), edgecolor=GREY))
    too_tall = edge_arrows(live, side, GREY)
    k = np.arange(1, WAVE_DEGREE + 1)
    below_the_panel = -3

    def update() -> str:
        strength = 10.0**exponent.value
        beta = chosen.value.fit(A[:, 1:], y, strength)
        curves[chosen.value.name].set_data(WAVE_GRID, A_grid @ beta)
        zero = beta[1:] == 0
        tops = np.log10(np.maximum(abs(beta[1:]), 0.01))  # any that is not exactly zero stays visible
        tops[zero] = below_the_panel
        bars.set_polygons(rectangles(k - 0.35, below_the_panel, k + 0.35, tops))
        too_tall.set_data(k[~zero], tops[~zero])
        return rows(
            row(f"λ = {strength:.3g}", f"coefficients at exactly zero = {zero.sum()} of {WAVE_DEGREE}"),
            misses_readout(typical_miss(y - A @ beta), typical_miss(new_y - A_new @ beta)),
        )

    return live.start(update)


def penalty_shapes() -> Picture:
    """One coefficient's Q with each penalty added. Notice that only the corner puts the bottom at zero."""
    picture = Picture(
        "A parabola plus a squared penalty has its bottom near zero; plus an absolute one, exactly at zero.",
        280,
    )
    picture.key(("Q alone", FIT), ("Q + 3β²", RIVAL), ("Q + 3|β|", THIRD))
    beta = np.linspace(-1, 2, 301)
    Q = (beta - 1) ** 2
    for penalty in PENALTIES:
        ax = picture.axes((-1, 2), (-0.3, 4), "β", "score", penalty.name, penalty.span)
        ax.axvline(0, **GUIDE)
        for curve, style in (Q, FIT), (Q + 3 * abs(beta) ** penalty.power, penalty.style):
            ax.plot(beta, curve, **style)
            ax.plot(beta[curve.argmin()], curve.min(), **dot(style))
    return picture


class Budget:
    """One penalty's panel: the fence round the slopes that a budget allows, and the contour that meets it."""

    def __init__(self, live: Live, penalty: Penalty, X: np.ndarray, y: np.ndarray) -> None:
        self.penalty = penalty
        self.X, self.y = X, y
        self.best = self.slopes(0)
        _, self.R = np.linalg.qr(X)
        # What each λ spends, so that a budget can be read back as a λ.
        self.strengths = np.append(np.geomspace(6e4, 100, 120), 0)
        self.spent = [self.size(self.slopes(strength)) for strength in self.strengths]
        labels = "coefficient of waist", "coefficient of height", penalty.name
        ax = live.axes((-27, 31), (-28, 30), *labels, penalty.span, equal=True)
        zero_lines(ax)
        ax.plot(*self.best, **dot(FIT, 8))
        self.fence = live.line(ax, **penalty.style)
        self.contour = live.line(ax, color=PINK, linewidth=1.5)
        self.point = live.line(ax, **dot(penalty.style))

    def slopes(self, strength: float) -> np.ndarray:
        return self.penalty.fit(self.X, self.y, strength)[1:]

    def size(self, slopes: np.ndarray) -> np.ndarray:
        return np.linalg.norm(slopes, self.penalty.power, axis=0)

    def show(self, share: float) -> str:
        """Draw the fit that spends this share of what least squares spends, and return its readout."""
        strength = float(np.interp(share * self.spent[-1], self.spent, self.strengths))
        beta = self.slopes(strength)
        self.fence.set_data(self.size(beta) * CIRCLE / self.size(CIRCLE))
        rise = np.sum((self.R @ (beta - self.best)) ** 2)
        self.contour.set_data(self.best[:, None] + steps_that_add(rise, self.R))
        self.point.set_data(*beta)
        name = f"{self.penalty.name.title()}:"
        return row(name, f"λ = {num(strength, 0)}", f"waist = {num(beta[0])}", f"height = {num(beta[1])}")


def circle_and_diamond() -> Live:
    """Each penalty as a budget. Notice that the contour catches on the diamond's corner, where one is zero."""
    live = Live(
        "Ridge's budget is a circle and the lasso's a diamond. A contour of Q touches each at its fit.",
        380,
    )
    budgets = [(f"{penalty.name}'s budget", penalty.style) for penalty in PENALTIES]
    live.key(("least squares", dot(FIT, 8)), ("contour of Q", {"color": PINK}), *budgets)
    men = datasets.men()
    X = standardised(men["waist"], men["height"])
    percent = live.slider("budget (%)", 75, 10, 100)
    panels = [Budget(live, penalty, X, men["weight"]) for penalty in PENALTIES]

    def update() -> str:
        return rows(*(panel.show(percent.value / 100) for panel in panels))

    return live.start(update)


def clues_and_decoys() -> tuple[np.ndarray, np.ndarray]:
    """Forty men's waist, height and age with three columns of simulated noise, and their weights."""
    men = datasets.men()[:40]
    decoys = np.random.default_rng(9).standard_normal((40, 3))
    return standardised(men["waist"], men["height"], men["age"], decoys), men["weight"]


class Paths:
    """One penalty's panel: the path of each coefficient, and a dot on each at the chosen penalty."""

    exponents = np.linspace(0, 3.5, 71)  # one for each stop of the slider

    def __init__(
        self, live: Live, penalty: Penalty, X: np.ndarray, y: np.ndarray, styles: list[Style]
    ) -> None:
        self.slopes = np.array([penalty.fit(X, y, 10**exponent)[1:] for exponent in self.exponents])
        self.ax = live.axes(
            (-0.15, 3.65), (-5, 15), "log₁₀ λ", "coefficient (kg)", penalty.name, penalty.span
        )
        self.ax.axhline(0, **GUIDE)
        for name, height in ("waist", 13.8), ("height", 6.5), ("noise", 2.4), ("age", -3.7):
            self.ax.write((0.12, height), name, GREY, ha="left")  # the dots come before their paths
        self.paths = [live.line(self.ax, **style) for style in styles]
        self.cursor = live.line(self.ax, **varied(penalty.style, linewidth=1.5))
        self.dots = live.line(self.ax, **dot(penalty.style, 8))

    def stop(self, exponent: float) -> int:
        return int(abs(self.exponents - exponent).argmin())

    def show(self, exponent: float, furthest: float) -> np.ndarray:
        """Draw the paths as far as `furthest`, and return the slopes at `exponent`."""
        tried = slice(self.stop(furthest) + 1)
        for path, slopes in zip(self.paths, self.slopes.T):
            path.set_data(self.exponents[tried], slopes[tried])
        here = self.slopes[self.stop(exponent)]
        self.cursor.set_data(exponent, self.ax.ylim)
        self.dots.set_data(exponent, here)
        return here


def paths() -> Live:
    """Every coefficient as the penalty grows. Notice that the lasso drops the columns of noise first."""
    live = Live(
        "Each coefficient against the penalty, for ridge and for the lasso, drawn as far as you have slid.",
        320,
    )
    clues = "waist", "height", "age"
    clue_styles: list[Style] = [
        {"color": INK, "linewidth": 2.5, "linestyle": dash} for dash in ("-", "--", ":")
    ]
    decoy_style: Style = {"color": GREY, "linewidth": 1}
    live.key(*zip(clues, clue_styles), ("three columns of noise", decoy_style))
    X, y = clues_and_decoys()
    exponent = live.slider("log₁₀ λ", 0, 0, 3.5, 0.05)
    furthest = live.state("furthest exponent tried", [0])
    styles = clue_styles + 3 * [decoy_style]
    panels = [Paths(live, penalty, X, y, styles) for penalty in PENALTIES]

    def update() -> str:
        # The paths are drawn only as far as the reader has gone, so that they can be predicted first.
        furthest[0] = max(furthest[0], exponent.value)
        lines = []
        for penalty, panel in zip(PENALTIES, panels):
            slopes = panel.show(exponent.value, furthest[0])
            shown = ["0" if slope == 0 else num(slope) for slope in slopes]
            named = [f"{name} = {value}" for name, value in zip(clues, shown)]
            noise = ", ".join(shown[len(clues) :])
            lines.append("   ".join([f"{penalty.name.title()}:", *named, f"noise = {noise}"]))
        return rows(*lines)

    return live.start(update)
