"""When a belligerent must test, what it adds to its two dice, and the verdict on the whole war."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product

from engine.rules.dice import D6, Modifier, Roller, bonus_of, itemise
from games.coalitions.rules.facts import Facts
from games.coalitions.rules.powers import Allegiance, Nation

FALLS_AT = 12
INVASION = 50
COLONIES_COUNT_FROM = 1806
# From January of each year, what its stiffening resolve takes off a power's roll. They add up.
RESOLVE = {Nation.AUSTRIA: {1809: -1, 1813: -1}, Nation.PRUSSIA: {1813: -2}, Nation.RUSSIA: {1812: -4}}


class WarVerdict(StrEnum):
    DECISIVE_BRITISH_VICTORY = "decisive_british_victory"
    BRITISH_VICTORY = "british_victory"
    DRAW = "draw"
    MORAL_VICTORY = "moral_victory"
    VICTORY = "victory"
    MASTER_OF_THE_CONTINENT = "master_of_the_continent"
    MASTER_OF_THE_SEAS = "master_of_the_seas"
    MASTER_OF_THE_WORLD = "master_of_the_world"


@dataclass(frozen=True)
class Plight:
    """`cities` are the large ones that count against the power."""

    power: Nation
    year: int
    cities: int = 0
    first_fall: bool = False
    conquered_before: bool = False
    enemy_cities: int = 0
    allied_to_france: bool = False
    colonies: int = 0
    all_cities: bool = False
    british_in_spain: bool = False


@dataclass(frozen=True)
class ConquestTest:
    modifiers: tuple[Modifier, ...]

    @property
    def bonus(self) -> int:
        return bonus_of(self.modifiers)

    @property
    def needs(self) -> int:
        """The least total of the two dice on which it falls."""
        return max(2, FALLS_AT - self.bonus)

    @property
    def odds(self) -> Fraction:
        return Fraction(sum(sum(throw) >= self.needs for throw in product(D6.faces, repeat=2)), len(D6.faces) ** 2)

    def roll(self, roller: Roller) -> tuple[int, bool]:
        """The two dice together, and whether the power falls."""
        thrown = roller(D6) + roller(D6)
        return thrown, thrown >= self.needs


def plight_of(
    power: Nation, status: Allegiance, facts: Facts, year: int, *, falls: int, conquests: int
) -> Plight | None:
    """None while the power has no test to take. `falls` counts the times that its capital has been taken."""
    if not status.is_belligerent:
        return None
    if power is Nation.SPAIN and status is Allegiance.FRENCH_BELLIGERENT:
        landed = facts.british_in_spain or facts.british_in_gibraltar
        plight = Plight(power, year, allied_to_france=True, colonies=facts.spain_colonies, british_in_spain=landed)
        return plight if facts.spain_colonies and year >= COLONIES_COUNT_FROM else None
    if power is Nation.FRANCE and conquests:
        cities = facts.france_cities + facts.paris
        plight = Plight(power, year, cities, conquered_before=True, enemy_cities=facts.enemy_cities)
        return plight if facts.enemy_elements >= INVASION else None
    if not facts.has_fallen(power):
        return None
    if power is Nation.SPAIN:
        return Plight(power, year, all_cities=facts.spain_overrun, british_in_spain=facts.british_in_spain)
    return Plight(power, year, facts.of(power, "cities"), first_fall=falls == 1)


def conquest_test(plight: Plight, *, british_in_spain: int = -1) -> ConquestTest:
    """`british_in_spain` is what British troops add while Spain is France's ally. It is printed as a minus."""
    power = plight.power
    if power is Nation.OTTOMANS:
        return ConquestTest(())
    if power is Nation.SPAIN:
        with_france = plight.allied_to_france
        return ConquestTest(
            itemise(
                Modifier("Colonies lost", plight.colonies if with_france else 0),
                Modifier("Every city lost", int(plight.all_cities and not with_france)),
                Modifier("British units in Spain", plight.british_in_spain * (british_in_spain if with_france else -1)),
            )
        )
    second_time = power is Nation.FRANCE and plight.conquered_before
    return ConquestTest(
        itemise(
            Modifier("Large cities lost", plight.cities),
            Modifier("The capital's first fall", int(plight.first_fall and power in RESOLVE)),
            Modifier("Large enemy cities held", -plight.enemy_cities if second_time else 0),
            *(Modifier(f"From {year}", less) for year, less in RESOLVE.get(power, {}).items() if plight.year >= year),
        )
    )


def verdict(*, paris_held: bool, entered_capital: bool, conquered: Collection[Nation]) -> WarVerdict:
    """The highest level that France has met. Master of the World alone does not ask for Paris."""
    levels = {
        WarVerdict.MASTER_OF_THE_WORLD: Nation.BRITAIN in conquered and Nation.RUSSIA in conquered,
        WarVerdict.BRITISH_VICTORY: not paris_held,
        WarVerdict.MASTER_OF_THE_SEAS: Nation.BRITAIN in conquered,
        WarVerdict.MASTER_OF_THE_CONTINENT: Nation.RUSSIA in conquered,
        WarVerdict.VICTORY: Nation.SPAIN in conquered,
        WarVerdict.MORAL_VICTORY: entered_capital,
    }
    return next((level for level, met in levels.items() if met), WarVerdict.DRAW)
