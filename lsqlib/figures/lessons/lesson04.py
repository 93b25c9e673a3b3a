"""Figures for lesson 4."""

import numpy as np
from numpy.typing import ArrayLike

from ... import datasets
from ...fitting import fit
from ..live import Box, Live, Panel, Picture
from ..look import (
    DATA,
    FIT,
    GREEN,
    GREY,
    GUESS,
    GUIDE,
    INK,
    ORANGE,
    REFERENCE,
    RESIDUAL,
    Style,
    dot,
    solid,
    varied,
)
from .bowl import bowl
from .column_space import HEAD, ColumnSpace, laid_flat
from .handles import LineHandles
from .parts import LineWithSquares, heights
from .scored import scored
from .space import arrow, camera, mesh
from .words import COEFFICIENTS, num, row, rows

THREE_X = np.array([-1.0, 0, 2])
THREE_Y = np.array([-1.0, 5, 3])
ORIGIN = 0, 0
COLUMN: Style = {"color": GREEN, "linewidth": 2.5}
MEASURED: Style = {"color": INK, "linewidth": 2.5}


def vector(ax: Panel, tail: ArrayLike, tip: ArrayLike, style: Style, name: str, offset: ArrayLike) -> None:
    """An arrow, with its name `offset` pixels from its middle."""
    ax.plot(*arrow(tail, tip, HEAD * ax.pixel[0]).T, **solid(style))
    middle = np.add(tail, tip) / 2
    ax.write(middle + ax.pixel * offset, name, style["color"])


def right_triangle(ax: Panel, base: float, height: float, along: str, up: str, slant: str) -> None:
    """Three named arrows: along the base, up from its end, and from the origin to the top."""
    foot, top = (base, 0), (base, height)
    vector(ax, ORIGIN, foot, FIT, along, (0, -18))
    vector(ax, foot, top, RESIDUAL, up, (16 + 4.2 * len(up), 0))
    vector(ax, ORIGIN, top, MEASURED, slant, (-3.5 * len(slant), 24))
    side = 16 * ax.pixel[0]
    ax.plot([base - side, base - side, base], [0, side, side], color=INK, linewidth=1.2)


def data_as_arrow() -> Picture:
    """Three points, and their y as one arrow. Notice that on the right each axis belongs to a point."""
    picture = Picture(
        "Three points in a scatter plot, and their three y values as one arrow in 3-D space.", 300
    )
    ax = picture.axes((-2, 3.6), (-2, 6), title="an axis for each variable", span=(0, 0.42))
    ax.plot(THREE_X, THREE_Y, **DATA)
    space = picture.canvas(Box(320, 0, 400, 300), 40, (2.2, 1.5))
    space.write(space.at(0.5, 0.94), "an axis for each point")
    directions = camera(105, 24).T  # of the three axes, on screen
    lengths = 3.4, 6.3, 3.9
    name_offsets = (-0.9, 0.1), (0.3, -0.4), (-0.9, -0.2)
    route = [np.zeros(2)]  # along each axis in turn
    for i, direction in enumerate(directions):
        name = f"point {i + 1}"
        ax.write((THREE_X[i] + 0.2, THREE_Y[i] - 0.6), name, GREY)
        tip = lengths[i] * direction
        space.plot(*arrow(ORIGIN, tip, 0.25).T, color=GREY, linewidth=1)
        space.write(tip + name_offsets[i], name, GREY)
        leg = THREE_Y[i] * direction
        space.write(route[-1] + leg / 2 + (0.25, 0.35), num(THREE_Y[i], 0), GREY)
        route.append(route[-1] + leg)
    space.plot(*np.transpose(route), **REFERENCE)
    vector(space, ORIGIN, route[-1], MEASURED, "y = (−1, 5, 3)", (20, 52))
    return picture


def mixing_columns() -> Picture:
    """The plane of the two columns, from above. Notice that β says how many of each column to take."""
    picture = Picture(
        "The plane of the two columns, seen from above. Three of a₀ plus one of a₁ reach the mix Aβ.", 260
    )
    ax = picture.canvas(Box(0, 0, 720, 260), 76, (2.9, 1.05))
    A = laid_flat(THREE_X, THREE_Y)[0][:2]
    grid = mesh(np.arange(-5, 8), np.arange(-1, 4))
    ax.plot(*A @ grid.T, color=(GREEN, 0.25), linewidth=1)
    for k in range(3):
        vector(ax, A @ (k, 0), A @ (k + 1, 0), COLUMN, "a₀", (0, -15))
    vector(ax, A @ (3, 0), A @ (3, 1), COLUMN, "a₁", (18, -4))
    vector(ax, ORIGIN, A @ (3, 1), GUESS, "Aβ = 3a₀ + 1a₁", (-30, 22))
    ax.write((-0.2, -0.15), "0")
    return picture


