"""The course's hand-sized examples, by every route."""

from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.optimize import linprog

from lsqlib import FitError, datasets, design_matrix, fit, solvers

FOUR, FIVE = datasets.four_points(), datasets.five_points()
EXAMPLES = [
    (*FOUR, "18/65 368/455", "491/910"),
    (FOUR[0], [0.6, 3, 2.6, 3.8], "23/65 372/455", "160/91"),
    (*FIVE, "246/73 -13/146", "1543/146"),
    (*FIVE, "68223/5071 -37087/10142 2763/10142", "1304/5071"),
    (*FIVE, "18981/1115 -380813/66900 6899/11150 -1201/66900", "289/2230"),
]
FLOAT_SOLVERS = [solvers.inverse, solvers.normal, solvers.gram_schmidt, solvers.qr, solvers.svd]


@pytest.mark.parametrize(("x", "y", "coef", "Q"), EXAMPLES)
def test_every_route_reaches_the_exact_figures(x, y, coef, Q):
    exact = [Fraction(c) for c in coef.split()]
    expected, degree = np.array(exact, float), len(exact) - 1
    A, f = design_matrix(x, degree), fit(x, y, degree)
    assert solvers.exact(A, y) == exact
    for solve in FLOAT_SOLVERS:
        assert_allclose(solve(A, y), expected, rtol=1e-8, err_msg=solve.__name__)
    if degree == 1:
        assert_allclose(solvers.cramer(x, y), expected, rtol=1e-13)
    assert_allclose(f.coef, expected, rtol=1e-13)
    assert f.sse == pytest.approx(float(Fraction(Q)), rel=1e-13)


def test_degree_four_passes_through_the_five_points():
    x, y = FIVE
    A = design_matrix(x, 4)
    assert list(A.astype(int) @ solvers.exact(A, y)) == list(y)
    for solve in FLOAT_SOLVERS:
        assert_allclose(A @ solve(A, y), y, atol=1e-5)
    assert_allclose(fit(x, y, 4).fitted, y, rtol=1e-13)
    assert fit(x, y, 4).sse == 0


@pytest.mark.parametrize("design_matrix", [design_matrix, solvers.design_matrix])
def test_design_matrix_has_ones_first_and_does_not_overflow_integers(design_matrix):
    assert design_matrix([2, 3], 2).tolist() == [[1, 2, 4], [1, 3, 9]]
    assert design_matrix([[2, 5], [3, 7]]).tolist() == [[1, 2, 5], [1, 3, 7]]
    assert design_matrix(np.array([100_000]), 4)[0, 4] == 1e20


def test_svd_gives_the_shortest_of_many_answers():
    assert_allclose(solvers.svd([[1, 1], [2, 2]], [2, 4]), [1, 1])


def test_exact_takes_numbers_that_floats_cannot_hold():
    assert solvers.exact([[1, 10**400], [1, 10**400 + 1]], ["0.5", "1.5"]) == [Fraction(1, 2) - 10**400, 1]


@pytest.mark.parametrize("solve", [*FLOAT_SOLVERS, solvers.exact])
@pytest.mark.parametrize("y", [[1, 2], [1, np.nan, 3], [1, None, 3], [1, "two", 3], [[1, 2]] * 3])
def test_solvers_refuse_a_bad_y(solve, y):
    with pytest.raises(FitError, match=r"\by\b"):
        solve(design_matrix([1, 2, 3]), y)


def test_cramer_and_exact_refuse_a_constant_x():
    with pytest.raises(FitError, match="determinant is zero"):
        solvers.cramer([0.7] * 4, FOUR[1])
    with pytest.raises(FitError, match="Column 1"):
        solvers.exact(design_matrix([0.7] * 4), FOUR[1])


@pytest.mark.parametrize("solve", FLOAT_SOLVERS)
@pytest.mark.parametrize(
    "A", [[[1, 1], [1]], [], np.array(["2024", "2025"], "datetime64[Y]"), np.ma.array([1, 2], mask=[0, 1])]
)
def test_solvers_refuse_a_bad_matrix(solve, A):
    with pytest.raises(FitError, match=r"\bA\b"):
        solve(A, [1, 2])


def test_gram_schmidt_loses_digits_that_householder_keeps():
    A = solvers.design_matrix(np.arange(21), 5)
    by_hand, by_numpy = (
        abs(solve(A, A.sum(axis=1)) - 1).max() for solve in (solvers.gram_schmidt, solvers.qr)
    )
    assert by_numpy < 1e-8 < by_hand < 1e-3


def test_a_weight_counts_a_point_that_many_times():
    x, y = FOUR
    w = [2, 0, 1, 3]
    assert_allclose(solvers.weighted(design_matrix(x), y, w), np.polyfit(x.repeat(w), y.repeat(w), 1)[::-1])
    with pytest.raises(FitError, match=r"\bw\b"):
        solvers.weighted(design_matrix(x), y, [1, 2])


def test_huber_agrees_with_statsmodels_and_survives_an_exact_majority():
    plant = datasets.load("stack_loss")
    A = design_matrix(plant[["air_flow", "water_temperature", "acid"]])
    assert_allclose(
        solvers.huber(A, plant["loss"]), sm.RLM(plant["loss"], A).fit(tol=1e-13).params, rtol=1e-6
    )
    x = np.arange(9.0)
    for y in 0 * x, 1 + 2 * x, np.where(x == 4, 50, 1 + 2 * x):
        assert_allclose(solvers.huber(design_matrix(x), y), [y[0], y[1] - y[0]], atol=1e-9)


def test_the_absolute_line_agrees_with_a_linear_programme_for_one_set_or_many():
    rng = np.random.default_rng(0)
    x, ys = rng.normal(size=9).round(1), rng.standard_t(2, (9, 20))
    for y, beta in zip(ys.T, solvers.absolute_line(x, ys).T, strict=True):
        least = -linprog(-y, A_eq=[x**0, x], b_eq=[0, 0], bounds=(-1, 1)).fun
        assert abs(y - beta[0] - beta[1] * x).sum() == pytest.approx(least)
        assert_allclose(solvers.absolute_line(x, y), beta)
    assert_allclose(solvers.absolute_line([0, 0, 1, 1], [0, 2, 0, 2]), [1, 0])


def test_huber_ends_at_its_answer_or_says_that_it_has_not(monkeypatch):
    assert_allclose(solvers.huber(design_matrix([0, 0, 0, 1, 1]), [0, 0, 0, 1, 3]), [0, 2], atol=1e-12)
    rng = np.random.default_rng(1)
    for _ in range(20):
        x, y = rng.normal(size=30), 100 + rng.standard_t(2, 30)
        peer = sm.RLM(y, design_matrix(x)).fit(tol=1e-13, maxiter=999, conv="coefs")
        assert_allclose(solvers.huber(design_matrix(x), y), peer.params, atol=1e-6)
        assert solvers.huber(design_matrix(x), y + 1e9)[1] == pytest.approx(peer.params[1], abs=1e-3)
    monkeypatch.setattr(solvers, "MOST_STEPS", 100)
    with pytest.raises(FitError, match="not settled"):
        solvers.huber(design_matrix(range(5)), [0, 1, 2, 3, 40])


@pytest.mark.parametrize("x", [[1, 2, np.nan], [1, 2]])
def test_cramer_calls_its_x_x(x):
    with pytest.raises(FitError, match=r"^x "):
        solvers.cramer(x, [1, 2, 3])
