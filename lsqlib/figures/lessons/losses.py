"""Lesson 6's three losses, each with its name and its look."""

from typing import NamedTuple

from ..look import FIT, RIVAL, THIRD, Style


class Loss(NamedTuple):
    label: str
    name: str  # as `fit` takes it
    style: Style


SQUARES = Loss("squares", "squares", FIT)
HUBER = Loss("Huber", "huber", RIVAL)
ABSOLUTE = Loss("absolute", "absolute", THIRD)
LOSSES = SQUARES, HUBER, ABSOLUTE
LOSS_KEY = [(loss.label, loss.style) for loss in LOSSES]
