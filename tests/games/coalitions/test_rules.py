from fractions import Fraction

import pytest

from games.coalitions.rules.alliances import CHART, alliance_modifiers, alliance_test, circumstances_of
from games.coalitions.rules.conquest import WarVerdict, conquest_test, plight_of, verdict
from games.coalitions.rules.facts import Facts, Poland
from games.coalitions.rules.powers import JANUARY_1805, Allegiance, Nation, Player
from games.coalitions.scenario import read_scenario

WITH_BRITAIN, WITH_FRANCE = Allegiance.BRITISH_BELLIGERENT, Allegiance.FRENCH_BELLIGERENT


def modifier(power, facts, **ladder):
    return sum(each.value for each in alliance_modifiers(power, circumstances_of(power, JANUARY_1805 | ladder, facts)))


def test_prussia_in_january_1805_is_out_of_reach_unless_read_literally():
    modifiers = alliance_modifiers(Nation.PRUSSIA, circumstances_of(Nation.PRUSSIA, JANUARY_1805, Facts()))
    odds = [alliance_test(Player.BRITISH, 7, modifiers, literal=literal).odds for literal in (False, True)]
    assert odds == [0, Fraction(1, 3)]


def test_alliance_modifiers_come_from_the_ladder_and_the_board():
    three = {"austria": WITH_BRITAIN, "russia": WITH_BRITAIN}
    assert modifier(Nation.OTTOMANS, Facts(), **three) == +1 - 1 - 1
    assert (
        modifier(Nation.PRUSSIA, Facts(poland=Poland.KINGDOM, prussia_lost_land=True), **three, spain=WITH_BRITAIN) == 3
    )
    assert modifier(Nation.RUSSIA, Facts(poland=Poland.PARTIAL, moscow=True)) == -2
    assert modifier(Nation.OTTOMANS, Facts(moscow=True), russia=WITH_FRANCE) == 0
    assert modifier(Nation.SPAIN, Facts(moscow=True), **three) == 0


@pytest.mark.parametrize(
    ("power", "status", "year", "facts", "bonus"),
    [
        ("austria", WITH_BRITAIN, 1813, Facts(vienna=True, austria_cities=2), 2 + 1 - 2),
        ("austria", Allegiance.BRITISH_NEUTRAL, 1805, Facts(vienna=True), None),
        ("prussia", WITH_BRITAIN, 1813, Facts(berlin=True), 1 - 2),
        ("russia", WITH_BRITAIN, 1811, Facts(moscow=True), None),
        ("russia", WITH_BRITAIN, 1812, Facts(moscow=True, petersburg=True, russia_cities=3), 3 + 1 - 4),
        ("spain", WITH_FRANCE, 1805, Facts(spain_colonies=1), None),
        ("spain", WITH_FRANCE, 1806, Facts(spain_colonies=1, british_in_gibraltar=True), 0),
        ("spain", WITH_BRITAIN, 1809, Facts(madrid=True, spain_overrun=True, british_in_gibraltar=True), 1),
        ("ottomans", WITH_FRANCE, 1809, Facts(constantinople=True), 0),
        ("britain", WITH_BRITAIN, 1805, Facts(london=True, britain_cities=2), 2),
        ("france", WITH_FRANCE, 1814, Facts(paris=True, france_cities=1, enemy_cities=3), 1),
    ],
)
def test_each_powers_trigger_and_modifiers(power, status, year, facts, bonus):
    plight = plight_of(Nation(power), status, facts, year, falls=1, conquests=0)
    assert (plight and conquest_test(plight).bonus) == bonus


def test_frances_second_test_needs_fifty_elements_and_counts_paris():
    def second(**facts):
        return plight_of(Nation.FRANCE, WITH_FRANCE, Facts(**facts), 1815, falls=2, conquests=1)

    assert second(paris=True, enemy_elements=49) is None
    assert conquest_test(second(paris=True, france_cities=4, enemy_cities=1, enemy_elements=50)).odds == Fraction(
        15, 36
    )


def test_only_the_master_of_the_world_can_do_without_paris():
    beaten = [Nation.SPAIN, Nation.RUSSIA, Nation.BRITAIN]
    held = [verdict(paris_held=True, entered_capital=True, conquered=beaten[:count]) for count in range(4)]
    assert held == [
        WarVerdict.MORAL_VICTORY,
        WarVerdict.VICTORY,
        WarVerdict.MASTER_OF_THE_CONTINENT,
        WarVerdict.MASTER_OF_THE_WORLD,
    ]
    lost = [verdict(paris_held=False, entered_capital=True, conquered=beaten[:count]) for count in (2, 3)]
    assert lost == [WarVerdict.BRITISH_VICTORY, WarVerdict.MASTER_OF_THE_WORLD]


def test_the_bundled_tables_are_the_rulebooks():
    scenario = read_scenario("coalitions-1805")
    assert (scenario.chart, scenario.powers) == (CHART, JANUARY_1805)
