"""Whether a row repeats a statistic of the rows above it, and how likely that is by coincidence."""

import math
from decimal import Decimal
from typing import NamedTuple

import numpy as np

NEARBY = 200  # rows: enough to show how a column's values are spread
PICKED = ("median", "minimum", "maximum")  # rows of data tie with these all the time
TURNING_ODDS = 20  # against a row of data turning back where its column has run one way all along


class Match(NamedTuple):
    chance: float = 1.0  # that a row of data would agree so well
    columns: int = 0  # how many independent columns agree
    whole: bool = False  # whether every number in the row does
    statistic: str = ""


def statistics(above: np.ndarray, names: set[str]) -> list[tuple[str, np.ndarray]]:
    """Each named statistic of each column. "spread" is any of six."""
    n = np.isfinite(above).sum(axis=0)
    total = np.nansum(above, axis=0)
    found = [("sum", total), ("mean", total / n)]
    if names - {"sum", "mean"}:
        squares = np.nansum((above - total / n) ** 2, axis=0)
        deviation = np.sqrt(squares / (n - 1))
        low = np.nanmin(above, axis=0)
        high = np.nanmax(above, axis=0)
        spreads = deviation, np.sqrt(squares / n), squares / n, deviation**2, deviation / n**0.5, high - low
        found += [("spread", spread) for spread in spreads]
        found += [("count", n), ("median", np.nanmedian(above, axis=0)), ("minimum", low), ("maximum", high)]
    return [(name, value) for name, value in found if name in names]


def last_digit(value: float) -> float:
    """The size of the last decimal place that is written: 0.01 for 3.25, and 1 for a whole number."""
    exponent = Decimal(f"{value:.12g}").as_tuple().exponent
    return 10.0 ** min(0, int(exponent))


def turns_back(row: np.ndarray, above: np.ndarray) -> bool:
    directions = np.sign(np.diff(np.vstack([above[-NEARBY:], row]), axis=0))
    against_the_last = directions[:-1] * directions[-1] < 0
    return len(above) > 3 and bool(against_the_last.all(axis=0).any())


def coincidences(row: np.ndarray, above: np.ndarray, miss: np.ndarray, digits: np.ndarray) -> np.ndarray:
    """For each column, the chance that a row of data would miss a statistic by so little."""
    nearby = above[-NEARBY:]
    distances = np.sort(abs(nearby - row), axis=0)
    neighbours = 1 + math.isqrt(len(nearby) - 1)
    # The width that the column would cover, were it everywhere as crowded as it is here.
    reach = 2 * len(nearby) / neighbours * distances[neighbours - 1] + digits
    common_factor = np.gcd.reduce(np.nan_to_num(nearby).astype(int)).clip(min=1)
    grain = np.where(digits == 1, common_factor, digits)
    window = np.fmax(2 * miss, grain / len(above))
    ties = (above == row).mean(axis=0)
    return np.fmax(window / reach, ties).clip(max=1)


def best_match(row: np.ndarray, above: np.ndarray, names: set[str]) -> Match:
    """The statistic of the rows above that this row is least likely to repeat by coincidence."""
    usable = np.isfinite(row) & (np.isfinite(above).sum(axis=0) > 1)
    if not usable.any():
        return Match()
    if not usable.all():
        row, above = row[usable], above[:, usable]
    digits = np.array([last_digit(value) for value in row])
    matches = [Match()]
    for name, value in statistics(above, names):
        miss = abs(row - value)
        slack = len(above) ** 0.5 if name == "sum" else 1  # the terms may have been rounded too
        agree = miss <= 0.501 * slack * digits + 1e-12 * abs(row)
        if not agree.any():
            continue
        chance = float(coincidences(row, above, miss, digits)[agree].prod())
        if name not in PICKED and turns_back(row, above):
            chance /= TURNING_ODDS
        # Columns in proportion agree or differ together, so they count once.
        independent = np.linalg.matrix_rank(np.nan_to_num(above[:NEARBY, agree] / digits[agree]))
        matches.append(Match(chance, int(independent), bool(agree.all()), name))
    return min(matches, key=lambda match: (not match.whole, match.chance))
