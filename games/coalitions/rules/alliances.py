"""The roll that moves a neutral one rung."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.rules.dice import D6, Modifier, Threshold, itemise
from games.coalitions.rules.facts import Facts, Poland
from games.coalitions.rules.powers import COURTED, Allegiance, Nation, Player

FIRST_YEAR, LAST_YEAR = 1805, 1815

# A power that cannot be rolled for in a year has no number.
Chart = Mapping[int, Mapping[Nation, int]]
_PRINTED = ("**777", "**567", "**667", "76756", "76756", "66756", "66756", "56646", "45546", "34436", "23336")
CHART: Chart = {
    year: {power: int(number) for power, number in zip(COURTED, row, strict=True) if number != "*"}
    for year, row in enumerate(_PRINTED, start=FIRST_YEAR)
}
POLAND = {
    Poland.NONE: {Nation.PRUSSIA: -1, Nation.RUSSIA: -1},
    Poland.PARTIAL: {},
    Poland.KINGDOM: {Nation.PRUSSIA: 1, Nation.RUSSIA: 2},
}


@dataclass(frozen=True)
class Circumstances:
    """`enemies_of_france` counts Britain, and not the power that is rolled for."""

    enemies_of_france: int
    poland: Poland
    french_in_russia: bool
    french_hold_russian_capital: bool
    lost_territory: bool
    french_side_near_ottomans: bool
    british_side_near_ottomans: bool
    russia_british_ally: bool
    austria_british_ally: bool


def circumstances_of(power: Nation, ladder: Mapping[Nation, Allegiance], facts: Facts) -> Circumstances:
    enemies = {
        other for other, status in ladder.items() if status is Allegiance.BRITISH_BELLIGERENT and other is not power
    }
    # While Russia is on the French side, the enemy that holds a capital is not France.
    in_capital = (facts.moscow or facts.petersburg) and ladder[Nation.RUSSIA].side is not Player.FRENCH
    return Circumstances(
        enemies_of_france=len(enemies),
        poland=facts.poland,
        french_in_russia=facts.french_in_russia or in_capital,
        french_hold_russian_capital=in_capital,
        lost_territory=bool(facts.of(power, "lost_land")),
        french_side_near_ottomans=facts.french_side_near_ottomans,
        british_side_near_ottomans=facts.british_side_near_ottomans,
        russia_british_ally=Nation.RUSSIA in enemies,
        austria_british_ally=Nation.AUSTRIA in enemies,
    )


def alliance_modifiers(power: Nation, now: Circumstances) -> tuple[Modifier, ...]:
    if power is Nation.SPAIN:
        return ()
    ottoman, german = power is Nation.OTTOMANS, power in (Nation.AUSTRIA, Nation.PRUSSIA)
    return itemise(
        Modifier(f"{now.enemies_of_france} powers at war with France", min(2, max(0, now.enemies_of_france - 2))),
        Modifier(f"Poland: {now.poland.label.lower()}", POLAND[now.poland].get(power, 0)),
        Modifier("French units in Russia", -now.french_in_russia),
        Modifier("The French hold Moscow or St Petersburg", -now.french_hold_russian_capital),
        Modifier("No territory lost to France", -(german and not now.lost_territory)),
        Modifier("The French side is near", int(ottoman and now.french_side_near_ottomans)),
        Modifier("The British side is near", -(ottoman and now.british_side_near_ottomans)),
        Modifier("Russia is a British ally", -(ottoman and now.russia_british_ally)),
        Modifier("Austria is a British ally", -(ottoman and now.austria_british_ally)),
    )


def alliance_test(player: Player, number: int, modifiers: tuple[Modifier, ...], *, literal: bool = False) -> Threshold:
    """Britain must reach the number, and France stay below it. Read literally, the modifiers move the number."""
    test = Threshold(D6, number, modifiers) if player is Player.BRITISH else Threshold(D6, number - 1, modifiers, True)
    return replace(test, target=test.target + test.bonus, modifiers=()) if literal else test
