"""Catching up from paper: the game is put where play by hand has reached, and no rule is run."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from engine.acts import Act
from engine.audience import EVERYONE
from engine.gametype import Answer
from engine.models import Hold, Team
from engine.refusals import Invalid, Refusal
from engine.selectors.clock import date_of
from engine.services import clock, freezing, matters, news
from engine.state import State
from engine.tables.names import Vocabulary
from engine.tables.problems import Unreadable
from engine.wording import listed
from finance.models import Proforma
from finance.rules import net_of
from finance.selectors import cash_of, proforma_of
from finance.services import adjust
from games.gunboat.rules import listings
from games.gunboat.rules.listings import Place
from games.gunboat.selectors import positions
from games.gunboat.selectors.income import audited_lines
from games.gunboat.services import passing_over
from games.gunboat.services.passing_over import When
from games.gunboat.services.positions import keep
from mapboard.models import Area, Force
from mapboard.rules.kinds import ForceKind, Status
from mapboard.selectors import board
from mapboard.services import areas, forces
from teams.selectors import support_of
from teams.services.support import change_support

REASON = "Played on paper"

Holdings = Mapping[Status, Counter[Place]]


def catch_up(act: Act, *, turn: int | None = None, step: str | None = None, **grid: Any) -> Answer:
    """`grid` is keyed as in "cash.france". Whatever it leaves out stays as it is."""
    state = act.state
    freezing.require_unfrozen(state)
    start = (state.turn, state.calendar.period)
    target, grid = _target(state, turn, step), _read(state, grid)
    clock.stand_still(act)
    closed = passing_over.close_all_before(act, target) if target != start else []
    if target != start:
        _leap(act, target)

    def column(name: str) -> dict[Team, Any]:
        typed = {team: grid.get(f"{name}.{code}") for code, team in state.teams.items()}
        return {team: value for team, value in typed.items() if value is not None}

    for team, cash in column("cash").items():
        if difference := cash - cash_of(state, team):
            adjust(act, team, difference, REASON)
    for team, support in column("support").items():
        if difference := support - support_of(state, team):
            change_support(act, team, difference, REASON)
    _set_holdings(act, column("holdings"))
    for team, listing in column("forces").items():
        for kind, places in listing.items():
            _set_forces(act, team, kind, places)
    moment = f"{date_of(state)}, step {state.period.step}: {state.period.name}"
    if target != start:
        _settle_in(act, start)
        news.bulletin(act, "The record is brought up to date", f"After play on paper, the game stands at {moment}.")
    no_result = f" Closed with no result: {listed(closed)}." if closed else ""
    return {"message": f"The game stands paused at {moment}.{no_result}"}


def _target(state: State, turn: int | None, step: str | None) -> When:
    calendar = state.calendar
    turn = turn or calendar.turn
    if turn > calendar.last_turn:
        raise Invalid.field("turn", f"The game ends with turn {calendar.last_turn}. Add turns on the desk first.")
    if step and step not in (keys := [period.key for period in state.timetable.periods]):
        raise Invalid.field("step", f"Choose one of: {', '.join(keys)}.")
    target = (turn, state.timetable.index_of(step) if step else calendar.period)
    if target < (calendar.turn, calendar.period):
        now = f"{date_of(state)}, step {state.period.step}"
        raise Invalid.field(
            "turn" if turn < calendar.turn else "step", f"The game is already at {now}. To go back, rewind it."
        )
    return target


def _read(state: State, grid: Mapping[str, Any]) -> dict[str, Any]:
    """Every cell that cannot be read is named at once."""
    lands = Vocabulary("a land area", {area.key: area.name for area in board.lands(state)})
    anywhere = Vocabulary("an area", positions.area_names(state))
    cells, problems = dict(grid), {}
    for name, text in grid.items():
        try:
            if name.startswith("holdings."):
                cells[name] = listings.read(text, listings.HOLDINGS, lands)
            elif name.startswith("forces."):
                cells[name] = listings.read(text, listings.FORCES, anywhere)
        except Unreadable as problem:
            problems[name] = [str(problem)]
    if problems:
        raise Invalid(next(iter(problems.values()))[0], fields=problems)
    return cells


def _leap(act: Act, target: When) -> None:
    state = act.state
    state.calendar.change(turn=target[0], period=target[1], locked_at={}, lock_waits=False, was_running=False)
    for hold in state.rows(Hold):
        hold.delete()
    state.timer.started = True
    clock.set_time_left(state.timer, act.now, state.period.seconds)


def _settle_in(act: Act, start: When) -> None:
    state = act.state
    if state.period.key != "income":
        for team in state.teams.values():
            _note_income_as_paid(state, team)
    elif state.turn > start[0]:
        keep(state, state.turn - 1)
    matters.open_matter(act, matters.LOOSE_END, passing_over.left_to_check(state, start))
    act.afterwards(partial(passing_over.draw_what_is_ahead, start))


def _note_income_as_paid(state: State, team: Team) -> None:
    """The cash in the grid includes it, so it must not be drawn again."""
    if not proforma_of(state, team, state.turn):
        lines = audited_lines(state, team, state.turn)
        Proforma.objects.create(
            team=team,
            turn=state.turn,
            lines=[line.to_json() for line in lines],
            net=net_of(lines),
            claimed_net=net_of(lines),
            submitted=False,
            note=positions.PAID_ON_PAPER,
        )


def _set_holdings(act: Act, typed: Mapping[Team, Holdings]) -> None:
    """An area need only be added to its new line: that outweighs the line where it has always stood."""
    state = act.state
    wanted: dict[Area, tuple[Team | None, Status]] = {}
    for team, listing in typed.items():
        for area in board.holdings(state, team):
            if area.standing in listing and Place(area.key) not in listing[area.standing]:
                wanted[area] = (None, Status.INDEPENDENT)
    for team, listing in typed.items():
        for status, places in listing.items():
            for area in (board.areas(state)[place.area] for place in places):
                if (area.holder, area.status) == (team, status):
                    continue
                if rival := wanted.get(area, (None,))[0]:
                    problem = f"{area.name} is also newly listed for {rival.name}. Give it one holder and one status."
                    raise Invalid.field(f"holdings.{team.code}", problem)
                wanted[area] = (team, status)
    for area, (holder, status) in wanted.items():
        _hand_over(act, area, holder, status)


def _hand_over(act: Act, area: Area, holder: Team | None, status: Status) -> None:
    before = area.holder
    evicted = areas.set_holder(act.state, area, holder, status)
    if area.in_revolt and (holder != before or status is Status.HOME):
        area.change(revolt_since=None)
    now = f"{'' if status is Status.HOME else 'a '}{status.label} of {holder.name}" if holder else "independent"
    about = [area.subject, *(team.code for team in (before, holder, *evicted) if team)]
    act.record(f"On paper, {area.name} has become {now}.", EVERYONE, about=about)


def _set_forces(act: Act, team: Team, kind: ForceKind, wanted: Counter[Place]) -> None:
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
    text = f"On paper, the {force.name} of {force.team.name} {fate}."
    act.record(text, EVERYONE, about=[force.team.code, force.area.subject])
