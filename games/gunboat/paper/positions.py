"""The public position, now and as each turn left it."""

from collections import Counter
from dataclasses import dataclass

from engine.models import Team
from engine.store.state import State, derived
from finance.selectors import proforma_of
from games.gunboat.models import Laid, Snapshot
from games.gunboat.paper.rules import counters, listings
from games.gunboat.paper.rules.counters import Position, Shift, counter
from games.gunboat.paper.rules.listings import Whereabouts
from mapboard.models import Area, Force, Passage
from mapboard.rules.kinds import ForceKind, Status
from mapboard.rules.topology import PassageKind
from mapboard.selectors import board
from teams.selectors import support_of

# The note on a proforma that stands for an income which was worked out and paid by hand.
PAID_ON_PAPER = "Paid on paper."

Figures = dict[str, dict[str, int | None]]


@dataclass(frozen=True)
class Moment:
    """Turn 0 is the start of the game."""

    turn: int
    counters: Position
    figures: Figures


@derived
def position(state: State) -> Position:
    found = {area.key: _counters_in(state, area) for area in state.rows(Area)}
    for passage in state.rows(Passage):
        if passage.kind == PassageKind.CANAL and board.is_open(state, passage) and passage.commanded_by:
            found[passage.commanded_by[0]][counter(counters.CANAL)] += 1
    return {key: dict(there) for key, there in found.items() if there}


def figures(state: State) -> Figures:
    def of(team: Team) -> dict[str, int | None]:
        paid = proforma_of(state, team, state.turn)
        return {
            "income": paid.net if paid and paid.note != PAID_ON_PAPER else None,
            "colonies": len(board.colonies(state, team)),
            "forces": len(board.forces_of(state, team)),
            "support": support_of(state, team),
        }

    return {code: of(team) for code, team in state.teams.items()}


@derived
def history(state: State) -> list[Moment]:
    """It ends with the present. A turn that ended on paper may be missing."""
    past = sorted((each for each in state.rows(Snapshot) if each.turn < state.turn), key=lambda each: each.turn)
    return [
        *(Moment(each.turn, each.counters, each.figures) for each in past),
        Moment(state.turn, position(state), figures(state)),
    ]


def laid(state: State) -> Position:
    """The hall's physical map, as far as Control has ticked off its changes."""
    known = state.query(Laid).first() or state.index(Snapshot, "turn").get(0)
    return dict(known.counters) if known else {}


def still_to_move(state: State) -> list[Shift]:
    return counters.shifts(laid(state), position(state))


def holdings_of(state: State, team: Team) -> dict[Status, Counter[Whereabouts]]:
    owned = sorted(board.holdings(state, team), key=lambda area: area.name)
    return {
        status: Counter(Whereabouts(area.key) for area in owned if area.status == status)
        for status in listings.HOLDINGS
    }


def forces_of(state: State, team: Team) -> dict[ForceKind, Counter[Whereabouts]]:
    own = sorted(board.forces_of(state, team, building_too=True), key=lambda force: force.area.name)
    found = {kind: Counter(place_of(force) for force in own if force.kind == kind) for kind in ForceKind}
    return {kind: places for kind, places in found.items() if places}


def place_of(force: Force) -> Whereabouts:
    return Whereabouts(force.area.key, force.stage == Force.Stage.BUILDING)


@derived
def area_names(state: State) -> dict[str, str]:
    return {area.key: area.name for area in state.rows(Area)}


def _counters_in(state: State, area: Area) -> Counter[str]:
    there = Counter(counter(force.kind, force.team.code) for force in board.forces_in(state, area))
    if area.is_sea:
        return there
    there.update(counter(counters.INVOLVEMENT, row.team.code) for row in board.involvements(state, area))
    there.update(counter(counters.INVESTMENT, code) for code in board.live_units(state, area).elements())
    there.update(counter(work.kind) for work in board.works(state, area))
    there[counter(area.status, area.holder.code if area.holder else "")] = int(area.holder is not None)
    there[counter(counters.REVOLT)] = int(area.in_revolt)
    there[counter(counters.UNEXPLORED)] = int(not area.charted)
    return +there
