"""The notebooks' own solutions pass, and each listed mistake, as a student writes it, gets its diagnosis."""

import re
from fractions import Fraction
from functools import cache

import nbformat
import numpy as np
import pandas as pd
import pytest

import lsqlib
from lsqlib.exercises import find
from lsqlib.exercises.judge import NOT_ATTEMPTED, NOT_YET, RIGHT, judge
from tools.lab import LESSONS

FIT = "lsqlib.fit"
WOMEN, CARS = "(t := datasets.women())", "(t := datasets.load('cars'))"
MISS = "lambda x, y, b0, b1: "
SPREAD = "lambda x, y, x0: ((r := y - np.polyval(np.polyfit(x, y, 1), x)) @ r"
HAT = "A @ np.linalg.inv(A.T @ A) @ A.T"
HELD = "lambda x, y, u, v, d: np.mean("
QR = "lambda A, y: (lambda U, R: {})(*np.linalg.qr(A))"
PLANE = "lambda x1, x2, y: (lambda A: np.linalg.solve({}, A.T @ y))(np.column_stack([{}]))"
PLANT = "(p := datasets.load('stack_loss'))[['air_flow', 'water_temperature', 'acid']]"
RAW = f"(raw := np.array({PLANT}.tolist(), float))"
CENTURY = "(c := datasets.load('census')[11:22])['year']"

