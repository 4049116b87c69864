"""Where tables come from. Anything that can list its sheets and give their cells as text is a source."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from typing import Protocol

from engine.tables.delimited import DELIMITERS, decode, split
from engine.tables.problems import Problem, ScenarioError, Unreadable

MAX_BYTES = 20_000_000
TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")

Grid = Iterator[Sequence[str]]


class Source(Protocol):
    def sheets(self) -> Mapping[str, str]:
        """Each sheet, with the title that says which table it is: {"Areas.csv": "Areas"}."""

    def grids(self, sheet: str) -> Sequence[Grid]:
        """Each way in which the sheet might divide into cells. The reader keeps the one that shows its header."""


class CsvFiles:
    """Files by name, as from a folder or an unpacked archive."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    def sheets(self) -> Mapping[str, str]:
        return {name: PurePath(name).stem for name in self._files}

    def grids(self, sheet: str) -> Sequence[Grid]:
        if _suffix(sheet) in WORKBOOK_SUFFIXES:
            raise Unreadable(f"{sheet} is a workbook. Save it as CSV.")
        text = decode(self._files[sheet])
        return [split(text, delimiter) for delimiter in DELIMITERS]


def open_folder(folder: Path) -> CsvFiles:
    try:
        paths = _table_files(folder)
        if sum(path.stat().st_size for path in paths) > MAX_BYTES:
            raise ScenarioError([Problem(f"The tables are larger than the limit of {MAX_BYTES // 1_000_000} MB.")])
        return CsvFiles({path.name: path.read_bytes() for path in paths})
    except OSError as error:
        raise ScenarioError([Problem(f"Cannot read {error.filename or folder}: {error.strerror}.")]) from None


def _table_files(folder: Path) -> list[Path]:
    """A workbook is listed only if it was never saved as text, so that its table is not silently left out."""
    # Spreadsheets keep lock files, starting with a dot or a tilde, beside whatever is open.
    files = [path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "~")) and path.is_file()]
    texts = [path for path in files if _suffix(path.name) in TEXT_SUFFIXES]
    saved = {path.stem.casefold() for path in texts}
    return texts + [
        path for path in files if _suffix(path.name) in WORKBOOK_SUFFIXES and path.stem.casefold() not in saved
    ]


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()
