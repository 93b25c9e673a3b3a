"""Figures for lesson 4."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from .. import datasets
from ..basis import design_matrix
from ..fitting import fit
from .live import Grip, Live
from .look import (
    DATA,
    FIT,
    GREEN,
    GREY,
    GUESS,
    GUIDE,
    INK,
    ORANGE,
    PINK,
    REFERENCE,
    RESIDUAL,
    dot,
    solid,
    varied,
)
from .parts import COEFFICIENTS, bowl, line_handles, line_with_squares, num
from .picture import Picture, write
from .settings import stock_settings
from .space import arrow, camera, mesh, turnable

THREE_X, THREE_Y = np.array([-1.0, 0, 2]), np.array([-1.0, 5, 3])
ORIGIN = np.zeros(2)


def laid_flat(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A and y in three coordinates whose floor is A's plane. Lengths and angles are unchanged."""
    R = np.linalg.qr(np.column_stack([design_matrix(x), y]))[1]
    R *= np.sign(R.diagonal())[:, None]
    return R[:, :2], R[:, 2]


def column_space(
    live: Live,
    ax: Axes,
    x: np.ndarray,
    y: np.ndarray,
    beta: np.ndarray,
    floor: Any,
    step: float,
    view: Any,
) -> Callable[[], float]:
    """A rotatable view of y, the plane and a draggable Aβ. Returns show(), which gives the angle.

    `floor` is the values of β₀ and of β₁ at which the plane is ruled.
    """
    A, tip = laid_flat(x, y)
    best = fit(x, y).coef
    low, high = np.array([(values[0], values[-1]) for values in floor]).T
    pivot = A @ (low + high) / 2 + (0, 0, tip[2] / 3)
    grid, rim = mesh(*floor) @ A.T, np.array([low, (high[0], low[1]), high, (low[0], high[1])]) @ A.T
    angles, head = turnable(live, ax, *view), 12 * ax.viewLim.width / ax.bbox.width

    def project(points: Any) -> np.ndarray:
        return (points - pivot) @ camera(*angles).T

    def settle(wanted: np.ndarray) -> None:
        beta[:] = np.clip(np.round(wanted / step) * step, low, high)

    def drag(*to: float) -> None:
        # Seen edge-on, the pointer says nothing of depth; the cut-off leaves the depth alone.
        settle(beta + np.linalg.lstsq(camera(*angles) @ A, to - project(A @ beta), rcond=0.02)[0])

    live.grips.append(
        Grip(
            "The point Aβ",
            ax,
            lambda: project(A @ beta),
            drag,
            lambda *keys: settle(beta + step * np.array(keys)),
        )
    )
    live.button("Drop the perpendicular", lambda: np.copyto(beta, best))
    live.button("Look edge-on", lambda: np.copyto(angles, (angles[0], 0)))
    sheet, rules = (
        live.patch(ax, facecolor=(GREEN, 0.07), linewidth=0),
        live.line(ax, color=(GREEN, 0.3), linewidth=1),
    )
    columns, foot = live.line(ax, color=GREEN, linewidth=2), live.line(ax, **dot(FIT, 7))
    plumb, corner = (
        live.line(ax, color=GREY, linewidth=1, linestyle=":"),
        live.line(ax, color=INK, linewidth=1.2),
    )
    mix, data = live.line(ax, **GUESS), live.line(ax, color=INK, linewidth=2.5)
    miss, point = live.line(ax, **varied(RESIDUAL, linewidth=3)), live.line(ax, **dot(GUESS))
    names = {"y": INK, "Aβ": ORANGE, "r": PINK, "a₀": GREEN, "a₁": GREEN}
    texts = [live.label(ax, colour, fontsize=16, clip_on=True) for colour in names.values()]

    def show() -> float:
        here, r = A @ beta, tip - A @ beta
        zero, a0, a1, top, guess, nearest = project(np.array([0 * tip, *A.T, tip, here, A @ best]))
        sheet.set_path(Path.make_compound_path_from_polys(project(rim)[None]))
        rules.set_data(project(grid).T)
        columns.set_data(np.hstack([arrow(zero, a0, head), [[np.nan]] * 2, arrow(zero, a1, head)]))
        foot.set_data(nearest[:, None])
        plumb.set_data(np.transpose([top, nearest]))
        mix.set_data(np.transpose([zero, guess]))
        data.set_data(arrow(zero, top, head))
        miss.set_data(np.transpose([guess, top]))
        point.set_data(guess[:, None])
        angle = float(np.degrees(np.arctan2(r[2], np.hypot(r[0], r[1]))))
        if angle > 89.95:
            back, up = -2.2 * head * here / np.linalg.norm(here), np.array([0, 0, 2.2 * head])
            corner.set_data(project(here + np.array([back, back + up, up])).T)
        side = np.sign(guess[0] - zero[0]) or 1
        along = (top - guess) / (np.linalg.norm(top - guess) or 1)
        lean = np.sign(along[0] or -1) * np.array([-along[1], along[0]])  # beside r, on its upper side
        places = [top, guess, 0.4 * top + 0.6 * guess, a0, a1]
        offsets = [(0, 1.2), (2.3 * side, -0.9), lean, (0.3, -1.2 * side), (-1.3, 0.4)]
        for text, name, place, offset in zip(texts, names, places, offsets):
            text.set(text=name, position=place + head * np.array(offset))
        return angle

    return show


