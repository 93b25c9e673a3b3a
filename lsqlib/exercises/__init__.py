"""`check`, and the exercises behind it, a file per lesson. Those files hold the answers: no peeking."""

import re
import textwrap
from importlib import import_module

from .exercise import Answer, Exercise
from .judge import judge


def find(number: str) -> Exercise:
    if not re.fullmatch(r"[1-9]\.\d+", number):
        raise ValueError(f'There is no exercise {number!r}. Give its lesson (1 to 9) and number, like "2.1".')
    exercises = import_module(f".lesson0{number[0]}", __name__).EXERCISES
    if number not in exercises:
        raise ValueError(f"There is no exercise {number}. That lesson has {', '.join(exercises)}.")
    return exercises[number]


def check(number: str, answer: Answer) -> None:
    """Print whether an answer is not attempted (`...`), right, or not right yet, and why."""
    outcome, reason = judge(find(str(number)), answer)
    print(textwrap.fill(f"{outcome} {reason}", 80, break_on_hyphens=False))
