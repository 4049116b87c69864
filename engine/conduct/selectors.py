"""What one seat has done, for Control."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby

from django.db.models import Exists, OuterRef, QuerySet

from engine.core.registry import game_type_of
from engine.models import Entry, Record, Seat
from engine.store.state import State

MOST_MOMENTS = 60
# A seat that has been quiet for this long has ended one run of entries.
LULL = timedelta(minutes=2)


@dataclass(frozen=True)
class ActiveMinute:
    """`entry` is the seat's first in that minute, and `since` counts it and all that follow."""

    entry: int
    at: datetime
    since: int
    follows_a_lull: bool


def entries_of(state: State, seat: Seat, *, only_sent: bool = False) -> QuerySet[Entry]:
    """Those that stand. One that says nothing and cannot be reversed only notes that something was read."""
    own = state.query(Entry).filter(actor=seat.slug, undone_by=None, parent=None)
    if only_sent:
        own = own.filter(action__in=[cap.action for cap in game_type_of(state.game).caps])
    return own.filter(Exists(Record.objects.filter(entry=OuterRef("pk")))) | own.filter(reversible=True)


def moments(state: State, seat: Seat) -> list[ActiveMinute]:
    """The minutes in which it did anything, the latest first."""
    done = list(entries_of(state, seat).order_by("number").values_list("number", "at"))
    found, earlier = [], 0
    for _, run in groupby(done, lambda each: each[1].replace(second=0, microsecond=0)):
        (number, at), *rest = run
        found.append(ActiveMinute(number, at, len(done) - earlier, not earlier or at - done[earlier - 1][1] > LULL))
        earlier += 1 + len(rest)
    return found[::-1][:MOST_MOMENTS]
