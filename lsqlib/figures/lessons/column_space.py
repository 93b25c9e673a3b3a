"""y above the plane of A's columns, in a view that turns, with a point Aβ to drag on the plane."""

import numpy as np

from ...fitting import fit
from ...solvers import design_matrix
from ..live import Live, Panel
from ..live.grips import Grip
from ..look import FIT, GREEN, GREY, GUESS, INK, ORANGE, PINK, RESIDUAL, dot, varied
from .sheet import Sheet
from .space import arrow, camera, turnable

HEAD = 12  # of an arrow, in pixels
MARGIN = 22  # pixels round the sheet, for a ring or a name
NAMES = ("y", INK), ("Aβ", ORANGE), ("r", PINK), ("a₀", GREEN), ("a₁", GREEN)


def laid_flat(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A and y in three coordinates whose floor is A's plane. Lengths and angles are unchanged."""
    _, R = np.linalg.qr(np.column_stack([design_matrix(x), y]))
    R *= np.sign(R.diagonal())[:, None]
    return R[:, :2], R[:, 2]


def on_floor(places: np.ndarray) -> np.ndarray:
    return np.column_stack([places, np.zeros(len(places))])


class ColumnSpace:
    """`rulings` holds the values of β₀ and of β₁ at which the plane is ruled, and `view` the first angles.

    Columns that point much the same way would rule a sliver. Then `squared` rules the plane as graph
    paper, with `rulings` in lengths. With `guides`, the perpendicular is dotted in and the sheet has grooves.
    """

    def __init__(
        self,
        live: Live,
        ax: Panel,
        points: tuple[np.ndarray, np.ndarray],
        beta: np.ndarray,
        rulings: tuple[np.ndarray, np.ndarray],
        view: tuple[float, float],
        squared: bool = False,
        guides: bool = False,
    ) -> None:
        self.A, self.y = laid_flat(*points)
        self.best = fit(*points).coef
        self.beta = beta
        self.flat_A = self.A[:2]
        self.plane = Sheet(self.flat_A, self.y[:2], np.eye(2) if squared else self.flat_A, rulings, guides)
        self.rim, self.grid = on_floor(self.plane.rim), on_floor(self.plane.grid)
        self.pivot = self.rim.mean(axis=0) + (0, 0, self.y[2] / 3)
        self.outermost = np.vstack([self.rim, self.y]) - self.pivot
        self.room = np.array([ax.xlim[1], ax.ylim[1]]) - MARGIN * ax.pixel
        self.head = HEAD * ax.pixel[0]
        self.angles = turnable(live, ax, *view)
        live.grips.append(Grip("The point Aβ", ax, self.where, self.drag, self.press))

        self.sheet = live.patch(ax, facecolor=(GREEN, 0.07), linewidth=0)
        self.rules = live.line(ax, color=(GREEN, 0.3), linewidth=1)
        self.columns = live.line(ax, color=GREEN, linewidth=2)
        self.foot = live.line(ax, **dot(FIT, 7))
        self.plumb = live.line(ax, color=GREY, linewidth=1, linestyle=":", visible=guides)
        self.right_angle = live.line(ax, color=INK, linewidth=1.2)
        self.mix = live.line(ax, **GUESS)
        self.data = live.line(ax, color=INK, linewidth=2.5)
        self.residual = live.line(ax, **varied(RESIDUAL, linewidth=3))
        self.point = live.line(ax, **dot(GUESS))
        self.labels = [live.label(ax, colour, fontsize=16, clip_on=True) for _, colour in NAMES]

    def go_to_foot(self) -> None:
        self.beta[:] = self.best

    def look_edge_on(self) -> None:
        self.angles[1] = 0

    def view(self) -> np.ndarray:
        """The camera, drawn back if need be so that all of the sheet stays in the panel."""
        view = camera(*self.angles)
        overflow = abs(self.outermost @ view.T) / self.room
        return view / max(overflow.max(), 1)

    def project(self, points: np.ndarray, view: np.ndarray) -> np.ndarray:
        return (points - self.pivot) @ view.T

    def where(self) -> np.ndarray:
        return self.project(self.A @ self.beta, self.view())

    def drag(self, pointer: np.ndarray) -> None:
        floor_on_screen = self.view()[:, :2]
        # Seen edge-on, the pointer says nothing of depth; the cut-off leaves the depth alone.
        change = np.linalg.lstsq(floor_on_screen, pointer - self.where(), rcond=0.02)[0]
        self.beta[:] = self.plane.dragged(self.flat_A @ self.beta + change)

    def press(self, keys: np.ndarray) -> None:
        """Right goes to the viewer's right, and Up goes away from the viewer, which is up the screen."""
        from_above = camera(self.angles[0], 90)[:, :2]
        self.beta[:] = self.plane.walked(self.flat_A @ self.beta, keys @ from_above)

    def show(self) -> float:
        """Draw it, and return the angle between the residual and the plane, in degrees."""
        view = self.view()
        here = self.A @ self.beta
        in_space = np.array([np.zeros(3), *self.A.T, self.y, here, self.A @ self.best])
        zero, a0, a1, y, guess, nearest = self.project(in_space, view)
        self.sheet.set_polygons([self.project(self.rim, view)])
        self.rules.set_data(self.project(self.grid, view).T)
        self.columns.set_data(np.vstack([arrow(zero, a0, self.head), arrow(zero, a1, self.head)]).T)
        self.foot.set_data(*nearest)
        self.plumb.set_data(np.transpose([y, nearest]))
        self.mix.set_data(np.transpose([zero, guess]))
        self.data.set_data(arrow(zero, y, self.head).T)
        self.residual.set_data(np.transpose([guess, y]))
        self.point.set_data(*guess)
        self.show_names(zero, a0, a1, y, guess)
        r = self.y - here
        angle = float(np.degrees(np.arctan2(r[2], np.hypot(r[0], r[1]))))
        if round(angle, 1) == 90:
            self.show_right_angle(here, view)
        return angle

    def show_right_angle(self, here: np.ndarray, view: np.ndarray) -> None:
        side = 2.2 * self.head
        back = -side * here / np.linalg.norm(here)
        up = np.array([0, 0, side])
        corner = np.array([here + back, here + back + up, here + up])
        self.right_angle.set_data(self.project(corner, view).T)

    def show_names(
        self, zero: np.ndarray, a0: np.ndarray, a1: np.ndarray, y: np.ndarray, guess: np.ndarray
    ) -> None:
        outward = np.sign(guess[0] - zero[0]) or 1
        along_r = (y - guess) / (np.linalg.norm(y - guess) or 1)
        above_r = np.sign(along_r[0] or -1) * np.array([-along_r[1], along_r[0]])
        along_a1 = (a1 - zero) / (np.linalg.norm(a1 - zero) or 1)
        # Seen end-on, a₁ is a stub beside y's tail, so its name goes behind the origin.
        a1_is_long = np.linalg.norm(a1 - zero) > 3 * self.head
        places = [  # in the order of NAMES: what is named, and how many arrowheads away its name stands
            (y, (0, 1.2)),
            (guess, (2.3 * outward, -0.9)),
            (0.33 * y + 0.67 * guess, above_r),
            (a0, (0.3, -1.2 * outward)),
            (a1, along_a1 + (0, 0.8) if a1_is_long else (-1.8 * outward, 1)),
        ]
        for label, (name, _), (place, offset) in zip(self.labels, NAMES, places):
            label.set(text=name, position=place + self.head * np.array(offset))
