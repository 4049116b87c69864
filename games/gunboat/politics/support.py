"""Domestic Support: what a government can do about it, and what it does to a government (rulebook section 14)."""

from functools import partial

from engine.choices import services as choices
from engine.core.acts import Act, LockedGame
from engine.core.audience import CONTROL, EVERYONE
from engine.core.calendar import date_of, has_reached
from engine.core.feature import Answer, ChoiceKind, RollKind
from engine.core.waivers import forbid
from engine.dice import services as rolls
from engine.matters.services import separately
from engine.models import Choice, Roll, Team
from engine.news import services as news
from engine.refusals import Refusal
from engine.rules.dice import D6, Outcome, Threshold
from engine.store.state import State
from engine.wording import sentence
from finance.services import spend
from finance.wording import money
from games.gunboat.missions.tasks import is_still_fighting
from games.gunboat.politics.selectors import bribe_cost, why_no_bribe, why_no_displeasure
from games.gunboat.rulebook.selectors import settings
from mapboard.models import Area
from mapboard.rules.values import adds_value
from mapboard.selectors import board
from teams.rules import Government, SupportKind, TeamPost, support_after_fall
from teams.selectors import government_name, office_at, opening_support, power_of, shuffle_of, support_of
from teams.services import offices, shuffles
from teams.services.support import change_support


def bribe(act: Act) -> Answer:
    state, team = act.state, act.team
    if reason := why_no_bribe(state, team):
        forbid("support.no_bribe", reason)
    cost = bribe_cost(state, team)
    spend(act, team, cost, "Bribing the public")
    change_support(act, team, 1, "The public is bribed", kind=SupportKind.BRIBE)
    return {"message": f"Paid {money(cost)}. Support is now {support_of(state, team)}.", "paid": cost}


def displease(act: Act, *, words: str) -> Answer:
    state, team = act.state, act.team
    if reason := why_no_displeasure(state, team):
        forbid("support.no_displeasure", reason)
    title = offices.require_office(state, team, TeamPost.HEAD_OF_STATE).title
    body = f"The {title} has publicly rebuked the government. {f'“{words}”' if words else ''}".strip()
    news.bulletin(act, f"Royal displeasure in {team.in_words}", body, weight=news.NOTABLE, about=[team.code])
    amount = settings(state).support_royal_displeasure
    change_support(act, team, amount, f"The {title} is displeased", kind=SupportKind.DISPLEASURE)
    return {"message": f"It is in the paper. Support is now {support_of(state, team)}."}


def punish_misconduct(act: Act, *, team: Team, reason: str) -> None:
    text = f"Unconstitutional conduct: {reason}" if reason else "Unconstitutional conduct"
    change_support(act, team, settings(act.state).support_misconduct, text)


def judge_governments(locked: LockedGame) -> None:
    """As step 13 ends. A power that is still fighting is judged on the result, as the turn ends."""
    for team in locked.state.teams.values():
        if is_still_fighting(locked.state, team):
            separately(locked, "support.put_off", _put_off, team=team)
        else:
            _judge(locked, team, due="planning")


def judge_the_rest(locked: LockedGame) -> None:
    state = locked.state
    for team in state.teams.values():
        if power_of(state, team).test_put_off == state.turn:
            _judge(locked, team, due="time_out")


def _put_off(act: Act) -> None:
    power_of(act.state, act.team).change(test_put_off=act.state.turn)
    act.record(f"{act.team.at_start} is still fighting, so its Support will be tested as the turn ends.", EVERYONE)


def _judge(locked: LockedGame, team: Team, due: str) -> None:
    support = support_of(locked.state, team)
    if support < 0:
        separately(locked, "support.test", partial(_fall, support, due), team=team)
    elif support >= settings(locked.state).growth_support and _room_to_grow(locked.state, team):
        separately(locked, "support.test", partial(_offer_growth, support, due), team=team)


