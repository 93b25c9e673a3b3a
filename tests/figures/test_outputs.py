"""What a figure sends to a notebook, whichever editor shows it."""

import re

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output

from lsqlib import figures
from tools.lab import WIDGET


@pytest.fixture
def outputs_of():
    def shown(figure):
        with capture_output() as captured:
            display(figure)
        return [output.data for output in captured.outputs]

    InteractiveShell.instance()
    yield shown
    InteractiveShell.clear_instance()


def test_the_widget_and_its_still_share_one_output_so_an_editor_shows_one(outputs_of):
    figure, description = outputs_of(figures.census())
    assert figure.keys() == {WIDGET, "image/png", "text/plain"}
    (spare,) = re.findall("<img[^>]*>", description["text/html"])
    assert spare.startswith('<img hidden width="0" height="0" style="display:none"')
    assert figure["image/png"] in spare


def test_a_description_stays_text(outputs_of):
    live = figures.census()
    live.description = '"><script>$x$'
    html = outputs_of(live)[1]["text/html"]
    assert "<script" not in html and html.count("&quot;&gt;&lt;script&gt;") == 2
