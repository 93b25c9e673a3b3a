"""The t and χ² distributions, as far as bands and error bars need them."""

import math
from functools import lru_cache

import numpy as np


@lru_cache
def t_multiplier(level: float, dof: int) -> float:
    """How many standard errors each side of an estimate cover the truth with probability `level`."""
    # With t = √dof · tan θ, the density is proportional to cos(θ)^(dof − 1) on a finite range.
    theta = np.linspace(0, min(np.pi / 2, 10 / dof**0.5), 100_001)
    area = np.append(0, np.cumsum(np.cos((theta[1:] + theta[:-1]) / 2) ** (dof - 1)))
    return float(dof**0.5 * np.tan(np.interp(level * area[-1], area, theta)))


def chi2_below(chi2: float, dof: int) -> float:
    """The probability that errors of the stated sizes give a χ² below this one."""
    a, x = dof / 2, chi2 / 2
    if x == 0 or x > a + 10 * a**0.5 + 40:
        return float(x > 0)
    # The series of x^(a + k) e^(−x) / Γ(a + k + 1), each term worked out from the one before.
    first = a * math.log(x) - x - math.lgamma(a + 1)
    ratios = math.log(x) - np.log(a + np.arange(1, 25 * a**0.5 + 150))
    return float(np.exp(first + np.append(0, np.cumsum(ratios))).sum())
