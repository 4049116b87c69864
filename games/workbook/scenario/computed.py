"""Formulas of ours that a spreadsheet took for its own.

It shows no error for =3 - COUNT(build): it counts nothing, and saves 3. Only the formula behind the cell tells.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from engine.tables.open_documents import OpenDocument
from engine.tables.problems import Unreadable
from engine.tables.sources import Enclosing, Source
from engine.tables.workbooks import Workbook

_QUOTED_OR_SHEET = re.compile(r""""[^"]*+"|'[^']*+'!|\b\w++!|\[[^\]]*+\]|^of:""")
_NAME = re.compile(r"(?<![\w.$])([A-Za-z_][\w.$]*+)( ?\()?")
_CELL_OR_CONSTANT = re.compile(r"[a-z]{1,3}(?:\$?[0-9]+)|true|false")
LONGEST_LOOKED_AT = 2_000


def computed_cells(source: Source, sheet: str, keys: set[str]) -> Iterator[tuple[int, int, str]]:
    """The row, the column's place and the formula. One that only adds up other cells is the designer's own affair."""
    with suppress(Unreadable):
        for position, place, written in _formulas(source, sheet):
            for name, is_called in _NAME.findall(_QUOTED_OR_SHEET.sub(" ", written[:LONGEST_LOOKED_AT]).lower()):
                if name.startswith("rand") if is_called else name in keys or not _CELL_OR_CONSTANT.fullmatch(name):
                    yield position, place, written.removeprefix("of:")
                    break


def _formulas(source: Source, sheet: str) -> Iterator[tuple[int, int, str]]:
    if isinstance(source, Enclosing):
        yield from _formulas(source.source, sheet)
    elif isinstance(source, Workbook | OpenDocument):
        yield from source.formulas(sheet)
