"""Lesson 5's exercises."""

import numpy as np

from .. import datasets
from ..fitting import Fit, fit
from .exercise import NO_ONES, Exercise, choice

row = 3 ** np.arange(4)
cars = datasets.load("cars")
fits = {degree: fit(cars["speed"], cars["distance"], degree) for degree in range(1, 6)}
few_x, few_y = datasets.noisy_wave(12, 0.1, seed=10)
wave_fits = {degree: fit(few_x, few_y, degree) for degree in range(9)}


def error(x: np.ndarray, y: np.ndarray, new_x: np.ndarray, new_y: np.ndarray, degree: int) -> float:
    return np.mean((new_y - fit(x, y, degree).predict(new_x)) ** 2) ** 0.5


def cross_validated(fits: dict[int, Fit]) -> int:
    """The best degree. Lesson 6's leverage gives each left-out miss without refitting."""
    return min(fits, key=lambda degree: np.sum((fits[degree].residuals / (1 - fits[degree].leverage)) ** 2))


EXERCISES = {
    "5.1": Exercise(
        "the row, as a list of numbers",
        row,
        "The powers are worked out before the fit begins. To the solver they are numbers like any others.",
        {
            NO_ONES: row[1:],
            "The order is reversed. This course puts the constant first.": row[::-1],
            "Those are multiples of x. The columns are its powers.": [1, 3, 6, 9],
            "That stops one power short. Degree d needs d + 1 columns.": row[:-1],
        },
    ),
    "5.2": Exercise(
        "one number",
        error,
        "Fit on one set, score on another: every honest comparison of models works this way.",
        {
            "That is the error on the fitted points, which flatters the model. Score it on the new ones.": (
                lambda x, y, new_x, new_y, d: error(x, y, x, y, d)
            ),
            "The curve was fitted to the new points, so they are no longer held out.": (
                lambda x, y, new_x, new_y, d: error(new_x, new_y, new_x, new_y, d)
            ),
            "That is the average square. Take its root to get back to the units of y.": lambda *a: (
                error(*a) ** 2
            ),
            "That is the average size of the misses. Square, then average, then take the root.": (
                lambda x, y, new_x, new_y, d: np.mean(abs(new_y - fit(x, y, d).predict(new_x)))
            ),
            "The degree is not being passed to the fit.": lambda x, y, new_x, new_y, d: error(
                x, y, new_x, new_y, 1
            ),
        },
        tuple((*datasets.noisy_wave(12, seed=d), *datasets.noisy_wave(9, seed=9 + d), d) for d in (2, 3, 5)),
    ),
    "5.3": Exercise(
        "one whole number, the degree",
        cross_validated(fits),
        "It beats the line only narrowly, but physics is on its side: a car's energy grows as its speed squared.",
        {
            "That degree has the least error on the fitted points, as the highest always does. Leave points out.": 5,
            "A fair choice in practice, but another degree scores slightly less. (argmin counts from 0.)": 1,
        },
    ),
    "5.4": choice(
        "b",
        "A fit is always partly a fit to its own noise, and that part is no use on new points.",
        a="That would be extrapolation. In the figure the held-out points cover the same range.",
        c="The typical miss is an average, so it does not grow with the number of points.",
        d="In the figure both sets have the same size of noise, and the gap is still there.",
    ),
    "5.5": Exercise(
        "one whole number, the degree",
        cross_validated(wave_fits),
        "When the most flexible model wins a test, check that the test points were really unseen.",
        {
            "That is the analysis's own choice. Is any point ever missing from a fit?": 8,
            "That suited the lesson's sample. This one has less noise.": 3,
        },
    ),
}
