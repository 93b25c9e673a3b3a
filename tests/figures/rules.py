"""What must hold in any frame of any live figure, whatever its data."""

import re
from fractions import Fraction

import numpy as np

from lsqlib.figures.look import BLUE, GREY, ORANGE

NUMBER = r"−?[\d.]+(?:e−?\d+)?"
EQUATION = re.compile(rf"ŷ = ({NUMBER}) ([+−]) ({NUMBER}) ")
ORIGIN = re.compile(rf"\(x ([+−]) ({NUMBER})\)")


def ring_pixels(live):
    return [np.array([ring[0], 1 - ring[1]]) * live.size if ring else None for ring in live.frame["rings"]]


def check_nothing_is_lost(live, page):
    """Every moving dot is whole and in a panel, and a bar that is cut off has an arrowhead."""
    moving = page.shapes[len(page.scenery[0]) :]
    for dot in (shape for shape in moving if shape.kind == "dot"):
        assert not dot.clip and any(ax.holds(dot.pixels[0]) for ax in page.panels)
    for ax in page.panels:
        left, bottom, width, height = ax.bounds
        for ink in BLUE, GREY:
            tips = [head[0] for head in ax.arrowheads(ink)]
            for bar in ax.polygons(ink):
                (start, _), (end, top) = bar.min(axis=0), bar.max(axis=0)
                if ax.xlabel and top > bottom + height + 1:
                    assert any(start < tip[0] < end for tip in tips)
                assert not ax.xlabel or end < left + width + 1


def check_rings(live, page):
    """A ring is on a dot, or on the reader's line where that can be seen."""
    dots = [shape.pixels[0] for shape in page.shapes if shape.kind == "dot"]
    for grip, ring in zip(live.grips, ring_pixels(live)):
        if ring is None:
            continue
        ax = page.panels[grip.panel.index]
        assert ax.holds(ring)
        if "your line" in grip.label:
            ((start, end),) = ax.lines(ORANGE)
            (run, rise), (right, up) = end - start, ring - start
            assert abs(run * up - rise * right) / np.hypot(run, rise) < 0.5, grip.label
        else:
            assert min(abs(dot - ring).max() for dot in dots) < 0.3, grip.label


def exactly(text):
    return Fraction(text.replace("−", "-").removeprefix("+"))


def printed_curves(readout):
    """(coefficients, where x is counted from, the text of Q) for each curve in a readout."""
    shift = ORIGIN.search(readout)
    origin = -exactly(shift[1] + shift[2]) if shift else 0
    curves = [[exactly(a), exactly(sign + b)] for a, sign, b in EQUATION.findall(readout)]
    if named := re.findall(rf"(?<!∂)β[₀-₉]+ = ({NUMBER})", readout):
        curves = [[exactly(text) for text in named]]
    return [(beta, origin, Q) for beta, Q in zip(curves, re.findall(rf"\bQ = ({NUMBER})", readout))]


def check_printed_Q(readout, x, y, w=None):
    """Work each printed curve through the points in fractions, as a tireless student would."""
    w = np.ones(len(x)) if w is None else w
    curves = printed_curves(readout)
    for beta, origin, text in curves:
        Q = 0
        for row in zip(x, y, w):
            xi, yi, wi = (Fraction(float(value)) for value in row)
            Q += wi * (yi - sum(b * (xi - origin) ** k for k, b in enumerate(beta))) ** 2
        digits, _, exponent = text.partition("e")
        last_place = Fraction(10) ** (exactly(exponent or "0") - len(digits.partition(".")[2]))
        assert abs(Q - exactly(text)) <= 0.501 * last_place, readout
    return len(curves)
