"""Awkward input gives the right answer, or a refusal that names the fault."""

import datetime
import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from lsqlib import FitError, fit, read_table

X, Y, Z = np.arange(1.0, 8), np.array([4.0, 7, 6, 11, 12, 30, 17]), np.array([3.0, 1, 4, 1, 5, 9, 2])
every_loss = pytest.mark.parametrize("loss", ["squares", "absolute", "huber"])

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "awkward_inputs.json"
ABSENT = pytest.param({"id": "absent"}, marks=pytest.mark.skip(reason=f"no ../shared/{SAMPLES.name}"))
CASES = json.loads(SAMPLES.read_text(encoding="utf-8")) if SAMPLES.exists() else [ABSENT]
MESSAGES = {
    "nan-y": "y is missing in row 2",
    "none-x": "x is missing in row 2",
    "constant-x": "x is constant.*slope is undetermined",
    "dummy-trap": "dependent: the intercept, x column 1, x column 2 ",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_outside_sample(case):
    given, expected = case["inputs"], case["expected"]
    x, y = given.get("x", given.get("X")), [float(value) for value in given["y"]]
    if dtype := given.get("dtype", given.get("x_dtype")):
        x = np.array(x, dtype)
    options = {key: given[key] for key in ["degree", "intercept", "sigma"] if key in given}
    if "error" in expected:
        with pytest.raises(FitError, match=MESSAGES[case["id"]]):
            fit(x, y, **options)
        return
    if "sigma" in options:
        relative = fit(x, y, weights=np.array(options["sigma"]) ** -2)
        assert_allclose(relative.stderr, expected["stderr"], rtol=1e-11)
        expected = expected | {"stderr": expected["stderr_absolute_sigma"]}
    f = fit(x, y, **options, loss="huber" if case["task"] == "huber" else "squares")
    for key in expected.keys() & {"coef", "fitted", "sse", "r2", "r2_uncentered", "dof", "stderr"}:
        wanted = np.nan if expected[key] is None else expected[key]
        assert_allclose(getattr(f, key.removesuffix("_uncentered")), wanted, rtol=1e-11, err_msg=key)
    if np.ndim(x) == 1 and "x_dtype" not in given:
        shown = eval(f.equation.removeprefix("y = "), {"x": np.array(x, float)})
        assert_allclose(shown, f.fitted, rtol=0, atol=1e-3 * np.ptp(y))


@every_loss
@pytest.mark.parametrize(
    "convert",
    [
        list,
        tuple,
        iter,
        pd.Series,
        pd.DataFrame,
        np.ma.array,
        lambda v: v[:, None],
        lambda v: [Fraction(a) for a in v],
        lambda v: [Decimal(a) for a in v],
        lambda v: pd.Series(v, dtype="Int64"),
        *(lambda v, t=t: v.astype(t) for t in ["uint8", "int8", "int64", "float16", "float32", object]),
    ],
)
def test_container_and_number_type_do_not_matter(convert, loss):
    f = fit(convert(X), convert(Y), 3, weights=convert(Z), loss=loss)
    assert_allclose(f.coef, fit(X, Y, 3, weights=Z, loss=loss).coef, rtol=1e-12)


@every_loss
@pytest.mark.parametrize(("scale", "offset"), [(1e-60, 0), (-1e60, 0), (60, 1.76e9), (1, -1e15)])
def test_units_and_offsets_do_not_matter(scale, offset, loss):
    curve, plane = fit(X, Y, 2, loss=loss).residuals, fit(np.c_[X, Z], Y, loss=loss).residuals
    assert_allclose(fit(X * scale + offset, Y, 2, loss=loss).residuals, curve, atol=1e-8)
    assert_allclose(fit(X, Y * scale + offset, 2, loss=loss).residuals / scale, curve, atol=1e-8)
    assert_allclose(fit(np.c_[X * scale + offset, Z], Y, loss=loss).residuals, plane, atol=1e-8)


@pytest.mark.parametrize("where", ["x", "y", "weights", "sigma"])
@pytest.mark.parametrize(
    ("value", "fault"),
    [
        *((value, "is missing") for value in [np.nan, None, pd.NA, pd.NaT]),
        *((value, "is infinite") for value in [np.inf, -np.inf]),
        ("3", "has the str '3'"),
        (3j, "has the complex 3j"),
        (np.timedelta64(3, "m"), "has the timedelta64 .*"),
        pytest.param(10**400, "is too large for a float", id="huge"),
    ],
)
def test_a_bad_value_is_refused_with_its_variable_and_row(where, value, fault):
    with pytest.raises(FitError, match=f"^{where} {fault} in row 2 "):
        fit(**{"x": X, "y": Y, where: [1.0, 2, value, 4, 5, 6, 7]})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y": np.ma.masked_equal(Y, 6)}, "y is missing in row 2"),
        ({"x": pd.DataFrame({"a": X, "age": np.where(X == 4, np.nan, Z)})}, "'age'.* missing in row 3"),
        ({"x": np.array(["2020", "NaT"] + ["2021"] * 5, "datetime64[D]")}, "x is missing in row 1"),
        ({"x": set(X)}, "x is a set"),
        ({"x": [[1, 2], [3]]}, "rows of x differ in length"),
        ({"x": [], "y": []}, "x must be one column"),
        ({"y": np.c_[Y, Y]}, "y must be one column"),
        ({"x": [2**60 + i for i in range(7)]}, "x has more digits.*Subtract"),
        ({"x": X.astype("timedelta64[s]")}, "durations. Choose a unit"),
        ({"y": X.astype("datetime64[D]")}, "y holds dates"),
        ({"x": np.c_[X, Z * 1e-300], "y": Y * 1e100}, "Change the units"),
        ({"x": 1e15 + np.arange(40), "y": np.arange(40), "degree": 25}, "Change the units or origin"),
        ({"y": Y[:5]}, "x has 7 rows but y has 5"),
        ({"weights": Z[:5]}, "x has 7 rows but weights has 5"),
        ({"x": {"a": X, "b": Z[:5]}}, "'a'.* 7 rows but .*'b'.* 5"),
        ({"x": pd.Series(X), "y": pd.Series(Y).sort_values()}, "different pandas indexes"),
        ({"x": {"a": pd.Series(X), "b": pd.Series(Z)[::-1]}}, "different pandas indexes"),
        ({"weights": Z - 2}, "weights is -1 in row 1"),
        ({"sigma": Z - 1}, "sigma is 0 in row 1"),
        ({"weights": 0 * Z}, "All the weights are zero"),
        ({"weights": Z, "sigma": Z}, "not both"),
        *(({"degree": d}, f"degree must be .*not {d!r}") for d in [-1, 1.5, "2", True, None, 10_000]),
        ({"degree": 0, "intercept": False}, "intercept must be"),
        ({"x": np.c_[X, Z], "degree": 2}, "needs one variable"),
        ({"loss": "l1"}, "loss must be one of .*'l1'"),
    ],
)
def test_refusal_names_the_fault(change, message):
    with pytest.raises(FitError, match=message):
        fit(**{"x": X, "y": Y, **change})


