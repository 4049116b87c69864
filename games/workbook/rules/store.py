"""What the mechanics ask of whatever holds a game: the database in play, or memory in a preview."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from engine.rules.dice import Roller
from games.workbook.formulas.world import Copy, Order, Owner, World
from games.workbook.scenario.rulebook import Seats


class Revealable(NamedTuple):
    """What a rule can reveal: a copy, by its id, or a track. A track with no `owner` is revealed for every owner."""

    copy: str = ""
    track: str = ""
    owner: Owner | None = None


@dataclass(frozen=True)
class ChangeCause:
    """Why something changed. Only `privy` may learn `text`, and only `may_check` the `working`: labels with values.

    Anybody else who can see the thing sees only that it changed. A change that `follows` would have been another,
    had the track stood elsewhere. If it `is_recorded`, whoever makes it writes the journal's sentence.
    """

    text: str
    privy: Seats
    cell: str = ""
    working: tuple[tuple[str, str], ...] = ()
    may_check: Seats = frozenset()
    follows: bool = False
    is_recorded: bool = False


class Position(World, Protocol):
    @property
    def phase(self) -> str: ...

    def revealed(self, secret: Revealable) -> Seats:
        """Those whom rules have shown it to."""

    def uses(self, action: str, seat: str) -> int:
        """This turn's orders from one seat that are done or still waiting, but not withdrawn, skipped or declined."""


class Changes(Protocol):
    """Each change shows at once in the `Position` that goes with it."""

    def savepoint(self) -> AbstractContextManager[object]:
        """If an exception leaves it, everything done inside is undone, messages too."""

    def dice(self, purpose: str, subject: str) -> Roller:
        """Asked again in one turn for the same purpose and subject, it must throw afresh."""

    def lot(self, keys: Sequence[str], purpose: str) -> list[str]:
        """A fair order that depends on the keys alone. It is logged for Control."""

    def set_track(self, track: str, owner: Owner, old: int, new: int, cause: ChangeCause) -> None: ...

    def set_holder(self, place: str, holder: str, cause: ChangeCause) -> None: ...

    def new_copy(self, item: str, holder: str) -> Copy:
        """Of an item whose copies are `any`, for `holder`. Nobody holds it yet, and its id has never been used."""

    def put_copy(self, copy: Copy, cause: ChangeCause) -> None:
        """Store its holder and its place."""

    def drop_copy(self, copy: Copy, cause: ChangeCause) -> None: ...

    def set_revealed(self, secret: Revealable, seats: Seats) -> None: ...

    def note_paid(self, order: Order) -> None:
        """It joins this phase's `orders`."""

    def note_done(self, order: Order, success: bool, working: Sequence[tuple[str, str]], may_check: Seats) -> None:
        """Before its rules run. `working` is that of its throw, if it has one."""

    def note_skipped(self, order: Order, reason: str, privy: Seats) -> None: ...

    def tell(self, seats: Seats, text: str, *, alarm: bool = False) -> None: ...

    def news(self, headline: str, text: str) -> None: ...

    def ask(self, text: str, team: str) -> None:
        """A case for Control's queue. `team` may be empty, and is not to be told."""

    def end(self, text: str) -> None: ...

    def loose_end(self, cell: str, text: str) -> None:
        """For Control alone: `text` names the cell already, and may hold secrets."""
