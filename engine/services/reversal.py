"""Takes one entry back, by putting its rows as they were. No rule is run again."""

import uuid

from django.db.models import ProtectedError

from engine.acts import Act
from engine.models import Entry, GameRow, Order, Record
from engine.models.rows import Change, Image, game_tables
from engine.refusals import Clash, Refusal
from engine.selectors.journal import sentence_of
from engine.state import State

MOST_NAMED = 3


def reverse(act: Act, entry: Entry) -> None:
    state = act.state
    if entry.undone_by:
        raise Refusal("That has already been taken back.")
    if not entry.reversible:
        raise Refusal("That cannot be reversed. Use the clock's own buttons, or make a correction.")
    if entry.turn != state.turn:
        raise Refusal("Only this turn's entries can be reversed. Make a correction instead.")
    changes: list[Change] = entry.changes
    rows = [game_tables()[change["table"]].objects.filter(id=change["id"]).first() for change in changes]
    moved_on = [(row, change) for row, change in zip(rows, changes, strict=True) if not _is_as(row, change["after"])]
    if moved_on:
        raise _in_the_way(state, [row.version for row, _ in moved_on if row])
    for row, change in reversed(list(zip(rows, changes, strict=True))):
        _put_back(state, entry, row, change)
    entry.undone_by = act.number
    entry.save(update_fields=["undone_by"])
    for record in Record.objects.filter(entry=entry):
        act.repeat(record, f"Control takes back: {record.text}")


def require_version(state: State, row: GameRow, version: int | None) -> None:
    """An edit form carries the version that it was filled in from, so the second of two umpires overwrites nothing."""
    if version is not None and version != row.version:
        raise Clash(
            f"Somebody changed this while you were editing. {sentence_of(state, row.version)} "
            "Nothing of yours is saved yet: check it, then save again."
        )


def _put_back(state: State, entry: Entry, row: GameRow | None, change: Change) -> None:
    if change["before"] is None:
        if isinstance(row, Order):
            return row.change(status=Order.Status.VOID, outcome="Taken back by Control.")
        try:
            if row:
                row.delete()
        except ProtectedError as error:
            later = [other.version for other in error.protected_objects if isinstance(other, GameRow)]
            raise _in_the_way(state, later) from None
        return None
    row = row or game_tables()[change["table"]](id=uuid.UUID(change["id"]))
    row.restore(change["before"])
    for key in row._meta.concrete_fields:
        target = key.related_model
        wanted = getattr(row, key.attname)
        if isinstance(target, type) and wanted and not target._default_manager.filter(pk=wanted).exists():
            raise _in_the_way(state, [])
    if isinstance(row, Order) and row.status == Order.Status.SAVED and not _could_still_wait(state, entry):
        row.status, row.outcome = Order.Status.VOID, "Taken back by Control."
    row.save()


def _could_still_wait(state: State, entry: Entry) -> bool:
    """An order goes back on its sheet only if a seat changed it and no lock has closed since."""
    return bool(entry.actor) and not state.query(Entry).filter(number__gt=entry.number, action="clock.lock").exists()


def _is_as(row: GameRow | None, image: Image | None) -> bool:
    if row is None or image is None:
        return row is None and image is None
    return {**row.image(), "version": 0} == {**image, "version": 0}


def _in_the_way(state: State, numbers: list[int]) -> Refusal:
    named = " ".join(sentence_of(state, number) for number in sorted(set(numbers))[:MOST_NAMED])
    return Refusal(f"Later changes depend on that, and must be reversed first. {named}".strip())
