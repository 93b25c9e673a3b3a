"""One sheet of an .xlsx workbook as rows of cells."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence

from ..errors import FitError
from . import files
from .files import SAVE, check_size
from .lines import Sheet, spread
from .spelling import Cell, Rows, count_values

ROW_TAG = re.compile(rb"<(?:\w+:)?row\s[^>]*\bhidden=[\"'](?:1|true)[^>]*")


def as_cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    if isinstance(value, datetime.timedelta) and value.days >= 0:
        hours, rest = divmod(value, datetime.timedelta(hours=1))
        return f"{hours}{str(rest)[1:]}"
    return "" if value is None else str(value).strip()


def filled_rows(page: Iterable[Sequence[object]]) -> Rows:
    """Without the empty columns, so that a stray cell far to the right costs one column and no more."""
    rows: Rows = {}
    used: set[int] = set()
    cells = 0
    for n, values in enumerate(page, 1):
        cells += len(values)
        row = tuple(map(as_cell, values))
        filled = [j for j, cell in enumerate(row) if cell != ""]
        if filled:
            rows[n] = row[: filled[-1] + 1]
            used.update(filled)
        check_size(n, len(used), max(cells, len(rows) * len(used)))
    columns = sorted(used)
    return {n: tuple(row[j] for j in columns if j < len(row)) for n, row in rows.items()}


def read_sheets(data: bytes, wanted: str | None) -> dict[str, Sheet]:
    from openpyxl.reader.excel import ExcelReader

    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > files.MAX_FILE_BYTES:
        raise FitError(f"The workbook unpacks to over {files.MAX_FILE_BYTES / 1e6:g} MB. Save it as CSV.")
    if b"purl.oclc.org/ooxml" in archive.read("_rels/.rels"):
        raise FitError(
            "This workbook is saved as Strict Open XML. In Excel choose Save As, "
            "and the type Excel Workbook (.xlsx) or CSV UTF-8."
        )
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
    reader.read()
    if wanted is not None and wanted not in reader.wb.sheetnames:
        raise FitError(f"There is no sheet {wanted!r}. Choose one of {reader.wb.sheetnames}.")
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    sheets = {}
    for page in reader.wb.worksheets:
        if page.title == wanted or (wanted is None and page.sheet_state == "visible"):
            page.reset_dimensions()  # some programs record the wrong size
            # openpyxl's quick mode does not say which rows are hidden.
            tags = b" ".join(ROW_TAG.findall(archive.read(parts[page.title])))
            hidden = frozenset(map(int, re.findall(rb"\sr=[\"'](\d+)", tags)))
            sheets[page.title] = Sheet(filled_rows(page.values), hidden=hidden)
    return sheets


def workbook_sheet(data: bytes, wanted: str | None) -> Sheet:
    """The sheet that is named, or else the one visible sheet that holds data."""

    def holds_data(sheet: Sheet) -> bool:
        return sum(count_values(row) > 0 for row in spread(list(sheet.rows.values()))) > 1

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not use
            sheets = read_sheets(data, wanted)
    except FitError:
        raise
    except Exception:  # openpyxl has no one error for a bad file
        raise FitError(f"This is not an .xlsx workbook, or it is damaged. {SAVE}") from None
    names = [name for name, sheet in sheets.items() if holds_data(sheet)]
    if len(names) > 1:
        raise FitError(f"The sheets {names} all hold data. Choose one: sheet={names[0]!r}.")
    if names:
        return sheets[names[0]]
    return max(sheets.values(), key=lambda sheet: len(sheet.rows), default=Sheet({}))
