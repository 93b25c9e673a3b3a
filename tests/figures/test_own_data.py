"""The figures that take a teacher's own data."""

import re

import known
import numpy as np
import pandas as pd
import pytest
from frames import check_squares
from hands import FIGURES, drag, use, wander
from page import Page, hollow
from pytest import approx
from rules import NUMBER, check_nothing_is_lost, check_printed_Q, check_rings, exactly
from teachers import TEACHERS

from lsqlib import FitError, figures, fit
from lsqlib.figures.look import BLUE, GREY, INK, ORANGE

NAMES = "beat_the_fit", "line_and_bowl", "degree_slider", "leverage", "three_losses"
POWERS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
each_figure = pytest.mark.parametrize("name", NAMES)
each_teacher = pytest.mark.parametrize("teacher", TEACHERS)


def arrays(teacher):
    return (np.array(column, dtype=float) for column in TEACHERS[teacher])


def slope_of(x, y):
    return np.cov(x, y)[0, 1] / np.var(x, ddof=1)


def said(live, name):
    return float(exactly(re.search(rf"{name} = ({NUMBER})", live.frame["readout"])[1]))


def read_off(label, ticks, places):
    """What a reader takes these places on an axis to mean, from its ticks and its label alone."""
    power = re.search(r"×10(\S+)\)", label)
    offset = re.search(rf" ([−+]) ({NUMBER})", label)
    unit = 10.0 ** int(power[1].translate(POWERS)) if power else 1
    start = -float(exactly(offset[1] + offset[2])) if offset else 0
    (first, first_at), *_, (last, last_at) = ((float(exactly(text)), at) for text, at in ticks.items())
    return start + unit * (first + (places - first_at) * (last - first) / (last_at - first_at))


@each_teacher
@each_figure
def test_the_points_are_where_the_axes_say_and_the_words_fit(name, teacher):
    x, y = arrays(teacher)
    live = FIGURES[name](*TEACHERS[teacher])
    page = Page(live)
    ax, lowest = page.panels[0], page.panels[-1 if name == "three_losses" else 0]
    across, up = ax.to_data(ax.dots(INK) if len(ax.dots(INK)) else ax.dots("#8a93a0")).T
    assert read_off(lowest.xlabel, ax.xticks, across) == approx(x, abs=0.003 * np.ptp(x))
    assert read_off(ax.ylabel, ax.yticks, up) == approx(y, abs=0.003 * (np.ptp(y) or y[0]))
    assert np.ptp(ax.to_pixels(across, up)[:, 0]) > 140
    words = " ".join([str(live.layout()), live.frame["readout"], *(words.text for words in page.words)])
    assert not re.search(r"\b(men|man|kg|cm|height)\b", words)
    with live.recording.drawn() as scenery:
        scenery.figure.draw_without_rendering()
        assert all(axes.yaxis.label.get_window_extent().x0 > -1 for axes in scenery.axes)


@each_teacher
@each_figure
def test_the_rules_hold_wherever_it_is_taken(name, teacher):
    live = FIGURES[name](*TEACHERS[teacher])
    page = Page(live)
    x, y = arrays(teacher)
    del live.grips[4:]  # one draggable point is like another
    for _ in wander(live, 2):
        frame = live.frame
        assert not frame["problem"] or (name == "degree_slider" and "ower the degree" in frame["problem"])
        assert not re.search(r"nan\b|inf", frame["svg"] + frame["readout"])
        page.look()
        check_nothing_is_lost(live, page)
        check_rings(live, page)
        if name == "degree_slider" and live.grips:
            x, y = known.state(live, "points")
        check_printed_Q(frame["readout"], x, y)


@each_teacher
def test_the_best_line_can_be_matched_by_hand(teacher):
    x, y = arrays(teacher)
    live = figures.beat_the_fit(x, y)
    first, slope = said(live, "Q"), slope_of(x, y)
    least = np.sum((y - y.mean() - slope * (x - x.mean())) ** 2)
    for end, grip in enumerate(live.grips):
        at, _ = grip.where()
        drag(live, end, at, y.mean() + slope * (at - x.mean()))
    assert -1e-3 * first < said(live, "Q") - least < 0.01 * (first - least)
    check_squares(Page(live).panels[0], x, y, known.state(live, "beta"), ORANGE)


@each_teacher
def test_the_bowl_is_no_sliver_and_its_bottom_is_the_best_line(teacher):
    x, y = arrays(teacher)
    live = figures.line_and_bowl(x, y)
    use(live, "Go to the bottom")
    ground = Page(live).panels[1]
    assert ground.dots(ORANGE) == approx(ground.dots(BLUE), abs=0.2)
    assert known.state(live, "beta")[1] == approx(slope_of(x, y), rel=1e-6, abs=1e-12)
    innermost = ground.lines("#a3abb8")[0]
    length, width = np.linalg.svd(innermost - innermost.mean(axis=0)).S
    assert length < 7 * width and np.ptp(innermost, axis=0).min() > 15


def test_years_are_counted_from_the_first():
    live = figures.line_and_bowl(*TEACHERS["years"])
    assert "(x − 1990)" in live.frame["readout"] and Page(live).panels[1].xlabel == "β₀ (ŷ at x = 1990)"


