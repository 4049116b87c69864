"""Rolling a fight and applying it: two acts, with the whole verdict kept in between (rulebook section 11)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from engine.core.acts import Act
from engine.core.feature import Answer
from engine.dice import real_dice
from engine.dice import services as rolls
from engine.models import Roll, Team
from engine.news import services as news
from engine.refusals import Invalid, Refusal
from engine.rules.dice import D10, Threshold
from engine.store.state import State
from engine.wording import figure, listed, names_of
from games.gunboat.claims import results
from games.gunboat.claims import services as claims
from games.gunboat.diplomacy.quarrels import note_fight
from games.gunboat.missions import retreats
from games.gunboat.missions import services as missions
from games.gunboat.missions.claims import open_claims
from games.gunboat.missions.seaways import lying_in
from games.gunboat.missions.selectors import forces_on
from games.gunboat.missions.wars import is_party, war_between
from games.gunboat.models import Claim, Fight, Mission
from games.gunboat.rulebook.reports import report
from games.gunboat.rulebook.selectors import settings
from games.gunboat.war import peace
from games.gunboat.war.battle_sheets import BattleVerdict, SideSheet, as_things_stand, consequences, verdict_of
from games.gunboat.war.line_ups import Camp, armies_by_power, line_up, losable
from games.gunboat.war.rules.results import Result
from games.gunboat.war.rules.shares import share_out
from mapboard.models import Area, Force
from mapboard.selectors import board
from teams.services.support import change_support

Kind = Fight.Kind
FIGHT = "fight"
TOO_FEW = "More dice are needed: one for each side in order, and the same again after a draw."
TOO_MANY = "That is {extra} more than the fight needed: give one die for each side."


def roll(act: Act, *, fight: Fight, faces: Sequence[int] = ()) -> Answer:
    """Either side's tap throws the dice for all. Only Control may enter real ones."""
    state = act.state
    if act.seat and not act.by_control and not is_party(fight, act.for_team):
        raise Refusal("Only the powers in a fight, or Control, may roll for it.")
    if faces and not act.by_control:
        raise Invalid.field("faces", "Only Control can enter real dice.")
    if fight.stage != Fight.Stage.READY:
        raise Refusal("That fight has already been rolled.")
    lined_up = line_up(state, fight)
    with real_dice.all_or_none(act, FIGHT, fight.key, faces, field="faces", too_few=TOO_FEW, too_many=TOO_MANY) as dice:
        result = lined_up.fight(thrown := rolls.Throw(dice))
    missions.pay(act, [each for camp in lined_up.camps for each in camp.missions], _place(fight))
    verdict = _verdict(act, fight, lined_up.camps, result)
    rolls.keep_throw(fight, FIGHT, thrown, verdict.to_json())
    scores = _scores(act, fight, verdict)
    message = report(act, f"{fight.title}: the dice show {scores}.", fight.area)
    engaged = [code for camp in lined_up.camps for code in _with_units(act, fight, camp)]
    note_fight(act, fight, [team for code, team in state.teams.items() if code in engaged])
    return {"message": message}


def apply(act: Act, *, fight: Fight) -> Answer:
    state, (thrown, verdict) = act.state, _rolled(fight)
    verdict = as_things_stand(state, fight, verdict)
    camps, lines = line_up(state, fight).camps, list(consequences(state, fight, verdict))
    thrown.change(applied=True, details=verdict.to_json())
    weight = news.MOMENTOUS if fight.kind == Kind.WAR else news.NOTABLE
    about = [fight.area.subject, *(code for side in verdict.sides for code in side.teams)]
    news.bulletin(act, fight.title, " ".join(lines), weight=weight, about=about)
    for code, team in state.teams.items():
        if points := verdict.support.get(code):
            won = verdict.winner is not None and code in verdict.sides[verdict.winner].teams
            change_support(act, team, points, f"{'Victory' if won else 'Defeat'} {_place(fight)}")
    if fight.kind == Kind.BIDS:
        _apply_bids(act, fight, verdict)
    elif fight.kind == Kind.WAR:
        peace.impose(act, fight, verdict, camps)
    else:
        for side, camp in enumerate(camps):
            _take_the_blow(act, fight, camp, verdict.losses, beaten=side != verdict.winner)
    return {"message": lines[0]}


