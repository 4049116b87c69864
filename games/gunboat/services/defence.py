"""At lock D, whoever is attacked defends itself unasked (rulebook section 11)."""

from functools import partial

from engine.acts import Act, Stage
from engine.models import Order, Team
from engine.refusals import Refusal
from engine.services.matters import separately
from engine.state import State
from games.gunboat.models import Mission, War
from games.gunboat.selectors import seaways, wars
from games.gunboat.selectors.claims import open_claims
from games.gunboat.selectors.missions import is_idle, mission_of, on_way
from games.gunboat.selectors.operations import operation_cost, operation_route
from games.gunboat.selectors.rulebook import prices
from games.gunboat.services import missions
from games.gunboat.services.causes import act_on_cause
from games.gunboat.services.interventions import invaders_of
from games.gunboat.services.reports import report
from mapboard.models import Area, Force
from mapboard.rules.kinds import ForceKind, Status
from mapboard.selectors import board


def muster_armies(stage: Stage) -> None:
    for war in wars.open_wars(stage.state):
        for each in wars.belligerents(stage.state, war):
            if each.attacked:
                separately(stage, "war.muster", partial(_muster, war), team=each.team)


def man_the_garrisons(stage: Stage) -> None:
    state = stage.state
    for area in dict.fromkeys(claim.area for claim in open_claims(state)):
        if area.holder and invaders_of(state, area, area.holder) and garrison_of(state, area):
            separately(stage, "claims.garrison", partial(call_out_garrison, area=area), team=area.holder)


def garrison_of(state: State, area: Area) -> list[Force]:
    """The holder's troops that stand idle there, or are on their way to be stationed there."""
    own = board.forces_of(state, area.holder) if area.holder else []
    return [force for force in own if not force.type.is_ship and _station(state, force) == area]


def call_out_garrison(act: Act, *, area: Area) -> None:
    state, garrison = act.state, garrison_of(act.state, area)
    for force in garrison:
        if move := _move_of(state, force):
            move.change(task=Mission.Task.OPPOSE, cost=max(move.cost, operation_cost(state, force, area)))
            _tell_diverted(state, move, area)
    missions.stand_to(act, garrison, Mission.Task.OPPOSE)
    report(act, f"{act.team.at_start} defends {area.in_words} with {board.in_words(garrison)}.", area)


def _muster(war: War, act: Act) -> None:
    """Armies in the theatre or bound for it defend it. So do those at home, if they can at the home rate."""
    state, theatre, mustered = act.state, war.theatre, []
    for force in board.forces_of(state, act.team):
        station = _station(state, force)
        at_home = station is not None and station.status == Status.HOME and station.holder == act.team
        if force.type is ForceKind.ARMY and (at_home or station == theatre):
            try:
                route, cost = operation_route(state, force, theatre), operation_cost(state, force, theatre)
            except Refusal:
                continue
            if station == theatre or cost <= prices(state).army.home:
                if move := _move_of(state, force):
                    _tell_diverted(state, move, theatre)
                    missions.recall(state, [move])
                mustered.append(missions.send(act, force, Mission.Task.WAR, theatre, route, cost, None, war).force)
    _put_on_watch(state, war, act.team)
    for enemy in wars.enemies_of(state, act.team):
        act_on_cause(act, act.team, enemy)
    if mustered:
        report(act, f"{act.team.at_start} defends {theatre.in_words} with {board.in_words(mustered)}.", theatre)


def _put_on_watch(state: State, war: War, team: Team) -> None:
    """Ships that were moving to a sea beside the theatre, or in the enemy's way, defend it like those lying there."""
    hostile = [each for each in on_way(state) if each.team in wars.enemies_of(state, team)]
    crossed = (sea for each in hostile for sea in seaways.waters_of(state, each))
    seas = {*board.seas_beside(state, war.theatre), *crossed}
    for force in board.forces_of(state, team):
        if (move := _move_of(state, force)) and move.area in seas and not seaways.barred_passages(state, move):
            _tell_diverted(state, move, move.area)
            move.change(task=Mission.Task.SEA, order=None, cost=operation_cost(state, force, move.area))


def _move_of(state: State, force: Force) -> Mission | None:
    mission = mission_of(state, force, state.turn)
    return mission if mission and (mission.task, mission.stage) == (Mission.Task.MOVE, Mission.Stage.ON_WAY) else None


def _station(state: State, force: Force) -> Area | None:
    """Where a unit with no fighting to do will be once the turn's moves are made."""
    if move := _move_of(state, force):
        return move.area
    return force.area if is_idle(state, force) else None


def _tell_diverted(state: State, move: Mission, area: Area) -> None:
    missions.tell_sheet(state, move.team, move.order, Order.Status.DONE, f"Called to the defence of {area.in_words}.")
