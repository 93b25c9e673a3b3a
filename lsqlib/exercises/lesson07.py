"""Lesson 7's exercises."""

import numpy as np

from .. import datasets, solvers
from ..fitting import design_matrix, fit
from .exercise import NO_ONES, STAR, SWAPPED, Exercise, choice
from .trials import SYSTEMS

census = datasets.load("census")
century = census[(census["year"] >= 1900) & (census["year"] <= 2000)]
year, population = century["year"], century["population"]
line = fit((year - 1950) / 50, population).coef
# The normal equations cannot pass this trial.
CALENDAR = design_matrix(np.arange(2000, 2021), 4), np.cos(np.arange(21))
plant = datasets.load("stack_loss")
raw = np.column_stack([plant["air_flow"], plant["water_temperature"], plant["acid"]])
variables = raw, (raw - raw.mean(axis=0)) / raw.std(axis=0)
kappas = np.array([np.linalg.cond(design_matrix(X)) for X in variables])

EXERCISES = {
    "7.1": Exercise(
        "one whole number of digits",
        16 - 2 * 5,
        "Forming AᵀA doubles the digits at risk before any solving has begun.",
        {
            "That counts the condition number of A. The normal equations work with AᵀA.": 16 - 5,
            "That is the number of digits lost. The question asks how many are left.": 2 * 5,
            "That is what A alone can cost. Think about AᵀA, then subtract from what a float holds.": 5,
        },
    ),
    "7.2": Exercise(
        "an array with one coefficient for each column of A",
        lambda A, y: np.array(solvers.exact(A, y), dtype=float),
        "It passed on calendar years too, where the normal equations fail.",
        {
            "That is Uᵀy, the mix of U's columns. One more step turns it into a mix of A's.": (
                lambda A, y: np.linalg.qr(A)[0].T @ y
            ),
            "Rβ = Uᵀy has to be solved for β. Multiplying by R goes the wrong way.": (
                lambda A, y: np.linalg.qr(A)[1] @ np.linalg.qr(A)[0].T @ y
            ),
            STAR: lambda A, y: np.linalg.solve(np.linalg.qr(A)[1], np.linalg.qr(A)[0].T * y),
        },
        (*SYSTEMS, CALENDAR),
        last_trial=(
            "Right on easy data, wrong on calendar years. AᵀA and Gram–Schmidt lose the digits there, and "
            "lstsq and pinv drop a direction. Get U and R from np.linalg.qr, and solve with R."
        ),
    ),
    "7.3": Exercise(
        "two numbers: the intercept, then the slope",
        line,
        "Now both mean something: the line's value in 1950, and its growth in fifty years.",
        {
            SWAPPED: line[::-1],
            "That is the line in calendar years. Fit against t.": fit(year, population).coef,
            "The years are centred but not scaled. Check your brackets.": fit(year - 1950, population).coef,
            "Those are the lesson's censuses, from 1920 to 2020. Select 1900 to 2000.": (
                fit((census["year"][-11:] - 1950) / 50, census["population"][-11:]).coef
            ),
            "That uses every census. Keep those from 1900 to 2000.": (
                fit((census["year"] - 1950) / 50, census["population"]).coef
            ),
        },
    ),
    "7.4": Exercise(
        "two numbers: κ before, then κ after",
        kappas,
        "The same model, in better columns, risks nearly three fewer digits.",
        {
            "Those belong to AᵀA. Measure A itself.": kappas**2,
            NO_ONES: [np.linalg.cond(X) for X in variables],
        },
    ),
    "7.5": choice(
        "a",
        "No solver can bring back digits that were gone before it started.",
        b="They are exact: solved in fractions, they give the exact answer.",
        c="A float can reach 10³⁰⁸. The limit is on its digits, not its size.",
        d="Our referee uses the same counts. Errors in the data are lesson 8's subject.",
    ),
    "7.6": Exercise(
        "one number, in millions",
        fit(year, population, 4).predict(2020),
        "A sensible-looking answer is no proof. Scale the columns before lstsq, and look at the rank it reports.",
        {
            "That is the analysis's own result. How many directions did lstsq keep?": (
                2020.0 ** np.arange(5) @ solvers.svd(design_matrix(year, 4), population)
            ),
            "That is the count itself. The question asks for the forecast.": census["population"][-1],
        },
    ),
}
