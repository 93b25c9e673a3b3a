"""Which digits `wrong_digits` underlines."""

from decimal import Context, Decimal
from fractions import Fraction

import known
import numpy as np
import pytest
from page import Page

from lsqlib import figures
from lsqlib.figures.look import PINK

# NIST's certified coefficients, with employment in thousands.
LONGLEY = "-3482258.63459582 15.0618722713733 -0.0358191792925910 -2.02022980381683 -1.03322686717359"
LONGLEY += " -0.0511041056535807 1829.15146461355"


def marked(found, exact):
    """Each computed number as it is drawn, with [ ] round the letters that have a line under them."""
    (ax,) = Page(figures.wrong_digits(found, exact)).panels
    letters = [words for words in ax.words() if len(words.text) == 1 and words.pixel[0] > 380]
    for height in sorted({words.pixel[1] for words in letters}, reverse=True):
        lines = [line[:, 0] for line in ax.lines(PINK) if 0 < height - line[0, 1] < 12]
        text = ""
        for words in (words for words in letters if words.pixel[1] == height):
            underlined = any(start < words.pixel[0] < end for start, end in lines)
            assert underlined == (words.ink == PINK)
            text += f"[{words.text}]" if underlined else words.text
        yield text.replace("][", "")


@pytest.mark.parametrize(
    ("found", "exact", "drawn"),
    [
        (1.25, "1.25", "1.250000000000000e+00"),
        (1.0009765625, "1", "1.000[976562500000]e+00"),
        (0.9990234375, "1", "0.999[023437500000]e+00"),
        (1.0009765625, "0.99999", "1.000[976562500000]e+00"),
        (-3.9990234375, "-4", "-3.999[023437500000]e+00"),
        (1.296875, "1.301", "1.[296875000000000]e+00"),
        (9.5, "9.25", "9.[500000000000000]e+00"),
        (-2.5, "2.5", "[-2.500000000000000]e+00"),
        (2.5, "-2.5", "[2.500000000000000]e+00"),
        (-25.0, "-2.5", "-[2.500000000000000e+01]"),
        (7.0, "2", "[7.000000000000000]e+00"),
        (2.0**-10, "0", "0.000[976562500000]e+00"),
        (0.0, "3", "[0.000000000000000]e+00"),
        (2.0**400, "2.5822e120", "2.5822[49878086909]e+120"),
        (float("nan"), "1", "[nan]"),
        (-float("inf"), "1", "[-inf]"),
    ],
)
def test_each_kind_of_error(found, exact, drawn):
    assert list(marked([found], [Fraction(exact)])) == [drawn]


def test_on_longley_the_line_starts_at_the_first_digit_that_differs():
    table = known.table("longley")
    names = "prices", "gnp", "unemployed", "armed_forces", "population", "year"
    A = np.column_stack([np.ones(16), *(table[name] for name in names)])
    found = np.linalg.inv(A.T @ A) @ A.T @ table["employed"]
    certified = LONGLEY.split()
    for text, value, truth in zip(
        marked(found, [Fraction(t) for t in certified]), found, certified, strict=True
    ):
        count = sum(letter.isdigit() for letter in text.partition("[")[0])

        def agree(digits, value=value, truth=truth):
            chop = Context(prec=digits, rounding="ROUND_DOWN").create_decimal
            return chop(Decimal(value)) == chop(truth)

        assert 5 < count < 14 and not agree(count + 1)
        assert agree(count) or "99[" in text or "00[" in text  # a carry, on some other computer


def test_unequal_lists_are_refused():
    with pytest.raises(ValueError, match="2 computed coefficients, but 1 exact"):
        figures.wrong_digits([1, 2], [1])
