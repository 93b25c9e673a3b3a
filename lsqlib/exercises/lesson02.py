"""Lesson 2's exercises."""

import numpy as np

from .. import datasets
from ..fitting import fit
from .exercise import SWAPPED, X_ON_Y, Exercise, choice
from .trials import GUESSES

x, y = datasets.four_points()
miscopied = np.array([0.6, 3, 2.6, 3.8])
line = fit(x, miscopied).coef
cars = datasets.load("cars")
cars_line = fit(cars["speed"], cars["distance"]).coef


def gradient(x: np.ndarray, y: np.ndarray, beta0: float, beta1: float) -> np.ndarray:
    r = y - beta0 - beta1 * x
    return -2 * np.array([r.sum(), x @ r])


EXERCISES = {
    "2.1": Exercise(
        "two numbers: the intercept, then the slope",
        line,
        "Two slips barely moved the line, though Q more than trebled. A plausible line proves nothing about the data.",
        {
            SWAPPED: line[::-1],
            X_ON_Y: fit(miscopied, x).coef,
            "That is the line for the original points. Two of the sums involve y, and must be redone.": fit(
                x, y
            ).coef,
            "Both signs are reversed. Check the order of the subtraction in each determinant.": -line,
            "Only Σy has been redone. Σxy involves y too.": (
                np.linalg.solve([[4, x.sum()], [x.sum(), x @ x]], [miscopied.sum(), x @ y])
            ),
            "Σx² means square each x and then add. It is not the square of Σx.": (
                np.linalg.solve([[4, x.sum()], [x.sum(), x.sum() ** 2]], [miscopied.sum(), x @ miscopied])
            ),
        },
    ),
    "2.2": Exercise(
        "two numbers: ∂Q/∂β₀, then ∂Q/∂β₁",
        gradient,
        "Stepping against these two slopes, again and again, is how models with no formula are fitted.",
        {
            "The signs are reversed. Is r = y − ŷ, and did you keep the chain rule's minus?": lambda *a: (
                -gradient(*a)
            ),
            "Both are half the right size. The derivative of r² has a 2 in it.": lambda *a: gradient(*a) / 2,
            "The factor in front of the sums is missing. It comes from the chain rule.": lambda *a: (
                gradient(*a) / -2
            ),
            "The two are in the wrong order: the intercept's comes first.": lambda *a: gradient(*a)[::-1],
            "The two should differ. A change in the slope moves each residual in proportion to its x.": (
                lambda *a: gradient(*a)[[0, 0]]
            ),
        },
        GUESSES,
    ),
    "2.3": Exercise(
        "one number, the slope",
        x @ y / (x @ x),
        "One unknown gives one equation. The equation Σr = 0 has gone, and these residuals do not sum to zero.",
        {
            "That is the slope with an intercept. Without one, the line has to tilt differently.": fit(
                x, y
            ).coef[1],
            "That makes Σr zero, which was the intercept's equation. Differentiate by the slope.": y.sum()
            / x.sum(),
            "That averages the four ratios y/x, which does not minimise Q. Differentiate Q.": np.mean(y / x),
            X_ON_Y: x @ y / (y @ y),
            "The denominator is a sum of squares, not the square of a sum.": x @ y / x.sum() ** 2,
        },
    ),
    "2.4": Exercise(
        "two numbers: the intercept, then the slope",
        cars_line,
        "Each extra mph costs about 4 ft. The negative intercept warns you not to use the line at a crawl.",
        {SWAPPED: cars_line[::-1], X_ON_Y: fit(cars["distance"], cars["speed"]).coef},
    ),
    "2.5": choice(
        "c",
        "A line that starts higher at x = 0 must be flatter to reach the same points.",
        a="Change y and the bottom moves, but the bowl keeps its shape: falling points give the same slant.",
        b="Two points would fix both. And the valley of all 1,451 men slants too.",
        d="Points exactly on a line would lower the bottom to Q = 0, and leave the slant as it is.",
    ),
    "2.6": Exercise(
        "one number",
        fit(x, y).predict(3),
        "np.polyfit puts the highest power first. Plot a fit before you trust it.",
        {
            "That is the analysis's own result. Which of polyfit's numbers is the slope?": fit(x, y).coef
            @ [3, 1],
            "The slope is right now, but the intercept has been left out.": 3 * fit(x, y).coef[1],
        },
    ),
}
