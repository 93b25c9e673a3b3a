"""Figures for lesson 3."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from .. import datasets
from ..basis import design_matrix
from ..fitting import fit
from .lesson02 import FOUR_LIMITS
from .live import Live
from .look import AREA, BLUE, CROWD, DATA, FIT, GREEN, GREY, INK, PALE, PINK, REFERENCE, varied
from .parts import HEIGHT_WEIGHT, across, line_equation, line_with_squares, num, scatter, segments
from .picture import Picture, write
from .settings import stock_settings
from .space import camera, mesh, turnable

ROW, COLUMN = 25, 62


def brackets(
    ax: Axes, name: str, left: float, top: float, rows: int, columns: int
) -> list[tuple[float, float]]:
    """Draw an empty matrix under its name. Returns where its entries end, row by row."""
    right, bottom = left + columns * COLUMN + 6, top - rows * ROW
    for edge, lip in (left, 6), (right, -6):
        ax.plot([edge + lip, edge, edge, edge + lip], [top, top, bottom, bottom], color=INK, linewidth=1.3)
    write(ax, (left + right) / 2, top + 14, name, GREY)
    return [
        (left + COLUMN * (j + 1) - 2, top - ROW * (i + 0.55)) for i in range(rows) for j in range(columns)
    ]


@stock_settings()
def stacked_equations() -> Picture:
    x, y = datasets.four_points()
    picture = Picture(
        "The vector y equals the matrix A times the vector β, plus the vector of residuals r.", 150
    )
    ax = picture.canvas((0, 0, 720, 150))
    blocks: list[tuple[str, int, int, int, Any, str]] = [
        ("y", 90, 4, 1, y, INK),
        ("A", 215, 4, 2, [f"{value:g}" for value in design_matrix(x).flat], GREEN),
        ("β", 360, 2, 1, ["β₀", "β₁"], BLUE),
        ("r", 490, 4, 1, ["r₁", "r₂", "r₃", "r₄"], PINK),
    ]
    for name, left, rows, columns, entries, colour in blocks:
        for (right, middle), entry in zip(
            brackets(ax, name, left, 65 + rows * ROW / 2, rows, columns), entries
        ):
            write(ax, right - 26, middle, str(entry), colour, fontsize=16)
    write(ax, 186, 65, "=", fontsize=20)
    write(ax, 459, 65, "+", fontsize=20)
    return picture


@stock_settings()
def matrices() -> Live:
    live = Live("Four draggable points beside the matrices A, y, AᵀA, Aᵀy and β that they make.", 310)
    ax, sheet = live.axes(*FOUR_LIMITS, span=(0, 0.5)), live.canvas((365, 0, 355, 310))
    x, y = live.points(ax, *datasets.four_points(), step=0.1)
    show = line_with_squares(live, ax, FIT)
    A_places = brackets(sheet, "A", 10, 275, 4, 2)
    for place in A_places[::2]:
        write(sheet, *place, "1", GREEN, ha="right")
    write(sheet, 246, 70, "=")
    blocks = [
        (A_places[1::2], GREEN),
        (brackets(sheet, "y", 268, 275, 4, 1), INK),
        (brackets(sheet, "AᵀA", 10, 95, 2, 2), GREEN),
        (brackets(sheet, "Aᵀy", 268, 95, 2, 1), INK),
        (brackets(sheet, "β", 154, 95, 2, 1), BLUE),
    ]
    cells = [
        [live.label(sheet, colour, at=place, ha="right") for place in places] for places, colour in blocks
    ]

    def fill(block: int, values: np.ndarray, places: int) -> None:
        for cell, value in zip(cells[block], values.flat):
            cell.set_text(num(value, places))

    def update() -> str:
        A = design_matrix(x)
        for block, (values, places) in enumerate([(x, 1), (y, 1), (A.T @ A, 2), (A.T @ y, 2)]):
            fill(block, values, places)
        beta, Q = show(x, y)
        fill(4, beta, 3 if abs(beta).max() < 10 else 1)
        return (
            f"n = 4    Σx = {num(x.sum())}    Σx² = {num(x @ x)}    Σy = {num(y.sum())}    Σxy = {num(x @ y)}\n"
            f"{line_equation(beta, 4)}    Q = {num(Q, 4)}"
        )

    return live.start(update)


@stock_settings()
def two_clues() -> Picture:
    men = datasets.men()
    picture = Picture("Weight against height is a loose cloud. Weight against waist is a tight band.", 290)
    for i, name in enumerate(["height", "waist"]):
        f = fit(men[name], men["weight"])
        labels = f"{name} (cm)", "weight (kg)", f"R² = {f.r2:.2f}"
        ax = scatter(picture, men[name], men["weight"], *labels, style=CROWD, span=(i / 2, i / 2 + 0.5))
        ax.plot(*across(ax, f.coef), **FIT)
    return picture


@stock_settings()
def plane_in_cloud() -> Live:
    live = Live("A rotatable cloud of men, placed by height, waist and weight, with the fitted plane.", 420)
    ax = live.canvas((2, 2, 716, 416), 116, (0, 0))
    men = datasets.men()
    people = np.column_stack([men["height"], men["waist"], men["weight"]])
    fits = {
        "height and waist": fit(people[:, :2], people[:, 2]),
        "height alone": fit(people[:, 0], people[:, 2]),
    }
    planes = {name: np.append(f.coef, 0)[:3] for name, f in fits.items()}
    low, high = np.array([145, 60, 20]), np.array([200, 150, 170])

    def boxed(points: np.ndarray) -> np.ndarray:
        return ((points - low) / (high - low) * 2 - 1).T * [[1.1], [1.1], [1.05]]

    def on_plane(ground: np.ndarray) -> np.ndarray:
        beta = planes[model.value]
        return boxed(np.column_stack([ground, beta[0] + ground @ beta[1:]]))

    def look_along_plane() -> None:
        _, per_height, per_waist = planes[model.value] * np.append(0, (high - low)[:2])
        angles[:] = np.degrees(np.arctan2(per_waist, per_height)), 0

    model, angles = live.choice("Predict from", list(fits)), turnable(live, ax, 35, 18)
    live.button("Look along the plane", look_along_plane)
    shown = people[:200]
    grid = mesh(np.linspace(low[0], high[0], 7), np.linspace(low[1], high[1], 7))
    rim = np.array([low[:2], (high[0], low[1]), high[:2], (low[0], high[1])])
    floor, cloud = boxed(np.column_stack([rim, np.full(4, low[2])])), boxed(shown)
    sheet, rules = (
        live.patch(ax, **varied(AREA, facecolor=(BLUE, 0.1))),
        live.line(ax, color=(BLUE, 0.5), linewidth=1),
    )
    edges, sticks = live.line(ax, color=GREY, linewidth=1.5), live.line(ax, color=PINK, linewidth=1)
    dots, names = live.line(ax, **varied(DATA, markersize=4)), [live.label(ax) for _ in range(3)]

    def update() -> str:
        view, f = camera(*angles), fits[model.value]
        sheet.set_path(Path.make_compound_path_from_polys((view @ on_plane(rim)).T[None]))
        rules.set_data(view @ on_plane(grid))
        corners = view @ floor
        foot = corners[:, corners[0].argmin()]
        top = foot + view @ (0, 0, 2.1)
        edges.set_data(np.column_stack([corners, corners[:, 0], (np.nan, np.nan), foot, top]))
        dots.set_data(view @ cloud)
        sticks.set_data(*segments(*view @ cloud, *view @ on_plane(shown[:, :2])))
        names[2].set(text="weight (kg)", position=top + (0, 0.1))
        for j, name in enumerate(
            ["height (cm)", "waist (cm)"]
        ):  # beside the nearer edge, pointing to larger values
            outward = np.eye(3)[1 - j] * -np.copysign(1.55, view[1, 1 - j])
            if abs(view[0, j]) > 0.25:
                words = f"{name} →" if view[0, j] > 0 else f"← {name}"
                names[j].set(text=words, position=view @ (outward - (0, 0, 1.05)) - (0, 0.12))
        beta = planes[model.value]
        return (
            f"weight = {num(beta[0], 1)} + {num(beta[1])} × height + {num(beta[2])} × waist    R² = {num(f.r2)}\n"
            "Fitted to all the men; the first 200 are drawn."
        )

    return live.start(update)


@stock_settings()
def same_waist() -> Picture:
    men = datasets.men()
    picture = Picture(
        "Among men of similar waist, weight rises with height less steeply than among all men.", 370
    )
    picture.key({"fit to all the men": REFERENCE, "fit to men of similar waist": FIT})
    ax = picture.axes((145, 212), (40, 160), *HEIGHT_WEIGHT)
    ax.plot(men["height"], men["weight"], **varied(CROWD, color=PALE))
    ends = np.array([150, 196])
    for waist in 80, 100, 120:
        group = men[abs(men["waist"] - waist) <= 2.5]
        line = fit(group["height"], group["weight"]).predict(ends)
        ax.plot(group["height"], group["weight"], **varied(DATA, markersize=4))
        ax.plot(ends, line, **FIT)
        write(ax, 197, line[1], f"waist near {waist}", BLUE, ha="left")
    ax.plot(ends, fit(men["height"], men["weight"]).predict(ends), **varied(REFERENCE, linewidth=3))
    return picture
