"""Adjudicates a phase as it ends, reports it, and ends the game when it is won or drawn."""

from collections.abc import Sequence
from typing import Any

from engine.clock import services as clock
from engine.core.acts import Act, LockedGame
from engine.core.audience import only
from engine.core.caretaker import caretaken
from engine.models import Team
from engine.news import services as news
from engine.store.state import State
from engine.wording import counted, listed
from games.diplomacy.models import HouseRules, OrderSheet, PastPhase, Situation
from games.diplomacy.rules.board import Board
from games.diplomacy.rules.pieces import BUILD, LAUNCH
from games.diplomacy.rules.position import OrderOutcome, Position, Report, Result, opening
from games.diplomacy.rules.records import stored, stored_report
from games.diplomacy.rules.words import new_unit
from games.diplomacy.rules.year import Season, Victory, centres_to_win, ending, ends_fall, play
from games.diplomacy.selectors.board import (
    phase_name,
    position_of,
    season_of,
    situation_of,
    survivors,
    terms_of,
    with_orders,
    year_of,
)
from games.diplomacy.selectors.sheets import orders_of, sheet_of
from games.diplomacy.services.headlines import headline


def lay_out(board: Board, **terms: Any) -> None:
    for power in board.powers.values():
        OrderSheet.objects.create(team=Team.objects.create(code=power.key, name=power.name, colour=power.colour))
    HouseRules.objects.create(**terms)
    Situation.objects.create(position=stored(opening(board)), last_owners=list(board.powers))


def end_phase(locked: LockedGame) -> None:
    """A phase is taken back by rewinding, since every later one stands on it."""
    state = locked.state
    if with_orders(state) or season_of(state) is Season.FALL:
        with locked.entry("diplomacy.adjudicate", reversible=False) as act:
            _adjudicate(act)
    if not state.calendar.finished and (verdict := _last_year_verdict(state) or agreed_draw(state)):
        end_game(verdict, locked)


def end_game(verdict: str, locked: LockedGame) -> None:
    with locked.entry("diplomacy.end", reversible=False) as act:
        clock.finish(act, verdict)


def agreed_draw(state: State) -> str:
    """The verdict, if every surviving power with players wants a draw. A caretaker goes along with them."""
    voters = [team for team in survivors(state) if team not in caretaken(state)]
    if voters and all(sheet_of(state, team).wants_draw for team in voters):
        return f"A draw is agreed in {phase_name(state)} between {_tally(state, survivors(state))}."
    return ""


def _adjudicate(act: Act) -> None:
    state = act.state
    before, season, name = position_of(state), season_of(state), phase_name(state)
    result = play(before, season, {code: orders_of(state, team) for code, team in state.teams.items()})
    after = result.position
    reports = [stored_report(before, season.phase, report) for report in result.reports]
    PastPhase.objects.create(turn=state.turn, season=season, position=stored(after), reports=reports)
    situation_of(state).change(position=stored(after))
    for team in state.teams.values():
        sheet = sheet_of(state, team)
        for query in sheet.queries:
            act.record(f"Never settled, and so not carried out in {name}: “{query['line']}”.", only(team))
        if sheet.orders or sheet.queries:
            sheet.change(orders=[], queries=[])
    _report(act, name, before, result)
    if ends_fall(season, after):
        _check_for_a_win(act, after)


def _check_for_a_win(act: Act, position: Position) -> None:
    state, situation = act.state, situation_of(act.state)
    if (end := ending(position, situation.last_owners, Victory(terms_of(state).victory))) is None:
        situation.change(last_owners=[power for power in state.teams if position.centres_of(power)])
        return
    names, year = listed(state.teams[power].name for power in end.powers), year_of(state, state.turn)
    if end.is_solo:
        clock.finish(act, f"{names} wins in {year}, with {counted(len(position.centres_of(end.powers[0])), 'centre')}.")
    else:
        clock.finish(act, f"No centre is left in {year}. The draw goes to the last to hold any: {names}.")


def _last_year_verdict(state: State) -> str:
    season, position = season_of(state), position_of(state)
    if state.turn < state.calendar.last_turn or not (ends_fall(season, position) or season is Season.WINTER):
        return ""
    owners = [team for code, team in state.teams.items() if position.centres_of(code)] or survivors(state)
    return f"{year_of(state, state.turn)} was the last year. It is a draw between {_tally(state, owners)}."


def _tally(state: State, teams: Sequence[Team]) -> str:
    counts = {team: len(position_of(state).centres_of(team.code)) for team in teams}
    return listed(f"{team.name} ({counts[team]})" for team in sorted(teams, key=lambda team: -counts[team]))


def _success(outcomes: Sequence[OrderOutcome]) -> str:
    given, done = len(outcomes), outcomes.count(OrderOutcome.DONE)
    if given <= 1:
        return f"The only order {'succeeded' if done else 'failed'}." if given else "No orders were given."
    return "Every order succeeded." if done == given else f"Of {given} orders, {done or 'none'} succeeded."


def _retreat(state: State, board: Board, report: Report) -> str:
    order = report.order
    fate = "is disbanded" if report.lost else f"retreats to {board.name(order.to)}"
    return f"{state.teams[report.power].name}’s {order.kind.label} in {board.name(order.at)} {fate}."


def _report(act: Act, name: str, before: Position, result: Result) -> None:
    board, after, teams = before.board, result.position, act.state.teams
    done = [each for each in result.reports if each.outcome is OrderOutcome.DONE]
    launches = [each for each in done if each.order.verb is LAUNCH]
    builds = {
        team.name: [new_unit(board, each.order) for each in done if each.order.verb is BUILD and each.power == code]
        for code, team in teams.items()
    }
    fallen = [team.name for code, team in teams.items() if before.is_alive(code) and not after.is_alive(code)]
    gains = {
        team.name: [board.name(centre) for centre in after.centres_of(code) if before.owners.get(centre) != code]
        for code, team in teams.items()
    }
    sentences = [f"{teams[each.power].name}’s missile {each.why}." for each in launches]
    sentences += [f"{power} takes {listed(centres)}." for power, centres in gains.items() if centres]
    sentences += [f"{power} builds {listed(units)}." for power, units in builds.items() if units]
    sentences += [
        f"{teams[unit.power].name}’s {unit.kind.label} is dislodged from {board.name(unit.at)}."
        for unit, _ in sorted(after.dislodged.values())
    ]
    if before.dislodged:
        sentences += [_retreat(act.state, board, each) for each in result.reports if each.lost or each in done]
    sentences += [f"{power} is out of the game." for power in fallen]
    sentences.append(_success([each.outcome for each in result.reports if each.ordered]))
    to_win = centres_to_win(after, Victory(terms_of(act.state).victory))
    lead = headline(before, result, season_of(act.state).phase, to_win=to_win, year=year_of(act.state, act.state.turn))
    news.bulletin(act, lead.text, " ".join([f"{name}.", *sentences]), weight=lead.weight)