@every_loss
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"degree": 7}, "7 point.* 8 coefficients"),
        ({"x": [0.1 + 0.2] + [0.3] * 6}, "x is constant"),
        ({"x": X % 2, "degree": 2}, "3 distinct values of x, but there are only 2"),
        ({"x": X % 2, "degree": 2, "intercept": False}, "2 distinct non-zero values"),
        ({"x": X % 2, "weights": X % 2}, "constant among the points with weight"),
        ({"x": 1e3**X, "degree": 5}, "too bunched"),
        ({"x": {"a": X, "b": 0 * X + 5}}, "'b'.* is constant"),
        ({"x": {"C": X / 7, "z": Z, "F": X / 7 * 1.8 + 32}}, r"the intercept, [^,]*'C'\), [^,]*'F'\) "),
        ({"x": np.c_[X, Y, Z, X + Z]}, "dependent: x column 0, x column 2, x column 3 "),
        ({"x": np.c_[X * 0.1, X * 0.3].astype("float32")}, "dependent: x column 0, x column 1 "),
    ],
)
def test_no_unique_answer_is_refused(change, message, loss):
    with pytest.raises(FitError, match=message):
        fit(**{"x": X, "y": Y, "loss": loss, **change})


@pytest.mark.parametrize(
    "convert",
    [
        lambda days: days,
        lambda days: days.astype("datetime64[ns]"),
        lambda days: days.tolist(),
        lambda days: pd.Series(days).dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"),
    ],
)
def test_dates_count_days_from_the_earliest(convert):
    days = np.datetime64("2024-02-27") + np.array([5, 0, 2, 9], "timedelta64[D]")
    f = fit(convert(days), [22, 7, 13, 34])
    assert_allclose(f.coef, [7, 3])
    assert "x counts days since 2024-02-27" in repr(f)
    assert f.predict(datetime.datetime(2024, 3, 1, 12)) == pytest.approx(17.5)
    with pytest.raises(FitError, match="must hold dates"):
        f.predict(3)


