"""Figures for lesson 7."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np

from .. import solvers
from ..basis import design_matrix
from ..fitting import fit
from .live import Live
from .look import AREA, GREEN, GREY, GUIDE, INK, PINK, RESIDUAL, varied
from .parts import COEFFICIENTS, contours, num, rectangles
from .picture import Picture, write
from .settings import stock_settings

READINGS = np.array(
    [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3, 2, 3, 8, 4, 6]
)  # any whole numbers would do
STARTS = 0, 10, 100, 1000, 2000, 10_000
TEXTBOOK = {"inverse": solvers.inverse, "normal": solvers.normal, "QR": solvers.qr, "SVD": solvers.svd}


def correct_digits(solve: Callable[[], Any], truth: np.ndarray) -> float:
    try:
        error = np.max(abs(solve() / truth - 1))
    except np.linalg.LinAlgError:
        return 0.0
    return float(np.clip(-np.log10(error + 1e-16), 0, 15))


def contest(start: int, degree: int) -> dict[str, float]:
    """Each solver's correct digits in its worst coefficient."""
    x = range(start, start + len(READINGS))
    truth = np.array(solvers.exact([[xi**k for k in range(degree + 1)] for xi in x], READINGS), dtype=float)
    A = design_matrix(x, degree)
    runs = {name: partial(solver, A, READINGS) for name, solver in TEXTBOOK.items()}
    return {
        name: correct_digits(run, truth)
        for name, run in (runs | {"fit": lambda: fit(x, READINGS, degree).coef}).items()
    }


@stock_settings()
def solver_contest() -> Live:
    live = Live("A bar for each solver shows its correct digits, for the chosen degree and first x.", 270)
    ax = live.axes((0, 16.5), (4.6, -0.6), "correct digits in the worst coefficient", " ", span=(0.03, 1))
    # Exact fractions are too slow to keep up with a slider, so every contest is run beforehand.
    results = {(start, degree): contest(start, degree) for start in STARTS for degree in range(1, 9)}
    ax.set_yticks(range(5), list(results[0, 1]))
    degree = live.slider("degree", 3, 1, 8)
    start = live.control("first x", widgets.SelectionSlider(options=STARTS, value=0, description="first x"))
    bars, values, rows = live.patch(ax, **AREA), [live.label(ax, ha="left") for _ in range(5)], np.arange(5)

    def update() -> str:
        digits = results[start.value, degree.value]
        bars.set_path(rectangles(0, rows - 0.35, list(digits.values()), rows + 0.35))
        for row, (text, value) in enumerate(zip(values, digits.values())):
            text.set(text=num(value, 1), position=(value + 0.2, row))
        return (
            f"Correct digits at degree {degree.value}, for x from {start.value} to {start.value + 20}:\n"
            + "    ".join(f"{name} = {num(value, 1)}" for name, value in digits.items())
        )

    return live.start(update)


@stock_settings()
def look_alike_columns() -> Picture:
    picture = Picture(
        "Powers of the year look almost the same. Powers of a centred, scaled year are all different.", 280
    )
    years, t = np.linspace(2000, 2020, 60), np.linspace(-1, 1, 60)
    raw = picture.axes(
        (2000, 2020), (-1.1, 1.1), "year x", "column ÷ its largest entry", "1, x, x², x³", (0, 0.49)
    )
    scaled = picture.axes(
        (-1, 1), (-1.1, 1.1), "centred year t = (x − 2010) / 10", "", "1, t, t², t³", (0.52, 0.99)
    )
    for k in range(4):
        raw.plot(years, (years / 2020) ** k, color=GREEN, linewidth=1.5)
        scaled.plot(t, t**k, color=GREEN, linewidth=1.5)
    for place, name in ((0, 0.87), "1"), ((-0.62, -0.8), "t"), ((-0.6, 0.55), "t²"), ((-0.8, -0.25), "t³"):
        write(scaled, place[0], place[1], name, GREEN)
    write(raw, 2010, 0.7, "all four are here", GREEN)
    for ax in raw, scaled:
        ax.axhline(0, **GUIDE)
    return picture


@stock_settings()
def valleys() -> Picture:
    picture = Picture("The contours of Q are circles for centred x and thin slivers when x is shifted.", 280)
    t = np.array([-1.0, -1, 1, 1])
    for i, shift in enumerate([0, 1, 4]):
        title = f"mean x = {shift}:  κ = {np.linalg.cond(design_matrix(t + shift)):.2g}"
        ax = picture.axes(
            (-4.5, 4.5),
            (-4.5, 4.5),
            COEFFICIENTS[0],
            "" if i else COEFFICIENTS[1],
            title,
            (i / 3, (i + 1) / 3),
        )
        ax.set_aspect("equal")
        contours(ax, t + shift, 0 * t, [4, 16, 36, 64])
    return picture


@stock_settings()
def wrong_digits(found: Any, exact: Any) -> Picture:
    """Two lists of coefficients, with the digits of `found` marked from the first wrong one."""
    height = 40 + 26 * len(found)
    picture = Picture(
        "The exact coefficients beside the computed ones, whose wrong digits are underlined.", height
    )
    ax = picture.canvas((0, 0, 720, height))
    for left, heading in (70, "exact"), (400, "the formula, on this computer"):
        write(ax, left, height - 16, heading, GREY, ha="left")
    for k, (mine, truth) in enumerate(zip(found, map(float, exact))):
        y = height - 44 - 26 * k
        right = int(correct_digits(partial(float, mine), np.array(truth)))
        first_wrong = right + (2 if right else 1 if mine * truth > 0 else 0)  # past the sign and the point
        write(ax, 36, y, f"β{'₀₁₂₃₄₅₆₇₈₉'[k]}")
        write(ax, 70, y, f"{truth: .15e}", ha="left", family="monospace", fontsize=16)
        for i, digit in enumerate(f"{mine: .15e}"):
            write(
                ax,
                405 + 9.7 * i,
                y,
                digit,
                PINK if first_wrong <= i < 18 or not right else INK,
                family="monospace",
                fontsize=16,
            )
        ax.plot([400 + 9.7 * first_wrong, 575], [y - 10] * 2, **varied(RESIDUAL, linewidth=1))
    return picture
