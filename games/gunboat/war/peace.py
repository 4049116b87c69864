"""The end of a Major War: losses, indemnity, ceded land, and the treaty that records them (rulebook section 11)."""

from collections.abc import Collection, Mapping, Sequence

from engine.choices.selectors import open_choices
from engine.choices.services import ask, cancel
from engine.core.acts import Act
from engine.core.feature import ChoiceKind
from engine.models import Choice, Team
from engine.news import services as news
from engine.store.state import State
from engine.wording import counted, names_of, signed
from finance import services as finance
from finance.wording import money
from games.gunboat.colonies.cession import hand_over
from games.gunboat.diplomacy.causes import record_peace, reopen_causes
from games.gunboat.missions import retreats, wars
from games.gunboat.missions import services as missions
from games.gunboat.missions.claims import LOSSES
from games.gunboat.missions.selectors import forces_on, open_missions
from games.gunboat.models import Fight, War
from games.gunboat.rulebook.reports import report
from games.gunboat.rulebook.selectors import settings
from games.gunboat.rulebook.settings import Settings
from games.gunboat.rulebook.strength import LAND_UNITS
from games.gunboat.war.battle_sheets import BattleVerdict, verdict_of
from games.gunboat.war.great_war import GREAT_WAR
from games.gunboat.war.line_ups import Camp
from games.gunboat.war.spoils import Spoils, captures_by, cedable, overrun, paired, still_to_defend
from mapboard.models import Area
from mapboard.rules.kinds import Status
from mapboard.selectors import board
from mapboard.selectors.survey import current_value
from teams.services.support import change_support

SPARE = "take none"


def score(rules: Settings, team: Team, theatre: Area, *, won: bool) -> int:
    if theatre.status == Status.HOME and theatre.holder == team:
        return rules.support_victory_at_home if won else rules.support_defeat_at_home
    return rules.support_victory_abroad if won else rules.support_defeat_abroad


def impose(act: Act, fight: Fight, verdict: BattleVerdict, camps: Sequence[Camp]) -> None:
    """It takes just what the battle sheet has announced."""
    war = fight.war
    assert war is not None
    war.change(stage=War.Stage.FOUGHT)
    for camp in camps:
        _bury(act, war, camp, verdict.losses)
    if verdict.winner is None or verdict.spoils is None:
        return _note(war, "The war is drawn.")
    _note(war, f"Victory for {names_of(camps[verdict.winner].teams)}.")
    _score_the_sea(act, war, but=verdict.support)
    _pay_indemnity(act, war, verdict.indemnity)
    _take_spoils(act, war, verdict.spoils)


def settle_without_armies(act: Act, war: War) -> None:
    """With no roll on land the results at sea stand, and each side keeps one captured colony at most."""
    state = act.state
    war.change(stage=War.Stage.FOUGHT)
    _note(war, _why_overtaken(state, war) or "No Continental Army took the field.")
    _score_the_sea(act, war)
    for captures in [captures_by(state, war, side) for side in wars.sides_of(state, war)]:
        if captures:
            captors = [claim.team for claim in captures]
            _keep(act, war, max(captors, key=captors.count), [claim.area for claim in captures], 1)


def last_choices(state: State, war: War) -> list[Choice]:
    """What its peace waits for: the terms, and the losses and retreats that its battles have left."""
    places = {each.area.key for each in wars.fights_in(state, war)}
    places |= {claim.area.key for claim in wars.attacks_in(state, war)}

    def is_left_by_a_battle(choice: Choice) -> bool:
        ours = choice.team is not None and wars.belligerent(state, war, choice.team) is not None
        return ours and choice.kind in (LOSSES, retreats.RETREAT.name) and choice.details["area"] in places

    kinds = {kind.name for kind in PEACE_CHOICES}
    terms = (choice for choice in open_choices(state) if choice.subject == war.key and choice.kind in kinds)
    return [*terms, *filter(is_left_by_a_battle, open_choices(state))]


