"""What a fit displays: an equation that redraws the curve, and names that stay text."""

import html
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from lsqlib import datasets, fit
from lsqlib.fitting import display


def html_equation(f):
    """The typeset equation, read back into Python's notation."""
    formula = re.match(r"<p[^>]*>(.*?)</p>", f._repr_html_())[1].replace("−", "-")
    formula = re.sub(r"×10<sup>(.*?)</sup>", r"e\1", formula)
    return re.sub(r"</?\w+>", "", formula.replace("<sup>", "**").replace("&thinsp;", "*"))


def assert_redraws(f, **columns):
    for equation in [f.equation, html_equation(f)]:
        curve = eval(equation.split(" = ")[1], columns)
        allowed = 1e-3 * (np.ptp(f.fitted) + np.median(abs(f.residuals)))
        assert_allclose(curve, f.fitted, rtol=1e-15, atol=allowed, err_msg=equation)


@pytest.mark.parametrize("degree", [1, 2, 5, 9, 15, 20])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-7, 0), (30, 1990), (600, -1.76e9), (100, 1e15)])
@pytest.mark.parametrize("intercept", [True, False])
def test_the_equation_redraws_a_polynomial(degree, scale, offset, intercept):
    t, y = datasets.noisy_wave(60)
    x = t * scale + offset
    for response in [y, y * 1e-9, y + 1e9]:
        assert_redraws(fit(x, response, degree, intercept), x=x)


@pytest.mark.parametrize("loss", ["squares", "absolute", "huber"])
def test_the_equation_redraws_several_variables(loss):
    data = datasets.load("longley")
    columns = {name: data[name] for name in data.dtype.names[1:]}
    assert_redraws(fit(columns, data["employed"], loss=loss), **columns)
    columns["year"] = columns["year"] + 10**15
    assert_redraws(fit(columns, data["employed"], loss=loss), **columns)


@pytest.mark.parametrize("loss", ["absolute", "huber"])
def test_an_outlier_does_not_coarsen_the_equation(loss):
    x = np.arange(2000.0, 2020)
    assert_redraws(fit(x, np.where(x == 2010, 1e12, np.sin(x / 3)), 3, loss=loss), x=x)


@pytest.mark.parametrize(
    ("x", "y", "degree", "equation"),
    [
        (*datasets.four_points(), 1, "y = 0.27692 + 0.80879*x"),
        ([1, 2, 3, 4], [-1, -4, -9, -16], 2, "y = 0 + 0*x - 1*x**2"),
        ([1, 2, 3], [1, 2, 1], 1, "y = 1.3333 + 0*x"),
        ([1, 2, 3], [-1, -2, -6], 0, "y = -3"),
        ({"a+b": [1, 2, 3]}, [3, 7, 13], 2, "y = 1 + 1*(a+b) + 1*(a+b)**2"),
        (pd.DataFrame([[0, 0], [1, 0], [0, 1]]), [1, 3, 4], 1, "y = 1 + 2*x_0 + 3*x_1"),
    ],
)
def test_plain_equations_stay_plain(x, y, degree, equation):
    assert fit(x, y, degree).equation == equation


@pytest.mark.parametrize(
    "name", ["cost ($) in $", "<b>bold</b>", "</i>-1e5", 'it\'s "q" &amp;', "身高", r"\(x\)", "a= - b"]
)
def test_names_stay_text(name):
    f = fit({name: [1, 2, 3, 4]}, pd.Series([5, 3, 2, 0], name=name))
    page = f._repr_html_()
    assert set(re.findall(r"</?(\w+)", page)) <= {"p", "i", "span", "table", "tr", "th", "td"}
    assert not re.search(r"(?<!<span>)[$\\]", page)  # Jupyter would typeset these
    assert html.unescape(re.sub(r"<[^>]*>", "", page)).count(name) == 3
    assert repr(f).count(name) == 3


def test_html_table_escapes_its_cells():
    assert "<tr><th>a&lt;b</th></tr><tr><td>&amp;</td></tr>" in display.html_table([("a<b",), ("&",)])
