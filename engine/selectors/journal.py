"""The journal as sentences. Only Control sees entries; anybody else sees just the sentences meant for them."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from engine.audience import Viewer, tags
from engine.models import Entry, Record
from engine.state import State


@dataclass(frozen=True)
class Sentence:
    text: str
    turn: int
    step: int
    at: datetime
    taken_back: bool
    secret: bool
    entry: int | None


@dataclass(frozen=True)
class EntryLine:
    number: int
    text: str
    actor: str
    at: datetime
    taken_back: bool
    can_reverse: bool


def sentences(
    viewer: Viewer, *, skip: int = 0, most: int, about: str = "", newest_first: bool = False
) -> list[Sentence]:
    records = _readable(viewer).order_by("-id" if newest_first else "id")
    if about:
        records = records.filter(subjects__contains=tags(about))
    columns = records.values_list(
        "text", "audience", "entry__turn", "entry__step", "entry__at", "entry__undone_by", "entry__number"
    )
    return [
        Sentence(text, turn, step, at, undone_by is not None, audience != "*", number if viewer.is_control else None)
        for text, audience, turn, step, at, undone_by, number in columns[skip : skip + most]
    ]


def last_entries(viewer: Viewer, most: int) -> list[EntryLine]:
    if not viewer.is_control:
        return []
    state = viewer.state
    entries = list(state.query(Entry).defer("changes", "input", "dice").order_by("-number")[:most])
    said: dict[int, list[str]] = {}
    for entry_id, text in _readable(viewer).filter(entry__in=entries).values_list("entry_id", "text"):
        said.setdefault(entry_id, []).append(text)
    return [
        EntryLine(
            number=entry.number,
            text=" ".join(said[entry.id]),
            actor=entry.actor_name,
            at=entry.at,
            taken_back=entry.undone_by is not None,
            can_reverse=entry.reversible and entry.undone_by is None and entry.turn == state.turn,
        )
        for entry in entries
        if entry.id in said
    ]


def sentence_of(state: State, number: int) -> str:
    """What an entry did, for Control's eyes."""
    return " ".join(state.query(Record).filter(entry__number=number).values_list("text", flat=True)[:3])


def _readable(viewer: Viewer) -> QuerySet[Record]:
    return viewer.state.query(Record).filter(viewer.may_read())
