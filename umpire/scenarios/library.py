"""The scenarios on this server: those bundled with each game type, and the organiser's own in the data folder."""

import atexit
import shutil
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.text import slugify
from filelock import FileLock

from engine.core.gametype import GameType
from engine.core.registry import game_types
from engine.tables.drafts import Draft
from engine.tables.encodings import UTF8
from engine.tables.opening import open_path
from engine.tables.problems import ScenarioError, refusal
from engine.tables.scenario_format import Findings, ScenarioFormat
from engine.tables.sources import Source, StoredAt
from engine.tables.writing import csv_files, zipped
from engine.tables.zips import MAX_BYTES, too_large

# No file can have these names there, whatever its ending.
WINDOWS_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{number}" for port in ("com", "lpt") for number in range(10))}


@dataclass(frozen=True)
class LibraryEntry:
    """One scenario. An organiser's own is a zip of CSV files, with the version before it beside it."""

    game_type: GameType
    name: str

    @property
    def scenario_format(self) -> ScenarioFormat[Any]:
        return format_of(self.game_type)

    @property
    def is_bundled(self) -> bool:
        return self.name in self.game_type.scenarios

    @property
    def file(self) -> Path:
        return _folder() / self.game_type.key / f"{self.name}.zip"

    @property
    def previous(self) -> Path:
        return self.file.with_suffix(".before")

    @property
    def locator(self) -> str:
        """What the game type's reader takes."""
        return self.name if self.is_bundled else StoredAt(self.file)

    @property
    def address(self) -> str:
        return f"/scenarios/{self.game_type.key}/{self.name}/"

    @property
    def version(self) -> str:
        return "" if self.is_bundled else f"{(stat := self.file.stat()).st_mtime_ns}-{stat.st_ino}"

    @property
    def changed(self) -> datetime:
        return datetime.fromtimestamp(self.file.stat().st_mtime, UTC)

    @property
    def is_playable(self) -> bool:
        return self.is_bundled or _title(self.game_type.key, self.locator, self.version) is not None

    @property
    def title(self) -> str:
        return _title(self.game_type.key, self.locator, self.version) or self.name

    @property
    def is_named_for_its_title(self) -> bool:
        """Its short name then tells a reader nothing more."""
        return slugify(self.title) == self.name

    def open(self) -> Source:
        return self.scenario_format.shelf.open(self.locator)

    def findings(self) -> Findings[Any]:
        return _findings(self.game_type.key, self.name, self.locator, self.version)


def format_of(game_type: GameType) -> ScenarioFormat[Any]:
    if game_type.scenario_format is None:
        raise refusal(f"{game_type.name} has no scenario tables.")
    return game_type.scenario_format


def with_scenario_formats() -> list[GameType]:
    return [game_type for game_type in game_types().values() if game_type.scenario_format]


def entries() -> list[LibraryEntry]:
    return [entry for game_type in with_scenario_formats() for entry in _shelf(game_type)]


def playable(game_type: GameType) -> list[LibraryEntry]:
    """The bundled scenarios, then those of the organiser's own that can be read."""
    return [each for each in _shelf(game_type) if each.is_playable]


def named(name: str, key: str | None = None) -> LibraryEntry | None:
    return next((each for each in entries() if each.name == name and key in (None, each.game_type.key)), None)


def locator(game_type: GameType, name_or_path: str, encoding: str = UTF8) -> str:
    """A scenario that was saved in the lobby may be given by its name, unless a file here has that name too.

    A game type reads only UTF-8, so files in another encoding are given to it as a copy.
    """
    entry, path = named(name_or_path, game_type.key), Path(name_or_path)
    if entry and not path.exists():
        return entry.locator
    if path.is_file() and path.resolve().parent == (_folder() / game_type.key).resolve():
        return StoredAt(path)
    if encoding == UTF8 or name_or_path in game_type.scenarios:
        return name_or_path
    data, folder = _packed(format_of(game_type).draft(open_path(path, encoding))), tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    (copy := Path(folder) / f"{path.resolve().stem}.zip").write_bytes(data)
    return str(copy)


def type_of(source: Source) -> GameType:
    """The game type whose tables these most resemble or, among equals, that finds the least wrong with them."""
    likeness = {game_type.key: format_of(game_type).likeness(source) for game_type in with_scenario_formats()}
    first, *others = [
        game_type for game_type in with_scenario_formats() if likeness[game_type.key] == max(likeness.values())
    ]
    return min([first, *others], key=lambda each: len(format_of(each).examine(source).errors)) if others else first


def add(game_type: GameType, draft: Draft, title: str) -> LibraryEntry:
    """The same tables under the same name, as from a second tap, are the scenario that is already there."""
    data, stem = _packed(draft), slugify(title)[:40].strip("-_") or "scenario"
    with _lock():
        taken = {entry.name for entry in entries()} | WINDOWS_DEVICES
        for number in count(1):
            entry = LibraryEntry(game_type, stem if number == 1 else f"{stem}-{number}")
            if entry.name not in taken:
                _write(entry, data)
            if entry.file.is_file() and entry.file.read_bytes() == data:
                break
    return entry


def replace(entry: LibraryEntry, draft: Draft, *, version: str | None = None) -> None:
    """`version` is the one that the change was made to."""
    data = _packed(draft)
    with _lock():
        if (before := entry.file.read_bytes()) == data:
            return
        if version not in (None, entry.version):
            raise refusal("The scenario was changed in another window. Check these values and save them again.")
        entry.previous.write_bytes(before)
        _write(entry, data)


def take_back(entry: LibraryEntry) -> None:
    with _lock():
        if entry.previous.exists():
            entry.previous.replace(entry.file)


def remove(entry: LibraryEntry) -> None:
    with _lock():
        entry.file.unlink(missing_ok=True)
        entry.previous.unlink(missing_ok=True)


def _shelf(game_type: GameType) -> list[LibraryEntry]:
    own = sorted(path.stem for path in (_folder() / game_type.key).glob("*.zip") if path.stem == slugify(path.stem))
    return [LibraryEntry(game_type, name) for name in dict.fromkeys([*game_type.scenarios, *own])]


@lru_cache(maxsize=4)
def _findings(key: str, name: str, locator: str, version: str) -> Findings[Any]:
    entry = LibraryEntry(game_types()[key], name)
    try:
        return entry.scenario_format.examine(entry.open())
    except ScenarioError as error:
        return Findings(error.problems)


@lru_cache(maxsize=256)
def _title(key: str, locator: str, version: str) -> str | None:
    try:
        return game_types()[key].read_scenario(locator).title
    except ScenarioError:
        return None


def _packed(draft: Draft) -> bytes:
    if len(data := zipped(csv_files(draft))) > MAX_BYTES:
        raise too_large()
    return data


def _write(entry: LibraryEntry, data: bytes) -> None:
    entry.file.parent.mkdir(exist_ok=True)
    unfinished = entry.file.with_suffix(".unfinished")
    unfinished.write_bytes(data)
    unfinished.replace(entry.file)


def _lock() -> FileLock:
    _folder().mkdir(parents=True, exist_ok=True)
    return FileLock(_folder() / "library.lock")


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "scenarios"
