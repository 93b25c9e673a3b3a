"""Small data sets on which a learner's functions are tried."""

import numpy as np

from ..fitting import design_matrix

LINES = (
    (np.array([1.0, 2, 4, 7]), np.array([3.0, 1, 6, 8])),
    (np.array([-3.0, 0, 1, 2, 5, 6]), np.array([9.0, 4, 5, -1, 0, -7])),
    (np.array([10.0, 12, 13, 17, 20]), np.array([2.5, 4, 3, 7.5, 6])),
    # Out of order, with a tie, and far smaller.
    (np.array([0.7, -0.2, 0.7, 0.1, 0.4]), np.array([-0.03, 0.05, -0.08, -0.01, 0.02])),
)
GUESSES = tuple((x, y, b0, b1) for (x, y), b0, b1 in zip(LINES, (0.5, 3, -1, 0.01), (2, -1, 0.25, 0.1)))
SYSTEMS = tuple((design_matrix(x, degree), y) for (x, y), degree in zip(LINES, (1, 2, 1, 2)))
NO_INTERCEPT = SYSTEMS[1][0][:, 1:], SYSTEMS[1][1]
