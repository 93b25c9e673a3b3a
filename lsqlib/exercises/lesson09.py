"""Lesson 9's exercises."""

import numpy as np

from .. import datasets
from ..fitting import design_matrix, fit, lasso, ridge
from .exercise import Exercise, choice
from .trials import LINES

plant = datasets.load("stack_loss")
X, loss = np.column_stack([plant["air_flow"], plant["water_temperature"], plant["acid"]]), plant["loss"]
Z = (X - X.mean(axis=0)) / X.std(axis=0)


def held_out_miss(power: int) -> float:
    x, y = datasets.noisy_wave(20, 0.3, seed=4)
    new_x, new_y = datasets.noisy_wave(100, 0.3, seed=5)
    beta = ridge(design_matrix(2 * x - 1, 15)[:, 1:], y, 10.0**power)
    return np.mean((new_y - design_matrix(2 * new_x - 1, 15) @ beta) ** 2) ** 0.5


def shrink(x: np.ndarray, y: np.ndarray, penalty: float) -> float:
    return np.sign(x @ y) * max(abs(x @ y) - penalty / 2, 0) / (x @ x)


EXERCISES = {
    "9.1": Exercise(
        "one number",
        12 / (4 + 2),
        "Ridge divides by something larger, so it shrinks a coefficient but cannot make it zero.",
        {
            "That is plain least squares. The penalty has still to come in.": 12 / 4,
            "The penalty counts double here. The 2 from differentiating appears in every term.": 12 / (4 + 4),
            "That is larger than without the penalty. Check the sign of λ's term.": 12 / (4 - 2),
            "That is the lasso's answer. Ridge penalises β², not |β|.": (12 - 1) / 4,
        },
    ),
    "9.2": Exercise(
        "one number",
        shrink,
        "Applying this rule to one coefficient after another is how large lasso problems are solved.",
        {
            "It shrinks twice too far. Differentiating Q brings a 2 that the penalty does not have.": (
                lambda x, y, p: shrink(x, y, 2 * p)
            ),
            "A large penalty pushes your coefficient through zero. It should stop there.": (
                lambda x, y, p: (x @ y - np.sign(x @ y) * p / 2) / (x @ x)
            ),
            "It fails when the slope is negative. Shrink the size, and keep the sign.": (
                lambda x, y, p: max(shrink(x, y, p), 0)
            ),
            "That covers a positive slope only. There are two other cases.": (
                lambda x, y, p: (x @ y - p / 2) / (x @ x)
            ),
            "That is ridge. The lasso subtracts from the top of the fraction.": lambda x, y, p: (
                x @ y / (x @ x + p)
            ),
        },
        # Either sign, with λ/2 at nothing, below half of |xᵀy|, just below it, and beyond it.
        tuple(
            (x, sign * y, float(round(share * abs(x @ y))))
            for x, y in LINES[:2]
            for share in (0.4, 1.5, 3, 0)
            for sign in (1, -1)
        ),
    ),
    "9.3": Exercise(
        "four numbers: the intercept, then the three coefficients",
        lasso(Z, loss, 50),
        "The lasso has dropped the acid: it explains too little to pay its penalty.",
        {
            "The columns are still in their own units, so the penalty treats them unequally.": lasso(
                X, loss, 50
            ),
            "The columns are centred, but not yet divided by their standard deviations.": (
                lasso(X - X.mean(axis=0), loss, 50)
            ),
            "That is ridge, which keeps every variable.": ridge(Z, loss, 50),
            "That is least squares, with no penalty.": fit(Z, loss).coef,
            "The columns were scaled all together. Give mean and std the argument axis=0.": (
                lasso((X - X.mean()) / X.std(), loss, 50)
            ),
            "The loss has been centred, so the intercept is lost. lsqlib.lasso sees to that itself.": (
                lasso(Z, loss - loss.mean(), 50)
            ),
        },
        defensible=(
            (
                "Your standard deviations divide by n − 1 (ddof=1) and the lesson's by n, so yours differ a little.",
                lasso((X - X.mean(axis=0)) / X.std(axis=0, ddof=1), loss, 50),
            ),
        ),
    ),
    "9.4": choice(
        "b",
        "Where zero lies on the y axis is our own choice, and should not change the shape of a fit.",
        a="They would still have one: the column of ones would simply get an extra row too.",
        c="In lesson 1 it was −127 kg.",
        d="Raise or lower a line, and every residual changes.",
    ),
    "9.5": Exercise(
        "one whole number, the power of ten",
        min(range(-6, 3, 2), key=held_out_miss),
        "A penalty always loses on the fitted points. Its gain shows only on new ones.",
        {
            "The smallest penalty always wins on the points that were fitted. Fit the old, and score the new.": -6,
            "That is a close second. Another does a little better on the new points.": -4,
            "That penalty has begun to flatten the wave itself.": 0,
            "That penalty leaves little more than a flat line.": 2,
            "That is λ itself. Give its power of ten.": 0.01,
        },
    ),
}
