"""Where the powers stand, and what that allows. Nothing in this game is secret."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from fractions import Fraction

from engine.clock.selectors import not_ready
from engine.core.audience import Viewer
from engine.core.feature import Answer
from engine.models import Team
from engine.rules.dice import Modifier, Threshold
from engine.rules.questions import odds_text
from engine.store.state import State, derived
from engine.wording import counted
from games.coalitions.models import Attempt, Milestone, Option, PeaceOffer, Report, Standing
from games.coalitions.rules import conquest
from games.coalitions.rules.alliances import LAST_YEAR, alliance_modifiers, alliance_test, circumstances_of
from games.coalitions.rules.conquest import ConquestTest, WarVerdict, conquest_test, plight_of
from games.coalitions.rules.facts import Facts, Poland
from games.coalitions.rules.powers import (
    BAR_MONTHS,
    COURTED,
    OWE_PASSAGE,
    PASSAGE_ENDS,
    PRINCIPALS,
    TRADE_ENDS,
    Allegiance,
    Nation,
    Player,
    controller,
    may_stand,
)
from games.coalitions.scenario import Settings

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
VERDICTS = {
    WarVerdict.DECISIVE_BRITISH_VICTORY: "A decisive British victory: France has been conquered a second time.",
    WarVerdict.BRITISH_VICTORY: "A British victory: Paris is lost.",
    WarVerdict.DRAW: "A draw: France holds Paris, and no more.",
    WarVerdict.MORAL_VICTORY: "A French moral victory: Paris is held, and a hostile capital was entered.",
    WarVerdict.VICTORY: "A French victory: Paris is held, and Spain was conquered.",
    WarVerdict.MASTER_OF_THE_CONTINENT: "A decisive French victory, as Master of the Continent: Russia was conquered.",
    WarVerdict.MASTER_OF_THE_SEAS: "A decisive French victory, as Master of the Seas: Britain was conquered.",
    WarVerdict.MASTER_OF_THE_WORLD: "France is Master of the World: Britain and Russia were both conquered.",
}


@dataclass(frozen=True)
class Prospect:
    """An alliance roll as it would be now, or why there can be none."""

    power: Nation
    barred: str = ""
    number: int = 0
    modifiers: tuple[Modifier, ...] = ()
    test: Threshold | None = None

    @property
    def odds(self) -> Fraction:
        return self.test.odds if self.test else Fraction(0)

    @property
    def needs(self) -> str:
        """What the die itself must show, as in "5 or more". Blank if no roll will do."""
        if self.test is None or not self.odds:
            return ""
        if self.odds == 1:
            return "any roll"
        return f"{self.test.target - self.test.bonus} or {'less' if self.test.roll_under else 'more'}"


@derived
def settings_of(state: State) -> Settings:
    return Settings(**state.game.rulebook["settings"])


def year_and_month(state: State, turn: int) -> tuple[int, int]:
    years, month = divmod(turn - 1, len(MONTHS))
    return settings_of(state).first_year + years, month + 1


def date(state: State, turn: int) -> str:
    year, month = year_and_month(state, turn)
    return f"{MONTHS[month - 1]} {year}"


def standing(state: State, power: Nation) -> Standing:
    return state.index(Standing, "power")[power]


@derived
def ladder(state: State) -> dict[Nation, Allegiance]:
    return {Nation(row.power): Allegiance(row.status) for row in state.rows(Standing)}


def player_of(state: State, power: Nation) -> Team:
    return state.teams[controller(power, ladder(state)[power])]


@derived
def facts_of(state: State) -> Facts:
    known = {name: fact for report in state.rows(Report) for name, fact in report.facts.items()}
    return Facts(**known | {"poland": Poland(known.get("poland", Poland.NONE))})


def barred_until(state: State, power: Nation) -> int | None:
    """The first month after the twelve that follow its conquest, if that is still to come."""
    conquered = standing(state, power).conquered_in
    return conquered + BAR_MONTHS if conquered and state.turn < conquered + BAR_MONTHS else None


def rejoins_in(state: State, power: Nation) -> int | None:
    """The month in which a Britain or France that is out of the war comes back, however it left."""
    if power not in PRINCIPALS or ladder(state)[power] is PRINCIPALS[power]:
        return None
    left = max(each.turn for each in state.grouped(Milestone, "power", power.value) if each.status)
    return max(left, 1) + BAR_MONTHS


@derived
def prospects(state: State, player: Player) -> dict[Nation, Prospect]:
    return {power: _prospect(state, player, power) for power in COURTED}


def _prospect(state: State, player: Player, power: Nation) -> Prospect:
    year = year_and_month(state, state.turn)[0]
    if ladder(state)[power].is_belligerent:
        return Prospect(power, "Only a neutral can be rolled for.")
    if until := barred_until(state, power):
        return Prospect(power, f"Conquered, so there is no roll until {date(state, until)}.")
    if (number := state.game.rulebook["chart"][str(min(year, LAST_YEAR))].get(power)) is None:
        return Prospect(power, f"No roll is allowed in {year}.")
    modifiers = alliance_modifiers(power, circumstances_of(power, ladder(state), facts_of(state)))
    test = alliance_test(player, number, modifiers, literal=settings_of(state).literal_modifiers)
    return Prospect(power, "", number, modifiers, test)


@derived
def conquest_tests(state: State) -> dict[Nation, ConquestTest]:
    """For each power whose trigger holds, even if it cannot fail."""
    year, sign = year_and_month(state, state.turn)[0], settings_of(state).british_in_spain
    plights = (
        plight_of(
            Nation(row.power), Allegiance(row.status), facts_of(state), year, falls=row.falls, conquests=row.conquests
        )
        for row in state.rows(Standing)
    )
    return {plight.power: conquest_test(plight, british_in_spain=sign) for plight in plights if plight}


def untested(state: State) -> list[Nation]:
    tests = conquest_tests(state)
    return [power for power in tests if tests[power].odds and standing(state, power).tested_in != state.turn]


def why_no_roll(state: State, player: Player) -> str:
    made = state.fetch(state.query(Attempt).filter(turn=state.turn, player=player))
    if any(not attempt.power for attempt in made):
        return "You have passed for this month."
    if player is Player.BRITISH:
        return "Britain has had its roll for this month." if made else ""
    return "" if state.rows(Option) else "France has no option. It earns one by conquering a British ally."


def can_court(state: State, player: Player) -> bool:
    return any(each.odds for each in prospects(state, player).values()) and not why_no_roll(state, player)


def awaited(state: State) -> list[Team]:
    """The game opens by waiting for both players, so that they can look at the position first."""
    step = state.period.key
    if step == "conquest":
        return [player_of(state, power) for power in untested(state)] + (not_ready(state) if state.turn == 1 else [])
    if step == "campaign":
        return not_ready(state)
    return [state.teams[step]] if can_court(state, Player(step)) else []


def owes_passage(state: State, power: Nation) -> bool:
    in_time = year_and_month(state, state.turn) < PASSAGE_ENDS
    beaten = power in OWE_PASSAGE and standing(state, power).defeats > 0
    return beaten and in_time and not ladder(state)[power].is_belligerent


def duties(state: State, power: Nation) -> Iterator[str]:
    row, facts = standing(state, power), facts_of(state)
    if row.conquered_in is not None and state.turn - row.conquered_in < 2:
        yield f"From {date(state, row.conquered_in + 1)} it must stop fighting and bring its forces home."
    if owes_passage(state, power):
        expeditions = f", and {counted(row.expeditions, 'expedition')}" if row.expeditions else ""
        yield f"Through January 1813 it owes France passage{expeditions}."
    bound = power is Nation.RUSSIA and facts.tilsit and not facts.tilsit_broken
    if bound and year_and_month(state, state.turn) < TRADE_ENDS and not ladder(state)[power].is_belligerent:
        yield "Until June 1812 it must agree to any French request for trade."


def freedoms(state: State, power: Nation) -> str:
    status, attacked = ladder(state)[power], facts_of(state).of(power, "attacked")
    if status.is_belligerent:
        return "It may do anything."
    if attacked:
        return "It has been attacked, so its limits are lifted. It may declare war on the attacker and its allies."
    if status.side:
        return "It may defend itself and use any diplomacy, but declares no war and leaves its borders only by sea."
    return (
        "It may build, trade, and sail to its dependencies, and uses diplomacy only for passage to them. Its forces "
        "move only between cities, and are spread evenly over those of size 3 or more, its capital apart."
    )


def verdict_now(state: State) -> WarVerdict:
    facts, beaten = facts_of(state), [Nation(row.power) for row in state.rows(Standing) if row.defeats]
    return conquest.verdict(paris_held=not facts.paris, entered_capital=facts.entered_capital, conquered=beaten)


def describe(viewer: Viewer) -> Answer:
    state = viewer.state
    tests = conquest_tests(state)
    return {
        "teams": {},
        "waiting_for": [] if state.calendar.finished else [team.code for team in dict.fromkeys(awaited(state))],
        "powers": {
            power.value: {
                "status": status,
                "player": player_of(state, power).code,
                "barred_until": (until := barred_until(state, power)) and date(state, until),
                "duties": list(duties(state, power)),
                "conquest_odds": odds_text(tests[power].odds) if power in tests else None,
            }
            for power, status in ladder(state).items()
        },
        "alliance_odds": {
            player.value: {
                power.value: odds_text(each.odds) for power, each in prospects(state, player).items() if each.test
            }
            for player in Player
        },
        "options": [date(state, option.last_month) for option in state.rows(Option)],
        "terms": {terms.power: terms.proposals for terms in state.rows(PeaceOffer)},
        "facts": asdict(facts_of(state)),
        "verdict_now": verdict_now(state),
    }


def faults(state: State) -> Iterator[str]:
    for power in PRINCIPALS:
        if not may_stand(power, ladder(state)[power]):
            yield f"{power.at_start} is either at war on its own side, or unaligned."
    if contradiction := facts_of(state).contradiction():
        yield contradiction[1]
