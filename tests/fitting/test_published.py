"""Known results for the bundled data, to the digits in which they are quoted."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlib import datasets, fit


def test_height_and_weight_of_men():
    men = datasets.men()
    f = fit(men["height"], men["weight"])
    assert len(men) == 1451
    assert_allclose(f.coef, [-126.914285, 1.24419815], rtol=5e-9)
    assert round(f.r2**0.5, 4) == 0.4254
    assert round(fit(men[["height", "waist"]], men["weight"]).r2, 4) == 0.9155


@pytest.mark.parametrize("k", "1234")
def test_anscombe(k):
    data = datasets.load("anscombe")
    constant, slope = fit(data["x" + k], data["y" + k]).coef
    assert (round(constant, 2), round(slope, 3)) == (3, 0.5)


def test_stars_give_every_loss_the_wrong_sign_until_the_giants_go():
    stars = datasets.load("stars")
    x, y = stars["log_temperature"], stars["log_light"]
    assert_allclose(fit(x, y).coef, [6.793467, -0.413304], rtol=0, atol=5e-7)
    assert sorted(np.argsort(fit(x, y).leverage)[-4:] + 1) == [11, 20, 30, 34]
    for loss in ["squares", "absolute", "huber"]:
        assert fit(x, y, loss=loss).coef[1] < 0 < fit(x, y, weights=x > 3.6, loss=loss).coef[1]


def test_cars():
    cars = datasets.load("cars")
    assert fit(cars["speed"], cars["distance"]).coef.round(4).tolist() == [-17.5791, 3.9324]


@pytest.mark.parametrize(
    ("loss", "places", "published"),
    [
        ("squares", 4, [-39.9197, 0.7156, 1.2953, -0.1521]),
        ("absolute", 8, [-39.68985507, 0.83188406, 0.57391304, -0.06086957]),
        ("huber", 4, [-41.0265, 0.8294, 0.9261, -0.1278]),
    ],
)
def test_stack_loss(loss, places, published):
    data = datasets.load("stack_loss")
    f = fit(data[["air_flow", "water_temperature", "acid"]], data["loss"], loss=loss)
    assert f.coef.round(places).tolist() == published
