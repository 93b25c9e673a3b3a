import itertools
import os

import ipywidgets
import matplotlib.pyplot as plt
import pytest

from tools.lab import CHROMIUM, running_lab


@pytest.fixture(scope="session")
def lab():
    """One JupyterLab server and one browser, for all the browser tests."""
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("LSQLIB_REQUIRE_BROWSER") else pytest.skip)(
            "no Chromium or Chrome on PATH"
        )
    with running_lab() as running:
        yield running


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
