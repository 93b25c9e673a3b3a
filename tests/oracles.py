"""Independent answers that tests in several folders need."""

import numpy as np
from scipy.optimize import nnls


def lasso_by_duality(X, y, penalty):
    """The lasso's residual is the point nearest y with |Xᵀr| ≤ penalty/2, which NNLS can find."""
    X, y = X - X.mean(axis=0), y - y.mean()
    both = np.c_[X, -X]
    gap = y @ both - penalty / 2
    u, _ = nnls(np.vstack([both, gap]), np.append(0 * y, 1), maxiter=100_000)
    plus, minus = np.split(u / (1 - gap @ u), 2)
    return plus - minus