def _fall(support: int, due: str, act: Act) -> None:
    team, rules = act.team, settings(act.state)
    afresh = support_after_fall(rules.support_after_shuffle, opening_support(act.state, team))
    if (shuffle := shuffle_of(act.state, team)) and shuffle.done:
        headline = f"The new government of {team.in_words} hangs on"
        fate = "only this turn's shuffle saves the ministry from another"
    else:
        headline = f"The government of {team.in_words} falls"
        fate = "the ministry cannot go on. The team must shuffle before the turn ends"
        shuffles.call(act, team, "The country has lost confidence in the government")
    body = f"With Domestic Support at −{-support}, {fate}. Support starts again at {afresh}."
    news.bulletin(act, headline, body, weight=news.NOTABLE, about=[team.code])
    change_support(act, team, afresh - support, "A new government starts afresh", kind=SupportKind.FRESH_START)
    if support <= rules.revolution_support:
        choices.ask(
            act,
            UNREST,
            None,
            f"Revolution threatens in {team.in_words}",
            f"Its Support fell to −{-support}. A revolution breaks out on {rules.revolution_chance} or less on a d6.",
            {"roll": "Roll the die", "revolution": "It breaks out", "calm": "No revolution"},
            default="calm",
            due=due,
            subject=team.code,
            due_in=due,
        )


def _settle_unrest(act: Act, choice: Choice, picked: list[str]) -> None:
    state = act.state
    team, due = state.teams[choice.subject], choice.details["due_in"]
    if picked == ["revolution"]:
        _overthrow(act, team, due)
    elif picked == ["roll"]:
        test = Threshold(D6, settings(state).revolution_chance, roll_under=True)
        title, meanings = f"Revolution in {team.in_words}", ("The streets rise.", "The streets stay quiet.")
        rolls.call_for(act, STREETS, team.code, title, test, meanings, team=team, public=True, due_in=due)


def _settle_streets(act: Act, roll: Roll, outcome: Outcome) -> None:
    if outcome.success:
        _overthrow(act, act.state.teams[roll.subject], roll.details["due_in"])


def _overthrow(act: Act, team: Team, due: str) -> None:
    state = act.state
    due = due if state.timetable.index_of(due) >= state.calendar.period else state.period.key
    old = power_of(state, team).kind
    choices.ask(
        act,
        REVOLUTION,
        None,
        f"Revolution in {team.in_words}",
        "The Head of State is overthrown. What comes next?",
        {kind: government_name(state, kind) for kind in Government if kind is not old},
        default=old.overthrown_by,
        due=due,
        subject=team.code,
    )


def _settle_revolution(act: Act, choice: Choice, picked: list[str]) -> None:
    state, government = act.state, Government(picked[0])
    team = state.teams[choice.subject]
    overthrown = ""
    if head := office_at(state, team, TeamPost.HEAD_OF_STATE):
        overthrown = sentence(f"{head.character or f'The {head.title}'} is overthrown")
        offices.install(state, head, head.player, "", "Overthrown", ends=True)
    if power_of(state, team).kind is not government:
        offices.change_government(act, team, government, reason=f"Revolution! {overthrown}".strip())
    shuffles.call(act, team, "There has been a revolution", succeeded=TeamPost.HEAD_OF_STATE)


def _room_to_grow(state: State, team: Team) -> list[Area]:
    homeland = board.homeland(state, team)
    return [area for area in homeland if adds_value(area.base, area.maximum, len(board.investments(state, area)))]


def _offer_growth(support: int, due: str, act: Act) -> None:
    team = act.team
    options = {area.key: f"+{money(1)} in {area.in_words}" for area in _room_to_grow(act.state, team)}
    question = f"Its Support stands at {support}. One home area may gain a point of value."
    title = f"Prosperity in {team.in_words}"
    options |= {NO_GROWTH: "No growth"}
    choices.ask(act, GROWTH, None, title, question, options, default=NO_GROWTH, due=due, subject=team.code)
    act.record(f"Control is offered growth for {team.in_words}.", CONTROL)


def _settle_growth(act: Act, choice: Choice, picked: list[str]) -> None:
    state = act.state
    if picked == [NO_GROWTH]:
        return
    team, area = state.teams[choice.subject], board.areas(state)[picked[0]]
    if area not in _room_to_grow(state, team):
        raise Refusal(f"{area.does('has')} no room left to grow as a home area of {team.in_words}.")
    area.change(base=area.base + 1)
    turn = state.turn + has_reached(state, "works")
    body = f"A contented people works hard. {area.does('is')} worth {money(1)} more from {date_of(state, turn)}."
    news.bulletin(act, f"Good times in {team.in_words}", body, about=[team.code, area.subject])


NO_GROWTH = "no growth"
UNREST = ChoiceKind("unrest", _settle_unrest)
REVOLUTION = ChoiceKind("revolution", _settle_revolution)
GROWTH = ChoiceKind("growth", _settle_growth)


STREETS = RollKind("revolution", _settle_streets)
