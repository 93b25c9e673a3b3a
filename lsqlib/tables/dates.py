"""A column of cells as dates, or as clock times in seconds."""

import datetime
import re
from functools import cache

import numpy as np

from .columns import Column, Style
from .lines import spread
from .spelling import CLOCK, DATE

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
DAY = 86_400
ISO = re.compile(r"(?:\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?\0)+")
PACKED = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])(?:([0-3]\d)([0-2]\d)?([0-5]\d)?([0-5]\d)?)?")


def seconds(text: str, minutes_first: bool = False) -> float:
    """A clock time in seconds, or NaN."""
    match = CLOCK.fullmatch(text)
    if not match:
        return np.nan
    first, second, third, fraction, half = match.groups("")
    if minutes_first and not third:
        return 60 * int(first) + float(second + fraction)
    hours = int(first) % 12 + 12 * (half in "Pp") if half else int(first)
    return 3600 * hours + 60 * int(second) + float((third or "0") + fraction)


def read_clock(column: Column, style: Style) -> np.ndarray:
    """Seconds since midnight. A log that runs past midnight, or from 12 to 1 o'clock, goes on counting."""
    texts = list(map(str, column.cells))
    short = [i for i, text in enumerate(texts) if text.count(":") == 1 and text[-1:].isdigit()]
    minutes_first = style.clock == "m:s" or (not style.clock and any("." in texts[i] for i in short))
    values = np.array([seconds(text, minutes_first) for text in texts])
    if np.isnan(values).any():
        raise column.stray(np.isnan(values).argmax(), "a time")
    if short and not (style.clock or minutes_first):
        why = 'could be hours and minutes, or minutes and seconds. Pass clock="h:m" or clock="m:s".'
        raise column.question(short[0], why)
    steps = np.diff(values)
    for turn in DAY, DAY // 2:  # of the clock's hand
        if values.max() < turn + 3600 and (steps % turn <= turn / 4).all():
            return values + turn * np.cumsum(np.append(0, steps < 0))
    return values


def as_day(text: str, order: str, first_year: int) -> datetime.date | None:
    """`order`, such as "dmy", is used only where the text does not show its own."""
    parts = re.findall(r"\d+", text)
    if month := re.search("[a-z]{3}", text.lower()):
        order = "dym" if len(parts) == 2 else "ym"
        parts.append(str(MONTHS.index(month[0]) + 1))
    elif len(parts[0]) == 4:
        order = "ymd"
    fields = dict(zip(order, parts))
    year = int(fields["y"])
    if len(fields["y"]) == 2:
        year = first_year + (year - first_year) % 100
    try:
        return datetime.date(year, int(fields["m"]), int(fields.get("d", 1))) if fields["y"][1:] else None
    except ValueError:
        return None


def in_order(values: np.ndarray) -> bool:
    return bool((values[1:] >= values[:-1]).all() or (values[1:] <= values[:-1]).all())


def read_days(column: Column, style: Style, texts: list[str]) -> np.ndarray:
    """Try each order of day, month and year. More than one may fit, and then the reader must choose."""
    orders = {None: ["dmy", "mdy"], True: ["dmy"], False: ["mdy"]}[style.dayfirst]
    if style.yearfirst:
        orders = ["ymd"]
    elif style.yearfirst is None and style.dayfirst is None:
        orders.append("ymd")
    distinct = {text: k for k, text in enumerate(dict.fromkeys(texts))}
    positions = np.array([distinct[text] for text in texts])
    readings = {
        order: np.array([as_day(text, order, style.first_year or 1969) for text in distinct], "datetime64[D]")
        for order in orders
    }
    readings = {order: days[positions] for order, days in readings.items()}
    whole = {order: days for order, days in readings.items() if not np.isnat(days).any()}
    if not whole:
        raise column.stray(max(np.isnat(days).argmax() for days in readings.values()), "a date")
    days, *others = whole.values()
    if "ymd" in whole and (whole["ymd"] != days).any():
        # The year comes last by custom, unless putting it first brings the dates closer together.
        span = min(np.ptp(whole[order]) for order in whole if order != "ymd")
        if np.ptp(whole["ymd"]) < span or (np.ptp(whole["ymd"]) == span and "-" in texts[0]):
            why = "could start with the year. Pass yearfirst=True if it does, or else dayfirst=True or False."
            raise column.question((whole["ymd"] != days).argmax(), why)
    if "dmy" in whole and "mdy" in whole and (days != others[0]).any():
        why = "could start with the day or the month. Pass dayfirst=True (day) or dayfirst=False (month)."
        raise column.question((days != others[0]).argmax(), why)
    if style.first_year is None and not any(re.search(r"\d{4}", text) for text in distinct):
        check_short_years(column, days, texts[0][0].isalpha())
    return days


