"""Lesson 8's exercises."""

import numpy as np

from .. import datasets
from ..fitting import fit
from .exercise import Exercise, choice
from .trials import LINES

DIVIDED_BY_N = "Q is divided by n here. Fitting a line uses up some of the n degrees of freedom."
NO_ROOT = "That is a variance. A standard error is its square root."

cars = datasets.load("cars")
stopping = fit(cars["speed"], cars["distance"])
plant = datasets.load("stack_loss")
joined = np.concatenate([plant[:15], plant[5:]])
days = fit(plant["air_flow"], plant["loss"])


def variance(x: np.ndarray, y: np.ndarray, x0: float, extra: float = 0) -> float:
    """Of the line's height at x0, plus `extra` times that of one point."""
    return (
        fit(x, y).sse
        / (len(x) - 2)
        * (extra + 1 / len(x) + (x0 - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2))
    )


EXERCISES = {
    "8.1": Exercise(
        "one number",
        (3200 / 8 / 1600) ** 0.5,
        "So a slope of 0.6 from these data would be weak evidence of any slope at all.",
        {
            DIVIDED_BY_N: (3200 / 10 / 1600) ** 0.5,
            "Q is divided by n − 1 here. That suits a mean; a line has two coefficients.": (3200 / 9 / 1600)
            ** 0.5,
            NO_ROOT: 3200 / 8 / 1600,
            "s is divided by S here. Look again at the denominator.": (3200 / 8) ** 0.5 / 1600,
            "That is s, the scatter of the points. The spread of x has still to come in.": (3200 / 8) ** 0.5,
        },
    ),
    "8.2": Exercise(
        "one number",
        lambda x, y, x0: variance(x, y, x0) ** 0.5,
        "It is least at the mean of x and grows on both sides, which gives the band its waist.",
        {
            NO_ROOT: variance,
            DIVIDED_BY_N: lambda x, y, x0: (variance(x, y, x0) * (len(x) - 2) / len(x)) ** 0.5,
            "That includes one new point's own scatter. The question is about the line alone.": (
                lambda x, y, x0: variance(x, y, x0, 1) ** 0.5
            ),
            "Q is divided by n − 1 here. That suits a mean; a line has two coefficients.": lambda x, y, x0: (
                (variance(x, y, x0) * (len(x) - 2) / (len(x) - 1)) ** 0.5
            ),
            "Measure x0 from the mean of x, not from zero.": lambda x, y, x0: (
                variance(x, y, x0 + x.mean()) ** 0.5
            ),
        },
        tuple((x, y, x0) for (x, y), x0 in zip(LINES, (5.0, -2.0, 11.0, 3.0))),
    ),
    "8.3": Exercise(
        "one whole number of men",
        30 * 3**2,
        "Precision is dear: each extra correct digit costs a hundred times the data.",
        {
            "The standard error does not fall in proportion to n. Look for the square root.": 30 * 3,
            "The square root is the right idea, applied the wrong way round.": round(30 * 3**0.5),
            "Fewer men make the slope less certain, not more.": 30 / 3,
            "That is how many more are needed. Give the total.": 30 * 3**2 - 30,
        },
        defensible=(("You let S grow as n − 1, which is finer than the lesson's n.", 29 * 3**2 + 1),),
    ),
    "8.4": Exercise(
        "two numbers: the low end, then the high end",
        stopping.band(20, new_point=True),
        "A road must be safe for the next car. Fast cars vary more, so at top speeds even this may be too narrow.",
        {
            "That band is for the average of many cars. One car has its own scatter too.": stopping.band(20),
            "That predicts speed from distance. Distance is y here.": (
                fit(cars["distance"], cars["speed"]).band(20, new_point=True)
            ),
            "That uses the scatter s alone. The line's own uncertainty widens it a little.": (
                stopping.predict(20) + np.array([-1.96, 1.96]) * (stopping.sse / stopping.dof) ** 0.5
            ),
            "That is two times the scatter s. Add the line's own uncertainty to it.": (
                stopping.predict(20) + np.array([-2, 2]) * (stopping.sse / stopping.dof) ** 0.5
            ),
            "The low end comes first.": stopping.band(20, new_point=True)[::-1],
        },
        defensible=(
            (
                "You used the normal curve's 1.96. As s is estimated, t's 2.01 is a little more exact.",
                stopping.predict(20)
                + np.array([-1.96, 1.96]) * variance(cars["speed"], cars["distance"], 20, 1) ** 0.5,
            ),
        ),
    ),
    "8.5": choice(
        "d",
        "The line pivots there, so only the doubt about its level is left.",
        a="Tempting, but with only very short and very tall men it would still be narrowest between them.",
        b="The band assumes that every error has the same variance.",
        c="The fitted line does. If the true line did too, the band would have no width there.",
    ),
    "8.6": Exercise(
        "one number, the standard error",
        days.stderr[1],
        "The formula takes every row as fresh evidence. Repeats make a fit look surer than it is.",
        {
            "That is the analysis's own result. Count its rows.": fit(
                joined["air_flow"], joined["loss"]
            ).stderr[1],
            "That is the intercept's standard error. The slope's comes second.": days.stderr[0],
        },
    ),
}
