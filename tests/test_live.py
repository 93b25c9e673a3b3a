"""Every live figure, driven from Python to the ends of each control, against independent answers."""

import inspect
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import ipywidgets
import matplotlib
import numpy as np
import pytest
from readouts import EXPECTED

from lsqlib import figures
from lsqlib.figures.live import Live
from lsqlib.figures.parts import squares
from lsqlib.figures.picture import Picture, write
from lsqlib.figures.svg import Renderer

LIVE = [
    name
    for name, function in inspect.getmembers(figures, inspect.isfunction)
    if function.__annotations__["return"] is Live
]
NUMBER = re.compile(r"(?<![\w.])−?\d+(?:\.\d+)?(?:e[-+]\d+)?")


def picture(live):
    return live.screen.frame["svg"]


def drag(live, grip, x, y):
    """Drag a ring to a point of its panel's data, by the message that the browser sends."""
    to = live.grips[grip].ax.transData.transform((x, y)) / live.size
    live.receive({"grip": grip, "to": to.tolist(), "stamp": 1})


def check(live, name):
    frame = live.screen.frame
    assert live.failure is None
    assert "nan" not in frame["svg"]
    ElementTree.fromstring(frame["svg"])
    assert all(0 < share < 1 for ring in frame["rings"] if ring for share in ring)
    expected = EXPECTED[name](live)
    if expected is None:
        assert frame["problem"].startswith("No unique fit.")
        return
    assert not frame["problem"]
    shown = NUMBER.findall(frame["readout"].replace("− ", "−"))
    assert len(shown) == len(expected), frame["readout"]
    for text, value in zip(shown, expected):
        last_place = 0.05 * float(text) if "e" in text else 10.0 ** -len(text.partition(".")[2])
        assert float(text.replace("−", "-")) == pytest.approx(value, abs=0.51 * last_place, rel=1e-4), frame[
            "readout"
        ]


def settings(control):
    if isinstance(control, ipywidgets.ToggleButton):
        return [True, False]
    return control.options if hasattr(control, "options") else [control.max, control.min]


@pytest.mark.parametrize("name", LIVE)
def test_controls_and_grips(name):
    live = getattr(figures, name)()
    first = picture(live)
    check(live, name)
    for label, control in live.controls.items():
        if isinstance(control, ipywidgets.Button):
            control.click()
            assert (picture(live) == first) == (label == "Reset"), label
            check(live, name)
        else:
            seen = set()
            for value in settings(control):
                control.value = value
                seen.add(picture(live))
                check(live, name)
            assert len(seen) == len(settings(control)), label
        live.controls["Reset"].click()
        assert picture(live) == first
    for i, grip in enumerate(live.grips):
        far = [{"to" if grip.where else "by": corner} for corner in ([-3, -3], [3.1, 3], [-3, 3], [3, -3])]
        for message in [{"keys": [1, 1]}, *far]:
            live.receive({"grip": i, "stamp": 1} | message)
            assert picture(live) != first, (grip.name, message)
            check(live, name)
        live.controls["Reset"].click()
        assert picture(live) == first


@pytest.mark.parametrize("name", LIVE)
def test_controls_together(name):
    live, rng = getattr(figures, name)(), np.random.default_rng(0)
    controls = [control for control in live.controls.values() if hasattr(control, "value")]
    for _ in range(12):
        for control in controls:
            options = settings(control)
            control.value = options[rng.integers(len(options))]
        for i, grip in enumerate(live.grips):
            live.receive({"grip": i, "to" if grip.where else "by": rng.random(2).tolist(), "stamp": 1})
        check(live, name)


@pytest.mark.parametrize(("name", "points"), [("first_look", 5), ("matrices", 4), ("degree_slider", 5)])
def test_equal_x_is_explained_and_recovers(name, points):
    live = getattr(figures, name)()
    for i in range(points):
        drag(live, i, 2.01, i + 0.5)
    assert "x is constant" in live.screen.frame["problem"]
    assert picture(live).count("a1 1 0 0 0") == 2 * points  # the dots are still drawn
    drag(live, 0, 4, 1)
    assert not live.screen.frame["problem"]
    check(live, name)


