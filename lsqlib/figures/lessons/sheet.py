"""The part of A's plane that is drawn, and how a point moves about on it.

A place on the plane is two coordinates at right angles, so that lengths are true. `A @ beta` gives them.
"""

import numpy as np

from .space import mesh, rim

STRIDES = 70  # presses of a key to cross the sheet
PLACES = 3  # of β, so that the readout is short


class Sheet:
    """It is ruled along the two columns of `directions`, at the multiples of each that `rulings` holds.

    A point that comes near the foot of the perpendicular is caught by it. With `grooves`, it is also
    caught by the two lines on which r is perpendicular to one column. No hand could hit these exactly.
    """

    def __init__(
        self,
        A: np.ndarray,
        foot: np.ndarray,
        directions: np.ndarray,
        rulings: tuple[np.ndarray, np.ndarray],
        grooves: bool,
    ) -> None:
        self.A, self.foot, self.directions = A, foot, directions
        corners = rim(*rulings)
        self.low, self.high = corners[0], corners[2]
        self.rim = corners @ directions.T
        self.grid = mesh(*rulings) @ directions.T
        self.stride = np.ptp(self.rim[:, 0]) / STRIDES
        self.unit_columns = list(A.T / np.linalg.norm(A, axis=0)[:, None]) if grooves else []

    def beta_at(self, place: np.ndarray) -> np.ndarray:
        return np.linalg.solve(self.A, place)

    def along_rulings(self, place: np.ndarray) -> np.ndarray:
        return np.linalg.solve(self.directions, place)

    def dragged(self, wanted: np.ndarray) -> np.ndarray:
        """β for a point that is dragged to this place."""
        if np.linalg.norm(wanted - self.foot) < 1.5 * self.stride:
            return self.beta_at(self.foot)
        place = self.directions @ self.along_rulings(wanted).clip(self.low, self.high)
        for column in self.unit_columns:
            gap = column @ (self.foot - place)  # r's length along that column
            if abs(gap) < 0.7 * self.stride:
                return self.beta_at(place + gap * column)
        return self.beta_at(place).round(PLACES)

    def walked(self, here: np.ndarray, strides: np.ndarray) -> np.ndarray:
        """β for a point that goes so many strides in a straight line, or until something stops it."""
        step = self.stride * strides
        step = step * self.share_before_edge(here, step)
        there = here + step
        approaching = step @ (self.foot - here) > 1e-9
        if approaching and np.linalg.norm(there - self.foot) < 0.75 * self.stride:
            return self.beta_at(self.foot)
        shares = [self.share_before_groove(here, step, column) for column in self.unit_columns]
        share = min(shares, default=1)
        return self.beta_at(here + share * step) if share < 1 else self.beta_at(there).round(PLACES)

    def share_before_edge(self, here: np.ndarray, step: np.ndarray) -> float:
        start, change = self.along_rulings(here), self.along_rulings(step)
        room = np.where(change > 0, self.high - start, start - self.low).clip(min=0)
        too_far = abs(change) > room + 1e-9
        return float(np.min(room[too_far] / abs(change[too_far]), initial=1))

    def share_before_groove(self, here: np.ndarray, step: np.ndarray, column: np.ndarray) -> float:
        before = column @ (self.foot - here)
        after = before - column @ step
        crosses = before * after < 0 and abs(before) > 1e-9
        return before / (before - after) if crosses else 1
