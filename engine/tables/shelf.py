"""What most game types' scenarios share: a folder of bundled ones, a table of settings and a table of steps."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from engine.tables.book import Book
from engine.tables.durations import clock_style
from engine.tables.headers import Table
from engine.tables.names import Vocabulary
from engine.tables.opening import open_folder, open_path
from engine.tables.problems import refusal, shortened
from engine.tables.sources import Source
from engine.timetable import Period

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

S = TypeVar("S", bound="DataclassInstance")

SETTINGS = Table("settings", ("setting", "value"))
STEPS = Table("steps", ("key", "length"), ("name", "advice"), required=False)
LONGEST_STEP_SECONDS = 3 * 60 * 60
USUAL_LABELS = {
    "title": "Name of the game",
    "first_year": "Year in which play begins",
    "turns": "Number of turns",
    "timed": "Played against the clock",
    "umpire": "Played with an umpire",
}


@dataclass(frozen=True)
class Shelf:
    """A game type's bundled scenarios, the main one first."""

    folder: Path
    main: str

    @property
    def names(self) -> tuple[str, ...]:
        found = (path.parent.name for path in self.folder.glob("*/settings.csv"))
        return tuple(sorted(found, key=lambda name: (name != self.main, name)))

    def open(self, name_or_path: str) -> Source:
        if name_or_path in self.names:
            return open_folder(self.folder / name_or_path)
        with suppress(OSError):
            if name_or_path and Path(name_or_path).exists():
                return open_path(Path(name_or_path))
        bundled = ", ".join(self.names)
        raise refusal(f'"{shortened(name_or_path)}" is not a folder, a file or a bundled scenario ({bundled}).')


def read_settings(book: Book, kind: type[S]) -> S:
    """A row for any field of a dataclass. A number's field may have `least` and `most` as its metadata."""
    known = {setting.name: setting for setting in fields(kind)}
    names = Vocabulary("a setting", {name: name for name in known})
    given: dict[str, Any] = {}
    seen: dict[Hashable, int] = {}
    for row in book.rows(SETTINGS) or []:
        name = row.one_of("setting", names)
        if name and row.is_first("setting", name, seen) and row["value"]:
            if known[name].type is bool:
                value: object = row.flag("value")
            else:
                value = row.number("value", **known[name].metadata) if known[name].type is int else row.text("value")
            if row.sound():
                given[name] = value
    return kind(**given)


def read_periods(book: Book, usual: Sequence[Period]) -> tuple[Period, ...]:
    """A scenario may rename and retime any step. Their order is the game's own."""
    periods = {period.key: period for period in usual}
    keys = Vocabulary("a step", {period.key: period.name for period in usual})
    rows = book.rows(STEPS) or []
    style = clock_style(row["length"] for row in rows)
    seen: dict[Hashable, int] = {}
    for row in rows:
        if (key := row.one_of("key", keys)) and row.is_first("key", key, seen):
            periods[key] = replace(
                periods[key],
                seconds=row.seconds("length", style, most=LONGEST_STEP_SECONDS),
                name=row.text("name", default=periods[key].name, longest=60),
                advice=row.text("advice", default=periods[key].advice, longest=200),
            )
    return tuple(periods.values())