# In the order of each exercise's diagnoses. They run in the lesson's namespace.
MISTAKES = {
    "1.1": ["[-2, 2, -5]", "[60, 70, 80]", "[2, 2, 5]", "[4, 4, 25]"],
    "1.2": [
        MISS + "sum((y - (b0 + b1 * x)) ** 2)",
        MISS + "sum((y - (b0 + b1 * x)) ** 2) / len(x)",
        MISS + "np.linalg.norm(y - (b0 + b1 * x)) / len(x)",
        MISS + "sum(abs(y - (b0 + b1 * x))) / len(x)",
        MISS + "np.sqrt(sum((y - b0 + b1 * x) ** 2) / len(x))",
        MISS + "np.sqrt(sum((y - (b0 * x + b1)) ** 2) / len(x))",
    ],
    "1.3": [
        f"np.polyfit({WOMEN}['height'], t['weight'], 1)",
        f"{FIT}({WOMEN}['weight'], t['height']).coef",
        "[-126.9, 1.24]",
    ],
    "1.4": ["2.49", "0", "2", "-2", "-129.4"],
    "2.1": [
        "[372 / 455, 23 / 65]",
        "best_line(np.array([0.6, 3, 2.6, 3.8]), x)",
        "'18/65, 368/455'",
        "[-0.354, -0.818]",
        "[(10 * 33.25 - 10.5 * 29.8) / 22.75, (4 * 29.8 - 105) / 22.75]",
        "[(10 * 110.25 - 10.5 * 30.9) / 330.75, 18.6 / 330.75]",
    ],
    "2.2": [
        MISS + "[2 * sum(y - b0 - b1 * x), 2 * sum(x * (y - b0 - b1 * x))]",
        MISS + "[sum(b0 + b1 * x - y), sum(x * (b0 + b1 * x - y))]",
        MISS + "[sum(y - b0 - b1 * x), sum(x * (y - b0 - b1 * x))]",
        MISS + "[-2 * sum(x * (y - b0 - b1 * x)), -2 * sum(y - b0 - b1 * x)]",
        MISS + "[-2 * sum(y - b0 - b1 * x)] * 2",
    ],
    "2.3": ["0.81", "9.6 / 10.5", "sum(y / x) / 4", "29.8 / sum(y**2)", "29.8 / 10.5**2"],
    "3.1": [
        "[[10, 4], [4, 3]]",
        "10",
        "[[1, 1, 1], [1, 2, 4], [1, 4, 10]]",
        "[[3, 4], [4, 16]]",
        "[[1, 4], [4, 10]]",
    ],
    "3.2": ["lambda A, y, b: A.dot(b) - y", "lambda A, y, b: y - A * b", "lambda A, y, b: A.dot(b)"],
    "3.3": [
        PLANE.format("A.T @ A", "x1, x2"),
        PLANE.format("A.T @ A", "x1, x2, x1**0"),
        PLANE.format("A.T @ A", "x1**0, x2, x1"),
        PLANE.format("A.T * A", "x1**0, x1, x2"),
    ],
    "3.4": ["1.03", "1.13", "-131.2", "0.72"],
    "4.1": ["3", "(0, -3, 3)", "(9, 18, 18)", "(27, 54, 54)", "27 / 99 * np.array([3, 3, 9])"],
    "4.2": [
        f"lambda A: {HAT}",
        f"lambda A: {HAT} - np.eye(len(A))",
        f"lambda A: 1 - {HAT}",
        "lambda A: np.identity(len(A)) - A.dot(A.T)",
        "lambda A: np.eye(len(A)) - A * np.linalg.inv(A.T * A) * A.T",
    ],
    "4.3": ["79.6", "0.425", "90", "1.13", "25"],
    "5.1": ["[3, 9, 27]", "[27, 9, 3, 1]", "[1, 3, 6, 9]", "[1, 3, 9]"],
    "5.2": [
        HELD + "(y - np.polyval(np.polyfit(x, y, d), x)) ** 2) ** 0.5",
        HELD + "(v - np.polyval(np.polyfit(u, v, d), u)) ** 2) ** 0.5",
        HELD + "(v - np.polyval(np.polyfit(x, y, d), u)) ** 2)",
        HELD + f"(v - {FIT}(x, y).predict(u)) ** 2) ** 0.5",
    ],
    "5.3": ["5", "1"],
    "6.1": ["(10 + 8) / 1.5", "(10 + 64) / 5", "13", "14", "(10 + 4) / 2"],
    "6.2": [
        *(f"lambda x, y, s: weighted(lsqlib.design_matrix(x), y, s**{k})" for k in (-1, 2, 1, 0, -4)),
        "lambda x, y, s: np.polyfit(x, y, 1, w=1 / s)",
        "lambda x, y, s: weighted(x[:, None], y, 1 / s**2)",
    ],
    "6.3": ["2", "3"],
    "7.1": ["11", "10", "5"],
    "7.2": [
        QR.format("U.T @ y"),
        QR.format("R @ (U.T @ y)"),
        QR.format("np.linalg.solve(R, U.T * y)"),
    ],
    "7.3": [
        "[100.9, 165.5]",
        f"{FIT}({CENTURY}, c['population'])",
        "[165.5, 2.02]",
        f"{FIT}((year - 1950) / 50, population)",
        "[177.6, 71.2]",
    ],
    "8.1": ["0.447", "0.471", "0.25", "20 / 1600", "20"],
    "8.2": [
        SPREAD + " / (len(x) - 2) * (1 + (x0 - x.mean()) ** 2 / x.var()) / len(x))",
        SPREAD + " / len(x) * (1 + (x0 - x.mean()) ** 2 / x.var()) / len(x)) ** 0.5",
        SPREAD + " / (len(x) - 2) * (1 + (1 + (x0 - x.mean()) ** 2 / x.var()) / len(x))) ** 0.5",
        SPREAD + " / (len(x) - 1) * (1 + (x0 - x.mean()) ** 2 / x.var()) / len(x)) ** 0.5",
        SPREAD + " / (len(x) - 2) * (1 + x0**2 / x.var()) / len(x)) ** 0.5",
    ],
    "8.3": ["90", "52", "10", "240"],
    "8.4": [
        "[55.2, 66.9]",
        f"{FIT}({CARS}['distance'], t['speed']).band(20, new_point=True)",
        "[30.9, 91.2]",
        "[30.31, 91.83]",
        "[92.5, 29.6]",
    ],
    "9.1": ["3", "1.5", "6", "2.75"],
    "9.2": [
        "lambda x, y, p: np.sign(x @ y) * max(abs(x @ y) - p, 0) / (x @ x)",
        "lambda x, y, p: (x @ y - p / 2 if x @ y > 0 else x @ y + p / 2) / (x @ x)",
        "lambda x, y, p: max(x @ y - p / 2, 0) / (x @ x)",
        "lambda x, y, p: (x @ y - p / 2) / (x @ x)",
        "lambda x, y, p: sum(x * y) / (sum(x * x) + p)",
    ],
    "9.3": [
        f"lsqlib.lasso({PLANT}, p['loss'], 50)",
        f"lsqlib.ridge(({RAW} - raw.mean(0)) / raw.std(0), p['loss'], 50)",
        "[17.52, 6.40, 4.00, -0.796]",
        f"lsqlib.lasso(({RAW} - raw.mean()) / raw.std(), p['loss'], 50)",
        f"lsqlib.lasso(({RAW} - raw.mean(0)) / raw.std(0), p['loss'] - p['loss'].mean(), 50)",
    ],
}