def check_short_years(column: Column, days: np.ndarray, months_only: bool) -> None:
    """Two digits mean a year from 1969 to 2068, unless that is hard to believe."""
    years = days.astype("datetime64[Y]").astype(int) + 1970
    this_year = datetime.date.today().year
    if years.max() > this_year + (0 if years.min() < 2000 else 10):
        why = (
            f"could be in {years.max()} or {years.max() - 100}. Pass the earliest year that the column "
            "could hold: first_year=1930, say."
        )
        raise column.question(years.argmax(), why)
    if months_only and np.ptp(years) > 0:
        as_days_of_month = days.astype("datetime64[M]").astype(int) % 12 * 100 + years % 100
        if (years % 100).max() <= 31 and (in_order(as_days_of_month) or not in_order(days)):
            why = (
                "could end in a year or a day. Pass first_year=1969 if they are years, or write the year out."
            )
            raise column.question(0, why)


def read_dates(column: Column, style: Style, texts: list[str]) -> np.ndarray:
    """`texts` are the column's cells, with any packed dates spelled out."""
    if max(texts).startswith("9999"):
        raise column.stray(texts.index(max(texts)), "a real date")
    seasons = all(
        len(text) == 7 and text[2:4].isdigit() and text[5:] == f"{int(text[2:4]) + 1:02}" for text in texts
    )
    if seasons and len(set(texts)) > 1 and not style.yearfirst:
        raise column.question(
            0, "could be a season or a month. Write one year, or pass yearfirst=True for months."
        )
    if ISO.fullmatch("\0".join(texts[:1000]) + "\0") and len(set(map(len, texts))) == 1:
        try:
            return np.array(texts, dtype="datetime64[us]")  # far quicker than a cell at a time
        except ValueError:
            pass  # the slow way names the cell
    days, times, time_of_day = [], [], cache(seconds)
    for i, text in enumerate(texts):
        match = DATE.fullmatch(text)
        time = time_of_day(match["time"] or "0:00") if match else np.nan
        if not match or time > DAY:
            raise column.stray(i, "a date")
        if zone := match["zone"]:
            time -= 3600 * int(zone[:3]) + 60 * int(zone[0] + zone[-2:])
        days.append(match["day"])
        times.append(time)
    return read_days(column, style, days) + np.round(np.array(times) * 1e6).astype("timedelta64[us]")


def spelled_out(packed: re.Match[str]) -> str:
    year, month, day, *time = packed.groups("")
    return f"{year}-{month}-{day or '01'} " + ":".join(part or "00" for part in time)


def unpacked_dates(values: np.ndarray) -> list[str] | None:
    """Numbers such as 20240131 written as dates, if nearly all are. As numbers they would jump each month."""
    if not len(values) or not 190_000 < values.min() <= values.max() < 1.2 * values.min():
        return None
    # One six-digit number in eight is a month, and within one year months are evenly spaced anyway.
    if values[0] < 1e6 and (len(set(values)) < 4 or np.ptp(values // 100) == 0):
        return None
    sample = [PACKED.fullmatch(f"{value:.15g}") for value in spread(values.tolist())]
    if sum(map(bool, sample)) < (1 if values[0] < 1e6 else 0.75) * len(sample):
        return None
    texts = [f"{value:.15g}" for value in values]
    return [spelled_out(match) if (match := PACKED.fullmatch(text)) else text for text in texts]