def close(act: Act, war: War) -> None:
    """A war in which no die was rolled makes no Peace, and leaves every grievance as it was."""
    state, sides = act.state, wars.sides_of(act.state, war)
    for claim in overrun(state, war):
        occupiers = [force for force in board.forces_in(state, claim.area) if force.team == claim.team]
        retreats.send_away(act, occupiers, claim.area)
        _note(war, f"{claim.team.at_start} gives back {claim.area.in_words}.")
    missions.end(state, [mission for mission in open_missions(state) if mission.war == war])
    cancel(act, GREAT_WAR, war.key)
    if not (fought := wars.was_fought(state, war)):
        if war.stage == War.Stage.DECLARED and (why := _why_overtaken(state, war)):
            _note(war, why)
        _note(war, "Not a shot was fired, so there is no Peace and no quarrel is settled.")
    war.change(stage=War.Stage.OVER)
    terms, about = " ".join(war.terms), [war.theatre.subject, *(team.code for side in sides for team in side)]
    text, place = f"The war of {wars.sides_in_words(state, war)} is over. {terms}", war.theatre.in_words
    if fought:
        news.bulletin(act, f"Peace in {place}", text, weight=news.MOMENTOUS, about=about)
        return record_peace(act, sides, terms)
    news.bulletin(act, f"The war in {place} comes to nothing", text, weight=news.NOTABLE, about=about)
    for team in (*sides[0], *sides[1]):
        for enemy in wars.opponents_in(state, war, team):
            reopen_causes(state, team, enemy)


def _why_overtaken(state: State, war: War) -> str:
    holder = wars.overtaken_by(state, war)
    return f"{holder.at_start} now holds {war.theatre.in_words}, so the armies stand down." if holder else ""


def _bury(act: Act, war: War, camp: Camp, losses: Mapping[str, int]) -> None:
    """Armies raised for this war alone are the first to fall."""
    for each in wars.belligerents(act.state, war):
        if each.team in camp.teams:
            armies = [f for f in forces_on(camp.missions) if f.team == each.team and f.type in LAND_UNITS]
            lost = max(0, losses.get(each.team.code, 0) - each.levies)
            retreats.destroy(act, armies[::-1][:lost], f"in the war in {war.theatre.in_words}", war.theatre)


def _pay_indemnity(act: Act, war: War, indemnity: Mapping[str, int]) -> None:
    pairs = paired(act.state, indemnity)
    for payer, payee in dict.fromkeys(pairs):
        finance.hand_over(act, payer, payee, amount := pairs.count((payer, payee)), "Indemnity")
        _note(war, f"{payer.at_start} pays {payee.in_words} {money(amount)}.")


def _take_spoils(act: Act, war: War, spoils: Spoils) -> None:
    """Captured colonies count against the quota first. The loser fills the rest."""
    state, areas = act.state, board.areas(act.state)
    _keep(act, war, state.teams[spoils.chief], [areas[key] for key in spoils.captured], spoils.kept)
    for code in dict.fromkeys(giver for giver, _ in spoils.owed):
        giver, codes = state.teams[code], [taker for each, taker in spoils.owed if each == code]
        takers, colonies = [state.teams[each] for each in codes], cedable(state, giver, war)
        if len(colonies) <= len(takers):
            _cede(act, war, giver, colonies, takers)
            continue
        to = names_of(dict.fromkeys(takers))
        question = f"You must cede {counted(len(takers), 'colony', 'colonies')} to {to}."
        if any(area.in_revolt for area in board.colonies(state, giver)):
            question += " One in revolt will not do."
        if theatres := still_to_defend(state, giver, war):
            question += f" You cannot give {names_of(theatres)}, where you have still to fight."
        _ask(act, CEDE, giver, war, "The price of peace", question, colonies, len(takers), takers=codes)
    if spoils.provinces:
        question = "You may take one of the loser's home areas that borders your own land."
        provinces = [areas[key] for key in spoils.provinces]
        _ask(act, ANNEX, state.teams[spoils.annexer], war, "A province for the victor", question, provinces)


