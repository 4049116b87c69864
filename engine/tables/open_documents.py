"""LibreOffice's .ods workbooks. Its runs of like rows and cells reach a sheet's very edge, and are never laid out."""

import io
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import Any

from engine.tables.book import MAX_SHEET_ROWS
from engine.tables.headers import WIDEST_HEADER
from engine.tables.merges import MOST_CELLS, Merge, spread
from engine.tables.problems import Unreadable, refusal, shortened
from engine.tables.sources import Enclosures, Grid
from engine.tables.workbooks import A_DATE, DAMAGED_SHEET, NO_RESULT, an_error, parts_within_limits, quietly, shown
from engine.tables.zips import damaged

CONTENT = "content.xml"
# The whole document is held in memory, and a cell takes about four.
MOST_TAGS = 300_000
_SPACING = {"text:s": " ", "text:tab": " ", "text:line-break": "\n"}


class OpenDocument:
    is_delimited = is_stored = False

    def __init__(self, name: str, data: bytes, enclosures: Enclosures) -> None:
        import odfdo

        self.enclosures = enclosures
        for path, part in parts_within_limits(name, data, MOST_TAGS):
            if path.endswith("manifest.xml") and b":encryption-data" in part:
                raise refusal(f"{shortened(name)} has a password. Save it again with none.")
            if path == CONTENT and b"<!ENTITY" in part:
                raise damaged(name)
        with quietly(damaged(name)):
            tables = odfdo.Document(io.BytesIO(data)).body.get_elements("table:table")
            self._tables = {table.get_attribute_string("table:name") or "": table for table in tables}

    def sheets(self) -> Mapping[str, str]:
        return {name: name for name in self._tables}

    def grids(self, sheet: str) -> Sequence[Grid]:
        runs: list[tuple[list[str], int]] = []
        merges: list[Merge] = []
        top = cells = 0
        with quietly(Unreadable(DAMAGED_SHEET)):
            for row in self._tables[sheet].get_elements("descendant::table:table-row"):
                texts: list[str] = []
                for left, times, cell in _cells(row):
                    high, wide = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                    if high * wide > 1:
                        merges.append(Merge(top, top + high, left, left + wide))
                    if cell.tag == "table:table-cell" and (text := _text(cell)):
                        texts += [""] * (left - len(texts)) + [text] * times
                runs.append((texts, min(_count(row, "rows-repeated"), MAX_SHEET_ROWS + 1)))
                top, cells = top + runs[-1][1], cells + len(texts)
                # Whoever reads this far refuses the sheet.
                if cells > MOST_CELLS or (texts and top > MAX_SHEET_ROWS):
                    break
        while runs and not runs[-1][0]:
            runs.pop()
        return [spread(chain.from_iterable(repeat(*run) for run in runs), merges)]

    def formulas(self, sheet: str) -> Iterator[tuple[int, int, str]]:
        """Each one's row, counted from 1, its column's place, and its text."""
        position = 1
        with quietly(Unreadable(DAMAGED_SHEET)):
            for row in self._tables[sheet].get_elements("descendant::table:table-row"):
                for place, _, cell in _cells(row):
                    if written := cell.get_attribute_string("table:formula"):
                        yield position, place, written
                position += _count(row, "rows-repeated")


def _cells(row: Any) -> Iterator[tuple[int, int, Any]]:
    left = 0
    for cell in row.children:
        if times := min(_count(cell, "columns-repeated"), WIDEST_HEADER - left):
            yield left, times, cell
        left += times


def _count(element: Any, what: str) -> int:
    return max(1, int(element.get_attribute_integer(f"table:number-{what}") or 1))


def _text(cell: Any) -> str:
    """A number's own value, since its format may round it. Anything else as it shows."""
    kind = cell.get_attribute_string("office:value-type")
    if kind in ("float", "currency", "percentage"):
        return shown(float(cell.get_attribute_string("office:value")), "%" * (kind == "percentage"))
    if kind == "boolean":
        return shown(cell.value, "")
    if kind == "date":
        return A_DATE
    lines = [_words(child) for child in cell.children if child.tag in ("text:p", "text:h")]
    text, stored = "\n".join(lines), cell.get_attribute_string("office:string-value")
    if cell.get_attribute_string("table:formula"):
        if not (kind or lines):
            return NO_RESULT
        if not stored and text.startswith(("#", "Err:")):
            return an_error(text)
    return text or stored or ""


def _words(element: Any) -> str:
    if element.tag in _SPACING:
        return _SPACING[element.tag]
    return "".join([element.text, *(_words(child) + (child.tail or "") for child in element.children)])
