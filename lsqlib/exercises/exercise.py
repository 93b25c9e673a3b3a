"""What an exercise is, and how an answer to one is judged."""

import copy
import dis
import inspect
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

NOT_ATTEMPTED, RIGHT, NOT_YET = "Not attempted.", "Right.", "Not yet."

SWAPPED = "The slope and the intercept are swapped. This course puts the intercept first."
X_ON_Y = "That line predicts x from y. The quantity to be predicted goes second, as y."
WRONG_SIGN = "The signs are reversed. A residual is what was measured minus what the line predicts."
NO_ONES = "The column of ones is missing, so the model has no intercept."
ONES_LAST = "The column of ones belongs first, so that the intercept comes first."
STAR = "It looks as if * stands where @ belongs: * multiplies entry by entry, and @ multiplies matrices."


class Exercise(NamedTuple):
    """With `trials`, the answer and the mistakes are functions, each tried on every trial's arguments."""

    form: str  # what a good answer looks like
    answer: Any
    why: str
    mistakes: dict[str, Any]  # each diagnosis, and the answer that earns it
    trials: tuple[tuple[Any, ...], ...] = ()
    defensible: tuple[tuple[str, Any], ...] = ()  # how each other good answer differs, and that answer
    last_trial: str = ""  # the diagnosis of a function that fails on the last trial alone


def is_blank(answer: Any) -> bool:
    return answer is ... or (isinstance(answer, list | tuple) and any(map(is_blank, answer)))


def numbers(answer: Any) -> np.ndarray | None:
    """The numbers in an answer, in order, or None if it is not made of finite numbers."""
    answer = getattr(answer, "coef", answer)  # a fit stands for its coefficients
    if isinstance(answer, str):
        answer = re.findall(r"[^\s,;()\[\]°]+", re.sub(r"\s*/\s*", "/", answer))
    try:
        flat = np.asarray(answer, dtype=object).ravel()
        return np.array([float(Fraction(str(np.squeeze(value)).replace("−", "-"))) for value in flat])
    except (ValueError, ZeroDivisionError, OverflowError):
        return None


def agreeing(given: np.ndarray, expected: Any, exact: bool = False) -> np.ndarray:
    """Which numbers are within 0.6%, or rightly rounded to two figures or more."""
    wanted = np.ravel(expected).astype(float)
    if exact:
        return abs(given - wanted) < 1e-9
    rounded = np.array([[float(f"{value:.{digits}g}") for value in wanted] for digits in (2, 3)])
    return (abs(given - wanted) <= 0.006 * abs(wanted) + 1e-9) | (given == rounded).any(axis=0)


def is_whole(expected: Any) -> bool:
    return bool(np.all(abs(expected - np.round(expected)) < 1e-12))