def tagged(path, tag):
    return [cell.source for cell in nbformat.read(path, 4).cells if tag in cell.metadata.get("tags", [])]


SOLUTIONS = {
    re.search(r'check\("(.+?)"', source)[1]: re.search(r"```python\n(.*?)```", source, re.S)[1]
    for path in LESSONS
    for source in tagged(path, "solution")
}


@cache
def namespace(lesson):
    """The variables that a student has after Run All."""
    names = {}
    for cell in nbformat.read(LESSONS[int(lesson)], 4).cells:
        if cell.cell_type == "code" and not cell.source.startswith("figures."):
            exec(cell.source, names)
    return names


@pytest.mark.parametrize("path", LESSONS[1:10], ids=lambda path: path.stem)
def test_each_lesson_has_exercises_with_hints_and_solutions(path):
    assert 3 <= len(tagged(path, "exercise")) == len(tagged(path, "solution")) <= 5
    assert all("<summary>Hint</summary>" in source for source in tagged(path, "solution"))
    outputs = [c.outputs for c in nbformat.read(path, 4).cells if "exercise" in c.metadata.get("tags", [])]
    assert all(output.text.startswith(NOT_ATTEMPTED) for (output,) in outputs)


@pytest.mark.parametrize("number", SOLUTIONS)
def test_the_notebooks_solution_is_right_and_stands_alone(number, capsys):
    exec(SOLUTIONS[number], {"np": np, "lsqlib": lsqlib, "datasets": lsqlib.datasets})
    assert capsys.readouterr().out.split() == f"{RIGHT} {find(number).why}".split()


@pytest.mark.parametrize("number", SOLUTIONS)
def test_each_mistake_gets_its_own_diagnosis(number):
    replies = [judge(find(number), eval(code, dict(namespace(number[0])))) for code in MISTAKES[number]]
    assert replies == [(NOT_YET, diagnosis) for diagnosis in find(number).mistakes]


