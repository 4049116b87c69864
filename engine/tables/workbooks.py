"""XLSX workbooks, read as the text that their cells show."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, time, timedelta
from functools import cached_property
from itertools import islice, repeat
from typing import Any

from engine.tables.book import MAX_SHEET_ROWS
from engine.tables.headers import WIDEST_HEADER
from engine.tables.merges import MOST_MERGES, Merge, spread
from engine.tables.problems import ScenarioError, Unreadable, refusal, shortened
from engine.tables.sources import Enclosures, Grid, Spoilt
from engine.tables.zips import damaged, open_zip, unpacked

ROWS_AT_A_TIME = 500
# A cell takes about four.
MOST_TAGS = 800_000
# openpyxl keeps a whole row, and whatever is not a sheet or its texts, as objects that cost ten times as much.
MOST_TAGS_IN_MEMORY = 100_000
ATTRIBUTES_TO_A_TAG = 2
# Fewer bytes of empty rows than this are read sooner than they are cut out.
WORTH_CUTTING = 50_000
DAMAGED_SHEET = "The sheet is damaged. Open the workbook and save it again."
A_DATE = Spoilt("The spreadsheet has turned this into a date. Format the cell as text and type it again.")
NO_RESULT = Spoilt("This formula has no result. Open the workbook and save it again.")

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_NEVER_OPENED = ("xl/calcChain", "xl/media/", "xl/printerSettings/", "xl/pivotCache/", "xl/externalLinks/")
# openpyxl gives merged cells only by loading a whole workbook into memory.
_MERGED = re.compile(rb"""<(?:\w{1,20}:)?mergeCell\s+ref\s*=\s*["']([$A-Z0-9]{1,12}:[$A-Z0-9]{1,12})["']""")


class Workbook:
    is_delimited = is_stored = False

    def __init__(self, name: str, data: bytes, enclosures: Enclosures | None = None) -> None:
        self.enclosures = enclosures or {}
        self._name, self._data = name, data
        self._has_formulas = False
        self._merged: dict[str, list[str]] = {}
        in_memory, tails = 0, {}
        for path, part in parts_within_limits(name, data, MOST_TAGS):
            in_memory += _tags_in_memory(path, part)
            if in_memory > MOST_TAGS_IN_MEMORY:
                limit = f"{MOST_TAGS_IN_MEMORY:,} XML tags in its styles and its widest rows"
                raise refusal(f"{shortened(name)} has more than the limit of {limit}. Save its tables as CSV.")
            found = _MERGED.finditer(part) if b"mergeCell" in part else ()
            self._merged[path] = [each[1].decode() for each in islice(found, MOST_MERGES + 1)]
            self._has_formulas |= b"</f>" in part or b":f>" in part
            if len(tail := _empty_tail(part)) > WORTH_CUTTING and not self._merged[path]:
                tails[path] = tail
        if tails:
            self._data = _without(name, data, tails)
        self._values = self._load(data_only=True)

    def sheets(self) -> Mapping[str, str]:
        return {sheet.title: sheet.title for sheet in self._values.worksheets}

    def grids(self, sheet: str) -> Sequence[Grid]:
        from openpyxl.utils import range_boundaries

        with quietly(Unreadable(DAMAGED_SHEET)):
            corners: list[Any] = [range_boundaries(each) for each in self._merged[self._values[sheet]._worksheet_path]]
            merges = [
                Merge((top or 1) - 1, bottom or MAX_SHEET_ROWS, (left or 1) - 1, right or WIDEST_HEADER)
                for left, top, right, bottom in corners
            ]
        return [spread(self._grid(sheet), merges)]

    def formulas(self, sheet: str) -> Iterator[tuple[int, int, str]]:
        """Each one's row, counted from 1, its column's place, and its text."""
        rows = _rows(self._formulas[sheet]) if self._has_formulas else ()
        for position, cells in enumerate(islice(rows, MAX_SHEET_ROWS), start=1):
            for place, cell in enumerate(cells):
                if cell.data_type == "f":
                    yield position, place, str(getattr(cell.value, "text", cell.value))

    @cached_property
    def _formulas(self) -> Any:
        return self._load(data_only=False)

    def _load(self, *, data_only: bool) -> Any:
        # Imported late: it takes a third of a second, which a game with no workbook need not pay.
        import openpyxl

        with quietly(damaged(self._name)):
            return openpyxl.load_workbook(io.BytesIO(self._data), read_only=True, data_only=data_only, keep_links=False)

    def _grid(self, sheet: str) -> Grid:
        formulas = _rows(self._formulas[sheet]) if self._has_formulas else repeat(())
        for cells, written in zip(_rows(self._values[sheet]), formulas, strict=False):
            if not cells:
                yield ()
                continue
            texts = [_text(cell) for cell in cells]
            for place, cell in enumerate(written):
                if cell.data_type == "f" and cells[place].value is None and cells[place].data_type == "n":
                    texts[place] = NO_RESULT
            yield texts


def parts_within_limits(name: str, data: bytes, most_tags: int) -> Iterator[tuple[str, bytes]]:
    """Unpacking each part once proves that none is larger than it says. A picture that was pasted in has no tags."""
    archive, tags, attributes = open_zip(name, data), 0, 0
    for member in archive.infolist():
        part = unpacked(name, archive, member)
        if not part.startswith(_PICTURES):
            tags, attributes = tags + part.count(b"<"), attributes + part.count(b"=")
        if max(tags, attributes // ATTRIBUTES_TO_A_TAG) > most_tags:
            limit = f"{most_tags:,} XML tags"
            raise refusal(f"{shortened(name)} has more than the limit of {limit}. Save its tables as CSV.")
        yield member.filename, part


def _empty_tail(part: bytes) -> range:
    """Where a sheet's rows after its last value lie. LibreOffice saves a thousand, for their styles alone."""
    end = part.rfind(b"</sheetData>")
    last_value = max(part.rfind(tag, 0, max(end, 0)) for tag in (b"<v", b"<is", b"<f"))
    last_row = part.find(b"</row>", last_value, end) if last_value >= 0 else -1
    return range(last_row + len(b"</row>"), end) if last_row >= 0 else range(0)


def _without(name: str, data: bytes, tails: Mapping[str, range]) -> bytes:
    archive, stream = open_zip(name, data), io.BytesIO()
    with quietly(damaged(name)), zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as lighter:
        for path, member in {member.filename: member for member in archive.infolist()}.items():
            part, tail = unpacked(name, archive, member), tails.get(path, range(0))
            lighter.writestr(path, part[: tail.start] + part[tail.stop :])
    return stream.getvalue()


def _tags_in_memory(path: str, part: bytes) -> int:
    """Those of its largest piece, if it is read in pieces. A part that openpyxl never opens holds none."""
    if part.startswith(_PICTURES) or path.startswith(_NEVER_OPENED):
        return 0
    pieces = part.split(b"row>" if b"sheetData" in part else b"si>", MOST_TAGS)
    return max(piece.count(b"<") for piece in pieces)


def _rows(sheet: Any) -> Iterator[Sequence[Any]]:
    # The size that a sheet declares is often wrong, either way.
    sheet.reset_dimensions()
    rows = sheet.iter_rows()
    while True:
        with quietly(Unreadable(DAMAGED_SHEET)):
            batch = [cells[:WIDEST_HEADER] for cells in islice(rows, ROWS_AT_A_TIME)]
        if not batch:
            return
        yield from batch


@contextmanager
def quietly(fault: ScenarioError | Unreadable) -> Iterator[None]:
    """A library warns of every feature that it lacks, and a damaged file can make it raise nearly anything."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except MemoryError:
        raise
    except Exception:
        raise fault from None


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    return an_error(cell.value) if cell.data_type == "e" else shown(cell.value, cell.number_format)


def an_error(code: str) -> Spoilt:
    return Spoilt(f"The spreadsheet shows the error {shortened(str(code))} here.")


def shown(value: object, number_format: str) -> str:
    if isinstance(value, date):
        return A_DATE
    if isinstance(value, time | timedelta):
        return _clock(value, number_format.lower())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value * 100:.12g}%" if "%" in number_format else f"{value:.15g}"
    return str(value).replace("_x000D_", "")


def _clock(value: time | timedelta, shown_as: str) -> str:
    """As the cell shows it, since 4:00 was meant as minutes and seconds whatever the spreadsheet made of it."""
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second, microseconds=value.microsecond)
    minutes, seconds = divmod(round(value.total_seconds()), 60)
    if "h" not in shown_as:
        return f"{minutes}:{seconds:02}"
    hours_and_minutes = f"{minutes // 60}:{minutes % 60:02}"
    return f"{hours_and_minutes}:{seconds:02}" if seconds or "s" in shown_as else hours_and_minutes
