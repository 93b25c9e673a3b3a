"""Figures for lesson 9."""

from typing import Any

import numpy as np

from .. import datasets
from ..fitting import fit
from ..penalised import lasso, ridge
from .lesson05 import WAVE_GRID, WAVE_LIMITS, held_out, rms
from .live import Live
from .look import AREA, DATA, FIT, GREY, GUIDE, INK, PINK, REFERENCE, RIVAL, THIRD, Style, dot, varied
from .parts import num, rectangles, zero_lines
from .picture import Picture
from .settings import stock_settings

PENALISED = {"ridge": ridge, "lasso": lasso}
STYLES = {"ridge": RIVAL, "lasso": THIRD}


def standardised(X: np.ndarray) -> np.ndarray:
    return (X - X.mean(axis=0)) / X.std(axis=0)


def powers(x: np.ndarray) -> np.ndarray:
    """t, t², ... t¹⁵, where t runs from −1 to 1."""
    return np.vander(2 * x - 1, 16, increasing=True)[:, 1:]


@stock_settings()
def taming() -> Live:
    live = Live(
        "A degree-15 curve through simulated points under a penalty, beside bars for its coefficients.", 330
    )
    live.key({"no penalty": varied(FIT, linewidth=1)} | STYLES | {"true curve": REFERENCE})
    ax = live.axes(*WAVE_LIMITS, span=(0, 0.58))
    side = live.axes((0.3, 15.7), (-2.2, 5), "power", "size of its coefficient", span=(0.58, 1))
    side.set_yticks([-2, 0, 2, 4], ["0.01", "1", "100", "10⁴"])
    (x, y), (new_x, new_y) = datasets.noisy_wave(seed=4), held_out(0.3, 4)
    X, on_grid, on_new = powers(x), powers(WAVE_GRID), powers(new_x)
    ax.plot(WAVE_GRID, datasets.wave(WAVE_GRID), **REFERENCE)
    ax.plot(WAVE_GRID, fit(x, y, 15).predict(WAVE_GRID), **varied(FIT, linewidth=1))
    ax.plot(x, y, **varied(DATA, markersize=6))
    exponent, method = live.slider("log₁₀ λ", -8, -10, 2, 0.25), live.choice("Penalty", list(PENALISED))
    curves = {name: live.line(ax, **style) for name, style in STYLES.items()}
    bars, k = live.patch(side, **varied(AREA, facecolor=(GREY, 0.35), edgecolor=GREY)), np.arange(1, 16)

    def update() -> str:
        beta = PENALISED[method.value](X, y, 10**exponent.value)
        curves[method.value].set_data(WAVE_GRID, beta[0] + on_grid @ beta[1:])
        # Any coefficient that is not exactly zero gets a visible bar.
        sizes = np.where(beta[1:] == 0, -3, np.log10(np.maximum(abs(beta[1:]), 0.01)))
        bars.set_path(rectangles(k - 0.35, -3, k + 0.35, sizes))
        old, new = rms(y - beta[0] - X @ beta[1:]), rms(new_y - beta[0] - on_new @ beta[1:])
        return (
            f"λ = {10**exponent.value:.2g}    coefficients at exactly zero = {np.sum(beta[1:] == 0)} of 15\n"
            f"Typical miss:    on the fitted points = {num(old, 3)}    on the held-out points = {num(new, 3)}"
        )

    return live.start(update)


@stock_settings()
def penalty_shapes() -> Picture:
    picture = Picture(
        "A parabola plus a squared penalty has its bottom near zero; plus an absolute one, exactly at zero.",
        280,
    )
    picture.key({"Q alone": FIT, "Q + 3β²": RIVAL, "Q + 3|β|": THIRD})
    beta = np.linspace(-1, 2, 301)
    Q = (beta - 1) ** 2
    for i, (name, penalty) in enumerate({"ridge": 3 * beta**2, "lasso": 3 * abs(beta)}.items()):
        ax = picture.axes((-1, 2), (-0.3, 4), "β", "score", name, (i / 2, i / 2 + 0.5))
        ax.axvline(0, **GUIDE)
        for curve, style in (Q, FIT), (Q + penalty, STYLES[name]):
            ax.plot(beta, curve, **style)
            ax.plot(beta[curve.argmin()], curve.min(), **dot(style))
    return picture


