"""What must hold for any data, tried on seeded random problems."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlib import design_matrix, fit, solvers
from lsqlib.fitting.linear import BLOCK

seeds = pytest.mark.parametrize("seed", range(12))
every_loss = pytest.mark.parametrize("loss", ["squares", "absolute", "huber"])


def problem(seed, n=None):
    """x, y, degree and whole-number weights: several variables for one seed in three."""
    rng = np.random.default_rng(seed)
    n = n or rng.integers(15, 40)
    x, degree = (rng.normal(size=(n, 3)), 1) if seed % 3 == 0 else (rng.uniform(-2, 3, n), 1 + seed % 5)
    return x.round(2), rng.standard_t(2, n).round(2), degree, rng.integers(0, 5, n)


@seeds
@pytest.mark.parametrize("n", [None, BLOCK + 1, 3 * BLOCK])
def test_residuals_are_perpendicular_to_the_columns(seed, n):
    x, y, degree, w = problem(seed, n)
    A = design_matrix(x, degree)
    for weights in [None, w]:
        f = fit(x, y, degree, weights=weights)
        r = f.residuals * (1 if weights is None else w)
        assert_allclose(r @ A / np.linalg.norm(A, axis=0) / np.linalg.norm(r), 0, atol=1e-12)
        assert_allclose(f.residuals, y - A @ f.coef, atol=1e-10)


@seeds
@pytest.mark.parametrize("offset", [0, 2000])
@pytest.mark.parametrize("intercept", [True, False])
def test_agreement_with_exact_fractions(seed, offset, intercept):
    x, y, degree, _ = problem(seed)
    x = x + offset
    rows = [[Fraction(v) ** k for v in np.atleast_1d(row) for k in range(1, degree + 1)] for row in x]
    exact = solvers.exact([[1] * intercept + row for row in rows], map(Fraction, y))
    assert_allclose(fit(x, y, degree, intercept).coef, np.array(exact, float), rtol=1e-9)


@seeds
@every_loss
def test_row_order_shifts_and_scales_do_not_matter(seed, loss):
    x, y, degree, w = problem(seed)
    order = np.random.default_rng(seed).permutation(len(y))
    f = fit(x, y, degree, weights=w, loss=loss)
    moved = fit(50 - 3 * x[order], 1e3 - 7 * y[order], degree, weights=w[order] / 9, loss=loss)
    assert_allclose(moved.residuals / -7, f.residuals[order], atol=1e-7)
    assert moved.r2 == pytest.approx(f.r2, abs=1e-7)


@seeds
@every_loss
def test_whole_number_weights_equal_repeated_rows(seed, loss):
    x, y, degree, w = problem(seed)
    f, repeated = fit(x, y, degree, weights=w, loss=loss), fit(x.repeat(w, 0), y.repeat(w), degree, loss=loss)
    assert_allclose([*f.coef, f.sse, f.r2], [*repeated.coef, repeated.sse, repeated.r2], rtol=1e-7, atol=1e-8)


@every_loss
def test_memory_is_linear_in_the_points(loss):
    x, y, degree, w = problem(1, 50_000)
    tracemalloc.start()
    try:
        f = fit(x, y, degree, weights=w, loss=loss)
        total, peak = f.leverage.sum(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert total == pytest.approx(degree + 1)
    assert peak < 500 * len(y)
