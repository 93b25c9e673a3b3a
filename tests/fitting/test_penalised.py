"""Ridge and the lasso against SciPy's solvers."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import lasso_by_duality
from scipy.linalg import svd

from lsqlib import FitError, datasets, fit, lasso, ridge


def powers(n, degree):
    x, y = datasets.noisy_wave(n)
    X = x[:, None] ** np.arange(1, degree + 1)
    return (X - X.mean(axis=0)) / X.std(axis=0), y


def scattered(n, m):
    rng = np.random.default_rng(0)
    X = rng.normal(3, 1, (n, m))
    return X, 5 + X[:, 0] - 2 * X[:, 1] + rng.normal(size=n)


PROBLEMS = {
    "tall": scattered(40, 6),
    "wide": scattered(8, 30),
    "degree 9": powers(20, 9),
    "degree 15": powers(20, 15),
    "wide powers": powers(10, 15),
}


def lasso_loss(X, y, slopes, penalty):
    """In fractions. With slopes near 10⁹, floats would round the loss by more than two fits differ."""
    X, y, slopes = (np.vectorize(Fraction)(values) for values in (X, y, slopes))
    r = y - X @ slopes
    return float(r @ r - r.sum() ** 2 / len(r) + Fraction(penalty) * abs(slopes).sum())


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.parametrize("penalty", [1e-10, 1e-4, 1, 1e4])
def test_ridge_matches_the_svd_formula(name, penalty):
    X, y = PROBLEMS[name]
    U, s, Vt = svd(X - X.mean(axis=0), full_matrices=False)
    slopes = Vt.T @ (s / (s**2 + penalty) * (U.T @ (y - y.mean())))
    expected = np.append(np.mean(y - X @ slopes), slopes)
    assert_allclose(ridge(X, y, penalty), expected, atol=1e-8 * abs(expected).max())


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.parametrize("penalty", [1e-12, 1e-9, 1e-6, 1e-3, 1, 30])
@pytest.mark.parametrize("seed", range(4))
def test_lasso_reaches_the_minimum(name, penalty, seed):
    # Another order of the rows rounds differently, as another processor would.
    X, y = PROBLEMS[name]
    order = np.random.default_rng(seed).permutation(len(y))
    X, y = X[order], y[order]
    beta, expected = lasso(X, y, penalty), lasso_by_duality(X, y, penalty)
    assert lasso_loss(X, y, beta[1:], penalty) <= lasso_loss(X, y, expected, penalty) * (1 + 1e-6)
    assert beta[0] == pytest.approx(np.mean(y - X @ beta[1:]), abs=1e-13 * abs(beta).sum())
    if penalty >= 1e-6:
        assert_allclose(beta[1:], expected, rtol=1e-5)  # the zeros must be exact


@pytest.mark.parametrize("penalty", [1e-9, 1])
def test_lasso_gains_nothing_from_repeated_or_constant_columns(penalty):
    X, y = PROBLEMS["tall"]
    padded = np.c_[X, -X[:, 0], X[:, 1], np.ones(len(y))]
    least = lasso_loss(X, y, lasso_by_duality(X, y, penalty), penalty)
    assert lasso_loss(padded, y, lasso(padded, y, penalty)[1:], penalty) == pytest.approx(least, rel=1e-10)


@pytest.mark.parametrize("solve", [ridge, lasso])
def test_the_ends_of_the_penalty_range(solve):
    X, y = PROBLEMS["tall"]
    assert_allclose(solve(X, y, 0), fit(X, y).coef)
    assert_allclose(solve(X, y, 1e15), [y.mean()] + [0] * 6, atol=1e-10)


@pytest.mark.parametrize("solve", [ridge, lasso])
@pytest.mark.parametrize("penalty", [-1, np.nan, np.inf, "1", None])
def test_a_bad_penalty_is_refused(solve, penalty):
    with pytest.raises(FitError, match="penalty must be"):
        solve(*PROBLEMS["tall"], penalty)


@pytest.mark.parametrize("penalty", [1e-30, 1e-18, 1e-14, 1e-9])
def test_ridge_shares_a_slope_among_dependent_columns_at_any_penalty(penalty):
    X, y = PROBLEMS["tall"]
    first, second = np.linalg.lstsq(X[:, :2] - X[:, :2].mean(axis=0), y)[0]
    # The shortest (a, b) with a + 2b = first is first × (1, 2) / 5.
    padded = np.c_[X[:, 0], 2 * X[:, 0], 1e3 * X[:, 1], np.ones(len(y))]
    assert_allclose(ridge(padded, y, penalty)[1:], [first / 5, 2 * first / 5, second / 1e3, 0], atol=1e-8)
