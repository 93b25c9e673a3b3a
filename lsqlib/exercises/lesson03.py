"""Lesson 3's exercises."""

import numpy as np

from .. import datasets
from ..fitting import design_matrix, fit
from .exercise import NO_ONES, ONES_LAST, STAR, WRONG_SIGN, Exercise, choice
from .trials import LINES, NO_INTERCEPT, SYSTEMS

A = design_matrix([0, 1, 3])
men, women = datasets.men(), datasets.women()
hers = fit(women[["height", "waist"]], women["weight"]).coef
adults = datasets.load("adults")
kg, male = adults["weight"], adults["sex"] == "male"
clues = np.column_stack([adults["waist"], male])


def plane(x1: np.ndarray, x2: np.ndarray, y: np.ndarray, intercept: bool = True) -> np.ndarray:
    return fit(np.column_stack([x1, x2]), y, intercept=intercept).coef


EXERCISES = {
    "3.1": Exercise(
        "a 2 × 2 matrix, as a list of its rows",
        A.T @ A,
        "Its size depends on the number of coefficients, not of points: a million points give a 2 × 2 too.",
        {
            ONES_LAST: (A.T @ A)[::-1, ::-1],
            NO_ONES: A[:, 1] @ A[:, 1],
            "That is AAᵀ, with an entry for each pair of points. The transpose comes first.": A @ A.T,
            "The last entry is a sum of squares, not the square of a sum.": [[3, 4], [4, 16]],
            "The first entry is the column of ones times itself, added over all the points.": [
                [1, 4],
                [4, 10],
            ],
        },
    ),
    "3.2": Exercise(
        "an array with one residual for each row of A",
        lambda A, y, beta: y - A @ beta,
        "The same line of code serves one variable or a thousand.",
        {
            WRONG_SIGN: lambda A, y, beta: A @ beta - y,
            STAR: lambda A, y, beta: y - A * beta,
            "Those are the predictions. Compare them with y.": lambda A, y, beta: A @ beta,
        },
        tuple((A, y, np.arange(2.0, 2 + A.shape[1])) for A, y in (*SYSTEMS, NO_INTERCEPT)),
    ),
    "3.3": Exercise(
        "three numbers: β₀, β₁, β₂",
        plane,
        "You have written multiple regression: build A, then solve the normal equations.",
        {
            NO_ONES: lambda *a: plane(a[0], a[1], a[2], intercept=False),
            ONES_LAST: lambda *a: np.roll(plane(*a), -1),
            "The two variables are swapped: x1's column comes before x2's.": lambda x1, x2, y: plane(
                x2, x1, y
            ),
            STAR: lambda x1, x2, y: (A := design_matrix(np.column_stack([x1, x2]))).T * A,
        },
        tuple((x, np.cos(x), y) for x, y in LINES),
    ),
    "3.4": Exercise(
        "one number, in kg per cm",
        hers[1],
        "It compares women of the same waist, so it differs from the slope you found with height alone.",
        {
            "That is the slope with height alone. Put waist in the model too.": (
                fit(women["height"], women["weight"]).coef[1]
            ),
            "That is the coefficient of waist. The coefficients come in the order of the columns.": hers[2],
            "That is the intercept, which comes first. Height's coefficient is next.": hers[0],
            "That is the men's coefficient. Use the women's table.": fit(
                men[["height", "waist"]], men["weight"]
            ).coef[1],
        },
    ),
    "3.5": choice(
        "a",
        "Height gets credit for waist only as far as the two go together.",
        b="In metres its numbers are 100 times smaller and its coefficient 100 times larger. Nothing else moves.",
        c="More men would make both slopes surer, but they would still answer different questions.",
        d="The more waist matters, the more credit there is for height to borrow.",
    ),
    "3.6": Exercise(
        "one number, in kg",
        fit(clues, kg).coef[2],
        "lstsq fits exactly the columns that you give it. The ones are your job.",
        {
            NO_ONES: fit(clues, kg, intercept=False).coef[1],
            "That is the coefficient of waist. With the ones in front, the others move along.": fit(
                clues, kg
            ).coef[1],
            "That compares all men with all women. Keep waist in the model.": fit(male, kg).coef[1],
        },
    ),
}
