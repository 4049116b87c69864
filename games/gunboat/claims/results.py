"""Steps 10 and 11: rolling for a claim, and what follows from the roll (rulebook section 6)."""

from engine.core.acts import Act
from engine.core.audience import only
from engine.core.feature import Answer
from engine.dice import real_dice
from engine.dice import services as rolls
from engine.dice.selectors import outcome_of
from engine.news import services as news
from engine.refusals import Refusal
from engine.wording import capital, figure, names_of
from finance import services as finance
from finance.wording import money
from games.gunboat.claims import services
from games.gunboat.claims.selectors import column_of, set_up_cost, test_of, waits_for
from games.gunboat.diplomacy.causes import grant_cause
from games.gunboat.diplomacy.quarrels import note_attack
from games.gunboat.missions import retreats
from games.gunboat.missions import services as missions
from games.gunboat.missions.selectors import forces_on, was_beaten
from games.gunboat.models import Claim
from games.gunboat.revolts import services as revolts
from games.gunboat.rulebook.reports import report
from games.gunboat.rulebook.selectors import settings
from mapboard.models import Area
from mapboard.rules.kinds import ForceKind, Mood
from mapboard.selectors import board
from mapboard.services import areas
from teams.selectors import adjective_of
from teams.services.support import change_support
from treaties.rules import Ground

Aim = Claim.Aim
CLAIM = "claim"


def roll(act: Act, *, area: Area, face: int | None = None) -> Answer:
    state, claim = act.state, services.open_claim(act, area)
    real_dice.require_control(act, face)
    if claim.roll:
        raise Refusal("That claim has already been rolled.")
    if reason := waits_for(state, claim):
        raise Refusal(f"Not yet. {reason}")
    test = test_of(state, claim)
    outcome = test.judge(real_dice.one_die(act, CLAIM, f"{area.key} {claim.team.code}", test.die, face))
    missions.pay(act, column_of(state, claim), f"in {area.in_words}")
    areas.chart(area)
    rolls.keep_test(claim, CLAIM, test, outcome.face)
    note_attack(act, claim)
    verdict = "it succeeds" if outcome.success else "it fails"
    score = f"making {figure(outcome.total)} against {outcome.target}"
    text = f"{claim.team.at_start} rolls {outcome.face} for {area.in_words}, {score}: {verdict}."
    return {"message": report(act, text, area), "face": outcome.face, "success": outcome.success}


def apply(act: Act, *, area: Area) -> Answer:
    claim = services.open_claim(act, area)
    if (outcome := outcome_of(claim.roll)) is None:
        raise Refusal("That claim has not been rolled yet.")
    return {"message": settle(act, claim, outcome.success, f"Rolled {outcome.face}. ")}


def settle(act: Act, claim: Claim, success: bool, preface: str = "") -> str:
    if reason := why_lapsed(claim):
        return services.drop(act, claim, reason)
    text = _SUCCESSES[claim.aim](act, claim) if success else _fail(act, claim)
    missions.end(act.state, column_of(act.state, claim))
    unspent = 0 if success else set_up_cost(act.state, claim)
    saving = f" The {money(unspent)} for setting up is not paid." if unspent else ""
    services.close(act.state, claim, Claim.Stage.SETTLED, preface + text + saving)
    return text


def why_lapsed(claim: Claim) -> str:
    """The map may have changed since the claim was declared. Empty if it still stands."""
    area, team = claim.area, claim.team
    if claim.aim == Aim.SUPPRESSION:
        stands = area.holder == team and area.in_revolt
    elif claim.aim == Aim.CAPTURE:
        stands = area.holder not in (None, team) and claim.war is not None and claim.war.stage == "declared"
    else:
        stands = area.holder in (None, team) or (claim.presses_on and area.status == Aim.PROTECTORATE)
    return "" if stands else f"The attempt of {team.in_words} on {area.in_words} lapses, as matters there have changed."


