"""The battle sheet: each side's modifiers and odds, then the dice and every consequence. All of it is public."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from engine.models import Team
from engine.rules.dice import Modifier
from engine.store.state import State
from engine.wording import counted, listed, names_of, signed
from finance.wording import money
from games.gunboat.models import Fight
from games.gunboat.war.line_ups import Camp, line_up
from games.gunboat.war.spoils import Spoils, spoils_of
from mapboard.selectors import board


@dataclass(frozen=True)
class SideSheet:
    teams: list[str]
    strength: str
    modifiers: list[Modifier]
    odds: float
    faces: list[int] = field(default_factory=list)
    total: int | None = None

    @classmethod
    def of(cls, camp: Camp) -> "SideSheet":
        return cls([team.code for team in camp.teams], camp.strength, list(camp.modifiers), float(camp.odds))


@dataclass(frozen=True)
class BattleVerdict:
    """What the dice decided. Each mapping is by power; a negative indemnity or count of colonies is given up.

    `colonies` and `home_areas` are what the rulebook's table allows. `spoils` is what there was to take, when applied.
    """

    sides: list[SideSheet]
    winner: int | None
    losses: dict[str, int]
    support: dict[str, int]
    refused: list[str] = field(default_factory=list)
    indemnity: dict[str, int] = field(default_factory=dict)
    colonies: dict[str, int] = field(default_factory=dict)
    home_areas: int = 0
    spoils: Spoils | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class BattleSheet:
    fight: Fight
    sides: list[tuple[list[Team], SideSheet]]
    winner: int | None
    consequences: list[str]


def verdict_of(fight: Fight) -> BattleVerdict | None:
    if (stored := fight.verdict) is None:
        return None
    sides = [{**side, "modifiers": [Modifier(**each) for each in side["modifiers"]]} for side in stored["sides"]]
    spoils = Spoils(**stored["spoils"]) if stored.get("spoils") else None
    return BattleVerdict(**{**stored, "sides": [SideSheet(**side) for side in sides], "spoils": spoils})


def as_things_stand(state: State, fight: Fight, verdict: BattleVerdict) -> BattleVerdict:
    """Until a war's result is applied, its spoils follow the map and the allies' shares."""
    if fight.stage != Fight.Stage.ROLLED or fight.kind != Fight.Kind.WAR or verdict.winner is None or not fight.war:
        return verdict
    spoils = spoils_of(state, fight.war, verdict.winner, verdict.colonies, verdict.indemnity, verdict.home_areas)
    return replace(verdict, spoils=spoils)


def battle_sheet(state: State, fight: Fight) -> BattleSheet:
    verdict = verdict_of(fight)
    sides = verdict.sides if verdict else [SideSheet.of(camp) for camp in line_up(state, fight).camps]
    return BattleSheet(
        fight=fight,
        sides=[([state.teams[code] for code in side.teams], side) for side in sides],
        winner=verdict.winner if verdict else None,
        consequences=list(consequences(state, fight, as_things_stand(state, fight, verdict))) if verdict else [],
    )


def consequences(state: State, fight: Fight, verdict: BattleVerdict) -> Iterator[str]:
    """The first sentence says who won. Powers are taken in the game's order, however the verdict was stored."""
    yield from _outcome(state, fight, verdict)
    unit = {"war": ("army", "armies"), "clash": ("unit", "units")}.get(fight.kind, ("ship unit", "ship units"))
    spoils = verdict.spoils
    colonies = _net_gains(spoils) if spoils else verdict.colonies
    for code, team in state.teams.items():
        lost, paid, ceded = (each.get(code, 0) for each in (verdict.losses, verdict.indemnity, colonies))
        for_land = max(0, ceded) * spoils.support_each if spoils else 0
        points = verdict.support.get(code, 0) + for_land
        of_which = f" ({for_land} of it for the {'colony' if ceded == 1 else 'colonies'})" if for_land else ""
        parts = [
            lost and f"loses {counted(lost, *unit)}",
            paid and f"{'receives' if paid > 0 else 'pays'} an indemnity of {money(abs(paid))}",
            ceded and f"{'gains' if ceded > 0 else 'cedes'} {_colonies(abs(ceded))}",
            points and f"{'earns' if points > 0 else 'forfeits'} {abs(points)} Domestic Support{of_which}",
        ]
        if told := listed(part for part in parts if isinstance(part, str)):
            yield f"{team.at_start} {told}."
    if spoils:
        yield from _rest_of_the_spoils(state, spoils, colonies)


def _net_gains(spoils: Spoils) -> dict[str, int]:
    gains: dict[str, int] = {}
    for giver, taker in spoils.passings or ():
        gains |= {giver: gains.get(giver, 0) - 1, taker: gains.get(taker, 0) + 1}
    return gains


def _rest_of_the_spoils(state: State, spoils: Spoils, gains: dict[str, int]) -> Iterator[str]:
    each = f"{signed(spoils.support_each)} Domestic Support"
    if spoils.passings is None:
        chief, kept = state.teams[spoils.chief], _colonies(spoils.kept)
        yield f"The victors keep {kept} of those captured, at {each} each for the captor. {chief.does('chooses')}."
    for code, team in state.teams.items():
        if short := spoils.shortfall.get(code):
            other = "other " if gains.get(code) else ""
            yield f"{team.does('has')} no {other}colony that it can cede, and the {short} lacking will not be made up."
    if spoils.provinces:
        places = " or ".join(board.areas(state)[key].in_words for key in spoils.provinces)
        yield f"{state.teams[spoils.annexer].at_start} may also take one home area, for {each}: {places}."


def _colonies(count: int) -> str:
    return counted(count, "colony", "colonies")


def _outcome(state: State, fight: Fight, verdict: BattleVerdict) -> Iterator[str]:
    names = [names_of([state.teams[code] for code in side.teams] or [fight.area]) for side in verdict.sides]
    place = fight.area.in_words
    if fight.kind == Fight.Kind.BIDS:
        chosen = "no protector" if verdict.winner is None else f"the protection of {names[verdict.winner]}"
        yield f"{fight.area.does('accepts')} {chosen}."
        if verdict.refused:
            yield f"It is now Hostile to {names_of(state.teams[code] for code in verdict.refused)}."
        return
    if verdict.winner is None:
        yield "The war is drawn, with no losses or terms."
        return
    winner = names[verdict.winner]
    losers = listed(name for side, name in enumerate(names) if side != verdict.winner)
    if fight.kind == Fight.Kind.WAR:
        first, second = (side.total or 0 for side in verdict.sides)
        yield f"Victory for {winner} over {losers}, by a margin of {abs(first - second)}."
    elif fight.kind != Fight.Kind.STRAIT:
        yield f"Victory for {winner}. What is left of the forces of {losers} must retire from {place}."
    elif verdict.winner == 0:
        yield f"The ships of {winner} force the passage, which is open to that power for this turn."
    else:
        yield f"The forts hold, and the forces of {losers} turn back."
