"""How an answer is judged."""

from typing import NamedTuple

import numpy as np

from . import feedback
from .compare import is_blank, is_whole, letter, numbers, outcome, same
from .exercise import Answer, Exercise

NOT_ATTEMPTED, RIGHT, NOT_YET = "Not attempted.", "Right.", "Not yet."


class Verdict(NamedTuple):
    outcome: str  # one of those three
    reason: str


def judge(exercise: Exercise, answer: Answer) -> Verdict:
    if exercise.trials:
        return judge_function(exercise, answer)
    if is_blank(answer):
        return Verdict(NOT_ATTEMPTED, f"Replace the ... with {exercise.form}.")
    if isinstance(exercise.answer, str):
        return judge_letter(exercise, answer)
    return judge_numbers(exercise, answer)


def foreseen(exercise: Exercise) -> list[tuple[Answer, Verdict]]:
    """The likely mistakes and the other good answers, each with its verdict."""
    mistakes = [(mistake, Verdict(NOT_YET, diagnosis)) for diagnosis, mistake in exercise.mistakes.items()]
    others = [(other, Verdict(RIGHT, f"{how} {exercise.why}")) for how, other in exercise.defensible]
    return mistakes + others


def judge_letter(exercise: Exercise, answer: Answer) -> Verdict:
    verdicts = dict(foreseen(exercise)) | {exercise.answer: Verdict(RIGHT, exercise.why)}
    return verdicts.get(letter(answer), Verdict(NOT_YET, f"The answer is {exercise.form}."))


def judge_numbers(exercise: Exercise, answer: Answer) -> Verdict:
    exact = is_whole(exercise.answer)  # a count is exact
    if same(answer, exercise.answer, exact):
        return Verdict(RIGHT, exercise.why)
    matches = [(other, verdict) for other, verdict in foreseen(exercise) if same(answer, other, exact)]
    if matches:  # two methods can give nearly the same numbers, so take the nearest
        _, verdict = min(matches, key=lambda match: np.linalg.norm(numbers(answer) - np.ravel(match[0])))
        return verdict
    return Verdict(NOT_YET, feedback.describe(exercise, answer, exercise.answer))


def judge_function(exercise: Exercise, answer: Answer) -> Verdict:
    def results(function: Answer) -> list[Answer]:
        return [outcome(function, trial) for trial in exercise.trials]

    if not callable(answer) and not is_blank(answer):
        advice = "Pass the function itself, with no brackets after its name."
        return Verdict(NOT_YET, f"{advice} It should return {exercise.form}.")
    given = results(answer) if callable(answer) else [answer]
    if any(is_blank(result) for result in given):
        return Verdict(NOT_ATTEMPTED, f"Replace the ... with code that returns {exercise.form}.")
    expected = results(exercise.answer)
    right = list(map(same, given, expected))
    if all(right):
        return Verdict(RIGHT, exercise.why)
    for other, verdict in foreseen(exercise):
        if all(map(same, given, results(other))):
            return verdict
    if exercise.last_trial and all(right[:-1]):
        return Verdict(NOT_YET, exercise.last_trial)
    first = right.index(False)
    failure = feedback.describe_trial(exercise, exercise.trials[first], given[first], expected[first])
    advice = feedback.advise(answer, given[first], sometimes_right=any(right))
    return Verdict(NOT_YET, f"{failure} {advice}".strip())