def _found_colony(act: Act, claim: Claim) -> str:
    state, team, area, status = act.state, claim.team, claim.area, claim.status
    before = area.holder
    finance.charge(act, team, set_up_cost(state, claim), f"Setting up the {status.label} of {area.in_words}")
    evicted = [*areas.set_holder(state, area, team, status), *([before] if before and before != team else [])]
    if claim.by_force:
        area.change(revolt_since=None)
    text = f"{area.does('is')} now a {status.label} of {team.in_words}."
    if evicted:
        text += f" {capital(names_of(evicted))} must leave, and any investment there is lost."
    accepts = f"{area.does('accepts')} {adjective_of(state, team)} protection"
    headline = f"{team.at_start} annexes {area.in_words}" if claim.by_force else accepts
    news.bulletin(act, headline, text, weight=news.MOMENTOUS, about=[area.subject, *(other.code for other in evicted)])
    retreats.clear_out(act, area)
    for other in evicted:
        grant_cause(
            act, other, team, Ground.EVICTION, f"{team.at_start} turned {other.in_words} out of {area.in_words}"
        )
    if before != team:
        change_support(act, team, settings(state).support_new_colony, f"{area.does('becomes')} a {status.label}")
    return text


def _occupy(act: Act, claim: Claim) -> str:
    """The colony changes hands only at the peace, so one that is given back has lost nothing."""
    team, area = claim.team, claim.area
    text = f"The forces of {team.in_words} have overrun {area.in_words}. The peace will say who keeps it."
    news.bulletin(act, f"{area.does('falls')} to {team.in_words}", text, weight=news.MOMENTOUS, about=[area.subject])
    return text


def _crush(act: Act, claim: Claim) -> str:
    team, area = claim.team, claim.area
    own_doing = revolts.was_stirred_by(act.state, area, team)
    area.change(revolt_since=None)
    text = f"{team.at_start} has put down the revolt in {area.in_words}."
    news.bulletin(act, f"Order restored in {area.in_words}", text, weight=news.NOTABLE, about=[area.subject])
    if own_doing:
        act.record(f"{team.at_start} stirred up that revolt itself, and wins no Domestic Support.", only(team))
    else:
        points = settings(act.state).support_victory_abroad
        change_support(act, team, points, f"The revolt in {area.in_words} is crushed")
    return text


def _fail(act: Act, claim: Claim) -> str:
    state, team, area = act.state, claim.team, claim.area
    repulsed = f"{adjective_of(state, team)} forces repulsed in {area.in_words}"
    if claim.aim == Aim.SUPPRESSION:
        text = f"The rebels in {area.in_words} have beaten the forces of {team.in_words}."
    else:
        areas.set_mood(state, area, team, Mood.HOSTILE)
        deed = "beaten off" if claim.by_force else "refused"
        text = f"{area.does('has')} {deed} {team.in_words}, and {area.verb('is')} now Hostile to it."
    headline = repulsed if claim.by_force else f"{area.does('spurns')} {team.in_words}"
    news.bulletin(act, headline, text, weight=news.NOTABLE, about=[area.subject])
    if claim.by_force:
        change_support(act, team, settings(state).support_defeat_abroad, f"Defeat in {area.in_words}")
        _fall_back(act, claim)
    return text


def _fall_back(act: Act, claim: Claim) -> None:
    """An Expeditionary Force that is beaten twice running is destroyed. The rest withdraw, or stay and try again."""
    state, area, column = act.state, claim.area, column_of(act.state, claim)
    units = forces_on(column)
    missions.end(state, column, beaten=True)
    doomed = [force for force in units if force.type is ForceKind.EXPEDITION and was_beaten(state, force)]
    retreats.destroy(act, doomed, f"in a second defeat, in {area.in_words}", area)
    left = [force for force in units if force not in doomed]
    last_chance = claim.aim == Aim.SUPPRESSION and area.revolt_since != state.turn
    may_stay = claim.aim != Aim.CAPTURE and not last_chance and state.turn < state.calendar.last_turn
    ashore = [force for force in left if force in board.forces_in(state, area)]
    retreats.retire(act, claim.team, ashore, area, may_stay=left if may_stay else ())


_SUCCESSES = {
    Aim.PROTECTORATE.value: _found_colony,
    Aim.POSSESSION.value: _found_colony,
    Aim.CAPTURE.value: _occupy,
    Aim.SUPPRESSION.value: _crush,
}