def test_nanosecond_dates_may_span_centuries():
    dates = np.array(["1700", "1800", "2200"], "datetime64[D]")
    f = fit(dates.astype("datetime64[ns]"), (dates - dates[0]).astype(int))
    assert_allclose(f.coef, [0, 1], atol=1e-9)
    assert f.predict(dates[2]) == pytest.approx(182_621)


@every_loss
def test_a_point_of_no_weight_plays_no_part(loss):
    f, without = fit([*X, 1e9], [*Y, 1e300], weights=[1] * 7 + [0], loss=loss), fit(X, Y, loss=loss)
    assert_allclose([*f.coef, f.sse, f.r2, f.dof], [*without.coef, without.sse, without.r2, without.dof])


def test_later_changes_to_the_data_leave_a_fit_alone():
    x, y = X.copy(), Y.copy()
    f = fit(x, y)
    x[0] = y[0] = 99
    assert_allclose(f.residuals, fit(X, Y).residuals)


def test_predict_gives_a_float_for_a_scalar_and_an_array_for_a_container():
    f = fit({"a": X}, 1 + 2 * X)
    for x in [2, np.float32(2), np.array(2), Fraction(2)]:
        assert [type(y) for y in (f.predict(x), *f.band(x))] == [float] * 3
        assert f.predict(x) == pytest.approx(5)
    for x in [[2], {"a": 2}, {"a": [2]}, pd.DataFrame({"a": [2]}), pd.Series([2])]:
        assert_allclose(f.predict(x), [5.0], strict=True)
    assert_allclose(f.band(iter([2])), [[5], [5]])


def test_predict_matches_columns_by_name():
    f = fit({"a": X, "b": Z}, X + 10 * Z)
    table = pd.DataFrame({"b": [2], "other": [0], "a": [1]})
    for x in [table, table.iloc[0], table.to_records(), table.to_records()[0], {"b": 2, "a": 1}, [1, 2]]:
        assert_allclose(f.predict(x), 21)
    with pytest.raises(FitError, match="no column 'b'"):
        f.predict({"a": 1, "c": 2})
    with pytest.raises(FitError, match="2 variable.* 3 column"):
        f.predict([1, 2, 3])


def test_a_column_that_one_word_made_text_is_refused_for_that_word(tmp_path):
    (tmp_path / "class.csv").write_text(
        "height,shoe\n158,37\n165.5,39\n172 cm,42\n180,44\n", encoding="utf-8"
    )
    table = read_table(tmp_path / "class.csv")
    with pytest.raises(FitError, match="'172 cm' in row 2"):
        fit(table["height"], table["shoe"])
