"""Writes a draft as CSV files, a zip or a workbook. No cell that it writes can be taken for a formula."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine.tables.cells import guarded, inert, is_formula
from engine.tables.drafts import Draft, DraftTable

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
_TEXT = "@"
WIDEST_COLUMN = 70


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([inert(cell) for cell in row] for row in rows)
    return text.getvalue()


def csv_files(draft: Draft) -> dict[str, bytes]:
    """The mark at the start of each makes Excel read it as UTF-8."""
    tables = {f"{name}.csv": csv_text(sheet.cells()).encode("utf-8-sig") for name, sheet in draft.tables.items()}
    return tables | draft.files


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def workbook(draft: Draft) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, sheet in draft.tables.items():
        _fill(book.create_sheet(name), sheet)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def put_text(cell: Any, text: str) -> None:
    """Into a cell of openpyxl's."""
    if _WHOLE_NUMBER.fullmatch(text):
        cell.value = int(text)
    elif text:
        # Formatted as text, a cell keeps 4:00 as it is typed.
        cell.value, cell.data_type, cell.number_format = guarded(text), "s", _TEXT
        cell.quotePrefix = is_formula(text)


def _fill(page: Any, sheet: DraftTable) -> None:
    from openpyxl.styles import Alignment, Font, PatternFill

    rows, top, wrapped = sheet.cells(), Alignment(vertical="top"), Alignment(vertical="top", wrap_text=True)
    for place, texts in enumerate(zip(*rows, strict=True), start=1):
        longest = max(map(len, texts))
        for position, text in enumerate(texts, start=1):
            cell = page.cell(position, place)
            cell.alignment = wrapped if longest > WIDEST_COLUMN or "\n" in text else top
            put_text(cell, text)
        heading = page.cell(1, place)
        heading.font, heading.fill = Font(bold=True), PatternFill("solid", fgColor="E8DAB4")
        page.column_dimensions[heading.column_letter].width = min(WIDEST_COLUMN, longest + 3)
    page.freeze_panes = "A2"
