"""Figures for lesson 3."""

from typing import NamedTuple

import numpy as np

from ... import datasets
from ...fitting import fit
from ...solvers import design_matrix
from ..live import Box, Label, Live, Panel, Picture
from ..look import AREA, BLUE, CROWD, DATA, FIT, GREEN, GREY, INK, PALE, PINK, REFERENCE, varied
from .parts import LineWithSquares, across, padded, segments
from .samples import FOUR_LIMITS
from .scored import scored_line
from .space import GAP, camera, mesh, rim, turnable
from .words import HEIGHT_WEIGHT, num, row, rows

ROW, COLUMN = 25, 62  # of a matrix, in pixels

# The cloud's box: height, waist and weight at two opposite corners, and half its size as drawn.
CLOUD_LOW = np.array([145, 60, 20])
CLOUD_HIGH = np.array([200, 165, 190])
HALF_BOX = np.array([1.1, 1.1, 1.05])
MEN_DRAWN = 200


def brackets(ax: Panel, name: str, left: float, top: float, shape: tuple[int, int]) -> list[np.ndarray]:
    """Draw an empty matrix under its name. Returns where its entries end, row by row."""
    right = left + shape[1] * COLUMN + 6
    bottom = top - shape[0] * ROW
    for edge, lip in (left, 6), (right, -6):
        ax.plot([edge + lip, edge, edge, edge + lip], [top, top, bottom, bottom], color=INK, linewidth=1.3)
    ax.write(((left + right) / 2, top + 14), name, GREY)
    return [np.array([left + COLUMN * (j + 1) - 2, top - ROW * (i + 0.55)]) for i, j in np.ndindex(shape)]


def stacked_equations() -> Picture:
    """The four equations as y = Aβ + r. Notice that each row is one point."""
    x, y = datasets.four_points()
    picture = Picture(
        "The vector y equals the matrix A times the vector β, plus the vector of residuals r.", 150
    )
    ax = picture.canvas(Box(0, 0, 720, 150))
    middle = 65

    def matrix(name: str, left: int, shape: tuple[int, int], entries: list[str], colour: str) -> None:
        top = middle + shape[0] * ROW / 2
        for end, entry in zip(brackets(ax, name, left, top, shape), entries):
            ax.write(end - (26, 0), entry, colour, fontsize=16)

    matrix("y", 90, (4, 1), [f"{value:g}" for value in y], INK)
    ax.write((186, middle), "=", fontsize=20)
    matrix("A", 215, (4, 2), [f"{value:g}" for value in design_matrix(x).flat], GREEN)
    matrix("β", 360, (2, 1), ["β₀", "β₁"], BLUE)
    ax.write((459, middle), "+", fontsize=20)
    matrix("r", 490, (4, 1), ["r₁", "r₂", "r₃", "r₄"], PINK)
    return picture


