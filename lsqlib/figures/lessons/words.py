"""Numbers and names as the figures write them."""

import math
import re

import numpy as np
from numpy.typing import ArrayLike

HEIGHT_WEIGHT = "height (cm)", "weight (kg)"
COEFFICIENTS = "intercept β₀", "slope β₁"
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
READOUT_WIDTH = 88  # the letters that fit in a line


def rounded(value: float, places: int) -> float:
    """With −6 places, to millions. But a number that is short enough to write out keeps its units."""
    return round(float(value), places if abs(value) >= 1e6 else max(places, 0))


def num(value: float, places: int = 2) -> str:
    """A rounded number with a true minus sign, and never −0. In place of a run of zeros: 1.25e9, 1.25e−6."""
    value = rounded(value, places)
    huge = places < 0 and abs(value) >= 1e6
    tiny = places > 6 and abs(value) < 1e-3
    if not (huge or tiny):
        return f"{value:z.{max(places, 0)}f}".replace("-", "−")
    if value == 0:
        return "0"
    digits, exponent = f"{value:.{max(places + power_of(value), 0)}e}".split("e")
    return f"{digits}e{int(exponent)}".replace("-", "−")


def power_of(value: float) -> int:
    """The power of ten of its first digit."""
    return math.floor(math.log10(abs(value)))


def places_for(size: float, digits: int) -> int:
    """The decimal places that give a number of this size so many significant digits."""
    return digits - 1 - power_of(size)


def places_in(values: ArrayLike, most: int = 4) -> int:
    """The fewest decimal places that write these values in full, up to `most`."""
    exact = (places for places in range(most) if np.array_equal(np.round(np.asarray(values), places), values))
    return next(exact, most)


def subscript(number: int) -> str:
    return str(number).translate(SUBSCRIPTS)


def in_full(value: float) -> str:
    """A round number with all of its digits and no more, such as 1990 or 1.7e9."""
    places = -power_of(value)
    while round(value, places) != value:
        places += 1
    return num(value, places)


def minus(name: str, amount: float) -> str:
    """Such as x − 1990, or x + 40."""
    sign = "−" if amount > 0 else "+"
    return f"{name} {sign} {in_full(abs(amount))}"


def cut_to(room: int, name: str) -> str:
    """A name on one line, cut to so many letters. A Chinese character takes the room of two."""
    name = " ".join(name.split())
    widths = np.cumsum([2 if letter >= "\u2e80" else 1 for letter in name])
    if not name or widths[-1] <= room:
        return name
    unit = re.search(r"[(（\[][^(（\[]*$", name)
    start = unit.start() if unit else 0
    if start and (unit_width := widths[-1] - widths[start - 1]) <= room - 4:  # a unit in brackets is spared
        return name[: np.count_nonzero(widths < room - unit_width)] + "…" + name[start:]
    return name[: np.count_nonzero(widths < room)] + "…"


def equation(beta0: str, beta1: str, origin: float = 0) -> str:
    """A line whose x is counted from `origin`."""
    x = f"({minus('x', origin)})" if origin else "x"
    return f"ŷ = {beta0} + {beta1} {x}".replace("+ −", "− ")


def line_equation(beta: ArrayLike, places: int = 2) -> str:
    beta0, beta1 = np.asarray(beta)
    return equation(num(beta0, places), num(beta1, places))


def row(*items: str) -> str:
    """One line of a readout."""
    return "    ".join(items)


def rows(*lines: str) -> str:
    return "\n".join(lines)
