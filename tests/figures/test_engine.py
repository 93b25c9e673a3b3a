"""The engine, as someone who writes a figure meets it."""

import io
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import matplotlib
import pytest
from hands import ARGUMENTS, FIGURES, drag, use
from matplotlib.patches import Circle
from page import Page
from PIL import Image

from lsqlib import figures
from lsqlib.figures.live import Box, Live, Picture
from lsqlib.figures.look import BLUE, DATA, FIT, INK

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manuals_example_fits_through_the_origin():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (DOCS / "figures.md").read_text("utf-8"), re.S):
        exec(example, names)
    live = names["through_the_origin"]()
    use(live, "Through the origin", 1)
    drag(live, 0, 1, 2)
    (ax,) = Page(live).panels
    assert ax.has_only_dots(INK, [1, 5, 8], [2, 5, 7]) and ax.has_line(
        BLUE, (0, (2 + 25 + 56) / (1 + 25 + 64))
    )


def plain_figure():
    live = Live("")
    ax = live.axes((1, 10), (1, 8))
    x, y = live.points(ax, [2, 5], [4, 3], step=0.5)
    dots = live.line(ax, **DATA)

    def update():
        dots.set_data(x, y)
        return ""

    return live, ax, update


@pytest.mark.parametrize(
    "change",
    [
        lambda ax: ax.set_xlim(-20, 20),
        lambda ax: ax.set(ylim=(0, 40)),
        lambda ax: ax.invert_yaxis(),
        lambda ax: ax.set_aspect("equal"),
        lambda ax: ax.set_xscale("log"),
        lambda ax: ax.set_yticks([0, 20]),
    ],
)
def test_marks_and_rings_follow_axes_that_matplotlib_moves(change):
    live, ax, update = plain_figure()
    change(ax)
    live.start(update).scenery()
    page = Page(live)
    right, up = page.panels[0].to_pixels(7, 6)[0] / live.size
    live.receive({"grip": 0, "to": [right, 1 - up]})
    page.look()
    assert page.panels[0].has_only_dots(INK, [7, 5], [6, 3])


def test_scenery_is_ordinary_matplotlib_and_can_be_shown_again():
    live, ax, update = plain_figure()
    (line,) = ax.plot([1, 10], [2, 2], label="level")
    line.set_color("#123456")
    ax.add_patch(Circle((5, 5), 1, color="#654321"))
    ax.scatter([3], [3], marker="s")
    ax.spines["left"].set_visible(False)
    ax.clabel(ax.contour([1, 10], [1, 8], [[0, 0], [10, 10]], [4]))
    ax.legend()
    live.start(update)
    assert ax.get_xlim() == (1, 10) and live.still() == live.still()
    page = Page(live)
    assert page.panels[0].has_line("#123456", (2, 0)) and page.key("level") == "#123456"
    assert len(page.panels[0].polygons("#654321")) == 1
    figure = ax.figure
    ax.plot([1, 2], [3, 4])
    assert len(figure.axes[0].lines) == 2
    with pytest.raises(AttributeError, match="plto"):
        ax.plto([1], [2])


def test_scenery_keeps_the_numbers_that_it_was_given():
    live, ax, update = plain_figure()
    ax.plot(*live.states[0].values, **FIT)
    drag(live.start(update), 0, 9, 7)
    assert Page(live).panels[0].has_segments(BLUE, 2, 4, 5, 3)


def test_marks_take_matplotlibs_colours_and_short_names_and_refuse_the_rest():
    live, ax, _ = plain_figure()
    line = live.line(ax, c="tab:red", lw=2, ls="--")
    svg = live.start(lambda: line.set_data([1, 2], [3, 4]) or "").frame["svg"]
    assert 'stroke="#d62728ff" stroke-width="2" stroke-dasharray="7.4 3.2"' in svg
    line.set_color("#123456")
    assert "#123456" in live.draw()["svg"]
    line.set(visible=False)
    assert "<path" not in live.draw()["svg"]


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda live, ax: live.patch(ax, hatch="/"), "no 'hatch'"),
        (lambda live, ax: live.patch(ax).set_path(None), "It has set_color, set_polygons"),
        (lambda live, ax: live.patch(ax).set_polygons([(0, 0), (1, 1), (2, 0)]), "a list of polygons"),
        (lambda live, ax: live.patch(ax).set_polygons([3 * [(0, 0)], 4 * [(0, 0)]]), "equally many"),
        (lambda live, ax: live.line(ax, marker="s"), "marker must be one of"),
        (lambda live, ax: live.line(ax, ls="dash"), "dashed"),
        (lambda live, ax: live.line(ax.twinx()), "needs a panel"),
        (lambda live, ax: live.start(lambda: None), "return the readout as text"),
        (lambda live, ax: live.scenery(), "not been started"),
        (lambda live, ax: (ax.plot([1], colr="red"), live.still()), r"plot\(...\) in panel 1"),
    ],
)
def test_an_authors_slip_is_named(slip, words):
    live, ax, _ = plain_figure()
    with pytest.raises((AttributeError, RuntimeError, TypeError, ValueError), match=words):
        slip(live, ax)


@pytest.mark.parametrize("options", [{"one": 1, "two": 2}, [("one", 1), ("two", 2)]])
def test_a_choice_shows_words_and_gives_values(options):
    live = Live("")
    number = live.choice("n", options)
    live.start(lambda: repr(number.value))
    assert live.layout()["controls"][0]["options"] == ["one", "two"]
    assert [use(live, "n", 1)["readout"], use(live, "Reset")["readout"]] == ["2", "1"]