def three_views() -> Live:
    """One guess as a line, a place in the bowl and a point on a plane. Notice 90° at the bowl's bottom."""
    live = Live(
        "Three linked views of one guess: a line through three points, a marker on the contours of Q, "
        "and in 3-D a point on the plane of A's columns, below the vector y.",
        450,
    )
    x, y = THREE_X, THREE_Y
    left = 0, 0.4
    ax = live.axes((-2.5, 3.5), (-3, 8), title="1. the data", span=left, rise=(0.5, 1))
    ground = live.axes((-0.55, 3.55), (-0.55, 2.05), *COEFFICIENTS, "2. the bowl", span=left, rise=(0, 0.5))
    stage = live.canvas(Box(292, 4, 424, 444), 49, (0, 0))
    stage.write(stage.at(0.5, 0.965), "3. the plane of A's columns")
    beta = live.state("beta", [3, 0.2])
    handles = LineHandles(live, ax, beta, ends=(-2, 3), step=0.1, ground=ground)
    handles.add_marker(ground, step=(0.1, 0.1))
    line = LineWithSquares(live, ax, x, y, GUESS)
    marker = bowl(live, ground, x, y)
    rulings = np.arange(-0.5, 3.6, 0.5), np.arange(-0.5, 2.1, 0.5)
    space = ColumnSpace(live, stage, (x, y), beta, rulings, view=(-14, 30))
    live.button("Go to the bottom", space.go_to_foot)
    live.button("Look edge-on", space.look_edge_on)

    def update() -> str:
        Q = line.show(beta)
        marker.set_data(*beta)
        angle = space.show()
        (beta0, beta1), written_Q = scored(x, y, beta, (2, 2), 2)
        return rows(
            row(f"β₀ = {beta0}", f"β₁ = {beta1}", f"Q = {written_Q}", f"length of r = {num(Q**0.5)}"),
            f"angle between r and the plane = {num(angle, 1)}°",
        )

    return live.start(update)


def nearest_point() -> Picture:
    """The plane, edge-on. Notice that the path to any other point is a hypotenuse, and so is longer."""
    picture = Picture(
        "The plane seen edge-on. The perpendicular from y is shorter than the path to any other point.", 220
    )
    ax = picture.canvas(Box(0, 0, 720, 220), 44, (4.6, 1.6))
    _, y = laid_flat(THREE_X, THREE_Y)
    base, height = np.hypot(y[0], y[1]), y[2]
    ax.plot([-1, 10.4], [0, 0], color=(GREEN, 0.3), linewidth=7)
    ax.write((9.4, 0.4), "the plane", GREEN)
    right_triangle(ax, base, height, along="ŷ, the projection", up="r", slant="y")
    other = 8
    ax.plot([base, other], [height, 0], **GUESS)
    ax.plot(other, 0, **dot(GUESS))
    ax.write((other, -0.45), "any other Aβ", ORANGE)
    return picture


def four_dimensions() -> Live:
    """The four points' y and columns, true to size. Notice that r must be square to each column."""
    live = Live(
        "The four points' y above the plane of their two columns, drawn with true lengths and angles.", 360
    )
    stage = live.canvas(Box(2, 2, 716, 356), 105, (0, 0))
    x, y = datasets.four_points()
    beta = live.state("beta", [1.5, 0.15])
    rulings = np.arange(-0.5, 6.6, 0.5), np.arange(-0.5, 3.1, 0.5)
    space = ColumnSpace(live, stage, (x, y), beta, rulings, view=(14, 26), squared=True, guides=True)
    live.button("Drop the perpendicular", space.go_to_foot)
    live.button("Look edge-on", space.look_edge_on)

    def update() -> str:
        r = y - heights(beta, x)
        angle = space.show()
        products = f"a₀·r = {num(r.sum(), 3)}", f"a₁·r = {num(x @ r, 3)}"
        (beta0, beta1), Q = scored(x, y, beta, (4, 4), 4)
        return rows(
            row(f"β₀ = {beta0}", f"β₁ = {beta1}", f"Q = {Q}"),
            row(*products, f"angle between r and the plane = {num(angle, 1)}°"),
        )

    return live.start(update)


def straightening(unit_arrows: bool = False) -> Picture:
    """The column a₁ less its part along a₀. Notice that what is left is perpendicular to a₀."""
    picture = Picture("The column a₁ is split into a part along a₀ and a perpendicular part, b.", 230)
    ax = picture.canvas(Box(0, 0, 720, 230), 70, (3.2, 1.05))
    A, _ = laid_flat(*datasets.four_points())
    a0, a1 = A[:2].T
    along = a1[0]
    ax.plot([0, along], [0, 0], **REFERENCE)
    ax.write((0.7 * along, -0.25), "k a₀, the part along a₀", GREY)
    vector(ax, ORIGIN, a0, COLUMN, "a₀", (50, -16))
    vector(ax, ORIGIN, a1, COLUMN, "a₁", (-12, 16))
    vector(ax, (along, 0), a1, RESIDUAL, "b, what is left", (62, 0))
    if unit_arrows:
        bold = varied(FIT, linewidth=4)
        vector(ax, ORIGIN, (1, 0), bold, "u₀", (0, -16))
        vector(ax, ORIGIN, (0, 1), bold, "u₁", (-16, 0))
    return picture


def pythagoras() -> Picture:
    """The spread of y as a right triangle. Notice that the squares of the two short sides add up."""
    x, y = datasets.four_points()
    f = fit(x, y)
    explained = np.sum((f.fitted - y.mean()) ** 2)
    total = np.sum((y - y.mean()) ** 2)
    picture = Picture(
        "A right triangle: the total spread of y is the hypotenuse, the fitted spread and r its sides.", 230
    )
    ax = picture.canvas(Box(0, 0, 720, 230), 215, (1.35, 0.3))
    base, height = np.sqrt(explained), np.sqrt(f.sse)
    right_triangle(
        ax,
        base,
        height,
        along=f"ŷ − ȳ: length² {explained:.2f}",
        up=f"r: length² {f.sse:.2f}",
        slant=f"y − ȳ: length² {total:.2f}",
    )
    arc = np.linspace(0, np.arctan2(height, base), 20)
    ax.plot(0.4 * np.cos(arc), 0.4 * np.sin(arc), **varied(GUIDE, color=GREY))
    ax.write((0.48, 0.085), "θ")
    return picture
