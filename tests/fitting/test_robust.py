"""The robust fits against linear programming, statsmodels and their own definitions."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from scipy.stats import norm

from lsqlib import FitError, fit
from lsqlib.fitting import robust

both_losses = pytest.mark.parametrize("loss", ["absolute", "huber"])


def small_cases(seed, count):
    """Few points, with the ties, repeats and exact fits that dragging produces."""
    rng = np.random.default_rng(seed)
    for i in range(count):
        n = rng.integers(3, 30)
        x = rng.integers(0, 8, n) if i % 2 else rng.normal(size=n)
        noise = rng.standard_t(1, n) * (rng.random(n) < (0.4 if i % 3 == 1 else 1))
        y = rng.integers(0, 4, n) if i % 3 == 0 else 2 * x + noise
        counts = rng.integers(1, 4, n) if i % 5 == 0 else np.ones(n, int)
        yield x, y, int(rng.integers(min(4, len(set(x))))), counts


@pytest.mark.parametrize("seed", range(3))
def test_absolute_loss_reaches_the_minimum(seed):
    for x, y, degree, w in small_cases(seed, 100):
        A, eye = np.vander(x, degree + 1), np.eye(len(x))
        best = linprog(np.r_[np.zeros(2 * degree + 2), w, w], A_eq=np.c_[A, -A, eye, -eye], b_eq=y).fun
        f = fit(x, y, degree, weights=w, loss="absolute")
        assert w @ abs(f.residuals) == pytest.approx(best, rel=1e-8, abs=1e-7)


@pytest.mark.parametrize("seed", range(3))
def test_huber_converges_to_where_the_clipped_residuals_balance(seed):
    for x, y, degree, w in small_cases(seed, 400):
        r = fit(x, y, degree, weights=w, loss="huber").residuals
        limit = 1.345 * np.median(np.repeat(abs(r), w)) / norm.ppf(0.75)
        if limit > 1e-7:
            assert_allclose(w * r.clip(-limit, limit) / limit @ np.vander(x / 8, degree + 1), 0, atol=1e-6)
        else:
            least = w @ abs(fit(x, y, degree, weights=w, loss="absolute").residuals)
            assert w @ abs(r) == pytest.approx(least, abs=1e-6)


@pytest.mark.parametrize("seed", range(10))
def test_huber_matches_statsmodels(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(60, 1 + seed % 3))
    y = X.sum(axis=1) + rng.standard_t(2, 60)
    expected = sm.RLM(y, sm.add_constant(X)).fit(conv="coefs", tol=1e-12, maxiter=500).params
    assert_allclose(fit(X, y, loss="huber").coef, expected, atol=1e-8)


def test_huber_follows_a_limit_that_collapses_slowly():
    # Plain reweighting shrinks the limit by only 0.3% a step here.
    assert_allclose(fit([1, 2, 3], [5, 5, 9], 0, loss="huber").coef, [5], rtol=1e-10)


@both_losses
def test_most_points_exactly_on_a_curve(loss):
    x = np.arange(15)
    assert_allclose(fit(x, 1 - 2 * x + x**2 + 50 * (x == 6), 2, loss=loss).coef, [1, -2, 1])


@both_losses
@pytest.mark.parametrize(("offset", "wild"), [(0, 1e15), (0, 9.9e37), (0, -1e99), (1e14, 0)])
def test_how_wild_an_outlier_is_does_not_matter(offset, wild, loss):
    x, y = np.arange(9), np.array([1, 2.25, 2.75, 4.5, 0, 6.125, 7, 8.25, 9.5])
    tame = fit(x, np.where(x == 4, np.sign(wild - offset) * 100, y), loss=loss)
    f = fit(x, np.where(x == 4, wild, y + offset), loss=loss)
    assert_allclose(f.residuals[x != 4], tame.residuals[x != 4], atol=1e-8)


def test_a_wild_point_leaves_no_rounding_behind_in_the_others():
    rng = np.random.default_rng(0)
    for n in rng.integers(7, 14, 300):
        x = np.arange(n)
        y, middle = x + rng.normal(size=n).round(2), x == n // 2
        tame, wild = (fit(x, np.where(middle, far, y), loss="absolute").residuals for far in (1e3, 9.9e37))
        assert_allclose(wild[~middle], tame[~middle], atol=1e-8)


@both_losses
def test_a_tie_gives_the_middle_fit_and_says_so(loss):
    f = fit([0, 0, 0, 0, 0, 1, 1], [1, 2, 3, 4, 5, 10, 50], loss=loss)
    assert_allclose(f.coef, [3, 27])
    assert "same loss" in repr(f)
    assert "same loss" not in repr(fit([0, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 10], loss=loss))


def test_absolute_constant_is_the_median():
    assert_allclose(fit([1, 2, 3, 4], [1, 2, 6, 100], 0, loss="absolute").coef, [4])


@both_losses
def test_sigma_divides_the_residual(loss):
    rng = np.random.default_rng(0)
    x, sigma = rng.random(40), rng.uniform(0.1, 3, 40)
    y = x + sigma * rng.standard_t(2, 40)
    divided = fit(np.c_[1 / sigma, x / sigma], y / sigma, intercept=False, loss=loss)
    assert_allclose(fit(x, y, sigma=sigma, loss=loss).coef, divided.coef, rtol=1e-8)


@both_losses
def test_a_fit_that_runs_out_of_steps_says_so(loss, monkeypatch):
    monkeypatch.setattr(robust, "MAX_STEPS", -100)  # the absolute fit adds 50 for each coefficient
    with pytest.raises(FitError, match="did not converge"):
        fit([1, 2, 3, 4], [1, 3, 2, 9], loss=loss)