@pytest.mark.parametrize(("teacher", "highest"), [("three", 2), ("ties", 2), ("tiny", 7), ("hundreds", 10)])
def test_the_degree_goes_as_high_as_the_points_allow(teacher, highest):
    x, y = arrays(teacher)
    live = figures.degree_slider(x, y)
    assert use(live, "degree", 99)["readout"].startswith(f"degree {highest} ")
    curve = np.polynomial.Polynomial.fit(x, y, highest)
    assert said(live, "Q") == approx(np.sum((y - curve(x)) ** 2), abs=1e-4 * len(y) * y.var())
    assert len(live.grips) == (len(x) if len(x) <= 20 else 0)


@each_teacher
def test_a_far_point_has_leverage_and_moves_the_slope(teacher):
    live = figures.leverage(*TEACHERS[teacher])
    near = said(live, "leverage")
    live.receive({"grip": 0, "to": [1, 1]})
    x, y = np.hstack([TEACHERS[teacher], known.state(live, "points")])
    assert said(live, "leverage") == approx(
        1 / len(x) + (x[-1] - x.mean()) ** 2 / len(x) / x.var(), abs=0.006
    )
    assert said(live, "leverage") > 3 * near
    assert said(live, "with it") == approx(slope_of(x, y), rel=0.05) and said(live, "with it") < said(
        live, "without it"
    )


@pytest.mark.parametrize("teacher", sorted(TEACHERS.keys() - {"three", "two groups"}))
def test_outliers_that_go_further_move_only_least_squares(teacher):
    live = figures.three_losses(*TEACHERS[teacher])
    before = [said(live, loss) for loss in ("squares", "Huber", "absolute")]
    use(live, live.controls[1].label, 1e300)
    after = [said(live, loss) for loss in ("squares", "Huber", "absolute")]
    assert after[0] > before[0] and after[1:] == approx(before[1:])
    page = Page(live)
    assert len(page.panels[0].dots(hollow(INK))) == live.controls[0].value


@each_figure
def test_columns_lend_their_names_and_labels_stay_text(name):
    table = pd.DataFrame({"year": [2001, 2003, 2004, 2008], "$a$ <b>": [3.0, 1, 4, 2]}, index=[7, 3, 9, 1])

    def shown(*data, **labels):
        live = FIGURES[name](*data, **labels)
        assert live.still()
        return {words.text for words in Page(live).words}

    assert {"year", "$a$ <b>"} <= shown(table["year"], table["$a$ <b>"])
    assert {"year", "$\\bad{ $"} <= shown(table[["year"]], table["$a$ <b>"], ylabel="$\\bad{ $")
    assert "tall" in shown(xlabel="tall")


@each_figure
def test_the_callers_arrays_are_neither_changed_nor_kept(name):
    x, y = arrays("ties")
    live = FIGURES[name](x, y)
    first = live.frame["svg"]
    list(wander(live, 1))
    assert (x.tolist(), y.tolist()) == TEACHERS["ties"]
    x[:] = y[:] = 0
    assert use(live, "Reset")["svg"] == first


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, 2, 3], None, "y is missing"),
        (None, [1, 2, 3], "x is missing"),
        ([1, 2, 3], [1, 2, 3, 4], "x has 3 rows but y has 4"),
        ([1, 2, 3], [1, np.nan, 3], "y is missing in row 1"),
        ([1, "two", 3], [1, 2, 3], "'two'"),
        ([2, 2, 2], [1, 2, 3], "x is constant"),
        ([0, 0, 0], [1, 2, 3], "x is constant"),
        ([1, 2], [1, 2], "at least 3 points"),
        (range(1001), range(1001), "at most 1,000 points"),
        (np.eye(3), [1, 2, 3], "x has 3 columns"),
        (pd.date_range("2020", periods=3), [1, 2, 3], "dates"),
        ([1, 2, 3], [1e200, 2e200, 4e200], "Change its units"),
        (1e12 + np.arange(3), [1, 2, 4], "only in its last digits"),
    ],
)
@each_figure
def test_bad_data_are_refused_with_the_cause(name, x, y, cause):
    with pytest.raises(FitError, match=cause):
        FIGURES[name](x, y)


@each_teacher
def test_bands_hold_any_data(teacher):
    x, y = arrays(teacher)
    page = Page(figures.bands(fit(x, y), x, y))
    (ax,) = page.panels
    assert ax.has_only_dots(INK, x, y) and all(map(ax.holds, [*ax.dots(INK), *ax.polygons(GREY)[0]]))
    assert "man" not in page.picture.description + " ".join(words.text for words in page.words)


def test_bands_are_named_by_labels_then_columns_then_the_fit():
    x, y = (pd.Series(column, name=name) for column, name in zip(TEACHERS["ties"], ["dose", "effect"]))

    def names(*data, **labels):
        (ax,) = Page(figures.bands(fit(x, y), *data, **labels)).panels
        return ax.xlabel, ax.ylabel

    assert names(list(x), list(y)) == ("dose", "effect")
    assert names(x.rename("mg"), y, ylabel="pulse") == ("mg", "pulse")


def test_a_long_label_keeps_its_unit():
    label = "Gross domestic product at current market prices, whole economy (US$)"
    live = figures.beat_the_fit([1, 2, 3], [2, 3, 7], ylabel=label)
    assert re.search(r">Gross domestic [^<]*…\(US\$\)<", live.scenery())
