"""The end of a Major War: losses, indemnity, ceded land, and the treaty that records them (rulebook section 11)."""

from collections.abc import Mapping, Sequence

from engine.acts import Act
from engine.gametype import ChoiceKind
from engine.models import Choice, Team
from engine.services import news
from engine.services.choices import ask
from engine.state import State
from engine.wording import counted, money, names_of
from finance import services as finance
from games.gunboat.models import Claim, Fight, War
from games.gunboat.rules.strength import LAND_UNITS
from games.gunboat.scenario import Settings
from games.gunboat.selectors import wars
from games.gunboat.selectors.battle_sheets import Verdict, verdict_of
from games.gunboat.selectors.claims import claims_of_turn, outcome_of
from games.gunboat.selectors.line_ups import Camp
from games.gunboat.selectors.missions import forces_on, open_missions
from games.gunboat.selectors.rulebook import settings
from games.gunboat.services import missions, retreats
from games.gunboat.services.causes import record_peace
from games.gunboat.services.cession import hand_over
from mapboard.models import Area
from mapboard.rules.kinds import Status
from mapboard.selectors import board
from mapboard.selectors.survey import current_value
from teams.services import change_support

SPARE = "take none"


def score(rules: Settings, team: Team, theatre: Area, *, won: bool) -> int:
    if theatre.status == Status.HOME and theatre.holder == team:
        return rules.support_victory_at_home if won else rules.support_defeat_at_home
    return rules.support_victory_abroad if won else rules.support_defeat_abroad


def impose(act: Act, fight: Fight, verdict: Verdict, camps: Sequence[Camp]) -> None:
    """Captured colonies count against the quota first. The loser fills the rest."""
    state, war = act.state, fight.war
    assert war is not None
    war.change(stage=War.Stage.FOUGHT)
    for camp in camps:
        _bury(act, war, camp, verdict.losses)
    if verdict.winner is None:
        return _note(war, "The war is drawn.")
    _note(war, f"Victory for {names_of(camps[verdict.winner].teams)}.")
    _pay_indemnity(act, war, verdict.indemnity)
    victors = camps[verdict.winner].teams
    quota = sum(count for count in verdict.colonies.values() if count > 0)
    taken = _by_value(state, [claim.area for claim in _captures(state, war) if claim.team in victors])[::-1]
    if len(taken) <= quota:
        return _keep(act, war, taken)
    question = f"You may keep {counted(quota, 'colony', 'colonies')} of those captured. The rest go back."
    _ask(act, KEEP, _chief(victors, verdict), war, "The spoils of war", question, taken, quota)


def close(act: Act, war: War) -> None:
    """With no roll on land, the results at sea and in the colonies stand."""
    state, sides = act.state, wars.sides_of(act.state, war)
    if war.stage == War.Stage.DECLARED:
        _note(war, "No Continental Army took the field.")
        _score_the_sea(act, war)
        for claim in _captures(state, war):
            if claim.area.holder in (*sides[0], *sides[1]):
                _note(war, hand_over(act, claim.area, claim.team))
    for claim in _captures(state, war):
        if claim.area.holder != claim.team:
            occupiers = [force for force in board.forces_in(state, claim.area) if force.team == claim.team]
            retreats.send_away(act, occupiers, claim.area)
            _note(war, f"{claim.team.at_start} gives back {claim.area.in_words}.")
    missions.end(state, [mission for mission in open_missions(state) if mission.war == war])
    war.change(stage=War.Stage.OVER)
    terms, about = " ".join(war.terms), [war.theatre.subject, *(team.code for side in sides for team in side)]
    text = f"The war of {wars.sides_in_words(state, war)} is over. {terms}"
    news.bulletin(act, f"Peace in {war.theatre.in_words}", text, weight=news.MOMENTOUS, about=about)
    record_peace(act, sides, terms)


def _bury(act: Act, war: War, camp: Camp, losses: Mapping[str, int]) -> None:
    """Armies raised for this war alone are the first to fall."""
    for each in wars.belligerents(act.state, war):
        if each.team in camp.teams:
            armies = [f for f in forces_on(camp.missions) if f.team == each.team and f.type in LAND_UNITS]
            lost = max(0, losses.get(each.team.code, 0) - each.levies)
            retreats.destroy(act, armies[::-1][:lost], f"in the war in {war.theatre.in_words}", war.theatre)


def _pay_indemnity(act: Act, war: War, indemnity: Mapping[str, int]) -> None:
    pairs = _paired(act.state, indemnity)
    for payer, payee in dict.fromkeys(pairs):
        finance.hand_over(act, payer, payee, amount := pairs.count((payer, payee)), "Indemnity")
        _note(war, f"{payer.at_start} pays {payee.in_words} {money(amount)}.")


def _paired(state: State, owed: Mapping[str, int]) -> list[tuple[Team, Team]]:
    """Who gives each single thing to whom, where a negative count is given and a positive one received."""
    givers, takers = (
        [team for code, team in state.teams.items() for _ in range(sign * owed.get(code, 0))] for sign in (-1, 1)
    )
    return list(zip(givers, takers, strict=True))