@stock_settings()
def circle_and_diamond() -> Live:
    live = Live(
        "A contour of Q touches ridge's circle at a smooth point and the lasso's diamond, often at a corner.",
        380,
    )
    live.key(
        {
            "least squares": dot(FIT, 8),
            "contour of Q": {"color": PINK},
            "ridge's budget": RIVAL,
            "lasso's budget": THIRD,
        }
    )
    men = datasets.men()
    X, y = standardised(np.column_stack([men["waist"], men["height"]])), men["weight"]
    best, shape = fit(X, y).coef[1:], np.linalg.cholesky(X.T @ X).T
    turn = np.linspace(0, 2 * np.pi, 81)
    circle = np.array([np.cos(turn), np.sin(turn)])
    ellipse, budget = np.linalg.solve(shape, circle), live.slider("budget (%)", 75, 10, 100)
    penalties = np.append(np.geomspace(6e4, 1, 300), 0)

    def panel(i: int, name: str, order: int) -> Any:
        ax = live.axes(
            (-22, 34), (-26, 30), "coefficient of waist", "coefficient of height", name, (i / 2, i / 2 + 0.5)
        )
        ax.set_aspect("equal")
        zero_lines(ax)
        ax.plot(*best, **dot(FIT, 8))
        spent = np.array([np.linalg.norm(PENALISED[name](X, y, penalty)[1:], order) for penalty in penalties])
        fence, contour = live.line(ax, **STYLES[name]), live.line(ax, color=PINK, linewidth=1.5)
        point, unit_fence = live.line(ax, **dot(STYLES[name])), circle / np.linalg.norm(circle, order, axis=0)

        def show() -> str:
            penalty = float(np.interp(budget.value / 100 * spent[-1], spent, penalties))
            beta = PENALISED[name](X, y, penalty)[1:]
            fence.set_data(np.linalg.norm(beta, order) * unit_fence)
            contour.set_data(best[:, None] + np.linalg.norm(shape @ (beta - best)) * ellipse)
            point.set_data(beta[:, None])
            return f"{name.title()}:    λ = {num(penalty, 0)}    waist = {num(beta[0])}    height = {num(beta[1])}"

        return show

    panels = panel(0, "ridge", 2), panel(1, "lasso", 1)
    return live.start(lambda: "\n".join(show() for show in panels))


def clues_and_decoys() -> tuple[np.ndarray, np.ndarray]:
    """Forty men's waist, height and age with three columns of simulated noise, and their weights."""
    men = datasets.men()[:40]
    decoys = np.random.default_rng(9).standard_normal((40, 3))
    return standardised(np.column_stack([men["waist"], men["height"], men["age"], decoys])), men["weight"]


@stock_settings()
def paths() -> Live:
    live = Live(
        "Each coefficient against the penalty. Ridge's paths fade together; the lasso's reach zero one by one.",
        320,
    )
    names = "waist", "height", "age", "noise 1", "noise 2", "noise 3"
    styles: list[Style] = [
        {"color": INK, "linewidth": 2.5, "linestyle": dashes} for dashes in ("-", "--", ":")
    ]
    styles += [{"color": GREY, "linewidth": 1}] * 3
    live.key(dict(zip(names[:3], styles)) | {"three columns of noise": styles[3]})
    X, y = clues_and_decoys()
    exponent, grid, moving = live.slider("log₁₀ λ", 0.5, 0, 3.5, 0.05), np.linspace(0, 3.5, 71), {}
    for i, (name, method) in enumerate(PENALISED.items()):
        ax = live.axes((0, 3.5), (-4, 19), "log₁₀ λ", "coefficient (kg)", name, (i / 2, i / 2 + 0.5))
        for path, style in zip(np.transpose([method(X, y, 10**e)[1:] for e in grid]), styles):
            ax.plot(grid, path, **style)
        moving[name] = (
            live.line(ax, **varied(STYLES[name], linewidth=1.5)),
            live.line(ax, **dot(STYLES[name], 8)),
        )

    def update() -> str:
        lines = []
        for name, (cursor, dots) in moving.items():
            beta = PENALISED[name](X, y, 10**exponent.value)[1:]
            cursor.set_data([exponent.value] * 2, (-4, 19))
            dots.set_data([exponent.value] * len(beta), beta)
            shown = ["0" if b == 0 else num(b) for b in beta]
            lines.append(
                f"{name.title()}:   "
                + "   ".join(map(" = ".join, zip(names[:3], shown)))
                + f"   noise = {', '.join(shown[3:])}"
            )
        return "\n".join(lines)

    return live.start(update)