def test_too_high_a_degree_is_explained():
    live = figures.degree_slider()
    live.controls["degree"].value = 4
    drag(live, 0, 5, 8)
    assert "Degree 4 needs 5 distinct values" in live.screen.frame["problem"]


def test_the_right_angle_comes_at_the_bottom_of_the_bowl_from_any_view():
    live = figures.three_views()
    _, _, marker, _, point = range(5)
    drag(live, marker, 2, 1)
    assert "Q = 14.00" in live.screen.frame["readout"] and "90.0°" in live.screen.frame["readout"]
    foot = live.screen.frame["rings"][point]
    drag(live, marker, 2.1, 1)
    assert "90.0°" not in live.screen.frame["readout"]
    live.receive({"grip": point, "to": foot, "stamp": 1})
    assert "90.0°" in live.screen.frame["readout"]
    live.controls["Reset"].click()
    drag(live, 0, -2, 0)
    drag(live, 1, 3, 5)
    assert "90.0°" in live.screen.frame["readout"]


def test_squares_are_square_on_screen():
    ax = Picture("").axes((140, 200), (0, 1000))
    corners = ax.transData.transform(
        squares(ax, np.array([150.0]), np.array([400.0]), np.array([100.0])).vertices
    )
    width, height = np.ptp(corners[:4], axis=0)
    assert width == pytest.approx(height) and width > 10


def test_a_fault_is_shown_and_raised():
    live = Live("")
    divisor = live.slider("divisor", 1, 0, 1)
    live.start(lambda: str(1 // divisor.value))
    with pytest.raises(ZeroDivisionError):
        divisor.value = 0
    assert "ZeroDivisionError" in live.screen.frame["problem"]
    divisor.value = 1
    assert live.screen.frame["problem"] == ""


def test_text_stays_text_and_lands_where_matplotlib_puts_it():
    sheet = Picture("")
    ax = sheet.canvas((0, 0, 720, 340))
    words = '<b>$x$ & "身高"'
    svg = Renderer(720, 340).render([write(ax, 100, 40, words, ha="left", va="baseline")])
    (text,) = ElementTree.fromstring(svg)
    assert text.text == words
    assert text.get("transform").startswith("translate(100.0 300.0)")


def test_figures_draw_on_other_threads_without_touching_global_settings():
    before = dict(matplotlib.rcParams.copy())

    def sweep(live):
        return [(setattr(live.controls["degree"], "value", d), picture(live)) for d in range(10, 0, -1)]

    expected = sweep(figures.census())
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(sweep, [figures.census() for _ in range(4)])) == [expected] * 4
    assert dict(matplotlib.rcParams.copy()) == before


AWKWARD_SETTINGS = {
    "savefig.format": "svg",
    "savefig.transparent": True,
    "savefig.facecolor": "black",
    "axes.formatter.use_mathtext": True,
    "axes.formatter.limits": (0, 0),
    "text.usetex": True,
    "text.color": "white",
    "font.family": "cmr10",
    "font.sans-serif": "cmr10",
    "font.size": 30,
    "figure.constrained_layout.use": True,
    "axes.grid": True,
    "xtick.minor.visible": True,
    "lines.marker": "x",
    "path.sketch": (1, 100, 2),
}


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, function in inspect.getmembers(figures, inspect.isfunction)
        if not inspect.signature(function).parameters
    ],
)
def test_a_users_settings_change_no_figure_and_are_left_alone(name):
    def appearance():
        figure = getattr(figures, name)()
        figure = getattr(figure, "live", figure)
        if not isinstance(figure, Live):
            return figure.still()
        figure.controls["Reset"].click()
        return figure.still(), figure.screen.scenery["svg"], picture(figure)

    expected = appearance()
    with matplotlib.rc_context(AWKWARD_SETTINGS):
        before = dict(matplotlib.rcParams.copy())
        same = appearance() == expected
        assert same and dict(matplotlib.rcParams.copy()) == before


def test_a_still_draws_chinese_with_an_installed_font():
    if not shutil.which("fc-list") or not subprocess.check_output(["fc-list", ":lang=zh"]):
        pytest.skip("no Chinese font is known to be installed")

    def still(label):
        sheet = Picture("")
        sheet.axes((0, 1), (0, 1), label)
        return sheet.still(label)

    assert still("身高") != still("体重")  # empty boxes would look alike, and matplotlib would warn