def _keep(act: Act, war: War, captured: Sequence[Area]) -> None:
    state, verdict = act.state, _land_verdict(act.state, war)
    due = _paired(state, verdict.colonies)
    for claim in _captures(state, war):
        if claim.area in captured and due:
            due.remove(max(due, key=lambda pair: (pair[0] == claim.area.holder, pair[1] == claim.team)))
            _note(war, hand_over(act, claim.area, claim.team))
    for giver in dict.fromkeys(giver for giver, _ in due):
        takers = [taker for each, taker in due if each == giver]
        held = [area for area in board.colonies(state, giver) if not area.in_revolt]
        colonies = _by_value(state, held)
        if len(colonies) <= len(takers):
            _cede(act, war, giver, colonies, takers)
            continue
        to = names_of(dict.fromkeys(takers))
        question = f"You must cede {counted(len(takers), 'colony', 'colonies')} to {to}. One in revolt will not do."
        codes = [taker.code for taker in takers]
        _ask(act, CEDE, giver, war, "The price of peace", question, colonies, len(takers), takers=codes)
    if verdict.home_areas and verdict.winner is not None:
        _demand_home_area(act, war, verdict, verdict.winner)


def _demand_home_area(act: Act, war: War, verdict: Verdict, winner: int) -> None:
    state, sides = act.state, wars.sides_of(act.state, war)
    beaten = [team for team in sides[1 - winner] if verdict.support.get(team.code) is not None]
    homes = [area for team in beaten if len(own := board.homeland(state, team)) > 1 for area in own]
    victors = [team for team in sides[winner] if team.code in verdict.colonies]
    for victor in sorted(victors, key=lambda team: team != _chief(victors, verdict)):
        bordering = [area for area in homes if any(other.holder == victor for other in board.neighbours(state, area))]
        if bordering:
            question = "You may take one of the loser's home areas that borders your own land."
            return _ask(
                act, ANNEX, victor, war, "A province for the victor", question, _by_value(state, bordering)[::-1]
            )


def _cede(act: Act, war: War, giver: Team, ceded: Sequence[Area], takers: Sequence[Team]) -> None:
    """A shortfall is not compensated, even where another peace has taken the colony first."""
    gains: dict[Team, list[Area]] = {}
    for area, taker in zip(ceded, takers, strict=False):
        if area.holder == giver:
            hand_over(act, area, taker)
            gains.setdefault(taker, []).append(area)
    for taker, areas in gains.items():
        _note(war, f"{giver.at_start} cedes {names_of(areas)} to {taker.in_words}.")


def _score_the_sea(act: Act, war: War) -> None:
    """A power that fought scores a victory if its side won more of the battles at sea than it lost."""
    state, tally = act.state, dict[str, int]()
    for fight in wars.fights_of_turn(state):
        if fight.war == war and (verdict := verdict_of(fight)):
            for index, side in enumerate(verdict.sides):
                for code in side.teams:
                    tally[code] = tally.get(code, 0) + (1 if index == verdict.winner else -1)
    for code, team in state.teams.items():
        if balance := tally.get(code):
            points = score(settings(state), team, war.theatre, won=balance > 0)
            change_support(act, team, points, f"{'Victory' if balance > 0 else 'Defeat'} at sea")


def _captures(state: State, war: War) -> list[Claim]:
    settled = (claim for claim in claims_of_turn(state) if claim.war == war and claim.aim == Claim.Aim.CAPTURE)
    return [claim for claim in settled if (outcome := outcome_of(claim)) and outcome.success]


def _land_verdict(state: State, war: War) -> Verdict:
    fight = wars.fight_at(state, wars.fight_key(state, Fight.Kind.WAR, war.key))
    verdict = verdict_of(fight) if fight else None
    assert verdict is not None
    return verdict


def _chief(victors: Sequence[Team], verdict: Verdict) -> Team:
    return max(victors, key=lambda team: verdict.indemnity.get(team.code, 0))


def _by_value(state: State, areas: Sequence[Area]) -> list[Area]:
    return sorted(areas, key=lambda area: (current_value(state, area, state.turn), area.made))


def _note(war: War, sentence: str) -> None:
    war.change(terms=[*war.terms, sentence])


def _ask(
    act: Act,
    kind: ChoiceKind,
    team: Team,
    war: War,
    title: str,
    question: str,
    areas: Sequence[Area],
    count: int = 1,
    takers: Sequence[str] = (),
) -> None:
    """The first of `areas` are the default."""
    state = act.state
    options = {area.key: f"{area.name}, worth {money(current_value(state, area, state.turn))}" for area in areas}
    options |= {SPARE: "Take none"} if kind is ANNEX else {}
    default, due = list(options)[:count], retreats.deadline(state)
    holders = {area.key: area.holder and area.holder.code for area in areas}
    details = {"takers": list(takers), "holders": holders}
    ask(act, kind, team, title, question, options, default=default, due=due, public=True, subject=war.key, **details)


def _chosen(act: Act, choice: Choice, picked: list[str]) -> tuple[War, list[Area]]:
    areas = [board.areas(act.state)[key] for key in picked if key != SPARE]
    unchanged = [area for area in areas if area.holder and area.holder.code == choice.details["holders"][area.key]]
    return act.state.index(War, "key")[choice.subject], unchanged


def _kept(act: Act, choice: Choice, picked: list[str]) -> None:
    _keep(act, *_chosen(act, choice, picked))


def _ceded(act: Act, choice: Choice, picked: list[str]) -> None:
    war, areas = _chosen(act, choice, picked)
    _cede(act, war, act.team, areas, [act.state.teams[code] for code in choice.details["takers"]])


def _annexed(act: Act, choice: Choice, picked: list[str]) -> None:
    war, areas = _chosen(act, choice, picked)
    for area in areas:
        if area.holder and len(board.homeland(act.state, area.holder)) > 1:
            _note(war, hand_over(act, area, act.team))


KEEP = ChoiceKind("peace.keep", _kept)
CEDE = ChoiceKind("peace.cede", _ceded)
ANNEX = ChoiceKind("peace.annex", _annexed)
PEACE_CHOICES = (KEEP, CEDE, ANNEX)
