"""Which tracks a seat sees, what they stand at, and why they changed."""

from dataclasses import dataclass

from engine.core.audience import Viewer
from engine.core.calendar import date_of
from engine.models import TrackLine
from engine.store.state import State, derived
from engine.tracks.selectors import latest_lines, moved_in
from games.workbook.formulas.english import in_english
from games.workbook.formulas.evaluating import Evaluator, scope_of
from games.workbook.formulas.glossary import Track
from games.workbook.formulas.tree import FormulaError
from games.workbook.formulas.working import lines
from games.workbook.formulas.world import Owner
from games.workbook.models import Reveal
from games.workbook.rules.position import owners_of, value_of
from games.workbook.rules.sight import who_always_sees_track, who_may_check, who_sees_track
from games.workbook.scenario.records import CONTROL, HALL
from games.workbook.store.seats import as_seated, book_of, seat_of
from games.workbook.store.standing import EVERY_OWNER, Standing, owner_key

Sighting = tuple[str, Owner]
CHANGES_SHOWN = 60


@dataclass(frozen=True)
class TrackReading:
    """`value` is None while a formula fails. `moved` is by how much it has changed this turn."""

    track: Track
    owner: Owner
    of: str
    whose: str
    value: int | None
    moved: int = 0

    @property
    def id(self) -> str:
        return f"{self.track.key}-{self.of.replace(' ', '--')}"

    @property
    def is_yes_or_no(self) -> bool:
        return (self.track.min, self.track.max) == (0, 1) and not self.track.unit

    @property
    def shown(self) -> int | str:
        if self.value is None:
            return "?"
        return ("Yes" if self.value else "No") if self.is_yes_or_no else self.value

    @property
    def share(self) -> int | None:
        """How far it stands between its limits, in hundredths."""
        least, most = self.track.min or 0, self.track.max
        if self.value is None or most is None or most <= least or self.is_yes_or_no:
            return None
        return max(0, min(100, round(100 * (self.value - least) / (most - least))))


@dataclass(frozen=True)
class TrackChange:
    """`reason` and `working` are empty for a seat that may not know them."""

    date: str
    amount: int
    left: int
    reason: str
    working: list[list[str]]
    cell: str


@derived
def _sightings(state: State) -> dict[str, list[Sighting]]:
    """The hall's are everybody's. Any other seat has only those that are not."""
    world, found = Standing(state), dict[str, list[Sighting]]()
    for track in world.book.tracks:
        for owner in owners_of(world.book, world, track):
            seats = who_sees_track(world.book, world, track.key, owner)
            for seat in [HALL] if HALL in seats else seats:
                found.setdefault(seat, []).append((track.key, owner))
    return found


def public_tracks(state: State) -> list[Sighting]:
    return _sightings(state).get(HALL, [])


def private_tracks(state: State, seat: str) -> list[Sighting]:
    """Those that this seat sees, and not everybody does."""
    return [] if seat == HALL else _sightings(state).get(seat, [])


@derived
def reading(state: State, key: str, owner: Owner) -> TrackReading:
    """It keeps no secret: take `key` and `owner` from `public_tracks` or `private_tracks`."""
    world, of = Standing(state), owner_key(owner)
    book, track = world.book, world.book.track[key]
    # What it stood at before it was revealed is still a secret.
    is_revealed = any(row.owner in (of, EVERY_OWNER) for row in state.grouped(Reveal, "track", key))
    moved = 0 if track.formula or is_revealed else moved_in(state, key, of, state.turn)
    whose = " towards ".join(map(book.glossary.name, owner))
    return TrackReading(track, owner, of, whose, value_of(book, world, key, owner), moved)


def can_see(viewer: Viewer, key: str, owner: Owner) -> bool:
    world = Standing(viewer.state)
    track = world.book.track.get(key)
    is_there = track is not None and world.book.glossary.owns(owner, track)
    return is_there and seat_of(viewer) in who_sees_track(world.book, world, key, owner)


def changes_to(viewer: Viewer, key: str, owner: Owner) -> list[TrackChange]:
    """Newest first. A seat that has been shown a track learns nothing of it from before then."""
    state, seat, of, asker = viewer.state, seat_of(viewer), owner_key(owner), as_seated(viewer)
    world, since = Standing(state), 0
    if seat not in who_always_sees_track(world.book, world, key, owner):
        shown = (row for row in state.grouped(Reveal, "track", key) if row.owner in (of, EVERY_OWNER))
        if (first := next((row for row in shown if {seat, HALL} & set(row.seats)), None)) is None:
            return []
        since = first.version

    def told(line: TrackLine, left: int) -> TrackChange:
        return TrackChange(
            date=date_of(state, line.turn) if line.turn else "",
            amount=line.amount,
            left=left,
            reason=line.reason if asker.is_in(line.audience) else "",
            working=line.working if asker.is_in(line.working_audience) else [],
            cell=line.kind if seat == CONTROL else "",
        )

    return [told(line, left) for line, left in latest_lines(state, key, of, CHANGES_SHOWN) if line.version > since]


def worked_out(viewer: Viewer, key: str, owner: Owner) -> tuple[str, list[tuple[str, str]]]:
    """A track's formula in words, with its figures, for a seat that may see them all."""
    world, formula = Standing(viewer.state), book_of(viewer.state).track[key].formula
    if formula is None:
        return "", []
    book, evaluator = world.book, Evaluator(world.book.glossary, world)
    try:
        evaluator.of(formula, scope_of(owner))
    except FormulaError as error:
        return (f"Its formula fails just now: {error}" if viewer.is_control else ""), []
    if seat_of(viewer) not in who_may_check(book, world, evaluator.working):
        return "", []
    return f"It is {in_english(book.glossary, formula)}.", lines(book.glossary, evaluator.working)
