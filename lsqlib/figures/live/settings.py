"""Matplotlib's settings and fonts, so that a figure looks the same on every computer."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

import matplotlib
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

TYPEFACE = "DejaVu Sans"  # comes with matplotlib
DRAWING = threading.RLock()  # matplotlib is not thread-safe, and widget callbacks may have their own thread
NOT_STYLE = "backend", "interactive", "webagg", "toolbar", "animation", "keymap"


@contextmanager
def stock_settings() -> Iterator[None]:
    """Draw with matplotlib's own defaults, whatever a matplotlibrc or a style says. Also a decorator.

    `rc_context` would write back every setting, and so undo what a cell on another thread had just set.
    This touches only those that differ, which is usually none.
    """
    with DRAWING:
        stock, current = matplotlib.rcParamsDefault, matplotlib.rcParams
        theirs = {
            key: current[key] for key in stock if not key.startswith(NOT_STYLE) and current[key] != stock[key]
        }
        current.update({key: stock[key] for key in theirs})
        try:
            yield
        finally:
            current.update(theirs)


@cache
def typefaces_for(letters: frozenset[str]) -> list[str]:
    """The course's typeface, then installed ones for the letters that it lacks, such as Chinese."""

    def lacking(font: FT2Font, wanted: frozenset[str]) -> frozenset[str]:
        return frozenset(letter for letter in wanted if not font.get_char_index(ord(letter)))

    names = [TYPEFACE]
    letters = lacking(FT2Font(font_manager.findfont(TYPEFACE)), letters)
    # The system is asked, because matplotlib's own list misses fonts installed after it was made.
    paths = font_manager.findSystemFonts() if letters else []
    for path in sorted(paths, key=lambda path: ("bold" in path.lower(), path)):
        with suppress(OSError, RuntimeError):  # a font that matplotlib cannot use
            font = FT2Font(path)
            if lacking(font, letters) != letters and "last" not in font.family_name.lower():
                font_manager.fontManager.addfont(path)
                names.append(font.family_name)
                letters = lacking(font, letters)
        if not letters:
            break
    return names
