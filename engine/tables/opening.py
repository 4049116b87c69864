"""A folder, a zip or a workbook, opened as a source."""

import zipfile
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path, PurePath

from engine.tables.problems import ScenarioError, refusal, shortened
from engine.tables.sources import TEXT_SUFFIXES, WORKBOOK_SUFFIXES, CsvFiles, Enclosures, Source, in_hand, suffix_of
from engine.tables.workbooks import Workbook
from engine.tables.zips import MAX_BYTES, open_zip, parts_of, too_large, unpacked

_READABLE_WORKBOOKS = (".xlsx", ".xlsm")
_TABLE_SUFFIXES = (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)


def open_path(path: Path) -> Source:
    """A workbook's map lies in the folder beside it."""
    if path.is_dir():
        return open_folder(path)
    if suffix_of(path.name) in WORKBOOK_SUFFIXES:
        beside = {name: read for name, read in _Folder(path.parent).files.items() if not _is_table(name)}
        return _open_workbook(path.name, _read(path), beside)
    if suffix_of(path.name) in TEXT_SUFFIXES:
        raise refusal(f"{shortened(path.name)} is a single table. Name the folder that holds them all.")
    return _open_zip(path.name, _read(path))


def open_folder(folder: Path) -> Source:
    found = _Folder(folder)
    found.require_room(name for name in found.files if _is_table(name))
    return _open_files(found.files)


def open_upload(files: Mapping[str, bytes]) -> Source:
    """A zip, or else the files that a folder would hold."""
    if sum(map(len, files.values())) > MAX_BYTES:
        raise too_large()
    if zips := [name for name in files if suffix_of(name) == ".zip"]:
        if len(files) > 1:
            raise refusal("Choose the zip alone, or else the files without it.")
        return _open_zip(zips[0], files[zips[0]])
    return _open_files({name: in_hand(data) for name, data in files.items()})


def open_list(name: str, data: bytes) -> Source:
    """A file that holds a single table, whatever it is called."""
    return _open_workbook(name, data, {}) if suffix_of(name) in WORKBOOK_SUFFIXES else CsvFiles({name: data})


class _Folder:
    """Only the files that are read count towards the limit, since a folder may hold anything else."""

    def __init__(self, folder: Path) -> None:
        try:
            paths = [path for path in sorted(folder.iterdir()) if _is_visible(path.name) and path.is_file()]
            self._sizes = {path.name: path.stat().st_size for path in paths}
        except OSError as error:
            raise _cannot_read(error, folder) from None
        self._counted: set[str] = set()
        self.files = {path.name: partial(self._read, path) for path in paths}

    def require_room(self, names: Iterable[str]) -> None:
        self._counted.update(names)
        if sum(self._sizes[name] for name in self._counted) > MAX_BYTES:
            raise too_large()

    def _read(self, path: Path) -> bytes:
        self.require_room([path.name])
        return _read(path)


def _open_files(files: Enclosures) -> Source:
    enclosures = {name: read for name, read in files.items() if not _is_table(name)}
    texts = [name for name in files if suffix_of(name) in TEXT_SUFFIXES]
    workbooks = [name for name in files if suffix_of(name) in WORKBOOK_SUFFIXES]
    if workbooks and not any(
        PurePath(name).stem.casefold() == "settings" or suffix_of(name) != ".txt" for name in texts
    ):
        if len(workbooks) > 1:
            raise refusal(f"There are several workbooks: {shortened(', '.join(workbooks))}. Put every table in one.")
        return _open_workbook(workbooks[0], files[workbooks[0]](), enclosures)
    # A workbook is listed only if it was never saved as text, so that its table is not silently left out.
    saved = {PurePath(name).stem.casefold() for name in texts}
    unsaved = {name: b"" for name in workbooks if PurePath(name).stem.casefold() not in saved}
    return CsvFiles({name: files[name]() for name in texts} | unsaved, enclosures)


def _open_workbook(name: str, data: bytes, enclosures: Enclosures) -> Source:
    if suffix_of(name) not in _READABLE_WORKBOOKS:
        raise refusal(f"{shortened(name)} is a kind of workbook that cannot be read. Save it as .xlsx.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise refusal(f"{shortened(name)} has a password or is in Excel's old format. Save it as a plain .xlsx.")
    return Workbook(name, data, enclosures)


def _open_zip(name: str, data: bytes) -> Source:
    """The tables may lie inside a folder, as they do when a whole folder is zipped."""
    if not data.startswith(b"PK"):
        raise refusal(f"{shortened(name)} is neither a zip nor an .xlsx workbook.")
    archive = open_zip(name, data)
    if "xl/workbook.xml" in archive.namelist():
        return Workbook(name, data)
    folders: dict[tuple[str, ...], dict[str, zipfile.ZipInfo]] = {}
    for member in archive.infolist():
        *folder, file = parts_of(member) or [""]
        shown = file and all(map(_is_visible, (*folder, file)))
        if shown and folders.setdefault(tuple(folder), {}).setdefault(file, member) is not member:
            raise refusal(f"{shortened(name)} holds {shortened(member.filename)} twice.")
    with_tables = [
        folder for folder, files in folders.items() if any(_is_table(f) and suffix_of(f) != ".txt" for f in files)
    ] or [folder for folder, files in folders.items() if any(map(_is_table, files))]
    if not with_tables:
        raise refusal(f"{shortened(name)} holds no CSV files and no workbook.")
    top, *others = [folder for folder in with_tables if len(folder) == min(map(len, with_tables))]
    if others:
        raise refusal(f"{shortened(name)} holds tables in several folders. Zip one scenario.")
    return _open_files({file: partial(unpacked, name, archive, member) for file, member in folders[top].items()})


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size, MAX_BYTES) + 1)
    except OSError as error:
        raise _cannot_read(error, path) from None
    if len(data) > MAX_BYTES:
        raise too_large()
    return data


def _cannot_read(error: OSError, path: Path) -> ScenarioError:
    return refusal(f"Cannot read {error.filename or path}: {error.strerror}.")


def _is_table(name: str) -> bool:
    return suffix_of(name) in _TABLE_SUFFIXES


def _is_visible(name: str) -> bool:
    """Spreadsheets keep lock files, starting with a dot or a tilde, beside whatever is open."""
    return not name.startswith((".", "~", "__MACOSX"))
