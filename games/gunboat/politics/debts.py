"""A power still in debt after its income answers to Control. Nothing is disbanded unless Control orders it."""

from engine.choices import services as choices
from engine.core.acts import Act, LockedGame
from engine.core.audience import only
from engine.core.calendar import has_reached
from engine.core.feature import ChoiceKind
from engine.matters.services import separately
from engine.models import Choice, Team
from engine.refusals import Refusal
from engine.store.state import State
from engine.wording import signed
from finance.selectors import cash_of
from finance.wording import money
from games.gunboat.missions.deals import promised_to
from games.gunboat.missions.tasks import is_on_active_service
from games.gunboat.rulebook.reports import report
from games.gunboat.rulebook.selectors import prices, settings
from mapboard.models import Force
from mapboard.selectors import board
from mapboard.services.forces import strike_off
from teams.services.support import change_support


def call_in(locked: LockedGame) -> None:
    for team in locked.state.teams.values():
        if cash_of(locked.state, team) < 0:
            separately(locked, "income.debt", _put_to_control, team=team)


def _put_to_control(act: Act) -> None:
    state, team = act.state, act.team
    text = f"{team.at_start} still owes {money(-cash_of(state, team))} after its income."
    options = {"disband": "Order a unit disbanded"} if _idle_forces(state, team) else {}
    options |= {"support": f"{signed(settings(state).support_debt)} Support", "wait": "Let it pass"}
    title = f"{team.at_start} is in debt"
    choices.ask(act, DEBT, None, title, text, options, default="wait", due="time_out", subject=team.code)
    act.record(f"{text} It can buy nothing until that is cleared.", only(team))


def _settle_debt(act: Act, choice: Choice, picked: list[str]) -> None:
    state = act.state
    team = state.teams[choice.subject]
    if picked == ["support"]:
        change_support(act, team, settings(state).support_debt, "The treasury cannot meet its debts")
    elif picked == ["disband"]:
        if not (forces := _idle_forces(state, team)):
            raise Refusal(f"{team.at_start} has no unit that it could disband now.")
        choices.ask(
            act,
            RETRENCHMENT,
            team,
            "Your creditors want a unit disbanded",
            "Control has ordered it, because you are still in debt. Its upkeep stops from next turn.",
            {force.key: f"{force.name}, {force.area.name}" for force in forces},
            default=min(forces, key=lambda force: prices(state).force(force.type).build).key,
            due="planning" if has_reached(state, "military") else "time_out",
        )


def _settle_retrenchment(act: Act, choice: Choice, picked: list[str]) -> None:
    force = act.state.index(Force, "key")[picked[0]]
    if force not in _idle_forces(act.state, act.team):
        raise Refusal(f"The {force.name} is in action, or is no longer yours.")
    strike_off(force)
    report(act, f"{act.team.at_start} disbands the {force.name}.", force.area)


def _idle_forces(state: State, team: Team) -> list[Force]:
    own = board.forces_of(state, team, building_too=True)
    return [force for force in own if not is_on_active_service(state, force) and not promised_to(state, force)]


DEBT = ChoiceKind("debt", _settle_debt)
RETRENCHMENT = ChoiceKind("retrenchment", _settle_retrenchment)
