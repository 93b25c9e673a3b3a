import itertools

import ipywidgets
import matplotlib.pyplot as plt
import pytest


@pytest.fixture
def plots(monkeypatch):
    """Lets a lesson's cells run outside Jupyter. `interact` would swallow errors, so try its ends instead."""

    def at_the_ends(draw, **ranges):
        for values in itertools.product(*ranges.values()):
            draw(**dict(zip(ranges, values)))

    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", plt.close)
    monkeypatch.setattr(ipywidgets, "interact", at_the_ends)
    with plt.rc_context():
        yield
    plt.close("all")