def share(act: Act, *, fight: Fight, what: str, shares: Mapping[Team, int]) -> Answer:
    """Allies may agree another division of their side's losses, indemnity or colonies."""
    (thrown, verdict), codes = _rolled(fight), {team.code for team in shares}
    side = next((side for side in verdict.sides if codes and codes <= set(side.teams)), None)
    if side is None:
        raise Invalid.field("shares", "Give shares for the powers of one side.")
    present: dict[str, int] = getattr(verdict, what)
    total = sum(present.get(code, 0) for code in side.teams)
    if sum(shares.values()) != abs(total):
        raise Invalid.field("shares", f"The shares must add up to {abs(total)}.")
    camp = line_up(act.state, fight).camps[verdict.sides.index(side)]
    for team, count in shares.items():
        if what == "losses" and count > _engaged(act, fight, camp).get(team.code, 0):
            raise Invalid.field("shares", f"{team.at_start} has not that many units in the fight.")
    agreed = dict.fromkeys(side.teams, 0) | {team.code: n if total > 0 else -n for team, n in shares.items()}
    thrown.change(details={**verdict.to_json(), what: present | agreed})
    division = listed(f"{team.name} {count}" for team, count in shares.items())
    return {"message": report(act, f"{fight.title}: the allies divide the {what} as {division}.", fight.area)}


def hold(act: Act, *, fight: Fight, held: bool) -> Answer:
    if fight.stage == Fight.Stage.APPLIED:
        raise Refusal("That fight is over.")
    fight.change(held=held)
    ruling = "may run on past step 11, to the end of the turn" if held else "is no longer held over"
    return {"message": report(act, f"{fight.title} {ruling}.", fight.area)}


def _rolled(fight: Fight) -> tuple[Roll, BattleVerdict]:
    if fight.stage == Fight.Stage.APPLIED:
        raise Refusal("That result has already been applied.")
    if fight.roll is None or (verdict := verdict_of(fight)) is None:
        raise Refusal("That fight has not been rolled yet.")
    return fight.roll, verdict


def _verdict(act: Act, fight: Fight, camps: list[Camp], result: Result) -> BattleVerdict:
    sides = [
        replace(SideSheet.of(camp), faces=list(faces), total=total)
        for camp, faces, total in zip(camps, result.faces, result.totals, strict=True)
    ]
    if fight.kind == Kind.BIDS:
        refused = [side.teams[0] for side in sides if (side.total or 0) < fight.area.political]
        return BattleVerdict(sides, result.winner, {}, {}, refused)
    weights = [_engaged(act, fight, camp) for camp in camps]
    losses = {code: n for own, lost in zip(weights, result.losses, strict=True) for code, n in _split(lost, own)}
    verdict = BattleVerdict(sides, result.winner, losses, _support(act, fight, camps, result.winner))
    if result.terms is None or result.winner is None:
        return verdict
    signs = [1 if side == result.winner else -1 for side in range(len(camps))]
    # A side that brought no army to the field answers through the power whose quarrel it was.
    stakes = [own or {camp.teams[0].code: 1} for own, camp in zip(weights, camps, strict=True)]

    def divided(total: int) -> dict[str, int]:
        return {code: sign * n for own, sign in zip(stakes, signs, strict=True) for code, n in _split(total, own)}

    terms = result.terms
    return replace(
        verdict, indemnity=divided(terms.indemnity), colonies=divided(terms.colonies), home_areas=terms.home_areas
    )


def _engaged(act: Act, fight: Fight, camp: Camp) -> dict[str, int]:
    """Each ally's units in the fight, in an order drawn by lot, since a tie between equal allies goes to a die."""
    if fight.kind == Kind.WAR and fight.war:
        counts = armies_by_power(act.state, fight.war, camp.teams)
    else:
        owners = [mission.team for mission in losable(fight, camp.missions)]
        counts = {team.code: owners.count(team) for team in camp.teams}
    return {code: counts[code] for code in act.shuffled(counts, f"shares {fight.key}", str) if counts[code]}


def _with_units(act: Act, fight: Fight, camp: Camp) -> set[str]:
    return {*_engaged(act, fight, camp), *(each.team.code for each in camp.missions)}


def _split(total: int, weights: Mapping[str, int]) -> Iterable[tuple[str, int]]:
    return share_out(total, weights).items() if weights else ()


