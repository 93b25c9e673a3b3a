"""Choose a file and two of its columns. `figure` draws the fit, and `report` puts it in words."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import anywidget
import ipywidgets as widgets
import pandas as pd
import traitlets

from ... import datasets
from ...errors import FitError
from ...fitting import Fit
from ...fitting.display import as_text
from ...tables import MAX_UPLOAD_BYTES, complete_rows, read_table
from ...tables.files import as_path
from ..live import Picture
from ..live.jupyter import View, close_tree, on_rerun, show_widget
from . import report
from .choices import Choices, numbers_first
from .figure import table_figure
from .options import Options, row_of, text_box
from .preview import preview
from .still import Still

HERE = Path(__file__).parent


class File(NamedTuple):
    source: Path | str | bytes | None  # None while the reader has to choose it again
    code: str  # how Python names it
    name: str

    def modified(self) -> float | None:
        """When it last changed. None for an upload, or a path that leads nowhere."""
        try:
            return as_path(self.source).stat().st_mtime if isinstance(self.source, str) else None
        except (OSError, RuntimeError, ValueError):
            return None


SAMPLE = File(datasets.FOLDER / "cars.csv", 'lsqlib.datasets.FOLDER / "cars.csv"', "cars.csv")


class FormScript(anywidget.AnyWidget):
    """What the form needs in the browser: its file button, its styles, and Ctrl+S in its text boxes."""

    _esm = (HERE / "form.js").read_text(encoding="utf-8")
    _css = (HERE / "form.css").read_text(encoding="utf-8")
    limit = traitlets.Int(MAX_UPLOAD_BYTES).tag(sync=True)


class Workbench:
    """Each step redoes those after it: `open` a file, `read` it, `choose` columns, `report` a fit."""

    def __init__(self) -> None:
        self.file = SAMPLE
        self.modified: float | None = None  # the file's time of change, when it was read
        self.table = pd.DataFrame()
        self.choices = Choices()
        self.view: View | None = None
        self.fit: Fit | None = None
        self.said = ""
        self.quiet = False
        self.still = Still(self.picture_to_save)

        self.path = text_box("Path", "type a path, then Enter")
        self.again = widgets.Button(description="Read it again")
        self.upload = FormScript()
        self.options = Options(on_change=self.read)
        self.account = widgets.HTML()
        self.x = widgets.Dropdown(description="x")
        self.y = widgets.Dropdown(description="y")
        self.message = widgets.HTML()
        self.holder = widgets.VBox()
        self.at = text_box("Predict at", "an x, then Enter")
        self.results = widgets.HTML()
        reading = row_of(self.path, self.again, self.upload), self.options.fold, self.account
        fitting = row_of(self.x, self.y), self.message, self.holder, self.at, self.results
        self.box = widgets.VBox([*reading, *fitting]).add_class("lsq-workbench")

        self.path.observe(lambda _: self.typed(), "value")
        self.path.on_msg(lambda *_: self.entered())
        self.again.on_click(lambda _: self.read_again())
        self.upload.on_msg(lambda _, file, buffers: self.uploaded(file["name"], file["size"], buffers))
        self.x.observe(lambda _: self.picked(), "value")
        self.y.observe(lambda _: self.picked(), "value")
        self.at.observe(lambda _: self.view and self.view.redraw(), "value")
        on_rerun(self.close)
        self.read()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Set controls without their callbacks redoing anything."""
        self.quiet = True
        try:
            yield
        finally:
            self.quiet = False

    def say(self, words: str) -> None:
        """Replace the results with a message, so that no fit of an earlier file stays on show."""
        with self.still.lock:
            self.said = words
            self.message.value = f"<p role='status'>{as_text(words)}</p>"
            self.holder.children = []
            self.results.value = ""
            if self.view:
                close_tree(self.view)
            self.view = None
            self.still.cancel()

    def refuse(self, words: str) -> None:
        self.say(words)
        self.options.unfold_if_named(words)
        self.still.refresh()

    def drop_table(self) -> None:
        self.table = pd.DataFrame()
        self.account.value = ""
        with self.quietly():
            self.x.options = self.y.options = []

    def drop_file(self, words: str) -> None:
        self.file = self.file._replace(source=None)
        self.drop_table()
        self.refuse(words)

    def typed(self) -> None:
        path = self.path.value.strip()
        if path:
            self.upload.send("clear")
            self.open(File(path, repr(path), path))

    def entered(self) -> None:
        """Enter on the same path reads the file again, if it has changed."""
        if self.modified != self.file.modified():
            self.read()

    def uploaded(self, name: str, size: int, buffers: list[bytes]) -> None:
        self.path.value = ""
        if size <= MAX_UPLOAD_BYTES:
            return self.open(File(b"".join(buffers), repr(name), name))
        self.drop_file(
            f"{name} is {size / 1e6:.1f} MB, and uploads are limited to {MAX_UPLOAD_BYTES / 1e6:g} MB. "
            "Drag it into JupyterLab's file browser, then type its name as the path."
        )

    def read_again(self) -> None:
        """An upload is a copy. Only the reader can let the browser see the file as it is now."""
        if isinstance(self.file.source, Path | str):
            return self.read()
        self.upload.send("choose")
        self.drop_file(
            "An upload is only a copy, so choose the file again with the file button. Your choices are kept."
        )

    def open(self, file: File) -> None:
        if file.code != self.file.code:  # one file's decimal mark would misread the next
            self.say("")
            self.choices = Choices()
            with self.quietly():
                self.at.value = ""
                self.options.clear()
        self.file = file
        self.read()

    def read(self) -> None:
        if self.quiet or self.file.source is None:
            return
        self.say("Reading…")
        self.drop_table()
        self.modified = self.file.modified()
        self.options.show_those_in_force()
        try:
            self.table = read_table(self.file.source, **self.options.given())
        except FitError as error:
            return self.refuse(str(error))
        if self.choices.skips_other_lines(self.table):
            self.options.boxes["skip"].value = ""  # which reads the file again
            warning = "<p><b>The skipped rows have changed, so skip was cleared.</b></p>"
            self.account.value = warning + self.account.value
            return
        self.account.value = preview(self.table)
        with self.quietly():
            self.x.options = self.y.options = numbers_first(self.table)
            self.x.value, self.y.value = self.choices.columns(self.table)
        self.choose()

    def picked(self) -> None:
        if not self.quiet:
            self.choices.pick(self.table, self.x.value, self.y.value)
            self.choose()

    def choose(self) -> None:
        x, y = self.x.value, self.y.value
        if x == y:
            return self.refuse("Choose two different columns for x and y. A fit needs both.")
        with self.still.lock:
            try:
                data, gaps = complete_rows(self.table, [x, y])
                self.columns = data[x], data[y]
                self.say(report.rows_used(len(data), self.file.name, gaps))
                live = table_figure(*self.columns, self.report, self.choices.degree, self.choices.loss)
            except FitError as error:
                return self.refuse(str(error))
            with live.recording.drawn():  # once, for the view and the still
                self.view = View(live)
                self.holder.children = [self.view]
                self.still.refresh()

    def report(self, f: Fit | None, degree: int, loss: str) -> None:
        if (degree, loss) != (self.choices.degree, self.choices.loss):
            self.still.refresh_soon()
        self.choices.degree, self.choices.loss = degree, loss
        self.fit = f
        if f is None:
            self.results.value = ""
            return
        x, y = self.columns
        reading = [self.file.code, *self.options.as_code()]
        code = report.code(reading, isinstance(self.file.source, bytes), x.name, y.name, degree, loss)
        prediction = report.prediction(f, x, self.at.value, self.table.attrs["style"])
        self.results.value = prediction + report.results(f, x, y, code)

    def picture_to_save(self) -> tuple[Picture, str]:
        if self.view is None:
            return Picture(f"There is no fit. {self.said}", 10), "No fit. " + textwrap.shorten(self.said, 400)
        live = self.view.live
        model = f"{self.fit.equation}    (loss: {self.fit.loss})" if self.fit else live.frame["problem"]
        return live, f"{self.said}\n{model}\n{live.frame['readout']}"

    def close(self) -> None:
        self.still.close()
        self.say("")
        close_tree(self.box)
        vars(self).clear()  # the notebook's Out[...] history keeps this object, but need not keep its table

    def _ipython_display_(self) -> None:
        self.still.show()
        show_widget(self.box, "The form appears once this cell has run.")
