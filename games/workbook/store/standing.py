"""The game as it stands in its tables, with no secrets kept."""

from collections.abc import Sequence
from functools import cached_property

from engine.models.tracks import track_part
from engine.store.state import State, derived
from engine.tracks.selectors import as_turn_began, value_of
from games.workbook.formulas.world import Copy, Order, Owner, Sort, Thing
from games.workbook.models import BegunPhase, GivenOrder, Holding, ItemCopy, Reveal
from games.workbook.rules.actions import restored
from games.workbook.rules.store import Revealable
from games.workbook.scenario.records import HALL
from games.workbook.scenario.rulebook import Rulebook, Seats
from games.workbook.store.seats import book_of, team_key_of

EVERY_OWNER = "*"
ENDED = "ended: "
NOBODY: Seats = frozenset()
Status = GivenOrder.Status
SecretKey = tuple[str, str, str]


def owner_key(owner: Owner) -> str:
    """As a track's lines name it: "", "upton", "upton-mayor", a copy's id, or "upton midford"."""
    return " ".join(thing.copy or thing.key for thing in owner)


def owner_named(book: Rulebook, world: "Standing", key: str) -> Owner | None:
    things: list[Thing] = []
    for word in key.lower().replace(",", " ").split():
        thing = book.glossary.things.get(word)
        if thing is None or thing.sort is Sort.ITEM:
            copies = [copy] if (copy := world.copy(word)) else world.copies(word)
            if len(copies) != 1:
                return None
            thing = copies[0].thing
        things.append(thing)
    return tuple(things)


def secret_key(secret: Revealable) -> SecretKey:
    return secret.copy, secret.track, EVERY_OWNER if secret.owner is None else owner_key(secret.owner)


def order_of(book: Rulebook, row: GivenOrder, number: int = 0) -> Order:
    given = restored(book, row.action, row.seat, row.answers)
    return Order(given.action, given.seat, given.asks, number, row.price, row.waived)


def orders_of_team(state: State, team_key: str) -> list[GivenOrder]:
    return state.where(GivenOrder, part=team_key, team_key=team_key)


def is_lapsed(state: State, row: GivenOrder) -> bool:
    """Sealed still, although its phase is over, since Control has taken back what came of it."""
    is_now = (row.turn, row.phase) == (state.turn, state.period.key) and not state.calendar.finished
    return row.status == Status.SEALED and not is_now


@derived
def _copies_by_item(state: State) -> dict[str, list[Copy]]:
    found: dict[str, list[Copy]] = {}
    for row in state.rows(ItemCopy):
        if not row.gone:
            found.setdefault(row.item, []).append(Copy(row.key, row.item, row.holder, row.at))
    return found


@derived
def _revealed(state: State) -> dict[SecretKey, Seats]:
    found: dict[SecretKey, Seats] = {}
    for row in state.rows(Reveal):
        key = row.copy, row.track, row.owner
        found[key] = found.get(key, NOBODY).union(book_of(state).everybody if HALL in row.seats else row.seats)
    return found


@derived
def _paid(state: State, action: str, moment: str) -> list[Order]:
    rows = [row for row in state.where(GivenOrder, part=f"paid {action}", paid_in=moment) if row.action == action]
    return [order_of(book_of(state), row) for row in sorted(rows, key=lambda row: row.paid_as)]


@derived
def _uses(state: State, team_key: str) -> dict[tuple[str, str], int]:
    found: dict[tuple[str, str], int] = {}
    spared, turn = (Status.WITHDRAWN, Status.SKIPPED, Status.DECLINED), state.turn
    for row in orders_of_team(state, team_key):
        if row.turn == turn and row.status not in spared and not is_lapsed(state, row):
            found[row.action, row.seat] = found.get((row.action, row.seat), 0) + 1
    return found


class Standing:
    """A `Position`. It notes each table that it reads only once, so make a new one inside each selector."""

    def __init__(self, state: State) -> None:
        self.state, self.book = state, book_of(state)

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def phase(self) -> str:
        return self.state.period.key

    @property
    def moment(self) -> str:
        return f"{self.turn}.{self.phase}"

    def stored(self, track: str, owner: Owner) -> int | None:
        if owner and owner[0].sort is Sort.ITEM and not owner[0].copy:
            return None
        return value_of(self.state, track, owner_key(owner))

    def was(self, track: str, owner: Owner) -> int | None:
        begun = self.state.grouped(BegunPhase, "turn", self.turn)
        of = owner_key(owner)
        figures: dict[str, int] = begun[0].figures if begun else {}
        if (part := track_part(track, of)) in figures or not begun:
            return figures.get(part)
        # No formula asked for it as the turn began, so the workbook has been corrected since, or its owner is new.
        if self.book.track[track].formula:
            return figures.get(ENDED + part)
        is_an_items = bool(owner) and owner[0].sort is Sort.ITEM
        return None if is_an_items else as_turn_began(self.state, track, of, self.turn)

    def holder_of(self, place: str) -> str:
        row = self.state.index(Holding, "place").get(place)
        return row.holder if row else ""

    def copies(self, item: str) -> Sequence[Copy]:
        return _copies_by_item(self.state).get(item, ())

    def copy(self, copy_id: str) -> Copy | None:
        row = self.state.index(ItemCopy, "key").get(copy_id)
        return Copy(row.key, row.item, row.holder, row.at) if row and not row.gone else None

    def orders(self, action: str) -> Sequence[Order]:
        return _paid(self.state, action, self.moment)

    def revealed(self, secret: Revealable) -> Seats:
        return self._reveals.get(secret_key(secret), NOBODY) if self._reveals else NOBODY

    def uses(self, action: str, seat: str) -> int:
        return _uses(self.state, team_key_of(seat)).get((action, seat), 0)

    @cached_property
    def _reveals(self) -> dict[SecretKey, Seats]:
        return _revealed(self.state)
