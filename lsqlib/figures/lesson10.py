"""Lesson 10's form: choose a file and two of its columns. `table_fit` draws the result."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from .. import datasets
from ..inputs import FitError
from ..report import as_text, html
from ..result import Fit
from ..tables import MAX_UPLOAD_BYTES, complete_rows, read_table
from ..tables.files import as_path
from .live import Live
from .picture import Picture
from .settings import DRAWING
from .still import Still
from .table_fit import table_figure
from .table_report import influential_rows, prediction, preview
from .widget import HERE, close_tree, on_rerun

SAMPLE = datasets.FOLDER / "cars.csv", 'lsqlib.datasets.FOLDER / "cars.csv"'
CHOICES: dict[str, list[Any]] = {
    "decimal": [".", ","],
    "dayfirst": [True, False],
    "yearfirst": [True, False],
    "clock": ["h:m", "m:s"],
}
TYPED = {
    "header": "a row, or 0 for none",
    "skip": "rows, such as 7, 9-12",
    "keep": "rows, such as 7, 9-12",
    "missing": "such as -999, <LOD",
    "first_year": "such as 1930",
    "sheet": "its name",
    "encoding": "such as cp1252",
}


class Upload(anywidget.AnyWidget):
    _esm = (HERE / "upload.js").read_text(encoding="utf-8")
    limit = traitlets.Int(MAX_UPLOAD_BYTES).tag(sync=True)


def text_box(description: str, placeholder: str) -> Any:
    return widgets.Text(description=description, placeholder=placeholder, continuous_update=False)


def option_value(name: str, value: Any) -> Any:
    """What a box holds, as `read_table` takes it. Quotes copied from a message are dropped."""
    if name not in TYPED:
        return value
    if name == "missing":
        return [code.strip(" '\"") for code in re.split(r";|,\s", value)]
    value = value.strip(" '\"")
    return int(value) if name != "sheet" and re.fullmatch(r"\d{1,9}", value) else value


def modified(source: Any) -> float | None:
    """When a file last changed. None for an upload, or a path that leads nowhere."""
    try:
        return as_path(source).stat().st_mtime if isinstance(source, str) else None
    except (OSError, RuntimeError, ValueError):
        return None


class Workbench:
    """Each step redoes those after it: `open` a file, `read` it, `choose` columns, `report` a fit."""

    def __init__(self) -> None:
        on_rerun(self.close)
        self.live: Live | None = None
        self.still = Still(self.picture_to_save)
        self.quiet = False
        self.modified: float | None = None  # the file's time of change, when it was read
        self.fit: Fit | None = None
        self.source: Any = None
        self.table: Any = None
        self.source_code = self.said = ""
        self.given: dict[str, Any] = {}
        self.chosen: dict[str, Any] = {}  # columns, degree and loss. They outlast a reading that fails.

        self.path = text_box("Path", "type a path, then Enter")
        self.upload, self.again = Upload(), widgets.Button(description="Read it again")
        self.options = {
            name: widgets.Dropdown(description=name, options=[("", None), *((str(v), v) for v in values)])
            for name, values in CHOICES.items()
        } | {name: text_box(name, example) for name, example in TYPED.items()}
        self.x, self.y = widgets.Dropdown(description="x"), widgets.Dropdown(description="y")
        self.at = text_box("Predict at", "an x, then Enter")
        self.account, self.message, self.results = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.holder = widgets.VBox()

        self.path.observe(lambda _: self.typed(), "value")
        self.path.on_msg(lambda *_: self.entered())
        self.upload.on_msg(lambda _, file, buffers: self.uploaded(file["name"], file["size"], buffers))
        self.again.on_click(lambda _: self.read_again())
        for option in self.options.values():
            option.observe(lambda _: self.read(), "value")
        for column in self.x, self.y:
            column.observe(lambda _: self.picked(), "value")
        self.at.observe(lambda _: self.live and self.live.act(), "value")

        rows = [self.path, self.again, self.upload], list(self.options.values()), [self.x, self.y]
        file, options, columns = (widgets.Box(row, _dom_classes=["lsq-row"]) for row in rows)
        self.folded = widgets.Accordion([options])
        self.box = widgets.VBox(
            [file, self.folded, self.account, columns, self.message, self.holder, self.at, self.results]
        )
        self.box.add_class("lsq-workbench")
        self.open(*SAMPLE, name="cars.csv")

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
        with DRAWING:
            self.said = words
            self.message.value = f"<p role='status'>{as_text(words)}</p>"
            self.holder.children, self.results.value = [], ""
            if self.live:
                self.live.close()
            self.live = None
            self.still.cancel()

    def refuse(self, words: str) -> None:
        self.say(words)
        if any(f"{name}=" in words for name in self.options):
            self.folded.selected_index = 0
        self.still.refresh()

    def drop_table(self) -> None:
        self.table, self.account.value = None, ""
        with self.quietly():
            self.x.options = self.y.options = []

    def typed(self) -> None:
        if path := self.path.value.strip():
            self.upload.send("clear")
            self.open(path, repr(path), path)

    def entered(self) -> None:
        """Enter on the same path reads the file again, if it has changed."""
        if self.modified != modified(self.source):
            self.read()

    def uploaded(self, name: str, size: int, buffers: list[Any]) -> None:
        self.path.value = ""
        if size <= MAX_UPLOAD_BYTES:
            return self.open(bytes(buffers[0]) if size else b"", repr(name), name)
        self.source = None
        self.drop_table()
        self.refuse(
            f"{name} is {size / 1e6:.1f} MB, and uploads are limited to {MAX_UPLOAD_BYTES / 1e6:g} MB. "
            "Drag it into JupyterLab's file browser, then type its name as the path."
        )

    def read_again(self) -> None:
        """An upload is a copy. Only the reader can let the browser see the file as it is now."""
        if self.source is not None and not isinstance(self.source, bytes):
            return self.read()
        self.source = None
        self.drop_table()
        self.upload.send("choose")
        self.refuse(
            "An upload is only a copy, so choose the file again with the file button. Your choices are kept."
        )

    def open(self, source: Any, source_code: str, name: str) -> None:
        if source_code != self.source_code:  # one file's decimal mark would misread the next
            self.say("")
            self.chosen = {}
            with self.quietly():
                self.at.value = ""
                for option_name, option in self.options.items():
                    option.value = "" if option_name in TYPED else None
        self.source, self.source_code, self.name = source, source_code, name
        self.read()

    def read(self) -> None:
        if self.quiet or self.source is None:
            return
        self.say("Reading…")
        self.drop_table()
        self.modified = modified(self.source)
        values = {name: option.value for name, option in self.options.items()}
        self.given = {name: option_value(name, v) for name, v in values.items() if v not in (None, "")}
        in_force = self.options_code().removeprefix(", ")
        self.folded.titles = [f"Options: {in_force}" if in_force else "Options that a message may ask for"]
        try:
            self.table = read_table(self.source, **self.given)
        except FitError as error:
            return self.refuse(str(error))
        self.account.value = preview(self.table)
        if self.skips_other_lines():
            with self.quietly():
                self.options["skip"].value = ""
            self.read()
            self.account.value = (
                "<p><b>The skipped rows have changed, so skip was cleared.</b></p>" + self.account.value
            )
            return

        def starts_with_text(name: str) -> bool:
            return not any(c.isdigit() for cell in self.table[name].head(20) for c in str(cell)[:2])

        names = sorted(self.table.columns, key=starts_with_text)
        x, y = self.chosen_column("x"), self.chosen_column("y")
        others = [name for name in names if name not in (x, y)] + names * 2
        with self.quietly():
            self.x.options = self.y.options = names
            self.x.value, self.y.value = x or others.pop(0), y or others.pop(0)
        self.choose()

    def skips_other_lines(self) -> bool:
        """Whether an edit to the file has put other lines at the row numbers in `skip`."""
        before = self.chosen.get("skipped", {})
        now = {line.row: line.text for line in self.table.attrs["account"] if line.reason == "skipped"}
        self.chosen["skipped"] = now
        return any(before.get(row, text) != text for row, text in now.items())

    def chosen_column(self, axis: str) -> str | None:
        """The reader's column: by its name, or by its place if the heading has been corrected."""
        name, place = self.chosen.get(axis, (None, None))
        names = list(self.table.columns)
        return name if name in names else dict(enumerate(names)).get(place)

    def picked(self) -> None:
        if not self.quiet:
            for axis, name in ("x", self.x.value), ("y", self.y.value):
                self.chosen[axis] = name, list(self.table.columns).index(name)
            self.choose()

    def choose(self) -> None:
        if self.x.value == self.y.value:
            return self.refuse("Choose two different columns for x and y. A fit needs both.")
        with DRAWING:
            try:
                data, gaps = complete_rows(self.table, [self.x.value, self.y.value])
                self.columns = data[self.x.value], data[self.y.value]
                more = f" and {len(gaps) - 20:,} more" if len(gaps) > 20 else ""
                left_out = f" Left out for a gap: file row {', '.join(map(str, gaps[:20]))}{more}."
                self.say(f"Using {len(data):,} rows of {self.name}.{left_out if gaps else ''}")
                start = self.chosen.get("degree", 1), self.chosen.get("loss", "squares")
                self.live = table_figure(*self.columns, self.report, *start)
            except FitError as error:
                return self.refuse(str(error))
            self.holder.children = [self.live.box]
            self.still.refresh()

    def options_code(self) -> str:
        return "".join(f", {name}={value!r}" for name, value in self.given.items())

    def code(self, degree: int, loss: str) -> str:
        x, y = self.x.value, self.y.value
        note = "# First put the file in the same folder as the notebook.\n" * isinstance(self.source, bytes)
        return (
            f"import lsqlib\nfrom lsqlib.tables import complete_rows\n\n{note}"
            f"table = lsqlib.read_table({self.source_code}{self.options_code()})\n"
            f"data, left_out = complete_rows(table, [{x!r}, {y!r}])\n"
            f"f = lsqlib.fit(data[{x!r}], data[{y!r}], degree={degree}, loss={loss!r})\nf"
        )

    def report(self, f: Fit | None, degree: int, loss: str) -> None:
        if (degree, loss) != (self.chosen.get("degree"), self.chosen.get("loss")):
            self.still.refresh_soon()
        self.chosen |= {"degree": degree, "loss": loss}
        self.fit = f
        if f is None:
            self.results.value = ""
            return
        self.results.value = (
            prediction(f, self.columns[0], self.at.value, self.table.attrs["style"])
            + f"<h4>The fit</h4>{html(f)}{influential_rows(f, *self.columns)}"
            + f"<h4>Code that repeats it</h4><pre>{as_text(self.code(degree, loss))}</pre>"
        )

    def picture_to_save(self) -> tuple[Picture, str]:
        if self.live is None:
            return Picture(f"There is no fit. {self.said}", 10), "No fit. " + textwrap.shorten(self.said, 400)
        frame = self.live.screen.frame
        model = f"{self.fit.equation}    (loss: {self.fit.loss})" if self.fit else frame["problem"]
        return self.live, f"{self.said}\n{model}\n{frame['readout']}"

    def close(self) -> None:
        self.still.close()
        self.say("")
        close_tree(self.box)
        vars(self).clear()

    def _ipython_display_(self) -> None:
        self.still.show(self.box)


def workbench() -> Workbench:
    return Workbench()
