"""What `fit` returns. The statistics are computed when asked for."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from statistics import NormalDist
from typing import Any

import numpy as np

from . import report
from .basis import Basis
from .distributions import chi2_below, t_multiplier
from .inputs import EPS, FitError, Variable, new_points

UNLIKELY = 0.005  # at each end of χ², so that honest error bars draw a note once in 100 fits


def shaped_like(x: Any, y: np.ndarray) -> Any:
    """A float if x is a single value, and otherwise the array."""
    return y.item() if len(y) == 1 and not isinstance(x, Mapping | Iterator) and np.ndim(x) == 0 else y


@dataclass(eq=False, repr=False)
class Fit:
    """A fitted model: ŷ = shift + unit × (the basis's columns) @ beta."""

    _xs: list[Variable]
    _y: Variable
    _root: np.ndarray | None  # square roots of the weights
    _error_bars: bool  # whether those are 1/sigma, which fixes the noise, or only relative
    loss: str
    _basis: Basis
    _beta: np.ndarray
    _shift: float
    _unit: float
    _R_inverse: np.ndarray
    _unique: bool

    def __post_init__(self) -> None:
        degree, unit = self._basis.degree, math.log10(self._unit)
        for centre, scale in zip(self._basis.centres, self._basis.scales) if degree else ():
            # The powers of ten by which x scales the last coefficient and the first.
            last, first = -degree * math.log10(scale), degree * math.log10(1 + abs(centre) / scale)
            if max(abs(last), abs(last + unit), first, first + unit) > 290:
                raise FitError(
                    "A coefficient is beyond a float's range. Change the units or origin of x or y."
                )
        self.coef = self._coefficients()  # constant first, in the user's own units

    def _coefficients(self, centred: bool = False) -> np.ndarray:
        coef = self._basis.to_powers(centred) @ self._beta * self._unit
        coef[0] += self._shift
        return coef.astype(float, copy=False)

    def _curve(self, columns: list[np.ndarray]) -> np.ndarray:
        return self._basis.columns(columns) @ self._beta.astype(float)

    def _spread(self, columns: list[np.ndarray]) -> np.ndarray:
        """aᵀ(AᵀWA)⁻¹a for each row a: the variance of the curve there, in units of σ²."""
        rows = self._basis.columns(columns) @ self._R_inverse
        return np.einsum("ij,ij->i", rows, rows)

    def predict(self, x: Any) -> Any:
        """ŷ at new x: one number for one value, otherwise an array."""
        return shaped_like(x, self._shift + self._unit * self._curve(new_points(x, self._xs)))

    @cached_property
    def _weights(self) -> np.ndarray:
        """The weights, scaled as `fit` scaled them: an average of 1 over the points that count."""
        if self._root is None:
            return np.ones(len(self._y.values))
        weights = (self._root / self._root.max()) ** 2
        return weights / weights[self._root > 0].mean()

    @cached_property
    def _scaled_residuals(self) -> np.ndarray:
        r = (self._y.values - self._shift) / self._unit - self._curve([v.values for v in self._xs])
        counts = self._weights > 0
        if self.dof == 0 or abs(r[counts]).max() <= 8 * EPS * abs(self._beta).sum():
            r[counts] = 0  # an exact fit leaves zero, not rounding error
        return r

    @cached_property
    def _scaled_sse(self) -> float:
        return float(self._weights * self._scaled_residuals @ self._scaled_residuals)

    @cached_property
    def _noise(self) -> float:
        """The standard deviation of a point of average weight: from the error bars, or else estimated."""
        if self._why_no_stderr():
            return math.nan
        if self._error_bars and self._root is not None:
            return math.sqrt(self._weights.max()) / self._root.max()
        return self._unit * math.sqrt(self._scaled_sse / self.dof)

    @cached_property
    def _rounded(self) -> tuple[list[str], bool]:
        """Kept, as it visits every point and the equation, the table and the notes all need it."""
        return report.rounded(self)

    @property
    def fitted(self) -> np.ndarray:
        """ŷ at each point."""
        return self._shift + self._unit * self._curve([v.values for v in self._xs])

    @property
    def residuals(self) -> np.ndarray:
        """r = y − ŷ."""
        return self._unit * self._scaled_residuals

    @property
    def sse(self) -> float:
        """Q, the sum of squared residuals, each times its weight."""
        r = self.residuals if self._root is None else self.residuals * self._root
        return float(np.vdot(r, r))

    @property
    def chi2(self) -> float:
        """χ² = Σ(r/σ)², which should be near `dof`. NaN without `sigma`, and for a robust loss."""
        return self.sse if self._error_bars and self.loss == "squares" else math.nan

    @cached_property
    def dof(self) -> int:
        """Degrees of freedom: the points with weight, less the coefficients."""
        return int(np.count_nonzero(self._weights)) - self._basis.size

    @cached_property
    def r2(self) -> float:
        """1 − Q / (Q of the flat line at the mean). With no intercept, the flat line is at zero."""
        y, w = (self._y.values - self._shift) / self._unit, self._weights
        if self._basis.intercept:
            y = y - w @ y / w.sum()
        if abs(y[w > 0]).max() <= 2 * EPS * abs(self._shift) / self._unit:
            return math.nan
        return 1 - self._scaled_sse / float(w * y @ y)

    @cached_property
    def stderr(self) -> np.ndarray:
        """Each coefficient's standard error: from `sigma` if given, or else from the residuals (lesson 8)."""
        return self._noise * np.hypot.reduce(self._basis.to_powers() @ self._R_inverse, axis=1, initial=0)

    @cached_property
    def leverage(self) -> np.ndarray:
        """The diagonal of the hat matrix (lesson 6). It depends on x and the weights alone."""
        return self._weights * self._spread([v.values for v in self._xs])

    def band(self, x: Any, level: float = 0.95, new_point: bool = False) -> tuple[Any, Any]:
        """(low, high) at each x: for the true curve there, or for one new point (lesson 8)."""
        if not isinstance(level, Real) or not 0 < float(level) < 1:
            raise FitError(f"level must be between 0 and 1, such as 0.95, not {level!r}.")
        if reason := self._why_no_stderr():
            raise FitError(f"There is no band, because {reason}.")
        if new_point and self._root is not None and not (self._error_bars and np.ptp(self._root) == 0):
            raise FitError(
                "A new point's band depends on its weight, which is unknown. "
                "Fit without weights, or with one sigma for all points."
            )
        # Student's t allows for having estimated the noise. Error bars state it.
        width = NormalDist().inv_cdf((1 + level) / 2) if self._error_bars else t_multiplier(level, self.dof)
        columns = new_points(x, self._xs)
        y = self._shift + self._unit * self._curve(columns)
        margin = width * self._noise * np.sqrt(self._spread(columns) + new_point)
        return shaped_like(x, y - margin), shaped_like(x, y + margin)

    def _why_no_stderr(self) -> str:
        if self.loss != "squares":
            return f"the standard-error formula holds for squares, not for the {self.loss} loss"
        if self.dof == 0 and not self._error_bars:
            return "the fit passes through every point, which leaves no noise to measure"
        return ""

    def _quarrel_with_error_bars(self) -> str:
        if self.dof == 0 or math.isnan(self.chi2):
            return ""
        below, ratio = chi2_below(self.chi2, self.dof), math.sqrt(self.chi2 / self.dof)
        scatter = f"The scatter is {ratio:.3g} times what the error bars predict"
        if below > 1 - UNLIKELY:
            return (
                f"{scatter}, too much for chance. The bars are too small or the model is wrong, "
                "so the standard errors claim too much."
            )
        if below < UNLIKELY:
            return f"{scatter}, too little for chance. The bars may be too large, or share a common error."
        return ""

    @property
    def notes(self) -> list[str]:
        """What a reader needs to know: why a statistic is undefined, which R² it is, what a date counts."""
        notes = [
            f"{name} counts days since {np.datetime_as_string(v.origin, 'auto')}, so its slope is per day."
            + (" Times with a zone are in UTC." if v.origin != v.origin.astype("datetime64[D]") else "")
            for name, v in zip(report.symbols(self), self._xs)
            if v.origin is not None
        ]
        if reason := self._why_no_stderr():
            notes.append(f"Standard errors are undefined: {reason}.")
        if quarrel := self._quarrel_with_error_bars():
            notes.append(quarrel)
        if self._basis.degree and not self._rounded[1]:
            notes.append(
                "This far from x = 0 the terms cancel, and coef evaluated by hand can miss the curve. "
                "Use predict, or the equation, which measures x from its centre."
            )
        if math.isnan(self.r2):
            notes.append("R² is undefined: y does not vary, so there is nothing to explain.")
        elif not self._basis.intercept:
            notes.append(
                "R² is uncentred: with no intercept it compares the fit with y = 0, not with the mean."
            )
        if not self._unique:
            notes.append("Other coefficients have exactly the same loss; these lie between the extremes.")
        return notes

    @property
    def equation(self) -> str:
        """The model in Python's notation, with enough digits to redraw the curve."""
        return report.equation(self)

    def __repr__(self) -> str:
        return report.text(self)

    def _repr_html_(self) -> str:
        return report.html(self)
