"""How a fit shows itself, as text and as HTML."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from html import escape
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from .result import Fit

TOLERANCE = 2e-4  # of the curve's height, or of the scatter about it: less than a pixel on any plot
TITLES = {"squares": "Least squares", "absolute": "Least absolute deviations", "huber": "Huber's loss"}


def as_text(words: object) -> str:
    """HTML that shows `words` as they are. The spans stop Jupyter from reading $...$ as mathematics."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", escape(str(words)))


def number(value: float, digits: int = 5) -> str:
    return "undefined" if math.isnan(value) else f"{value + 0:.{digits}g}"


def symbols(f: Fit) -> list[str]:
    """The variables' names. A table with no headings numbers its columns, which would read as factors."""
    names = [v.name or ("x" if len(f._xs) == 1 else f"x{j + 1}") for j, v in enumerate(f._xs)]
    return [f"x_{name}" if name.isdigit() else name for name in names]


def terms(f: Fit) -> list[tuple[int, int]]:
    """(variable, power) for each coefficient."""
    powers = range(1, f._basis.degree + 1)
    return [(0, 0)] * f._basis.intercept + [(j, k) for j in range(len(f._xs)) for k in powers]


def rounded(f: Fit, centred: bool = False) -> tuple[list[str], bool]:
    """The coefficients with the fewest digits that keep the curve in place, and whether any do."""
    coef, basis = f._coefficients(centred), f._basis
    reach = [s + (0 if centred else abs(c)) for c, s in zip(basis.centres, basis.scales)]
    fitted, scatter = f.fitted[f._weights > 0], np.median(abs(f.residuals[f._weights > 0]))
    height = abs(fitted).max() + scatter
    allowed = TOLERANCE * (max(np.ptp(fitted), scatter) or height) + 1e-15 * height
    with np.errstate(over="ignore", invalid="ignore"):
        sizes = np.array([np.float64(reach[j]) ** k for j, k in terms(f)])
        if basis.degree > 1 and not basis.intercept:  # each term keeps one factor of plain x
            sizes *= basis.largest / reach[0]
        coef = np.where(abs(coef) * sizes < min(1e-14 * height, allowed / 10), 0, coef)  # mere rounding
        for digits in range(5, 18):
            shown = [number(c, digits) for c in coef]
            if (abs(np.array(shown, float) - coef) + 4e-16 * abs(coef)) @ sizes <= allowed:
                return shown, True
    return shown, False


def equation(f: Fit, name: Callable[[str], str] = str, power: str = "**{}", times: str = "*") -> str:
    """Far from x = 0 the powers of x cancel too finely for any digits: those of x − centre are used."""
    bases = [name(s) if s.isidentifier() else f"({name(s)})" for s in symbols(f)]
    shown, faithful = f._rounded
    centred = not faithful and f._basis.degree > 0
    factor = times + bases[0] if centred and f._basis.degree > 1 and not f._basis.intercept else ""
    if centred:
        shown, _ = rounded(f, centred=True)
        bases = [f"({base} {'+' if c < 0 else '-'} {abs(c)!r})" for base, c in zip(bases, f._basis.centres)]
    parts = []
    for coefficient, (j, k) in zip(shown, terms(f)):
        k -= bool(factor)
        part = coefficient.lstrip("-") + factor + (times + bases[j] if k else "")
        parts.append(("- " if coefficient[0] == "-" else "+ ") + part + (power.format(k) if k > 1 else ""))
    formula = " ".join(parts)
    return f"{name(f._y.name or 'y')} = {formula[0].strip('+')}{formula[2:]}"


def rows(f: Fit) -> list[tuple[str, str, str]]:
    names = symbols(f)
    labels = ["constant" if k == 0 else names[j] + (f"^{k}" if k > 1 else "") for j, k in terms(f)]
    body = zip(labels, f._rounded[0], [number(error, 3) for error in f.stderr])
    return [("term", "coefficient", "standard error"), *body]


def summary(f: Fit) -> list[str]:
    title = TITLES[f.loss] + ("" if f._root is None else ", weighted")
    r2 = "undefined" if math.isnan(f.r2) else f"{round(f.r2, 4) + 0:.4f}"
    score = f"Q = {number(f.sse, 6)}"
    if not math.isnan(f.chi2):
        title += " by error bars"
        score = f"χ² = {number(f.chi2, 4)} with {f.dof} degree{'s' * (f.dof != 1)} of freedom"
    return [f"{title}: n = {f.dof + len(f.coef)}, {score}, R² = {r2}", *f.notes]


def text(f: Fit) -> str:
    table = rows(f)
    width = max(len(row[0]) for row in table)
    return "\n".join([f.equation, *(f"{a:<{width}} {b:>14} {c:>15}" for a, b, c in table), *summary(f)])


def html_table(table: Sequence[Sequence[str]]) -> str:
    """A table of plain text whose first row is its header."""
    cells = [
        "".join(f"<{tag}>{as_text(cell)}</{tag}>" for cell in row)
        for tag, row in zip(["th"] + ["td"] * len(table), table)
    ]
    return "<table style='margin-left:0'>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def html(f: Fit) -> str:
    pieces = re.split(
        r"(<i>.*?</i>)",
        equation(f, lambda s: f"<i>{as_text(s)}</i>", "<sup>{}</sup>", "&thinsp;"),
        flags=re.S,
    )
    for i in range(0, len(pieces), 2):  # the pieces between the names
        pieces[i] = re.sub(r"e\+?(-?)0*(\d+)", r"×10<sup>\1\2</sup>", pieces[i]).replace("-", "−")
    formula = f"<p style='font-family:serif;font-size:1.35em'>{''.join(pieces)}</p>"
    return formula + html_table(rows(f)) + f"<p>{'<br>'.join(map(as_text, summary(f)))}</p>"