def _support(act: Act, fight: Fight, camps: list[Camp], winner: int | None) -> dict[str, int]:
    """A war scores once: by its land result, or failing that by the fighting at sea, which is scored at the peace."""
    state = act.state
    in_a_war = fight.kind == Kind.STRAIT and any(
        war_between(state, camps[0].teams[0], each) for each in camps[1].teams[:1]
    )
    if winner is None or fight.kind == Kind.SEA or in_a_war:
        return {}
    scores = {}
    for side, camp in enumerate(camps):
        fought = _with_units(act, fight, camp) | {leader.code for leader in camp.teams[:1]}
        for team in (team for team in camp.teams if team.code in fought):
            scores[team.code] = peace.score(settings(state), team, fight.area, won=side == winner)
    return scores


def _apply_bids(act: Act, fight: Fight, verdict: BattleVerdict) -> None:
    """A bid that was accepted but outdone costs nothing, and causes no hostility."""
    bids = {claim.team.code: claim for claim in open_claims(act.state, fight.area) if not claim.by_force}
    losers_first = sorted(enumerate(verdict.sides), key=lambda pair: pair[0] == verdict.winner)
    for index, side in losers_first:
        if claim := bids.get(side.teams[0]):
            accepted = side.teams[0] not in verdict.refused
            if accepted and index != verdict.winner:
                claims.drop(act, claim, f"{fight.area.does('prefers')} another protector to {claim.team.in_words}.")
                continue
            test = Threshold(D10, fight.area.political, tuple(side.modifiers))
            rolls.keep_test(claim, results.CLAIM, test, side.faces[0], success=accepted)
            results.settle(act, claim, accepted, f"Rolled {side.faces[0]}. ")


def _take_the_blow(act: Act, fight: Fight, camp: Camp, losses: Mapping[str, int], *, beaten: bool) -> None:
    state = act.state
    for team in camp.teams:
        own = [mission for mission in camp.missions if mission.team == team]
        units, leaving = forces_on(losable(fight, own)), []
        place = own[0].force.area if own and fight.kind == Kind.STRAIT else fight.area
        if beaten and fight.kind == Kind.CLASH:
            leaving = [force for force in forces_on(own) if force.area == place]
        elif beaten and own and (fight.kind == Kind.SEA or own[0].stage == Mission.Stage.IN_PLACE):
            # The whole of a beaten navy leaves the sea, even ships that took no part.
            leaving = lying_in(state, place, [team])
            missions.stand_to(act, leaving, Mission.Task.SEA)
            own += [each for each in state.grouped(Mission, "turn", state.turn) if each.force in leaving]
            if fight.kind == Kind.SEA:
                leaving = _fall_back(state, own, place)
        if beaten:
            missions.end(state, dict.fromkeys(own))
        retreats.take_losses(act, team, units, losses.get(team.code, 0), place, retiring=leaving)
    for claim in open_claims(state, fight.area) if beaten and fight.kind == Kind.CLASH else ():
        if claim.team in camp.teams and claim.by_force:
            claims.close(state, claim, Claim.Stage.DROPPED, f"Beaten by a rival's forces in {fight.area.in_words}.")


def _fall_back(state: State, beaten: Sequence[Mission], sea: Area) -> list[Force]:
    """An escort never got past the battle, and is back where it started. Returns the ships that must leave."""
    for mission in beaten:
        if mission.force.area != sea:
            mission.force.change(area=board.areas(state)[mission.route[0]])
    return [force for force in dict.fromkeys(forces_on(beaten)) if force.area == sea]


def _place(fight: Fight) -> str:
    return f"at the forts of {fight.area.in_words}" if fight.kind == Kind.STRAIT else f"in {fight.area.in_words}"


def _scores(act: Act, fight: Fight, verdict: BattleVerdict) -> str:
    """A drawn battle is thrown afresh. A bid keeps its first throw, and later ones only part those who tie."""
    bids = fight.kind == Kind.BIDS
    named = [(_names(act, side.teams) or fight.area.in_words, side) for side in verdict.sides]
    scores = "; ".join(_score(names, side.faces[0 if bids else -1], side.total) for names, side in named)
    again = [f"{names} {' then '.join(map(str, side.faces[1:]))}" for names, side in named if bids and side.faces[1:]]
    return f"{scores}. The tie is thrown again: {'; '.join(again)}" if again else scores


def _score(names: str, face: int, total: int | None) -> str:
    return f"{face} for {names}" if total == face else f"{face} for {names}, making {figure(total)}"


def _names(act: Act, codes: Iterable[str]) -> str:
    return names_of(act.state.teams[code] for code in codes)
