"""What teachers really have, as x and y."""

import numpy as np

RANDOM = np.random.default_rng(12)
YEARS = np.arange(1990, 2021, 2)
STEPS = np.arange(1.0, 9)
WOBBLE = RANDOM.standard_normal(8)
CROWD = RANDOM.normal(20, 4, 400)
TEACHERS = {
    "years": (YEARS, 354 + 1.8 * (YEARS - 1990) + 4 * RANDOM.standard_normal(16)),
    "tiny": (1e-6 * STEPS, 1e-6 * (3 + 0.5 * STEPS + 0.6 * WOBBLE)),
    "huge": (1e9 * (2 + 0.3 * STEPS), 1e9 * (40 - 2 * STEPS + 3 * WOBBLE)),
    "tiny against huge": (1e-12 * STEPS, 1e9 * (STEPS + WOBBLE)),
    "negative and falling": (-40 - 3 * STEPS, -200 + 11 * STEPS + 9 * WOBBLE),
    "ties": ([1, 1, 1, 2, 2, 3, 3, 3], [2.1, 3, 2.4, 4.4, 3.6, 5, 6.2, 5.1]),
    "two groups": ([0, 0, 0, 1, 1, 1], [61, 66, 70, 75, 84, 80]),
    "on a line": ([1, 2, 3, 4, 5], [3, 5, 7, 9, 11]),
    "level": ([-2, -1, 0, 1, 2], [7, 7, 7, 7, 7]),
    "three": ([0.2, 0.5, 0.6], [1500, 1100, 1250]),
    "hundreds": (CROWD, 50 + 2 * CROWD + 6 * RANDOM.standard_normal(400)),
    "clock": (1.7e9 + 60 * STEPS, 101_325 + 0.4 * STEPS + 0.3 * WOBBLE),
    "one far out": ([1, 2, 2.5, 3, 4, 90], [2, 3, 2, 5, 4, 30]),
}