@stock_settings()
def three_views() -> Live:
    live = Live(
        "Three linked views of one guess: a line through three points, a marker on the contours of Q, "
        "and in 3-D a point on the plane of A's columns, below the vector y.",
        450,
    )
    x, y = THREE_X, THREE_Y
    ax = live.axes((-2.5, 3.5), (-3, 8), title="1. the data", span=(0, 0.4), rise=(0.5, 1))
    ground = live.axes(
        (-0.55, 3.55), (-0.55, 2.05), *COEFFICIENTS, "2. the bowl", span=(0, 0.4), rise=(0, 0.5)
    )
    space = live.canvas((292, 4, 424, 444), 49, (0, 0))
    write(space, 0.5, 0.965, "3. the plane of A's columns", transform=space.transAxes)
    beta = live.state("beta", [3, 0.2])
    line_handles(live, ax, beta, at=(-2, 3), step=0.1, bowl=ground)
    show_line, mark = line_with_squares(live, ax, GUESS), bowl(live, ground, x, y, beta, step=0.1)
    show_space = column_space(
        live, space, x, y, beta, (np.arange(-0.5, 3.6, 0.5), np.arange(-0.5, 2.1, 0.5)), 0.1, (-14, 30)
    )

    def update() -> str:
        _, Q = show_line(x, y, beta)
        mark()
        return (
            f"β₀ = {num(beta[0])}    β₁ = {num(beta[1])}    Q = {num(Q)}    length of r = {num(Q**0.5)}\n"
            f"angle between r and the plane = {num(show_space(), 1)}°"
        )

    return live.start(update)


@stock_settings()
def four_dimensions() -> Live:
    live = Live(
        "The four points' y above the plane of their two columns, drawn with true lengths and angles.", 360
    )
    x, y = datasets.four_points()
    beta = live.state("beta", [1.1, 0.9])
    floor = np.arange(-0.25, 1.3, 0.25), np.arange(0, 1.1, 0.125)
    show = column_space(live, live.canvas((2, 2, 716, 356), 80, (0, 0)), x, y, beta, floor, 0.01, (205, 35))

    def update() -> str:
        r = y - beta[0] - beta[1] * x
        return (
            f"β₀ = {num(beta[0], 4)}    β₁ = {num(beta[1], 4)}    Q = {num(r @ r, 4)}\n"
            f"a₀·r = {num(r.sum(), 3)}    a₁·r = {num(x @ r, 3)}    angle between r and the plane = {num(show(), 1)}°"
        )

    return live.start(update)


def vector(ax: Axes, tail: Any, tip: Any, style: dict[str, Any], name: str, offset: Any) -> None:
    """An arrow, with its name `offset` pixels from its middle."""
    pixel = ax.viewLim.width / ax.bbox.width
    ax.plot(*arrow(tail, tip, 12 * pixel), **solid(style))
    x, y = np.add(tail, tip) / 2 + pixel * np.array(offset)
    write(ax, x, y, name, style["color"])


@stock_settings()
def mixing_columns() -> Picture:
    picture = Picture(
        "The plane of the two columns, seen from above. Three of a₀ plus one of a₁ reach the mix Aβ.", 260
    )
    ax = picture.canvas((0, 0, 720, 260), 76, (2.9, 1.05))
    A = laid_flat(THREE_X, THREE_Y)[0][:2]
    ax.plot(*A @ mesh(np.arange(-5, 8), np.arange(-1, 4)).T, color=(GREEN, 0.25), linewidth=1)
    column = {"color": GREEN, "linewidth": 2.5}
    for k in range(3):
        vector(ax, A @ (k, 0), A @ (k + 1, 0), column, "a₀", (0, -15))
    vector(ax, A @ (3, 0), A @ (3, 1), column, "a₁", (18, -4))
    vector(ax, ORIGIN, A @ (3, 1), GUESS, "Aβ = 3a₀ + 1a₁", (-30, 22))
    write(ax, -0.2, -0.15, "0")
    return picture


