"""What game types' scenarios share: a folder of bundled ones, a table of settings and a table of steps."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import Field, dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from engine.tables.book import Book
from engine.tables.durations import ClockStyle, clock_style
from engine.tables.headers import Table
from engine.tables.names import Vocabulary
from engine.tables.opening import open_folder, open_path, open_stored_zip
from engine.tables.problems import refusal, shortened
from engine.tables.rows import Row
from engine.tables.sources import Source, StoredAt
from engine.timetable import Period

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

S = TypeVar("S", bound="DataclassInstance")

SETTINGS = Table("settings", ("setting", "value"))
STEPS = Table("steps", ("key", "length"), ("name", "advice"), required=False)
USUAL_LABELS = {
    "title": "Name of the game",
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
                return (open_stored_zip if isinstance(name_or_path, StoredAt) else open_path)(Path(name_or_path))
        bundled = ", ".join(self.names)
        raise refusal(f'"{shortened(name_or_path)}" is not a folder, a file or a bundled scenario ({bundled}).')


def read_settings(book: Book, kind: type[S], **own_readers: Callable[[Row], object]) -> S:
    """A row for any field of a dataclass, and whatever is left out keeps its default.

    A number's field may have `least` and `most` as its metadata. A setting that is no number, flag or text is given
    a reader of its own, by its name.
    """
    known = {setting.name: setting for setting in fields(kind)}
    given: dict[str, Any] = {}
    for name, row in settings_given(book.rows(SETTINGS) or [], known):
        value = own_readers[name](row) if name in own_readers else _setting(row, known[name])
        if row.sound():
            given[name] = value
    return kind(**given)


def settings_given(rows: Iterable[Row], known: Iterable[str]) -> Iterator[tuple[str, Row]]:
    """Each setting that has a value, with its row. An unknown or repeated one draws a complaint."""
    names = Vocabulary("a setting", {name: name for name in known})
    seen: dict[Hashable, int] = {}
    for row in rows:
        if (name := row.one_of("setting", names)) and row.is_first("setting", name, seen) and row["value"]:
            yield name, row


def read_periods(book: Book, usual: Sequence[Period], table: Table = STEPS) -> tuple[Period, ...]:
    """A scenario may rename and retime any step. Their order, numbers and locks are the game's own.

    A `table` that is required sets out the whole turn, so it needs a row for every step, in order.
    """
    if (rows := book.rows(table)) is None:
        return tuple(usual)
    periods = {period.key: period for period in usual}
    keys, order = Vocabulary("a step", {period.key: period.name for period in usual}), list(periods)
    style = clock_style(row["length"] for row in rows)
    seen: dict[Hashable, int] = {}
    last = order[0]
    for row in rows:
        if (key := row.one_of("key", keys)) and row.is_first("key", key, seen):
            if table.required and order.index(key) < order.index(last):
                row.complain("key", f"The steps cannot be reordered: {key} comes before {last}.")
            periods[key], last = _period(row, table, periods[key], style), key
    if table.required and (missing := [key for key in order if key not in seen]):
        book.complain(table, f"Every step needs a row. Missing: {', '.join(missing)}.")
    return tuple(periods.values())


def _setting(row: Row, setting: Field[Any]) -> object:
    if setting.type is bool:
        return row.flag("value")
    if setting.type is int:
        return row.number("value", **setting.metadata)
    return row.text("value")


def _period(row: Row, table: Table, usual: Period, style: ClockStyle) -> Period:
    if "step" in table.columns and row.number("step") != usual.step and row.sound("step"):
        row.complain("step", f"The {usual.key} step is number {usual.step}.")
    if "lock" in table.columns and row["lock"].upper() != usual.lock:
        row.complain("lock", f"The {usual.key} step ends with {f'lock {usual.lock}' if usual.lock else 'no lock'}.")
    return replace(
        usual,
        name=row.text("name", default=None if "name" in table.columns else usual.name, longest=60),
        seconds=row.seconds("length", style),
        advice=row.text("advice", default=usual.advice, longest=200),
    )
