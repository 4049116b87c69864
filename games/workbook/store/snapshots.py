"""The worked-out tracks and the public map as each turn ended. They are kept with the next turn's first phase."""

from collections import Counter
from typing import Any, TypedDict

from engine.store.state import State, derived
from games.workbook.models import BegunPhase
from games.workbook.rules.sight import who_sees_copy
from games.workbook.scenario.records import HALL
from games.workbook.store.standing import Standing

# Among a phase's `figures`, where no track has such a name.
THE_MAP = "map:"
LEFT_FOR_PAPER = "paper:"


class StoredPile(TypedDict):
    item: str
    holder: str
    at: str
    count: int


class Snapshot(TypedDict):
    holders: dict[str, str]
    tokens: list[StoredPile]


def snapshot_of(world: Standing) -> Snapshot:
    book = world.book
    placed = (copy for item in book.items for copy in world.copies(item.key) if copy.at)
    piles = Counter((copy.key, copy.holder, copy.at) for copy in placed if HALL in who_sees_copy(book, world, copy))
    return {
        "holders": {place.key: holder for place in book.places if (holder := world.holder_of(place.key))},
        "tokens": [
            StoredPile(item=item, holder=holder, at=at, count=count) for (item, holder, at), count in piles.items()
        ],
    }


@derived
def endings(state: State) -> dict[int, dict[str, Any]]:
    """By turn. What was played on paper counts in the turn in which it was entered, as a stored track's lines do."""
    found, turn, left = dict[int, dict[str, Any]](), 0, None
    for row in state.rows(BegunPhase):
        if row.turn != turn:
            found |= {row.turn - 1: row.figures} if left is None else dict.fromkeys(range(turn, row.turn), left)
        turn, left = row.turn, row.figures.get(LEFT_FOR_PAPER)
    return found


def snapshots(world: Standing) -> dict[int, Snapshot]:
    """From turn 0, and as it stands."""
    kept = {turn: figures[THE_MAP] for turn, figures in endings(world.state).items() if THE_MAP in figures}
    return kept | {world.turn if world.state.rows(BegunPhase) else 0: snapshot_of(world)}