def right_triangle(ax: Axes, base: float, height: float, names: tuple[str, str, str]) -> None:
    pixel = ax.viewLim.width / ax.bbox.width
    vector(ax, ORIGIN, (base, 0), FIT, names[0], (0, -18))
    vector(ax, (base, 0), (base, height), RESIDUAL, names[1], (16 + 4.2 * len(names[1]), 0))
    vector(ax, ORIGIN, (base, height), {"color": INK, "linewidth": 2.5}, names[2], (-3.5 * len(names[2]), 24))
    side = 16 * pixel
    ax.plot([base - side, base - side, base], [0, side, side], color=INK, linewidth=1.2)


@stock_settings()
def nearest_point() -> Picture:
    picture = Picture(
        "The plane seen edge-on. The perpendicular from y is shorter than the path to any other point.", 220
    )
    ax = picture.canvas((0, 0, 720, 220), 44, (4.6, 1.6))
    A, tip = laid_flat(THREE_X, THREE_Y)
    base = float(np.hypot(*tip[:2]))
    ax.plot([-1, 10.4], [0, 0], color=(GREEN, 0.3), linewidth=7)
    write(ax, 9.4, 0.4, "the plane", GREEN)
    right_triangle(ax, base, tip[2], ("ŷ, the projection", "r", "y"))
    ax.plot([base, 8], [tip[2], 0], **GUESS)
    ax.plot(8, 0, **dot(GUESS))
    write(ax, 8, -0.45, "any other Aβ", ORANGE)
    return picture


@stock_settings()
def pythagoras() -> Picture:
    x, y = datasets.four_points()
    f = fit(x, y)
    explained, left = np.sum((f.fitted - y.mean()) ** 2), f.sse
    picture = Picture(
        "A right triangle: the total spread of y is the hypotenuse, the fitted spread and r its sides.", 230
    )
    ax = picture.canvas((0, 0, 720, 230), 215, (1.35, 0.3))
    names = (
        f"ŷ − ȳ: length² {explained:.2f}",
        f"r: length² {left:.2f}",
        f"y − ȳ: length² {explained + left:.2f}",
    )
    right_triangle(ax, explained**0.5, left**0.5, names)
    turn = np.linspace(0, np.arctan((left / explained) ** 0.5), 20)
    ax.plot(0.4 * np.cos(turn), 0.4 * np.sin(turn), **varied(GUIDE, color=GREY))
    write(ax, 0.48, 0.085, "θ", INK)
    return picture


@stock_settings()
def data_as_arrow() -> Picture:
    picture = Picture(
        "Three points in a scatter plot, and their three y values as one arrow in 3-D space.", 300
    )
    ax = picture.axes((-2, 3.6), (-2, 6), title="an axis for each variable", span=(0, 0.42))
    ax.plot(THREE_X, THREE_Y, **DATA)
    space, view = picture.canvas((320, 0, 400, 300), 40, (2.2, 1.5)), camera(105, 24)
    write(space, 0.5, 0.94, "an axis for each point", transform=space.transAxes)
    for i, (length, right, up) in enumerate([(3.4, -0.9, 0.1), (6.3, 0.3, -0.4), (3.9, -0.9, -0.2)]):
        write(ax, THREE_X[i] + 0.2, THREE_Y[i] - 0.6, f"point {i + 1}", GREY)
        tip = length * view[:, i]
        space.plot(*arrow(ORIGIN, tip, 0.25), color=GREY, linewidth=1)
        write(space, tip[0] + right, tip[1] + up, f"point {i + 1}", GREY)
    route = view @ np.triu(THREE_Y[:, None] * np.ones(4), 1)  # along each axis in turn
    space.plot(*route, **REFERENCE)
    for value, (u, v) in zip(THREE_Y, (route[:, 1:] + route[:, :-1]).T / 2):
        write(space, u + 0.25, v + 0.35, num(value, 0), GREY)
    vector(space, ORIGIN, route[:, -1], {"color": INK, "linewidth": 2.5}, "y = (−1, 5, 3)", (20, 52))
    return picture


@stock_settings()
def straightening(unit_arrows: bool = False) -> Picture:
    picture = Picture("The column a₁ is split into a part along a₀ and a perpendicular part, b.", 230)
    ax = picture.canvas((0, 0, 720, 230), 70, (3.2, 1.05))
    (length, along), (_, rest) = laid_flat(*datasets.four_points())[0][:2]
    column = {"color": GREEN, "linewidth": 2.5}
    ax.plot([0, along], [0, 0], **REFERENCE)
    write(ax, 0.7 * along, -0.25, "k a₀, the part along a₀", GREY)
    vector(ax, ORIGIN, (length, 0), column, "a₀", (50, -16))
    vector(ax, ORIGIN, (along, rest), column, "a₁", (-12, 16))
    vector(ax, (along, 0), (along, rest), RESIDUAL, "b, what is left", (62, 0))
    if unit_arrows:
        vector(ax, ORIGIN, (1, 0), varied(FIT, linewidth=4), "u₀", (0, -16))
        vector(ax, ORIGIN, (0, 1), varied(FIT, linewidth=4), "u₁", (-16, 0))
    return picture
