"""The optional table `injects`, which any game type's scenario may have: what to tell whom, and when."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from engine.tables import durations
from engine.tables.book import Book
from engine.tables.headers import Table
from engine.tables.names import Vocabulary, fold
from engine.tables.problems import Unreadable
from engine.tables.rows import Row
from engine.timetable import LAST_POSSIBLE_TURN, Period, Timetable

MOST_INJECTS = 1000
LONGEST_TEXT = 1000
LONGEST_LINE = 200
INJECTS = Table(
    "injects",
    ("turn", "step", "text"),
    ("minute", "to", "as"),
    required=False,
    max_rows=MOST_INJECTS,
    passages=("text",),
)
# These are the keys that an audience is stored by.
EVERYONE: tuple[str, ...] = ("*",)
CONTROL: tuple[str, ...] = ()

# Gives the keys of all whom one name in a cell stands for, or raises `Unreadable`.
Parties = Callable[[str], Iterable[str]]


class InjectKind(StrEnum):
    ANNOUNCEMENT = "announcement"
    ALARM = "alarm"
    NEWS = "news"
    REMINDER = "reminder"


@dataclass(frozen=True)
class PlannedInject:
    turn: int
    step: str
    seconds: int
    to: tuple[str, ...]
    form: InjectKind
    text: str


def teams_in(names: Vocabulary[str]) -> Parties:
    """For a game whose scenario has teams and nobody else. Keys may have just spaces between them."""
    return lambda part: map(
        names.find, [part] if names.knows(part) or not names.knows(part.split()[0]) else part.split()
    )


def fault_in_text(form: InjectKind, text: str) -> str:
    if form is InjectKind.ALARM and len(text) > LONGEST_LINE:
        return f"Keep an alarm to {LONGEST_LINE} characters; this has {len(text)}."
    if form is InjectKind.NEWS and len(text.partition("\n")[0]) > LONGEST_LINE:
        return f"The first line is the headline: keep it to {LONGEST_LINE} characters, and start the story on another."
    return ""


def read_injects(book: Book, periods: Iterable[Period], parties: Parties) -> tuple[PlannedInject, ...]:
    return injects_of(book.rows(INJECTS) or [], periods, parties)


def injects_of(rows: list[Row], periods: Iterable[Period], parties: Parties) -> tuple[PlannedInject, ...]:
    timetable = Timetable(tuple(periods))
    if not timetable.periods:
        return ()
    style = durations.clock_style(row["minute"] for row in rows)
    forms = Vocabulary("a way to send an inject", {form.value: form.value for form in InjectKind})
    injects = []
    for row in rows:
        turn = row.read("turn", read_turn)
        period = row.read("step", partial(_period, timetable, turn)) if turn else None
        seconds = row.read("minute", partial(_seconds, period, style)) if row["minute"] else 0
        form = InjectKind((row.one_of("as", forms) if row["as"] else None) or InjectKind.ANNOUNCEMENT)
        to = row.read("to", partial(_audience, parties)) if row["to"] else _usual_audience(row, form)
        text = row.text("text", longest=LONGEST_TEXT)
        if fault := fault_in_text(form, text):
            row.complain("text", fault)
        if row.sound("to") and (form, to == EVERYONE) == (InjectKind.NEWS, False):
            row.complain("to", "Everybody reads the news. Write all, or send this as an announcement.")
        if row.sound("to") and form is InjectKind.REMINDER and to:
            row.complain("to", "A reminder is for Control alone. Leave this empty, or send it as an announcement.")
        if row.sound() and turn and period and to is not None:
            form = InjectKind.REMINDER if (form, to) == (InjectKind.ANNOUNCEMENT, CONTROL) else form
            injects.append(PlannedInject(turn, period.key, seconds or 0, to, form, text))
    return tuple(injects)


def read_turn(text: str) -> int:
    if not (found := re.fullmatch(r"(?:turn )?([0-9]{1,3})(?:[.,]0+)?", text, re.IGNORECASE)) or not int(found[1]):
        raise Unreadable(f"Write the number of one turn, from 1 to {LAST_POSSIBLE_TURN}, and not its date.")
    return int(found[1])


def _period(timetable: Timetable, turn: int, text: str) -> Period:
    """By its key, its name, or its number in that turn."""
    own = timetable.of_turn(turn)
    if numbered := next((period for period in own.periods if str(period.step) == text), None):
        return numbered
    names = {period.key: period.name for period in timetable.periods}
    key = Vocabulary("a step", names, {period.name: period.key for period in timetable.periods}).find(text)
    if all(period.key != key for period in own.periods):
        raise Unreadable(f"{names[key]} is not in turn {turn}.")
    return own.periods[own.index_of(key)]


def _seconds(period: Period | None, style: durations.ClockStyle, text: str) -> int:
    """A step whose own length could not be read has a second at most, and has had its complaint."""
    seconds = durations.typed(text, style)
    if period and seconds > period.seconds > 1:
        raise Unreadable(f"{period.name} is over by then. This is the time since it began, in minutes.")
    return seconds


def _audience(parties: Parties, text: str) -> tuple[str, ...]:
    if not (parts := [part.strip() for part in re.split("[,;]", text) if part.strip()]):
        raise Unreadable("Write all, control, or names with commas between.")
    named = [part for part in parts if fold(part) != "control"]
    if any(part == "*" or fold(part) in ("all", "everyone", "everybody") for part in named):
        if len(named) > 1:
            raise Unreadable("Write either all or some names, not both.")
        return EVERYONE
    return tuple(sorted({key for part in named for key in parties(part)}))


def _usual_audience(row: Row, form: InjectKind) -> tuple[str, ...]:
    """A cell that was forgotten must not send a secret to the whole hall."""
    if form in (InjectKind.ANNOUNCEMENT, InjectKind.ALARM):
        row.complain("to", "Say who is to read it: all, control, or names with commas between.")
    return EVERYONE if form is InjectKind.NEWS else CONTROL