def test_scenery_draws_images_colour_bars_and_the_ticks_of_a_log_axis():
    live, ax, update = plain_figure()
    ax.figure.colorbar(ax.imshow([[0, 1], [2, 3]], extent=(1, 10, 1, 8)), ax=ax)
    assert "<image" in live.start(update).scenery()
    live, ax, update = plain_figure()
    ax.set_xscale("log")
    assert "mathdefault" not in live.start(update).scenery()


def test_controls_with_one_label_stay_apart_and_reset():
    live = Live("")
    first, second = live.slider("k", 1, 0, 5), live.slider("k", 0.2, 0, 1, 0.1)
    live.start(lambda: f"{first.value} {second.value}")
    assert live.receive({"control": 0, "value": 4.0})["readout"] == "4 0.2"
    assert live.receive({"control": 1, "value": 0.7})["readout"] == "4 0.7"
    assert use(live, "Reset")["controls"][:2] == [(1, "1"), (0.2, "0.2")]


@pytest.mark.parametrize(
    ("label", "typed", "words"),
    [
        ("degree", 4.4, "degree 4,"),
        ("degree", -1e308, "degree 1,"),
        ("degree", 1e308, "degree 8,"),
        ("first x", 2000, "from 2000 to"),
        ("first x", 1234, "from 1234 to"),
        ("first x", 7.4, "from 7 to"),
        ("first x", 1e308, "from 10000 to"),
    ],
)
def test_a_typed_value_goes_to_the_nearest_on_offer(label, typed, words):
    assert words in use(figures.solver_contest(), label, typed, how="typed")["readout"]


def test_a_fault_is_shown_and_logged_and_the_figure_recovers(caplog):
    live = Live("")
    divisor = live.slider("divisor", 1, 0, 1)
    live.start(lambda: str(1 // divisor.value))
    frame = live.receive({"control": 0, "value": 0, "stamp": 7})
    assert "ZeroDivisionError" in frame["problem"] and frame["stamp"] == 7 and "Traceback" in caplog.text
    assert use(live, "Reset")["problem"] == ""


def test_a_dot_that_leaves_is_an_arrowhead_in_the_frame_and_in_the_still():
    live = Live("")
    ax = live.axes((0, 10), (0, 10))
    dots = live.line(ax, color="#0000ff", marker="o", linestyle="")
    x, y = [5, 5, -1e300, 30, 10], [5, 40, 2, -7, 8]
    live.start(lambda: dots.set_data([*x, float("nan")], [*y, 1]) or "")
    (seen,) = Page(live).panels
    assert seen.has_only_dots("#0000ff", x, y) and len(seen.arrowheads("#0000ff")) == 3
    image = Image.open(io.BytesIO(live.still())).convert("RGB")
    for right, up in (head.mean(axis=0) for head in seen.arrowheads("#0000ff")):
        assert image.getpixel((1.5 * right, 1.5 * (340 - up))) == (0, 0, 255)


def test_text_stays_text_and_lands_where_it_is_put():
    live = Live("")
    ax = live.canvas(Box(0, 0, 720, 340))
    words = '<b>$x$ & "身高"'
    ax.write((100, 40), words, ha="left", va="baseline")
    label = live.label(ax, at=(200, 50))
    live.start(lambda: label.set_text(words) or "")
    assert [(w.text, *w.pixel) for w in Page(live).words] == [(words, 100, 40), (words, 200, 50)]


def test_the_still_shows_the_marks_where_the_frame_does():
    live = Live("")
    ax = live.axes((0, 10), (0, 10))
    line, dots = live.line(ax, color="#0000ff", linewidth=6), live.line(ax, **DATA)
    box, label = live.patch(ax, facecolor="#00ff00"), live.label(ax, "#ff0000", fontsize=40)

    def update():
        line.set_data([0, 4], [8, 8])
        dots.set_data(2, 2)
        box.set_polygons([[(6, 1), (8, 1), (8, 3), (6, 3)]])
        label.set(text="█", position=(7, 7))
        return ""

    image = Image.open(io.BytesIO(live.start(update).still())).convert("RGB")
    right, up = Page(live).panels[0].to_pixels([2, 2, 7, 7, 5], [8, 2, 2, 7, 5]).T
    colours = [bytes(image.getpixel((1.5 * x, 1.5 * (340 - y)))).hex() for x, y in zip(right, up)]
    assert colours == ["0000ff", INK[1:], "00ff00", "ff0000", "ffffff"]


def test_figures_draw_on_other_threads_without_touching_global_settings():
    before = dict(matplotlib.rcParams.copy())

    def sweep(live):
        return [
            live.scenery(),
            *(use(live, "degree", degree)["svg"] for degree in range(10, 0, -1)),
            live.still(),
        ]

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


@pytest.mark.parametrize("name", FIGURES)
def test_a_users_settings_change_no_figure_and_are_left_alone(name):
    def appearance():
        figure = FIGURES[name](*ARGUMENTS.get(name, ()))
        figure = figure.view.live if name == "workbench" else figure
        if isinstance(figure, Live):
            return figure.still(), figure.scenery(), figure.frame["svg"]
        return figure.still()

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
