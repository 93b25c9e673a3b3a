"""Rows that sum up other rows. They are found by their values; a label only raises the suspicion."""

import re
from bisect import bisect_left
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from .cells import Cell, is_word
from .doubts import ask
from .layout import Layout

TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average|avg|合计|总计|平均值?):?", re.IGNORECASE)
HINT = re.compile(
    r"total|\b(?:sum|mean|av[eg]|average|median|m(?:in|ax)(?:imum)?|s\.?d|std?\.? ?(?:dev\w*)?|sem?|var)\b|计|平均",
    re.IGNORECASE,
)
GROUP = 200  # rows with no sign of being special are looked at this far below the last summary
LAST = 10  # and at the end of the table
PATIENCE = 5_000_000  # cells' worth of fruitless comparisons, which keeps the time linear


class Match(NamedTuple):
    chance: float = 1.0  # that a row of data would agree so well
    columns: int = 0  # how many independent columns agree
    whole: bool = False  # whether every number in the row does
    statistic: str = ""


PICKED = ("median", "minimum", "maximum")  # rows of data tie with these all the time


def statistics(above: np.ndarray, labelled: bool) -> list[tuple[str, np.ndarray]]:
    n = np.isfinite(above).sum(axis=0)
    total = np.nansum(above, axis=0)
    found = [("sum", total), ("mean", total / n)]
    if labelled:
        squares = np.nansum((above - total / n) ** 2, axis=0)
        deviation = np.sqrt(squares / (n - 1))
        low, high = np.nanmin(above, axis=0), np.nanmax(above, axis=0)
        spreads = deviation, np.sqrt(squares / n), squares / n, deviation**2, deviation / n**0.5, high - low
        found += [("spread", spread) for spread in spreads]
        found += [("count", n), *zip(PICKED, (np.nanmedian(above, axis=0), low, high))]
    return found


def best_match(row: np.ndarray, above: np.ndarray, labelled: bool) -> Match:
    """The statistic of the rows above that this row is least likely to repeat by coincidence."""
    usable = np.isfinite(row) & (np.isfinite(above).sum(axis=0) > 1)
    if not usable.any():
        return Match()
    if not usable.all():
        row, above = row[usable], above[:, usable]
    last_digit = np.array([10.0 ** min(0, int(Decimal(f"{v:.12g}").as_tuple().exponent)) for v in row])
    # A row of data seldom turns back where a column has run one way all along.
    steps = np.sign(np.diff(np.vstack([above[-GROUP:], row]), axis=0))
    turns_back = len(above) > 3 and (steps[:-1] * steps[-1] < 0).all(axis=0).any()
    matches = [Match()]
    for name, value in statistics(above, labelled):
        miss = abs(row - value)
        slack = len(above) ** 0.5 if name == "sum" else 1  # the terms may have been rounded too
        agree = miss <= 0.501 * slack * last_digit + 1e-12 * abs(row)
        if agree.any():
            reach = np.fmax(np.nanmax(above, axis=0), row) - np.fmin(np.nanmin(above, axis=0), row)
            ties = (above == row).mean(axis=0)
            chances = np.fmax(np.fmax(2 * miss, last_digit / len(above)) / reach, ties).clip(max=1)
            # Columns in proportion agree or differ together, so they count once.
            independent = np.linalg.matrix_rank(np.nan_to_num(above[:GROUP, agree] / reach[agree], posinf=0))
            chance = float(chances[agree].prod()) / (20 if turns_back and name not in PICKED else 1)
            matches.append(Match(chance, int(independent), bool(agree.all()), name))
    return min(matches, key=lambda match: (not match.whole, match.chance))


def judge(layout: Layout, n: int, row: np.ndarray, groups: list[np.ndarray], tries: int) -> bool:
    """Whether row n provably sums up one of the groups. Where it only may, ask.

    `tries` counts the rows that are as likely a place for a summary; each makes a coincidence likelier.
    """
    cells, shape = layout.data[n], layout.shape
    lead = shape.lead(cells)
    misplaced = not shape.labelled and is_word(lead)
    labelled = misplaced or any(HINT.search(cell) for cell in cells[:50] if isinstance(cell, str))
    apart = lead == "" or layout.is_apart(n) or layout.aside.get(n - 1) == "rule"
    matches = [best_match(row, group, labelled) for group in groups]
    match = min(matches, key=lambda match: (not match.whole, match.chance))
    odds = match.chance * tries
    several = match.columns > 1 and (match.whole or match.statistic == "sum")
    if labelled:
        follows = layout.aside.get(n - 1) == "summary"
        telling = match.statistic not in PICKED and odds < 0.01
        proven = match.whole and (misplaced or follows or telling)
        suspect = odds < (0.1 if match.whole else 0.01)
    else:
        proven = apart and several and match.whole and odds < 0.001
        suspect = several and (odds < 0.05 if apart else odds < 0.0005 and len(groups[0]) > 2)
    if suspect and not proven:
        ask(layout, n, f"repeats the {match.statistic} of other rows, so it may be a summary")
    if not proven and tries <= 3 and any(TOTAL.fullmatch(str(cell)) for cell in cells if cell == lead):
        ask(layout, n, "is a summary, if its label is right")
    return proven and n not in layout.keep


def flagged_rows(leads: list[Cell]) -> set[int]:
    """The positions of the rows whose first cell hints at a summary."""
    if not re.search("total|sum|mean|av[eg]|计|平均", "".join(map(str, leads)).lower()):  # a quick look first
        return set()
    flags = {lead for lead in set(leads) if HINT.search(str(lead))}
    return {i for i, lead in enumerate(leads) if lead in flags}


@np.errstate(all="ignore")
def set_aside_summaries(layout: Layout, values: np.ndarray, leads: list[Cell]) -> None:
    """`values` has the numbers of each row of data, and `leads` their first cells if those are text."""
    numbers, size = list(layout.data), len(values)
    left = np.ones(size, bool)
    flagged = sorted(flagged_rows(leads).union(range(size - LAST, size)))
    if size > 3 and judge(layout, numbers[0], values[0], [values[1:]], tries=4):  # a total may come first
        layout.set_aside(numbers[0], "summary")
        left[0] = False
    start, end = int(not left[0]), size  # the group of rows that a summary would sum up
    last = start  # the row after the latest summary
    patience = PATIENCE
    i = start + 1
    while i + 1 < size:
        i += 1
        if patience < 0:
            i = max(i, size - LAST)
        elif i > last + GROUP:
            i = flagged[bisect_left(flagged, i)]
        if i > last + 1 and last > start:
            start, end = last, size
        group = values[start : min(i, end)]
        groups = [group, values[:i][left[:i]]] if start and i >= size - LAST else [group]
        if judge(layout, numbers[i], values[i], groups, tries=size - i):
            layout.set_aside(numbers[i], "summary")
            left[i], last, end = False, i + 1, min(i, end)
        else:
            patience -= group.size + 5000
    below = [n for n in numbers[last:] if n not in layout.keep] if size - LAST < last > 1 else []
    if below:
        rows = below[0] if len(below) == 1 else f'"{below[0]}-{below[-1]}"'
        ask(
            layout,
            below[0],
            "stands below a summary, so it may be one too",
            f"Pass skip={rows} to stop there",
        )
