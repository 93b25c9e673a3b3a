"""Numbers and names as the figures write them."""

import numpy as np
from numpy.typing import ArrayLike

HEIGHT_WEIGHT = "height (cm)", "weight (kg)"
COEFFICIENTS = "intercept β₀", "slope β₁"
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def num(value: float, places: int = 2) -> str:
    """A number with a true minus sign, and never −0."""
    return f"{value:z.{places}f}".replace("-", "−")


def subscript(number: int) -> str:
    return str(number).translate(SUBSCRIPTS)


def line_equation(beta: ArrayLike, places: int = 2) -> str:
    beta0, beta1 = np.asarray(beta)
    return f"ŷ = {num(beta0, places)} + {num(beta1, places)} x".replace("+ −", "− ")


def row(*items: str) -> str:
    """One line of a readout."""
    return "    ".join(items)


def rows(*lines: str) -> str:
    return "\n".join(lines)
