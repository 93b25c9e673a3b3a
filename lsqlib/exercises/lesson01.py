"""Lesson 1's exercises."""

import numpy as np

from .. import datasets
from ..fitting import fit
from .exercise import SWAPPED, WRONG_SIGN, X_ON_Y, Exercise, choice
from .trials import GUESSES

predicted = -100 + np.array([160, 170, 180])
r = np.array([62, 68, 85]) - predicted
men, women = datasets.men(), datasets.women()
his, hers = fit(men["height"], men["weight"]).coef, fit(women["height"], women["weight"]).coef
twelve = men[:12]
backwards = fit(twelve["weight"], twelve["height"])

EXERCISES = {
    "1.1": Exercise(
        "three numbers, in the order of the men",
        r,
        "The sign carries information: a positive residual is a man heavier than the line expects.",
        {
            WRONG_SIGN: -r,
            "Those are the predictions. A residual compares each with the measured weight.": predicted,
            "Keep the signs: they say who is above the line and who is below.": abs(r),
            "Those are the squares of the residuals. Stop one step earlier.": r**2,
        },
    ),
    "1.2": Exercise(
        "one number",
        lambda x, y, beta0, beta1: np.mean((y - beta0 - beta1 * x) ** 2) ** 0.5,
        "Unlike Q, this is in the units of y and does not grow with the number of points.",
        {
            "That is Q itself. It still has to be averaged, and brought back to the units of y.": (
                lambda x, y, b0, b1: np.sum((y - b0 - b1 * x) ** 2)
            ),
            "That is the average square, in squared units. One step is missing.": (
                lambda x, y, b0, b1: np.mean((y - b0 - b1 * x) ** 2)
            ),
            "Average the squares before you take the root, not after.": (
                lambda x, y, b0, b1: np.sum((y - b0 - b1 * x) ** 2) ** 0.5 / len(x)
            ),
            "That is the average size of the residuals. Square, then average, then take the root.": (
                lambda x, y, b0, b1: np.mean(abs(y - b0 - b1 * x))
            ),
            "Put brackets round the prediction: all of it is subtracted from y.": (
                lambda x, y, b0, b1: np.mean((y - b0 + b1 * x) ** 2) ** 0.5
            ),
            SWAPPED: lambda x, y, b0, b1: np.mean((y - b1 - b0 * x) ** 2) ** 0.5,
        },
        GUESSES,
    ),
    "1.3": Exercise(
        "two numbers: the intercept, then the slope",
        hers,
        "A fit describes the people it was fitted to. Another group gets another line.",
        {
            SWAPPED: hers[::-1],
            X_ON_Y: fit(women["weight"], women["height"]).coef,
            "That is the men's line. Take both columns from the women's table.": his,
        },
    ),
    "1.4": Exercise(
        "one number: the change in kg, with its sign",
        -2 * his[1],
        "An error common to every measurement moves the line and leaves the residuals as they were.",
        {
            "Right size, wrong direction. Sketch a rising line and slide it to the right.": 2 * his[1],
            "The slope stays, but the line slides sideways, so it meets x = 0 somewhere new.": 0,
            "The 2 is in centimetres and the intercept in kilograms. What converts one to the other?": 2,
            "The direction is right, but the 2 is in centimetres and the intercept in kilograms.": -2,
            "That is the new intercept. The question asks by how much it changed.": his[0] - 2 * his[1],
        },
    ),
    "1.5": choice(
        "b",
        "The best line cannot lose to the flat one, so Q is at most Q_flat.",
        a="Try it: a bad guess has a larger Q than the flat line, and then 1 − Q/Q_flat is negative.",
        c="Q adds the squares of the residuals, and squares do not cancel.",
        d="A falling line has a positive R² too. Compare Q with Q_flat.",
    ),
    "1.6": Exercise(
        "one number, in kg",
        fit(twelve["height"], twelve["weight"]).predict(190),
        "What you want to predict must be y. A line fitted the other way cannot simply be turned round.",
        {
            "That is the analysis's own result. Which quantity did its fit predict?": (
                (190 - backwards.coef[0]) / backwards.coef[1]
            ),
            "That is the height predicted for a man of 190 kg. The fault is in the fit.": backwards.predict(
                190
            ),
            "That is the line of all the men. Use the first twelve.": his @ [1, 190],
        },
    ),
}
