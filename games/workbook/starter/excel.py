"""Writes a designer's workbook as .xlsx."""

import io
from typing import Any

from engine.tables.drafts import Draft
from engine.tables.writing import put_text
from games.workbook.starter.layout import LAST_ROW, Menu, StarterTab, pages_of
from games.workbook.starter.notes import ABOUT

TEXT = "@"


def as_xlsx(draft: Draft) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    _about(book.worksheets[0])
    for page in pages_of(draft):
        _fill(book.create_sheet(page.name), page)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def _about(sheet: Any) -> None:
    from openpyxl.styles import Font

    sheet.title, sheet.sheet_view.showGridLines = "about", False
    for position, row in enumerate(ABOUT, start=1):
        sheet.append(row)
        sheet.cell(position, 1).font = Font(name="Calibri", bold=True, size=18 if position == 1 else 11)
    sheet["B1"] = None
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 18, 105


def _fill(sheet: Any, page: StarterTab) -> None:
    from openpyxl.comments import Comment
    from openpyxl.styles import Alignment, Font, PatternFill

    wrapped = Alignment(vertical="top", wrap_text=True)
    for place, column in enumerate(page.columns, start=1):
        heading = sheet.cell(1, place)
        put_text(heading, column.name)
        heading.font, heading.fill = Font(name="Calibri", bold=True), PatternFill("solid", fgColor="E8DAB4")
        heading.comment = Comment(column.note, "", width=340, height=150)
        whole = sheet.column_dimensions[letter := heading.column_letter]
        whole.width = column.width
        cells = [sheet.cell(position, place) for position in range(2, len(page.rows) + 2)]
        for cell, row in zip(cells, page.rows, strict=True):
            put_text(cell, row[place - 1])
        for each in (whole, *cells):
            each.alignment = wrapped
            if column.is_text:
                each.number_format = TEXT
        if column.menu:
            _offer(sheet, column.menu, f"{letter}2:{letter}{LAST_ROW}")
    for position, menu in page.value_menus.items():
        _offer(sheet, menu, f"B{position}")
    sheet.freeze_panes = "A2"


def _offer(sheet: Any, menu: Menu, cells: str) -> None:
    from openpyxl.worksheet.datavalidation import DataValidation

    rule = DataValidation(
        allow_blank=True, showErrorMessage=menu.closed, showInputMessage=True, prompt=menu.hint or None
    )
    if menu.keys_of:
        rule.type, rule.formula1 = "list", f"{menu.keys_of}!$A$2:$A${LAST_ROW}"
    elif menu.words:
        rule.type, rule.formula1 = "list", f'"{",".join(menu.words)}"'
        rule.error = f"Choose one of: {', '.join(menu.words)}." if menu.closed else None
    rule.add(cells)
    sheet.add_data_validation(rule)
