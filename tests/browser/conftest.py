import os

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
