"""Axes for data of any size: round steps, and ticks that are short enough to fit."""

import math
from typing import NamedTuple

import numpy as np

from ..live import WIDTH, Limits, Panel, Picture
from ..live.controls import tidy
from .words import cut_to, minus, num, power_of

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
LONGEST_TICK = 4  # digits and sign. One more would push a y label off the picture
LETTER_WIDTH = 9  # pixels, with some to spare


def round_step(size: float) -> float:
    """The first of ... 0.5, 1, 2, 5, 10, 20 ... that is at least this size."""
    steps = [tidy(digit * 10.0 ** power_of(size)) for digit in (1, 2, 5, 10)]
    return next(step for step in steps if step >= tidy(size))


def on_step(value: float, step: float) -> float:
    return tidy(round(value / step) * step)


class Ruler(NamedTuple):
    """One axis. A tick that reads t stands for the value offset + t × 10^power."""

    name: str
    limits: Limits
    power: int = 0
    offset: float = 0

    def reading(self, value: float) -> float:
        return tidy((value - self.offset) / 10.0**self.power)

    def value(self, reading: float) -> float:
        return self.offset + reading * 10.0**self.power

    def ticks(self) -> tuple[np.ndarray, list[str]]:
        low, high = self.limits
        step = round_step((high - low) / 6)
        values = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
        places = max(self.power - power_of(step), 0)
        return values.clip(low, high), [num(self.reading(value), places) for value in values]

    def label(self, room: int) -> str:
        """The name and how to read the ticks, in so many letters."""
        if not self.name:
            return ""
        notes = minus("", self.offset) if self.offset else ""
        if self.power:
            notes += f" (×10{str(self.power).translate(SUPERSCRIPTS)})"
        return cut_to(max(room - len(notes), 6), self.name) + notes


def ruler(name: str, limits: Limits) -> Ruler:
    """Plain ticks if they fit. If not, ticks in thousands, millions...; or else counted from a round value."""
    low, high = limits
    width = high - low
    offset = on_step((low + high) / 2, 10.0 ** (power_of(width) + 1))
    candidates = [
        Ruler(name, limits),
        Ruler(name, limits, thousands(max(abs(low), abs(high)))),
        Ruler(name, limits, 0, offset),
    ]
    for candidate in candidates:
        _, ticks = candidate.ticks()
        if all(len(tick.replace(".", "")) <= LONGEST_TICK and "e" not in tick for tick in ticks):
            return candidate
    return Ruler(name, limits, thousands(10 * width), offset)


def thousands(size: float) -> int:
    """The power of ten, a multiple of three, in which to give this size."""
    return 3 * (power_of(size) // 3)


def ruled_axes(
    picture: Picture,
    x: Ruler,
    y: Ruler,
    title: str = "",
    span: Limits = (0, 1),
    rise: Limits = (0, 1),
    origin: float = 0,
) -> Panel:
    """A panel with these axes. What is drawn in it counts its x from `origin`, though the ticks do not."""
    xlabel = x.label(int((np.ptp(span) * WIDTH - 70) / LETTER_WIDTH))
    ylabel = y.label(int((np.ptp(rise) * picture.top - 40) / LETTER_WIDTH)) or " "  # keeps room for ticks
    left, right = x.limits
    ax = picture.axes((left - origin, right - origin), y.limits, xlabel, ylabel, title, span, rise)
    places, words = x.ticks()
    ax.set_xticks(places - origin, words)
    ax.set_yticks(*y.ticks())
    return ax
