"""Rings that move a line: two on the line itself, and one on its place in the bowl."""

from functools import partial

import numpy as np

from ..live import Limits, Live, Panel
from .parts import heights
from .words import places_for


class LineHandles:
    """Two rings, at the x of `ends`, that raise and lower the line `beta`. Each swings it about the other.

    With `ground`, a panel of intercepts and slopes, the line stops where its marker would leave that.
    """

    def __init__(
        self, live: Live, ax: Panel, beta: np.ndarray, ends: Limits, step: float, ground: Panel | None = None
    ) -> None:
        self.live, self.ax, self.ground = live, ax, ground
        self.beta = beta
        self.ends = np.array(ends, dtype=float)
        self.floor, self.ceiling = ax.ylim[0] + step / 2, ax.ylim[1] - step / 2
        # The line is kept in short decimals, a tenth of a step apart, so that its equation is exact.
        self.places = places_for(step, 2), places_for(step / np.ptp(ends), 2)
        self.swung_to = live.state("line as last swung", [np.nan, np.nan])
        self.swung_at = live.state("rings as last swung", ends)
        for end, label in enumerate(["Left end of your line", "Right end of your line"]):
            live.handle(ax, label, partial(self.where, end), partial(self.swing, end), step)

    def rings(self) -> np.ndarray:
        """The x of both. If the line leaves the panel before an end, that ring slides along it to stay in."""
        beta0, beta1 = self.beta
        if (self.beta == self.swung_to).all():
            return self.swung_at  # a ring in the hand must not slide back
        if beta1 == 0:
            return self.ends
        enters, leaves = sorted([(self.floor - beta0) / beta1, (self.ceiling - beta0) / beta1])
        return self.ends.clip(enters, leaves)

    def where(self, end: int) -> np.ndarray:
        x = self.rings()[end]
        return np.array([x, self.beta[0] + self.beta[1] * x])

    def swing(self, end: int, _: float, y: float) -> None:
        x, before = self.where(end)
        if y == before:
            return
        pivot, fixed = self.where(1 - end)
        slope = (y - fixed) / (x - pivot)
        if self.ground:
            if pivot:  # β₀ = fixed − slope × pivot, so the panel's limits on β₀ limit the slope too
                slope = np.clip(slope, *np.sort((fixed - np.array(self.ground.xlim)) / pivot))
            slope = np.clip(slope, *self.ground.ylim)
        self.swung_at[:] = self.rings()
        slope = round(float(slope), self.places[1])
        intercept = round(float(fixed - slope * pivot), self.places[0])
        self.beta[:] = self.swung_to[:] = intercept, slope

    def add_marker(self, ground: Panel, step: Limits) -> None:
        """A ring on the line's place in `ground`. It stops short of sending the line out of sight."""
        middle = self.ends.mean()

        def move(beta0: float, beta1: float) -> None:
            height = heights((beta0, beta1), middle)
            too_high = height - height.clip(self.floor, self.ceiling)
            if beta0 == self.beta[0] and middle:  # only the slope is being moved
                beta1 -= too_high / middle
            else:
                beta0 -= too_high
            self.beta[:] = np.clip(beta0, *ground.xlim), np.clip(beta1, *ground.ylim)

        self.live.handle(ground, "Your intercept and slope", self.beta.copy, move, step)
