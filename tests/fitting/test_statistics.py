"""Standard errors, leverage and bands, against statsmodels, SciPy and simulation."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.stats import chi2, norm, t

from lsqlib import FitError, design_matrix, fit
from lsqlib.fitting.distributions import chi2_below, t_multiplier

X, Y = [1, 2, 3, 4, 5], [2, 1, 4, 3, 7]


@pytest.mark.parametrize(("variables", "degree"), [(1, 1), (1, 4), (3, 1)])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighting", [None, "weights", "sigma"])
def test_statistics_match_statsmodels(variables, degree, intercept, weighting):
    rng = np.random.default_rng(0)
    x, new = rng.uniform(-1, 3, (25, variables)), rng.uniform(-2, 4, (5, variables))
    y, w = rng.normal(5, 1, 25), rng.uniform(0.1, 9, 25) if weighting else np.ones(25)
    options = {weighting: w if weighting == "weights" else w**-0.5} if weighting else {}
    f = fit(x, y, degree, intercept, **options)
    A, A_new = (design_matrix(points, degree)[:, 1 - intercept :] for points in (x, new))
    peer = sm.WLS(y, A, w).fit(**{"cov_type": "fixed scale", "use_t": False} if weighting == "sigma" else {})
    assert_allclose([f.coef, f.stderr], [peer.params, peer.bse], rtol=1e-9)
    assert_allclose([f.sse, f.r2, f.dof], [peer.ssr, peer.rsquared, peer.df_resid], rtol=1e-9)
    assert_allclose(f.leverage, sm.OLS(y, A * w[:, None] ** 0.5).fit().get_influence().hat_matrix_diag)
    for new_point in [False] if weighting else [False, True]:
        expected = peer.get_prediction(A_new).conf_int(obs=new_point, alpha=0.1)
        assert_allclose(f.band(new, 0.9, new_point), expected.T, atol=1e-7 * abs(expected).max())


@pytest.mark.parametrize("dof", [1, 2, 3, 10, 40, 41, 1449, 10**7])
def test_t_multiplier_matches_scipy(dof):
    for level in [0.01, 0.5, 0.95, 0.99, 0.9999]:
        assert t_multiplier(level, dof) == pytest.approx(t.ppf((1 + level) / 2, dof), rel=1e-6)


def test_bands_cover_as_often_as_they_claim():
    rng, x, hits = np.random.default_rng(0), np.arange(6), []
    for _ in range(3000):
        f = fit(x, 1 + 2 * x + rng.normal(size=6))
        (low, high), (wide_low, wide_high) = f.band(4, 0.9), f.band(4, 0.9, new_point=True)
        hits.append([low < 9 < high, wide_low < 9 + rng.normal() < wide_high])
    assert_allclose(np.mean(hits, axis=0), 0.9, atol=0.017)  # three standard errors


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"degree": 4}, "passes through every point"),
        ({"weights": [1, 0, 0, 0, 1]}, "passes through every point"),
        ({"loss": "huber"}, "not for the huber loss"),
        ({"loss": "absolute"}, "not for the absolute loss"),
    ],
)
def test_undefined_standard_errors_are_nan_with_a_reason(options, reason):
    f = fit(X, Y, **options)
    assert np.isnan(f.stderr).all()
    assert reason in repr(f) and reason in f._repr_html_()
    with pytest.raises(FitError, match=reason):
        f.band(2)


@pytest.mark.parametrize("loss", ["squares", "absolute", "huber"])
@pytest.mark.parametrize("y", [[0] * 5, [0.1] * 5, [0.3, 0.1 + 0.2, 0.3, 0.3, 0.3]])
def test_r2_of_a_constant_y_is_nan_with_a_reason(y, loss):
    f = fit(X, y, loss=loss)
    assert np.isnan(f.r2)
    assert "R² is undefined: y does not vary" in repr(f)


def test_r2_says_when_it_is_uncentred():
    assert "uncentred" in repr(fit(X, Y, intercept=False))
    assert "uncentred" not in repr(fit(X, Y))


def test_band_refuses_what_it_cannot_know():
    for level in [95, 0, "0.9"]:
        with pytest.raises(FitError, match="level must be"):
            fit(X, Y).band(2, level)
    with pytest.raises(FitError, match="depends on its weight"):
        fit(X, Y, weights=X).band(2, new_point=True)


@pytest.mark.parametrize("unit", [1, 1e-150, 1e150])
def test_error_bars_set_the_standard_errors(unit):
    y = unit * np.array([2.02, 3.97, 6.01, 8.03, 9.98])
    f = fit(X, y, sigma=0.5 * unit)
    # σ√(1/n + x̄²/S) and σ/√S, with x̄ = 3 and S = 10.
    assert_allclose(f.stderr / unit, [0.5 * 1.1**0.5, 0.5 / 10**0.5])
    assert np.ptp(f.band(3, new_point=True)) / unit == pytest.approx(2 * norm.ppf(0.975) * 0.5 * 1.2**0.5)
    assert f.chi2 == pytest.approx(np.polyfit(X, y / unit, 1, full=True)[1][0] / 0.25)
    assert "χ² = 0.01056 with 3 degrees of freedom" in repr(f)


def test_weights_stay_relative():
    f = fit(X, Y, weights=[400] * 5)
    assert_allclose(f.stderr, sm.OLS(Y, sm.add_constant(X)).fit().bse)
    assert np.isnan(f.chi2) and "χ²" not in repr(f)


def test_error_bars_need_no_spare_point():
    f = fit([0, 2], [1, 5], sigma=[0.3, 0.4])
    assert_allclose(f.stderr, [0.3, 0.5 / 2])
    assert_allclose(f.band(2), norm.interval(0.95, 5, 0.4))
    assert f.notes == []


def test_the_scatter_is_compared_with_the_error_bars():
    rng, x = np.random.default_rng(0), np.arange(12)
    fits = [[fit(x, x + rng.normal(size=12), sigma=sigma) for sigma in (0.2, 1, 8)] for _ in range(400)]
    small, honest, large = ([" ".join(f.notes) for f in column] for column in zip(*fits))
    assert all("too much for chance" in notes for notes in small)
    assert all("too little for chance" in notes for notes in large)
    assert sum(map(bool, honest)) <= 10


@pytest.mark.parametrize("dof", [1, 2, 3, 10, 1449, 10**7])
def test_chi2_matches_scipy(dof):
    for p in [0, 1e-6, 0.005, 0.5, 0.995, 1 - 1e-9, 1]:
        assert chi2_below(chi2.ppf(p, dof), dof) == pytest.approx(p, abs=1e-6)


@pytest.mark.parametrize("degree", range(12))
def test_a_note_says_when_coef_misses_the_curve(degree):
    year = np.arange(2000.0, 2025)
    f = fit(year, np.cos(year), degree)
    miss = abs(np.polyval(f.coef[::-1], year) - f.fitted).max()
    noted = "by hand" in " ".join(f.notes)
    assert noted or miss < 1e-3
    assert not (noted and degree <= 3)