def outcome(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """What a function returns or raises. It gets copies, so it cannot spoil the next trial."""
    try:
        with np.errstate(all="ignore"):
            return function(*copy.deepcopy(arguments))
    except Exception as error:
        return error


def same(given: Any, expected: Any, exact: bool = False) -> bool:
    if isinstance(given, Exception) or isinstance(expected, Exception):
        return repr(given) == repr(expected)
    values = numbers(given)
    return (
        values is not None
        and values.size == np.size(expected)
        and bool(agreeing(values, expected, exact).all())
    )


def borrowed_data(function: Any) -> list[str]:
    """The notebook's arrays and numbers that a function uses, itself or through the notebook's functions."""
    notebook: dict[str, Any] = getattr(function, "__globals__", {})
    found: dict[str, Any] = {}
    waiting = [function]
    while waiting:
        if getattr(current := waiting.pop(), "__globals__", {}) is notebook:
            used = {op.argval for op in dis.get_instructions(current) if op.opname == "LOAD_GLOBAL"}
            fresh = {name: notebook[name] for name in used - found.keys() if name in notebook}
            found |= fresh
            waiting += fresh.values()
    return sorted(name for name, value in found.items() if isinstance(value, np.ndarray | float | int))


def judge(exercise: Exercise, answer: Any) -> tuple[str, str]:
    """One of the three outcomes, and a sentence to go with it."""

    def results(candidate: Any) -> list[Any]:
        return [outcome(candidate, trial) for trial in exercise.trials] if exercise.trials else [candidate]

    if exercise.trials and not callable(answer) and not is_blank(answer):
        return (
            NOT_YET,
            f"Pass the function itself, with no brackets after its name. It should return {exercise.form}.",
        )
    given, expected = [answer] if is_blank(answer) else results(answer), results(exercise.answer)
    if any(map(is_blank, given)):
        return (
            NOT_ATTEMPTED,
            f"Replace the ... with {'code that returns ' * bool(exercise.trials)}{exercise.form}.",
        )
    exact = not exercise.trials and is_whole(exercise.answer)  # a count is exact
    right = [same(*pair, exact) for pair in zip(given, expected)]
    if all(right):
        return RIGHT, exercise.why
    known = [(NOT_YET, diagnosis, mistake) for diagnosis, mistake in exercise.mistakes.items()]
    known += [(RIGHT, f"{difference} {exercise.why}", other) for difference, other in exercise.defensible]
    known = [case for case in known if all(same(*pair, exact) for pair in zip(given, results(case[2])))]
    if not exercise.trials:  # two methods can give nearly the same numbers
        known.sort(key=lambda case: np.linalg.norm(numbers(answer) - np.ravel(case[2])))
    if known:
        return known[0][:2]
    if not exercise.trials:
        return NOT_YET, describe(exercise, answer, exercise.answer)
    if exercise.last_trial and all(right[:-1]):
        return NOT_YET, exercise.last_trial
    first = right.index(False)
    failure = describe_trial(exercise, exercise.trials[first], given[first], expected[first])
    return NOT_YET, f"{failure} {advise(answer, given[first], any(right))}".strip()


def entries(wrong: np.ndarray, shape: tuple[int, ...]) -> str:
    """Words for the places where `wrong` is true, counted from 1."""
    places = np.argwhere(wrong.reshape(shape)) + 1
    if len(shape) == 2:
        return "the entry in row {}, column {}".format(*places[0])
    return f"{'entry' if len(places) == 1 else 'entries'} {' and '.join(map(str, places[:, 0]))}"


def describe(exercise: Exercise, answer: Any, expected: Any) -> str:
    """What can be said of wrong numbers that are none of the known mistakes."""
    values, wanted = numbers(answer), np.ravel(expected)
    if values is None:
        return f"That cannot be read as finite numbers. The answer is {exercise.form}."
    if values.size != wanted.size:
        return f"That has {values.size} number(s), not {wanted.size}. The answer is {exercise.form}."
    wrong = ~agreeing(values, wanted, is_whole(wanted))
    where = ""
    if wanted.size > 1:
        where = "No entry is right. " if wrong.all() else f"Look at {entries(wrong, np.shape(expected))}. "
    if agreeing(-values, wanted)[wrong].all():
        return f"{where}The size is right, but the sign is reversed."
    one_decimal = (values == wanted.round(1)) & (values != values.round())
    if not is_whole(wanted) and (one_decimal | (abs(values - wanted) < 0.02 * abs(wanted)))[wrong].all():
        return f"{where}That is close. If you rounded, keep more digits. If not, look for a small slip."
    return f"{where}That is none of the usual slips. Open the hint, and go through your steps one at a time."


def shown(value: Any) -> str:
    if np.ndim(value) == 2:
        return "a {} × {} matrix".format(*np.shape(value))
    digits = ", ".join(f"{number + 0:.4g}" for number in np.ravel(value))
    return f"[{digits}]" if np.ndim(value) else digits


def describe_trial(exercise: Exercise, trial: tuple[Any, ...], given: Any, expected: Any) -> str:
    """The input on which a function went wrong, and what it did there."""
    names = inspect.signature(exercise.answer).parameters
    call = "Given " + ", ".join(f"{name} = {shown(value)}" for name, value in zip(names, trial))
    if isinstance(given, Exception):
        return f"{call}, your function raised {type(given).__name__} ({str(given).strip()})."
    if given is None:
        return f"{call}, it returns nothing. Every case must end in a return; print only shows a value."
    values, shape = numbers(given), np.shape(expected)
    if values is None:
        return f"{call}, its result cannot be read as finite numbers. It should be {exercise.form}."
    if values.size != np.size(expected):
        return f"{call}, it returns {values.size} number(s), not {np.size(expected)}. It should be {exercise.form}."
    if len(shape) < 2:
        return f"{call}, it returns {shown(values.reshape(shape))}, not {shown(expected)}."
    wrong = ~agreeing(values, expected)
    first = wrong.argmax()
    return f"{call}, {entries(wrong, shape)} is {shown(values[first])}, not {shown(expected.flat[first])}."


def advise(function: Any, given: Any, sometimes_right: bool) -> str:
    """Where to look for the fault in a function that returned or raised `given`."""
    error = str(given) if isinstance(given, Exception) else ""
    if borrowed := borrowed_data(function):
        return (
            f"It relies on the notebook's {' and '.join(borrowed)}, but the check gives it other data. "
            "Work everything out from its own arguments."
        )
    if sometimes_right:
        return "It works on some inputs but not all. Look for a fixed size, or a sign or case that it misses."
    if "broadcast" in error or "matmul" in error:
        return "Two shapes do not match. Print the .shape of each part of that line."
    if "xor" in error or "for ^" in error:
        return "In Python a power is written **, not ^."
    if "dimensional" in error:
        return "A vector stands where a matrix is needed. Have you built the design matrix?"
    if "ellipsis" in error:
        return "There is still a ... to replace."
    return "" if given is None else "Call it yourself on a small example, and check each step."