def _keep(act: Act, war: War, chooser: Team, captured: Sequence[Area], most: int) -> None:
    if len(captured) <= most:
        return _confirm_captures(act, war, captured)
    question = f"You may keep {counted(most, 'colony', 'colonies')} of those captured. The rest go back."
    _ask(act, KEEP, chooser, war, "The spoils of war", question, captured, most)


def _confirm_captures(act: Act, war: War, kept: Sequence[Area]) -> None:
    for claim in overrun(act.state, war):
        if claim.area in kept and claim.area.holder:
            _cede(act, war, claim.area.holder, [claim.area], [claim.team])


def _cede(act: Act, war: War, giver: Team, ceded: Sequence[Area], takers: Sequence[Team]) -> None:
    gains: dict[Team, list[Area]] = {}
    for area, taker in zip(ceded, takers, strict=False):
        report(act, hand_over(act, area, taker), area)
        _cancel_retreats(act, area)
        gains.setdefault(taker, []).append(area)
    for taker, areas in gains.items():
        points = len(areas) * settings(act.state).support_new_colony
        earned = f" ({signed(points)} Domestic Support)" if points else ""
        _note(war, f"{giver.at_start} cedes {names_of(areas)} to {taker.in_words}{earned}.")


def _cancel_retreats(act: Act, area: Area) -> None:
    """Once it has changed hands, the beaten there have either been sent away or are on their own ground."""
    for choice in open_choices(act.state):
        if choice.kind == retreats.RETREAT.name and choice.details["area"] == area.key:
            choice.change(answer=[])


def _score_the_sea(act: Act, war: War, but: Collection[str] = ()) -> None:
    """For a power with no result on land: a victory if its side won more of its battles at sea than it lost."""
    state, tally = act.state, dict[str, int]()
    for fight in wars.fights_of_turn(state):
        if fight.war == war and fight.kind != Fight.Kind.WAR and (verdict := verdict_of(fight)):
            for index, side in enumerate(verdict.sides):
                for code in side.teams:
                    tally[code] = tally.get(code, 0) + (1 if index == verdict.winner else -1)
    for code, team in state.teams.items():
        if (balance := tally.get(code)) and code not in but:
            points = score(settings(state), team, war.theatre, won=balance > 0)
            result = f"{'Victory' if balance > 0 else 'Defeat'} at sea"
            change_support(act, team, points, result)
            _note(war, f"{result} for {team.in_words} ({signed(points)} Domestic Support).")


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
    default = list(options)[:count]
    due = retreats.deadline(state, holds_up_a_fight=bool(wars.linked_wars(state, war)))
    holders = {area.key: area.holder and area.holder.code for area in areas}
    details = {"takers": list(takers), "holders": holders}
    ask(act, kind, team, title, question, options, default=default, due=due, public=True, subject=war.key, **details)


def _chosen(act: Act, choice: Choice, picked: list[str]) -> tuple[War, list[Area]]:
    areas = [board.areas(act.state)[key] for key in picked if key != SPARE]
    unchanged = [area for area in areas if area.holder and area.holder.code == choice.details["holders"][area.key]]
    return act.state.index(War, "key")[choice.subject], unchanged


def _kept(act: Act, choice: Choice, picked: list[str]) -> None:
    _confirm_captures(act, *_chosen(act, choice, picked))


def _ceded(act: Act, choice: Choice, picked: list[str]) -> None:
    war, areas = _chosen(act, choice, picked)
    _cede(act, war, act.team, areas, [act.state.teams[code] for code in choice.details["takers"]])


def _annexed(act: Act, choice: Choice, picked: list[str]) -> None:
    war, areas = _chosen(act, choice, picked)
    for area in areas:
        if area.holder and len(board.homeland(act.state, area.holder)) > 1:
            _cede(act, war, area.holder, [area], [act.team])


KEEP = ChoiceKind("peace.keep", _kept)
CEDE = ChoiceKind("peace.cede", _ceded)
ANNEX = ChoiceKind("peace.annex", _annexed)
PEACE_CHOICES = (KEEP, CEDE, ANNEX)
