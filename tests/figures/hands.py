"""Move a live figure from Python, by the messages that the view sends. It needs NumPy alone."""

import inspect

import numpy as np

from lsqlib import datasets, figures, fit
from lsqlib.figures.live import Live

FIGURES = dict(inspect.getmembers(figures, inspect.isfunction))
LIVE = [name for name, function in FIGURES.items() if function.__annotations__["return"] is Live]
SAMPLE = datasets.men()[:30]
GRID = np.linspace(0, 14, 50)
ARGUMENTS = {  # for the stills that need some
    "misses": (-100, 1),
    "four_squares": (0, 1),
    "curves": (*datasets.five_points(), GRID, {"flat": 0 * GRID + 3, "rising": GRID / 2}),
    "errors_by_degree": ([0.8, 0.5, 0.3, 0.4, 2],),
    "wrong_digits": ([1.0003456789, -2.5], [1, 3]),
    "bands": (fit(SAMPLE["height"], SAMPLE["weight"]), SAMPLE["height"], SAMPLE["weight"]),
    "intervals": ([1, 2, 6, 0], [5, 6, 9, 3], 4),
}
FAR = [-3, -3], [3.1, 3], [-3, 3], [3, -3]


def settings(live, index):
    """A message for each end of a slider, each option of a choice, or the press of a button."""
    control = live.layout()["controls"][index]
    places = {
        "slider": [control.get("max"), control.get("min")],
        "choice": range(len(control.get("options", []))),
        "toggle": [1, 0],
        "button": [0],
    }
    return [{"control": index, "value": place} for place in places[control["kind"]]]


def pulls(live, index):
    """Messages that nudge a grip, and then pull it far beyond each corner."""
    kind = "to" if live.grips[index].where else "by"
    return [{"grip": index, "keys": [1, 1]}, *({"grip": index, kind: corner} for corner in FAR)]


def use(live, label, value=0, how="value"):
    (index,) = [i for i, control in enumerate(live.controls) if control.label == label]
    return live.receive({"control": index, how: value})


def drag(live, grip, x, y):
    """Drag a ring to a point of its panel's data."""
    to = live.grips[grip].panel.to_page((x, y)) / live.size
    return live.receive({"grip": grip, "to": to.tolist()})


def wander(live, rounds):
    """Take each control and grip to its ends, and then move them at random. It yields after each move."""
    yield
    for index in range(len(live.controls) - 1):
        for message in settings(live, index):
            yield live.receive(message)
    for index in range(len(live.grips)):
        use(live, "Reset")
        for message in pulls(live, index):
            yield live.receive(message)
    random = np.random.default_rng(0)
    for _ in range(rounds):
        for index, control in enumerate(live.layout()["controls"][:-1]):
            if control["kind"] == "slider":
                share = random.uniform(-0.3, 1.3)  # so that the ends are often met together
                value = control["min"] + np.clip(share, 0, 1) * (control["max"] - control["min"])
                live.receive({"control": index, "value": float(value)})
            elif random.random() < 0.3:
                live.receive(random.choice(settings(live, index)))
        yield
        for index in random.permutation(len(live.grips))[:3].tolist():
            kind = "to" if live.grips[index].where else "by"
            yield live.receive({"grip": index, kind: random.uniform(-0.2, 1.1, 2).tolist()})