def matrices() -> Live:
    """Four points beside the matrices that they make. Notice that AᵀA depends on the x alone."""
    live = Live("Four draggable points beside the matrices A, y, AᵀA, Aᵀy and β that they make.", 310)
    ax = live.axes(*FOUR_LIMITS, span=(0, 0.5))
    sheet = live.canvas(Box(365, 0, 355, 310))
    x, y = live.points(ax, *datasets.four_points(), step=0.1)
    line = LineWithSquares(live, ax, x, y, FIT)

    def cells(places: list[np.ndarray], colour: str) -> list[Label]:
        return [live.label(sheet, colour, at=place, ha="right") for place in places]

    def fill(matrix: list[Label], values: np.ndarray, decimals: int) -> None:
        for cell, value in zip(matrix, values.flat):
            cell.set_text(num(value, decimals))

    in_A = brackets(sheet, "A", 10, 275, (4, 2))
    for place in in_A[::2]:
        sheet.write(place, "1", GREEN, ha="right")
    x_cells = cells(in_A[1::2], GREEN)
    y_cells = cells(brackets(sheet, "y", 268, 275, (4, 1)), INK)
    AtA_cells = cells(brackets(sheet, "AᵀA", 10, 95, (2, 2)), GREEN)
    beta_cells = cells(brackets(sheet, "β", 154, 95, (2, 1)), BLUE)
    sheet.write((246, 70), "=")
    Aty_cells = cells(brackets(sheet, "Aᵀy", 268, 95, (2, 1)), INK)

    def update() -> str:
        A = design_matrix(x)
        fill(x_cells, x, 1)
        fill(y_cells, y, 1)
        fill(AtA_cells, A.T @ A, 2)
        fill(Aty_cells, A.T @ y, 2)
        line.show_points()
        for cell in beta_cells:  # until the fit is known to exist
            cell.set_text("?")
        beta = fit(x, y).coef
        fill(beta_cells, beta, 3 if abs(beta).max() < 10 else 1)
        line.show(beta)
        equation, Q = scored_line(x, y, beta, 4)
        determinant = len(x) * (x @ x) - x.sum() ** 2
        sums = f"Σx = {num(x.sum())}", f"Σx² = {num(x @ x)}", f"Σy = {num(y.sum())}", f"Σxy = {num(x @ y)}"
        return rows(
            row("n = 4", *sums), row(equation, f"Q = {Q}", f"determinant of AᵀA = {num(determinant)}")
        )

    no_fit = "With every x the same, the determinant of AᵀA is 0, so it has no inverse. Drag a point aside."
    return live.start(update, no_fit)


def two_clues() -> Picture:
    """Weight against height, and against waist. Notice how much tighter the second cloud is."""
    men = datasets.men()
    weight = men["weight"]
    picture = Picture("Weight against height is a loose cloud. Weight against waist is a tight band.", 290)
    for name, span in ("height", (0, 0.5)), ("waist", (0.5, 1)):
        x = men[name]
        f = fit(x, weight)
        ax = picture.axes(padded(x), padded(weight), f"{name} (cm)", "weight (kg)", f"R² = {f.r2:.2f}", span)
        ax.plot(x, weight, **CROWD)
        ax.plot(*across(ax, f.coef), **FIT)
    return picture


