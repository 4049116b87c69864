"""The grid on which Control types where play by hand has left each power: cash, Support, holdings and forces."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.core.acts import Act
from engine.core.audience import EVERYONE
from engine.models import Team
from engine.refusals import Invalid, Refusal
from engine.store.state import State
from engine.tables.names import Vocabulary
from engine.tables.problems import Unreadable
from finance.selectors import cash_of
from finance.services import adjust
from games.gunboat.paper import positions
from games.gunboat.paper.rules import listings
from games.gunboat.paper.rules.listings import Whereabouts
from mapboard.models import Area, Force
from mapboard.rules.kinds import ForceKind, Status
from mapboard.selectors import board
from mapboard.services import areas, forces
from teams.selectors import support_of
from teams.services.support import change_support

REASON = "Played on paper"

Holdings = Mapping[Status, Counter[Whereabouts]]
Forces = Mapping[ForceKind, Counter[Whereabouts]]


@dataclass(frozen=True)
class Grid:
    """Each column has only the powers whose cell was given."""

    cash: Mapping[Team, int]
    support: Mapping[Team, int]
    holdings: Mapping[Team, Holdings]
    forces: Mapping[Team, Forces]


def read(state: State, typed: Mapping[str, Any]) -> Grid:
    """Every cell that cannot be read is named at once."""
    lands = Vocabulary("a land area", {area.key: area.name for area in board.lands(state)})
    anywhere = Vocabulary("an area", positions.area_names(state))
    cells, problems = dict(typed), {}
    for name, text in typed.items():
        try:
            if name.startswith("holdings."):
                cells[name] = listings.read(text, listings.HOLDINGS, lands)
            elif name.startswith("forces."):
                cells[name] = listings.read(text, listings.FORCES, anywhere)
        except Unreadable as problem:
            problems[name] = [str(problem)]
    if problems:
        raise Invalid(next(iter(problems.values()))[0], fields=problems)

    def column(name: str) -> dict[Team, Any]:
        return {team: cell for code, team in state.teams.items() if (cell := cells.get(f"{name}.{code}")) is not None}

    return Grid(column("cash"), column("support"), column("holdings"), column("forces"))


def enter(act: Act, grid: Grid) -> None:
    for team, cash in grid.cash.items():
        if difference := cash - cash_of(act.state, team):
            adjust(act, team, difference, REASON)
    for team, support in grid.support.items():
        if difference := support - support_of(act.state, team):
            change_support(act, team, difference, REASON)
    _set_holdings(act, grid.holdings)
    for team, listing in grid.forces.items():
        for kind, places in listing.items():
            _set_forces(act, team, kind, places)


def _set_holdings(act: Act, typed: Mapping[Team, Holdings]) -> None:
    """An area need only be added to its new line: that outweighs the line where it has always stood."""
    state = act.state
    wanted: dict[Area, tuple[Team | None, Status]] = {}
    for team, listing in typed.items():
        for area in board.holdings(state, team):
            if area.standing in listing and Whereabouts(area.key) not in listing[area.standing]:
                wanted[area] = (None, Status.INDEPENDENT)
    for team, listing in typed.items():
        for status, places in listing.items():
            for area in (board.areas(state)[place.area] for place in places):
                if (area.holder, area.status) == (team, status):
                    continue
                if rival := wanted.get(area, (None,))[0]:
                    problem = (
                        f"{area.does('is')} also newly listed for {rival.in_words}. Give one holder and one status."
                    )
                    raise Invalid.field(f"holdings.{team.code}", problem)
                wanted[area] = (team, status)
    for area, (holder, status) in wanted.items():
        _hand_over(act, area, holder, status)


def _hand_over(act: Act, area: Area, holder: Team | None, status: Status) -> None:
    before = area.holder
    evicted = areas.set_holder(act.state, area, holder, status)
    if area.in_revolt and (holder != before or status is Status.HOME):
        area.change(revolt_since=None)
    now = f"{'' if status is Status.HOME else 'a '}{status.label} of {holder.in_words}" if holder else "independent"
    about = [area.subject, *(team.code for team in (before, holder, *evicted) if team)]
    act.record(f"On paper, {area.in_words} {area.verb('has')} become {now}.", EVERYONE, about=about)


def _set_forces(act: Act, team: Team, kind: ForceKind, wanted: Counter[Whereabouts]) -> None:
    """A unit that is where it should be is left alone, and the rest keep their names as far as they go."""
    state, short, spare = act.state, wanted.copy(), []
    for force in board.forces_of(state, team, building_too=True):
        if force.kind == kind and short[positions.place_of(force)] > 0:
            short[positions.place_of(force)] -= 1
        elif force.kind == kind:
            spare.append(force)
    for place in short.elements():
        area = board.areas(state)[place.area]
        try:
            forces.require_room_for(state, kind, area)
        except Refusal as refusal:
            raise Invalid.field(f"forces.{team.code}", refusal.message) from None
        if place.building:
            unlaunched = state.calendar.period >= state.timetable.index_of("placement") or kind.needs_coal
            just_bought = state.period.key not in ("income", "works")
            bought = state.turn if just_bought else state.turn - 1
            facts = {"stage": Force.Stage.BUILDING, "bought_turn": bought, "ready_turn": bought + unlaunched}
            force = forces.raise_force(state, team, kind, area, **facts)
        elif spare:
            spare.remove(force := min(spare, key=lambda each: each.area != area))
            force.change(area=area, stage=Force.Stage.ON_MAP)
        else:
            force = forces.raise_force(state, team, kind, area)
        _tell(act, force, f"is {'being built for' if place.building else 'now in'} {area.in_words}")
    for force in spare:
        forces.strike_off(force)
        _tell(act, force, "is gone")


def _tell(act: Act, force: Force, fate: str) -> None:
    text = f"On paper, the {force.name} of {force.team.in_words} {fate}."
    act.record(text, EVERYONE, about=[force.team.code, force.area.subject])
