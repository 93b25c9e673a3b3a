"""What a figure sends to a notebook, whichever editor shows it."""

import re

import pytest
from hands import ARGUMENTS, FIGURES
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from matplotlib.text import Text

from lsqlib import figures
from lsqlib.figures.live import Picture
from lsqlib.figures.look import FONT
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


@pytest.mark.parametrize("name", sorted(FIGURES.keys() - {"workbench"}))
def test_no_label_is_smaller_than_a_tablet_needs(name):
    scenery = FIGURES[name](*ARGUMENTS.get(name, ())).recording.play()
    scenery.svg()  # which writes the ticks
    labels = [text for text in scenery.figure.findobj(Text) if text.get_visible() and text.get_text()]
    assert [text.get_text() for text in labels if text.get_fontsize() < FONT] == []


def test_a_form_shown_twice_draws_its_still_once(outputs_of, monkeypatch):
    form = figures.workbench()
    outputs_of(form)
    outputs_of(form)
    drawn = []
    monkeypatch.setattr(Picture, "still", lambda picture, *words: drawn.append(picture) or b"")
    with capture_output() as captured:
        form.still.refresh()
    assert len(drawn) == 1
    assert sum("image/png" in output.data for output in captured.outputs) == 2


def test_a_description_stays_text(outputs_of):
    live = figures.census()
    live.description = '"><script>$x$'
    html = outputs_of(live)[1]["text/html"]
    assert "<script" not in html and html.count("&quot;&gt;&lt;script&gt;") == 2
