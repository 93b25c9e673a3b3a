"""The course's data. SOURCES.md, in this folder, gives each file's units, authors and terms."""

from functools import cache
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent


def load(name: str) -> np.ndarray:
    """A bundled table: `table["height"]` is a column and `table[:12]` the first twelve rows."""
    names = sorted(file.stem for file in FOLDER.glob("*.csv"))
    if name not in names:
        raise ValueError(f"There is no data set called {name!r}. Choose from: {', '.join(names)}.")
    return parsed(name).copy()


@cache
def parsed(name: str) -> np.ndarray:
    return np.genfromtxt(FOLDER / f"{name}.csv", delimiter=",", names=True, dtype=None, encoding="utf-8")


def men() -> np.ndarray:
    """Age (years), height (cm), weight (kg) and waist (cm) of 1,451 men."""
    adults = load("adults")
    return adults[adults["sex"] == "male"]


def women() -> np.ndarray:
    """The same measurements of 1,632 women."""
    adults = load("adults")
    return adults[adults["sex"] == "female"]


def four_points() -> tuple[np.ndarray, np.ndarray]:
    """The made-up x and y that lessons 2 to 4 work by hand."""
    return np.array([1, 2, 3.5, 4]), np.array([0.9, 2.3, 2.6, 3.8])


def five_points() -> tuple[np.ndarray, np.ndarray]:
    """The made-up x and y of lesson 5."""
    return np.array([3.0, 5, 6, 8, 10]), np.array([5.0, 2, 1, 2, 4])


def wave(x: np.ndarray) -> np.ndarray:
    """The true curve behind `noisy_wave`."""
    return np.sin(2 * np.pi * x)


def noisy_wave(n: int = 20, noise: float = 0.3, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Simulated data: `wave` at n evenly spaced x from 0 to 1, plus normal errors of size `noise`."""
    x = np.linspace(0, 1, n)
    return x, wave(x) + noise * np.random.default_rng(seed).standard_normal(n)