@pytest.mark.parametrize(
    "answer",
    [
        [23 / 65, 372 / 455],
        (0.35, 0.82),
        np.array([[0.354], [0.818]]),
        [Fraction(23, 65), Fraction(372, 455)],
        "23/65, 372/455",
        ["0.3538", "0.8176"],
        lsqlib.fit([1, 2, 3.5, 4], [0.6, 3, 2.6, 3.8]),
    ],
)
def test_any_reasonable_form_is_accepted(answer):
    assert judge(find("2.1"), answer)[0] == RIGHT


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        ("2.1", [0.4, 0.8], "keep more digits"),
        ("2.1", [0.354, 0.9], "Look at entry 2."),
        ("3.1", [[3, 4], [5, 10]], "row 2, column 1"),
        ("5.1", [1, 3, 9, 27.1], "entry 4"),
        ("6.1", 10, "none of the usual slips"),
        *(("8.3", men, "none of the usual slips") for men in (269, 271.5, 300)),
        ("4.2", lambda A: np.eye(4) - A @ np.linalg.pinv(A), "A = a 6 × 3 matrix"),
        ("4.2", lambda A: np.eye(4) - A @ np.linalg.pinv(A), "fixed size"),
        ("4.2", lambda A: np.eye(len(A)), "row 1, column 1 is 1, not"),
        ("7.2", lambda A, y: np.linalg.inv(A.T @ A) @ A.T @ y, "wrong on calendar years"),
        ("7.2", lambda A, y: np.linalg.lstsq(A, y)[0], "wrong on calendar years"),
        (
            "9.2",
            lambda x, y, p: 7,
            "x = [1, 2, 4, 7], y = [3, 1, 6, 8], penalty = 34, it returns 7, not 0.9714",
        ),
        ("2.1", "no idea", "cannot be read"),
        ("2.1", None, "cannot be read"),
        ("2.1", [np.nan, 1], "cannot be read"),
        ("2.1", {"a": 1}, "cannot be read"),
        ("2.1", [[1, 2], [3]], "cannot be read"),
        ("2.1", [1, 2, 3], "3 number(s), not 2"),
        ("2.3", -0.896, "sign is reversed"),
        ("3.2", lambda A, y, beta: y ^ 2, "not ^"),
        ("2.1", [7, 9], "Open the hint"),
        ("3.2", [1, 2], "Pass the function itself"),
        ("3.2", lambda A, y, beta: None, "returns nothing"),
        ("3.2", lambda A, y, beta: 1 / 0, "ZeroDivisionError"),
        ("3.2", lambda A, y: y, "TypeError"),
        ("3.2", lambda A, y, beta: y - A.T @ beta, "shapes do not match"),
        ("3.2", lambda A, y, beta: y - beta[0] - A[:, 1] * beta[1], "some inputs but not all"),
    ],
)
def test_nonsense_gets_a_helpful_sentence(number, answer, words):
    verdict, sentence = judge(find(number), answer)
    assert verdict == NOT_YET and words in sentence


def test_leaning_on_the_notebooks_variables_is_named():
    leaning = eval("lambda x, y, b0, b1: np.sqrt(score(b0, b1) / len(x))", namespace("1"))
    assert "its own arguments alone" in judge(find("1.2"), leaning)[1]
    leaning = eval("lambda a, b, b0, b1: np.sqrt(np.mean((y - b0 - b1 * x) ** 2))", namespace("1"))
    assert "the notebook's x and y" in judge(find("1.2"), leaning)[1]


@pytest.mark.parametrize(("number", "answer"), [("1.4", -2 * 1.24), ("8.4", [29.77, 92.37])])
def test_the_lessons_own_rounded_figures_are_good_enough(number, answer):
    assert judge(find(number), answer)[0] == RIGHT


def test_defensible_answers_are_accepted_with_their_difference():
    plant = pd.DataFrame(lsqlib.datasets.load("stack_loss"))
    raw = plant[["air_flow", "water_temperature", "acid"]]
    by_pandas = lsqlib.lasso((raw - raw.mean()) / raw.std(), plant["loss"], 50)
    for number, answer, words in (
        ("9.3", by_pandas, "ddof=1"),
        ("8.4", [30.45, 91.69], "1.96"),
        ("8.3", 262, "n − 1"),
    ):
        verdict, sentence = judge(find(number), answer)
        assert verdict == RIGHT and words in sentence


