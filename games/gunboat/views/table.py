"""The panels of a team's table."""

from django.http import HttpRequest

from engine.audience import Viewer
from engine.gametype import Context
from engine.selectors.clock import date_of, is_open, next_lock, sheet_turn
from engine.selectors.orders import ready_signal
from finance.rules import gross_of, net_of
from finance.selectors import ledger, proforma_of
from games.gunboat.selectors.claims import claim_lines
from games.gunboat.selectors.income import audited_lines, income_lines
from games.gunboat.selectors.rulebook import settings
from games.gunboat.selectors.sheet import purse_of, sheet_lines
from mapboard.models import Involvement
from mapboard.selectors import board
from mapboard.selectors.survey import survey
from treaties.selectors.documents import documents
from treaties.selectors.treaties import drafts


def purse(viewer: Viewer) -> Context:
    return {"purse": purse_of(viewer)}


def agenda(viewer: Viewer) -> Context:
    """What this team must decide now."""
    state, team = viewer.state, viewer.own_team
    return {
        "proforma_due": not proforma_of(state, team, state.turn),
        "date": date_of(state),
        "claims": [line for line in claim_lines(viewer) if line.team == team and line.stage != "settled"],
        "may_back_down": is_open(state, "D") and sheet_turn(state) == state.turn,
        "drafts": [paper for paper in documents(viewer, drafts(state)) if paper.awaits_viewer],
    }


def sheet(viewer: Viewer) -> Context:
    state, turn = viewer.state, sheet_turn(viewer.state)
    return {
        "date": date_of(state, turn),
        "advice": state.period.advice,
        "is_over": turn > state.calendar.last_turn,
        "lines": sheet_lines(viewer, turn),
        "last_date": date_of(state, turn - 1),
        "last_lines": sheet_lines(viewer, turn - 1),
        "locks": [(period.lock, is_open(state, period.lock)) for period in state.timetable.periods if period.lock],
        "next_lock": next_lock(state),
        "timed": state.calendar.timed,
        "ready": viewer.own_team.ready_for == ready_signal(state),
    }


def interests(viewer: Viewer) -> Context:
    state, team = viewer.state, viewer.own_team
    abroad = sorted((row.area for row in state.grouped(Involvement, "team_id", team.id)), key=lambda area: area.name)
    held = sorted(board.holdings(state, team), key=lambda area: (area.standing.is_colony, area.name))
    return {"abroad": [survey(viewer, area) for area in abroad], "held": [survey(viewer, area) for area in held]}


def proforma(viewer: Viewer) -> Context:
    state, team, turn = viewer.state, viewer.own_team, viewer.state.turn
    paid, lines = proforma_of(state, team, turn), income_lines(state, team, turn)
    blank = settings(state).blank_proforma
    before = income_lines(state, team, turn - 1) if proforma_of(state, team, turn - 1) else None
    ahead = audited_lines(state, team, turn + 1) if turn < state.calendar.last_turn and not blank else None
    hidden = blank and not paid
    return {
        "team": team,
        "turn": turn,
        "date": date_of(state),
        "next_date": date_of(state, turn + 1),
        "paid": paid,
        "blank": hidden,
        "rows": [
            {
                "key": line.key,
                "label": line.label,
                "is_cost": line.is_cost,
                "line": None if hidden else line,
                "figure": "" if hidden else -line.amount if line.is_cost else line.amount,
                "change": line.amount - before[index].amount if before and not hidden else 0,
                "forecast": ahead[index].amount if ahead else None,
            }
            for index, line in enumerate(lines)
        ],
        "gross": None if hidden else gross_of(lines),
        "net": None if hidden else net_of(lines),
        "net_change": net_of(lines) - net_of(before) if before and not hidden else 0,
        "forecast": net_of(ahead) if ahead else None,
    }


def own_ledger(viewer: Viewer) -> Context:
    state = viewer.state
    return {"lines": [(line, date_of(state, line.turn), after) for line, after in ledger(viewer, viewer.own_team)]}


def other_powers(viewer: Viewer, request: HttpRequest) -> Context:
    return {"others": [team for team in viewer.state.teams.values() if team != viewer.team]}