def in_box(ground: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Rows of (height, waist), with a weight for each, as columns of coordinates about the box's centre."""
    shares = (np.column_stack([ground, weights]) - CLOUD_LOW) / (CLOUD_HIGH - CLOUD_LOW)
    return ((2 * shares - 1) * HALF_BOX).T


class CloudBox:
    """The floor of the cloud's box, an upright at its leftmost corner, and the names of the three axes."""

    def __init__(self, live: Live, ax: Panel, corners: np.ndarray) -> None:
        self.floor = in_box(corners, np.full(4, CLOUD_LOW[2]))
        self.edges = live.line(ax, color=GREY, linewidth=1.5)
        self.lowest_name = ax.ylim[0] + 0.12
        self.names = [live.label(ax) for _ in range(3)]

    def show(self, view: np.ndarray) -> None:
        corners = (view @ self.floor).T
        foot = corners[corners[:, 0].argmin()]
        top = foot + view @ (0, 0, 2 * HALF_BOX[2])
        self.edges.set_data(np.transpose([*corners, corners[0], GAP, foot, top]))
        self.names[2].set(text="weight (kg)", position=top + (0, 0.1))
        for axis, name in enumerate(["height (cm)", "waist (cm)"]):
            rightwards = view[0, axis]
            if abs(rightwards) <= 0.25:  # seen end-on, it has no room for a name
                continue
            beside_nearer_edge = np.array([0, 0, -HALF_BOX[2]])
            beside_nearer_edge[1 - axis] = -np.copysign(1.55, view[1, 1 - axis])
            words = f"{name} →" if rightwards > 0 else f"← {name}"
            x, y = view @ beside_nearer_edge - (0, 0.12)
            self.names[axis].set(text=words, position=(x, max(y, self.lowest_name)))


class Plane(NamedTuple):
    beta: np.ndarray
    r2: float


def plane_in_cloud() -> Live:
    """The fitted plane among the men. Notice, looking along it, how the sticks shrink once waist is in."""
    live = Live("A rotatable cloud of men, placed by height, waist and weight, with the fitted plane.", 420)
    ax = live.canvas(Box(2, 2, 716, 416), 116, (0, 0))
    men = datasets.men()
    ground = np.column_stack([men["height"], men["waist"]])
    alone, both = fit(men["height"], men["weight"]), fit(ground, men["weight"])
    planes = {
        "height alone": Plane(np.append(alone.coef, 0), alone.r2),  # waist has no slope
        "height and waist": Plane(both.coef, both.r2),
    }
    plane = live.choice("Predict from", planes)
    angles = turnable(live, ax, -28, 16)

    def on_plane(places: np.ndarray) -> np.ndarray:
        beta = plane.value.beta
        return in_box(places, beta[0] + places @ beta[1:])

    def look_along_plane() -> None:
        rise_with_height, rise_with_waist = plane.value.beta[1:] * (CLOUD_HIGH - CLOUD_LOW)[:2]
        angles[:] = np.degrees(np.arctan2(rise_with_waist, rise_with_height)), 0

    live.button("Look along the plane", look_along_plane)
    rulings = np.linspace(CLOUD_LOW[:2], CLOUD_HIGH[:2], 7).T
    grid, corners = mesh(*rulings), rim(*rulings)
    drawn = ground[:MEN_DRAWN]
    cloud = in_box(drawn, men["weight"][:MEN_DRAWN])
    sheet = live.patch(ax, **varied(AREA, facecolor=(BLUE, 0.1)))
    rules = live.line(ax, color=(BLUE, 0.5), linewidth=1)
    box = CloudBox(live, ax, corners)
    sticks = live.line(ax, color=PINK, linewidth=1)
    dots = live.line(ax, **varied(DATA, markersize=4))

    def update() -> str:
        view = camera(*angles)
        sheet.set_polygons([(view @ on_plane(corners)).T])
        rules.set_data(view @ on_plane(grid))
        box.show(view)
        sticks.set_data(*segments(*view @ cloud, *view @ on_plane(drawn)))
        dots.set_data(view @ cloud)
        beta = plane.value.beta
        terms = num(beta[0], 1), f"+ {num(beta[1])} × height", f"+ {num(beta[2])} × waist"
        equation = "weight = " + " ".join(term.replace(" ", "\N{NO-BREAK SPACE}") for term in terms)
        return rows(
            row(equation, f"R² = {num(plane.value.r2)}"),
            f"Fitted to all the men; the first {MEN_DRAWN} are drawn.",
        )

    return live.start(update)


def same_waist() -> Picture:
    """Height's slope among men of one waist. Notice that it is gentler than the slope among all the men."""
    men = datasets.men()
    picture = Picture(
        "Among men of similar waist, weight rises with height less steeply than among all men.", 370
    )
    picture.key(("fit to all the men", REFERENCE), ("fit to men of similar waist", FIT))
    ax = picture.axes((145, 212), (40, 160), *HEIGHT_WEIGHT)
    ax.plot(men["height"], men["weight"], **varied(CROWD, color=PALE))
    ends = np.array([150, 196])
    for waist in 80, 100, 120:
        group = men[abs(men["waist"] - waist) <= 2.5]
        line = fit(group["height"], group["weight"]).predict(ends)
        ax.plot(group["height"], group["weight"], **varied(DATA, markersize=4))
        ax.plot(ends, line, **FIT)
        ax.write((197, line[1]), f"waist near {waist}", BLUE, ha="left")
    everyone = fit(men["height"], men["weight"])
    ax.plot(ends, everyone.predict(ends), **varied(REFERENCE, linewidth=3))
    return picture