# Small changes to each function's printed solution that make it wrong, as "old -> new".
SLIPS = {
    "1.2": ["len(x) -> (len(x) - 1)", "len(x) -> (len(x) - 2)", "len(x) -> 4", "np.sum(r**2) -> np.sum(r)**2",
            "r**2 -> (r - r.mean())**2", "np.sum(r**2) / len(x) -> np.median(r**2)",
            "beta1 * x -> beta1 * np.sort(x)"],
    "2.2": ["np.sum -> np.mean", "x * r -> y * r", "x * r -> abs(x) * r", "np.sum(r) -> abs(np.sum(r))",
            "np.sum(x * r) -> np.sum(x) * np.sum(r)", "- beta1 -> + beta1"],
    "3.2": ["y - A @ beta -> abs(y - A @ beta)", "A @ beta -> A[:, :2] @ beta[:2]",
            "A @ beta -> A @ np.linalg.lstsq(A, y)[0]", "A @ beta -> A @ beta[::-1]",
            "A @ beta -> beta[0] - A[:, 1:] @ beta[1:]"],
    "3.3": ["len(y) -> 4", "x1, x2] -> x1, x1**2]", "x1, x2] -> x1, x1 * x2]", "x1, x2] -> x1 - x1.mean(), x2]",
            "A.T @ A, -> np.diag(np.diag(A.T @ A)),"],
    "4.2": ["len(A) -> 4", "len(A) -> A.shape[1]", "np.eye -> np.ones", ") - A -> ) + A",
            "(A):\n -> (A):\n    A = A[:, :2]\n"],
    "5.2": ["np.mean -> np.sum", "np.mean(misses**2) -> np.var(misses)",
            "np.mean(misses**2) -> sum(misses**2) / len(x)",
            "np.sqrt(np.mean(misses**2)) -> np.mean(abs(misses))", "y, degree). -> y, degree + 1)."],
    "6.2": ["sigma**2 -> np.sort(sigma)**2", "sigma**2 -> (1 + sigma**2)", "A.T @ W @ y -> A.T @ y"],
    "7.2": ["R, U.T -> R.T, U.T", "R, U.T -> np.diag(np.diag(R)), U.T", "qr(A) -> qr(A[:, :2])"],
    "8.2": ["n - 2 -> n - 1", "1 / n + -> ", "(x0 - x.mean()) ** 2 -> abs(x0 - x.mean())", "/ S -> / np.sum(x**2)",
            "np.sum((x -> np.mean((x", "x0 - x.mean() -> x0 - np.median(x)"],
    "9.2": ["max(abs(x @ y) - penalty / 2, 0) -> (abs(x @ y) - penalty / 2) * (abs(x @ y) > penalty)",
            "max(abs(x @ y) - penalty / 2, 0) -> max(abs(x @ y) - penalty / 2, 0 if x @ y > 0 else -1e9)",
            "max(abs(x @ y) - penalty / 2, 0) -> max(abs(x @ y) - penalty / 2, 0 if x @ y < 0 else -1e9)",
            "max(abs(x @ y) - penalty / 2, 0) -> abs(x @ y) * (abs(x @ y) > penalty / 2)",
            "max(abs(x @ y) - penalty / 2, 0) -> abs(abs(x @ y) - penalty / 2)",
            "np.sign(x @ y) * -> ", "penalty / 2 -> penalty / 2 * (x @ x)", "(x @ x) -> (len(x) * x.var())"],
}  # fmt: skip


@pytest.mark.parametrize("number", [number for number in SOLUTIONS if find(number).trials])
def test_plausible_wrong_functions_fail(number, capsys):
    for slip in SLIPS[number]:
        old, new = slip.split(" -> ")
        assert old in SOLUTIONS[number]
        exec(SOLUTIONS[number].replace(old, new), {"np": np, "lsqlib": lsqlib})
        assert capsys.readouterr().out.startswith(NOT_YET), slip


def test_a_function_need_not_be_exact_where_a_trial_happens_to_be_whole():
    def by_differences(x, y, b0, b1):
        def Q(b0, b1):
            return np.sum((y - b0 - b1 * x) ** 2)

        return [(Q(b0 + 1e-6, b1) - Q(b0, b1)) / 1e-6, (Q(b0, b1 + 1e-6) - Q(b0, b1)) / 1e-6]

    assert judge(find("2.2"), by_differences)[0] == RIGHT


def test_a_function_that_changes_its_arguments_spoils_nothing():
    def in_place(A, y, beta):
        y -= A @ beta
        return y

    assert [judge(find("3.2"), in_place)[0] for _ in range(2)] == [RIGHT, RIGHT]


@pytest.mark.parametrize("number", ["2.9", "10.1", "two"])
def test_an_unknown_exercise_is_named(number):
    with pytest.raises(ValueError, match="no exercise"):
        lsqlib.check(number, 1)
