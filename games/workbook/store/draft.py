"""Changes that are held in memory over the tables, so that a rule which fails is undone without the database."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from engine.store.state import State
from games.workbook.formulas.world import Copy, Order, Owner
from games.workbook.rules.store import Revealable
from games.workbook.scenario.rulebook import Seats
from games.workbook.store.standing import Standing

_ABSENT = object()


class DraftPosition(Standing):
    """A `Position` that shows each change at once. `pending` is what is yet to be written, in order."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._turn, self._phase = state.turn, state.period.key
        self._values: dict[tuple[str, Owner], int | None] = {}
        self._holders: dict[str, str] = {}
        self._copies: dict[str, dict[str, Copy]] = {}
        self._shown: dict[Revealable, Seats] = {}
        self._paid: dict[str, Sequence[Order]] = {}
        self._pending: list[Any] = []
        self._undo: list[tuple[dict[Any, Any], Any, Any]] = []

    def stand_at(self, turn: int, phase: str) -> None:
        """To look from another phase, as the page is turned."""
        self._turn, self._phase = turn, phase

    @property
    def turn(self) -> int:
        return self._turn

    @property
    def phase(self) -> str:
        return self._phase

    def stored(self, track: str, owner: Owner) -> int | None:
        if (key := (track, owner)) not in self._values:
            self._values[key] = super().stored(track, owner)
        return self._values[key]

    def holder_of(self, place: str) -> str:
        return self._holders[place] if place in self._holders else super().holder_of(place)

    def copies(self, item: str) -> Sequence[Copy]:
        return list(self._copies[item].values()) if item in self._copies else super().copies(item)

    def copy(self, copy_id: str) -> Copy | None:
        item = copy_id.rpartition("-")[0]
        return self._copies[item].get(copy_id) if item in self._copies else super().copy(copy_id)

    def orders(self, action: str) -> Sequence[Order]:
        return self._paid[action] if action in self._paid else super().orders(action)

    def revealed(self, secret: Revealable) -> Seats:
        return self._shown[secret] if secret in self._shown else super().revealed(secret)

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        mark, pending = len(self._undo), len(self._pending)
        try:
            yield
        except Exception:
            while len(self._undo) > mark:
                table, key, value = self._undo.pop()
                if value is _ABSENT:
                    del table[key]
                else:
                    table[key] = value
            del self._pending[pending:]
            raise

    def _set(self, table: dict[Any, Any], key: object, value: object) -> None:
        self._undo.append((table, key, table.get(key, _ABSENT)))
        table[key] = value

    def _own_copies(self, item: str) -> dict[str, Copy]:
        if item not in self._copies:
            self._copies[item] = {copy.id: copy for copy in super().copies(item)}
        return self._copies[item]
