"""Lesson 4's exercises."""

import numpy as np

from .. import datasets
from ..fitting import fit
from .exercise import STAR, WRONG_SIGN, Exercise, choice
from .trials import NO_INTERCEPT, SYSTEMS

a, y = np.array([1, 2, 2]), np.array([3, 3, 9])
beta = a @ y / (a @ a)
men = datasets.men()
r2 = fit(men["height"], men["weight"]).r2
cars = datasets.load("cars")
speed, distance = cars["speed"], cars["distance"]
target, slanting = np.array([2, 1, 6]), np.array([-1, 0, 2])
nearest = fit(slanting, target)


def residual_maker(A: np.ndarray) -> np.ndarray:
    return np.eye(len(A)) - A @ np.linalg.pinv(A)


EXERCISES = {
    "4.1": Exercise(
        "a vector of three numbers",
        beta * a,
        "What is left over is perpendicular to a, and that one condition was all you needed.",
        {
            "That is the coefficient: it says how much of a to take. The projection is a vector.": beta,
            "That is the residual, the part of y that a cannot reach.": y - beta * a,
            "You divided by the length of a. The condition has a·a, the length squared.": a
            @ y
            / (a @ a) ** 0.5
            * a,
            "A division is missing. Check whether your residual is perpendicular to a.": (a @ y) * a,
            "That projects a onto y. The result should lie along a.": a @ y / (y @ y) * y,
        },
    ),
    "4.2": Exercise(
        "an n × n matrix, where n is the number of rows of A",
        residual_maker,
        "M is a projection too, onto everything perpendicular to the columns. So MM = M, and MA = 0.",
        {
            "That is H, which makes the fitted values. The residuals are what H leaves behind.": (
                lambda A: A @ np.linalg.pinv(A)
            ),
            WRONG_SIGN: lambda A: -residual_maker(A),
            "1 − H subtracts every entry from 1. The matrix that changes nothing is np.eye(n).": (
                lambda A: 1 - A @ np.linalg.pinv(A)
            ),
            "The (AᵀA)⁻¹ in the middle of H is missing.": lambda A: np.eye(len(A)) - A @ A.T,
            STAR: lambda A: A.T * A,
        },
        tuple((A,) for A, _ in (*SYSTEMS, NO_INTERCEPT)),
    ),
    "4.3": Exercise(
        "one number, in degrees",
        np.degrees(np.arccos(r2**0.5)),
        "That is nearer to a right angle than to zero: most of weight points where height cannot reach.",
        {
            "R² is the cosine squared. Take the root before you undo the cosine.": np.degrees(np.arccos(r2)),
            "That is the cosine of the angle. One step is left.": r2**0.5,
            "The right angle is between the residual and the plane. This angle is at another corner.": 90,
            "That is in radians. Convert it with np.degrees.": np.arccos(r2**0.5),
            "That is the triangle's other angle, between y − ȳ and the residual.": np.degrees(
                np.arcsin(r2**0.5)
            ),
        },
    ),
    "4.4": Exercise(
        "two numbers: the share of a₀, then the share of b",
        [distance.mean(), fit(speed, distance).coef[1]],
        "With a centred column, the two shares are the mean of y and the slope.",
        {
            "The second is the share of a₁ itself. Straighten it first.": [
                distance.mean(),
                speed @ distance / (speed @ speed),
            ],
            "Those are β₀ and β₁, the amounts of a₀ and a₁. Stop one step earlier.": fit(
                speed, distance
            ).coef,
        },
    ),
    "4.5": choice(
        "d",
        "The column space only grows, so its nearest point to y can only come nearer.",
        a="Noise is seldom exactly perpendicular to r, so it gets a coefficient and lowers Q a little.",
        b="y has an entry for each point, and no point was added. A column is one more arrow beside it.",
        c="y is the data, and does not change. What changes is the set of points that Aβ can reach.",
    ),
    "4.6": Exercise(
        "a vector of three numbers",
        nearest.fitted,
        "Projections add only when the arrows are perpendicular.",
        {
            "That is the analysis's own result. What is the dot product of the two arrows?": (
                target.mean() + slanting @ target / (slanting @ slanting) * slanting
            ),
            "Those are the coefficients. The projection has a number for each point.": nearest.coef,
            "That is the residual. The projection is the rest of the vector.": nearest.residuals,
        },
    ),
}
