"""What a reader does between the figures: their own sliders, the folds, and the glossary."""

import nbformat
import pytest
from playwright.sync_api import expect

from tools.lab import LESSONS


def first_tagged(notebook, tag):
    return next(i for i, cell in enumerate(notebook.cells()) if tag in cell["metadata"].get("tags", []))


@pytest.mark.parametrize("lesson", [5, 6])
def test_the_readers_own_slider_redraws_one_plot(lab, lesson):
    with lab.open(LESSONS[lesson].name) as notebook:
        index = first_tagged(notebook.run_all(), "slider")
        before = notebook.find(index, ".widget-interact img").get_attribute("src")
        notebook.find(index, "[role=slider]").press("ArrowRight")
        notebook.page.wait_for_function(
            """([i, before]) => {
              const plots = nb.content.widgets[i].node.querySelectorAll("img");
              return plots.length == 1 && plots[0].src != before;
            }""",
            arg=[index, before],
        )


def test_a_double_click_on_a_hint_does_not_show_the_solution(lab):
    cells = nbformat.read(LESSONS[1], 4).cells
    folds = [cell for cell in cells if {"hint", "solution"} & set(cell.metadata.get("tags", []))]
    with lab.open(lab.write("folds.ipynb", below=folds[:2])) as notebook:
        notebook.page.locator("summary", has_text="Hint").dblclick()
        shown = notebook.page.locator(".jp-Notebook")
        expect(shown).to_contain_text("predicted weight first", use_inner_text=True)
        assert "The line predicts 60" not in shown.inner_text()


def test_the_start_page_opens_the_glossary_as_a_table(lab):
    with lab.open(LESSONS[0].name) as notebook:
        notebook.page.get_by_role("link", name="Glossary").click()
        expect(notebook.page.get_by_role("cell", name="验证集")).to_be_attached()
