"""Friendly territory, retreats, winter and the end of the game."""

from dataclasses import replace

import pytest

from games.diplomacy.rules.board import board_from
from games.diplomacy.rules.maps import MapName, map_tables, named_board
from games.diplomacy.rules.notation import parse_order, parse_unit
from games.diplomacy.rules.pieces import Phase
from games.diplomacy.rules.position import opening
from games.diplomacy.rules.year import Ending, Season, Victory, centres_to_win, ending, has_orders, play
from tests.games.diplomacy.positions import by_power, owning, standing, units, why, winter

BOARD = named_board(MapName.STANDARD_AIR)
SPRING, SPRING_RETREATS, FALL, FALL_RETREATS, WINTER = Season


def given(text, **changes):
    placed = [parse_unit(BOARD, power.lower(), unit) for power, listed in by_power(text).items() for unit in listed]
    return replace(opening(BOARD), units={unit.at: unit for unit in placed}, **changes)


def after(position, season, text=""):
    orders = {power.lower(): [parse_order(BOARD, each) for each in listed] for power, listed in by_power(text).items()}
    return play(position, season, orders).position


def on_board(position):
    return sorted(map(str, position.units.values()))


def test_territory_stays_with_whoever_last_ended_a_fall_there():
    position = after(given("Germany: A mun. France: W @fra"), FALL, "Germany: A mun - bur")
    position = after(position, SPRING, "Germany: A bur - mun")
    assert on_board(after(position, FALL, "France: W @fra - bur")) == ["A mun", "W @fra"]
    assert after(position, FALL).owners["bur"] == "germany"


def test_an_army_takes_a_centre_under_an_enemy_wing():
    assert after(given("Germany: A bur. France: W @fra"), FALL, "Germany: A bur - par").owners["par"] == "germany"


def test_a_sea_is_claimed_in_the_fall_and_not_in_passing():
    at_sea = after(given("England: F lon, W @nor"), SPRING, "England: F lon - nth")
    passed = after(at_sea, FALL, "England: F nth - nwy")
    assert on_board(after(passed, SPRING, "England: W @nor - nth")) == ["F nwy", "W @nor"]
    stayed = after(after(at_sea, FALL), SPRING, "England: F nth - nwy")
    assert on_board(after(stayed, FALL, "England: W @nor - nth")) == ["F nwy", "W nth"]


def test_a_fleet_that_starts_at_sea_owns_it():
    tables = dict(map_tables(MapName.STANDARD_AIR))
    tables["powers"] = [{**tables["powers"][1], "units": "F nth"}]
    assert opening(board_from(tables)).owners["nth"] == "england"


def test_ownership_waits_for_the_fall_retreats():
    position = given("France: A pic, W @ger. Germany: W kie, W mun. Italy: A tyr. Austria: A vie, A tri")
    position = after(position, SPRING, "France: A pic - bel")
    fall = "France: A bel - hol. Germany: W kie - @ger, W mun S W kie - @ger. Austria: A vie - tyr, A tri S A vie - tyr"
    position = after(position, FALL, fall)
    assert [haven for haven in position.dislodged["@ger"].retreats if haven[0] != "@"] == []
    assert "hol" not in position.owners
    position = after(position, FALL_RETREATS, "France: W @ger - bel. Italy: A tyr - boh")
    assert (position.owners["hol"], position.owners["boh"], position.owners.get("bel")) == ("france", "italy", None)
    assert "bel" not in position.units


def test_a_missile_claims_nothing_and_blocks_a_build():
    position = after(given("Germany: M bur, M par. France: W @fra"), FALL)
    assert (position.owners["bur"], position.centres_of("france")) == ("france", ["bre", "mar", "par"])
    assert on_board(after(position, WINTER, "France: Build A par")) == ["M bur", "M par", "W @fra"]
    assert after(position, SPRING, "France: W @fra - bur").dislodged.keys() == {"bur"}


def test_bombing_and_launching_end_before_the_retreats():
    position = given("France: W @fra, A bre. Germany: A mar, M ruh. England: F eng, F mao, A kie. Italy: A pie, F lyo")
    attacks = "England: F eng - bre, F mao S F eng - bre, A kie - ruh. Italy: A pie - mar, F lyo S A pie - mar"
    position = after(position, SPRING, f"France: W @fra B. {attacks}")
    assert position.dislodged.keys() == {"bre", "mar", "ruh"}
    position = after(position, SPRING_RETREATS, "France: A bre - gas. Germany: A mar - gas, M ruh L lon")
    assert on_board(position) == ["A mar", "A ruh", "F bre", "F lyo", "F mao", "W @fra"]
    assert not position.destroyed


def test_a_centre_lost_in_winter_counts_a_year_later_and_one_lost_in_the_fall_at_once():
    start = given("Germany: A ruh, A sil, F hel. France: M gas", owners=opening(BOARD).owners)
    position = after(start, WINTER, "France: M gas L ber")
    assert (len(position.units_of("germany")), position.centres_of("germany")) == (3, ["kie", "mun"])
    assert len(after(position, WINTER).units_of("germany")) == 2
    assert len(after(after(start, FALL, "France: M gas L ber"), WINTER).units_of("germany")) == 2


FRANCE = "France: par, bre, mar"
# fmt: off
WINTERS = {
    "a launch earns a build": (
        "France: M bur, A gas, F bre", FRANCE, "France: M bur L mun, Build M par", "M par, A gas, F bre", "mun"),
    "a launch listed after its build still earns it": (
        "France: M bur, A gas, F bre", FRANCE, "France: Build W par, M bur L mun", "W par, A gas, F bre", "mun"),
    "a launch meets a disband, and a surplus disband is ignored": (
        "France: M bur, A gas", "France: par", "France: Disband A gas, M bur L mun", "A gas", "mun"),
    "a new missile cannot fire": ("France: A gas", FRANCE, "France: Build M par, M par L mun", "A gas, M par", ""),
    "a unit blown up lets off no disband": (
        "Germany: A ruh, A bur, F hel. France: M gas", "Germany: kie, mun. France: par",
        "Germany: Disband F hel. France: M gas L ruh", "A bur", ""),
    "unless it was the one to be disbanded": (
        "Germany: A ruh, A bur, F hel. France: M gas", "Germany: kie, mun. France: par",
        "Germany: Disband A ruh. France: M gas L ruh", "A bur, F hel", ""),
    "a build in a struck centre fails and is used up": (
        "Germany: A ruh. France: M gas", "Germany: kie, ber. France: par",
        "Germany: Build A ber, Build A kie. France: M gas L ber", "A ruh", "ber"),
    "no build where the launcher stood": (
        "France: M par, A gas, A bur", FRANCE, "France: M par L mun, Build A par", "A gas, A bur", "mun"),
    "a wing is built under an enemy's": (
        "Germany: W @fra", "France: par. Germany: kie", "France: Build W @fra, Build W par", "W @fra, W par", ""),
    "a power with no centre strikes back": ("Germany: M ruh", FRANCE, "Germany: M ruh L par", "", "par"),
    "a missile never fires unordered": ("France: A bur, M gas", "France: par", "", "M gas", ""),
    "a fleet, then an army, a wing and a missile": (
        "France: M bur, W gas, A pic, F eng", "France: par, bre", "", "M bur, W gas", ""),
    "a wing aloft is a step beyond the ground below": ("France: W @fra, A par", "France: par", "", "A par", ""),
    "a waived build is used up": ("France: A gas", "France: par, bre", "France: Waive, Build A par", "A gas", ""),
}
# fmt: on


@pytest.mark.parametrize("name", WINTERS)
def test_winter(name):
    before, centres, orders, left, destroyed = WINTERS[name]
    answer = winter(before, centres, orders)
    assert (standing(answer), answer["destroyed"]) == (units(left), destroyed.split())


def test_a_power_whose_homes_are_destroyed_plays_on_but_cannot_build():
    gone = ["bre", "mar", "par"]
    answer = winter(
        "France: A spa, F por", f"{FRANCE}, spa, por, bel", "France: Build A par, Build A bel", destroyed=gone
    )
    assert standing(answer) == ["A spa", "F por"]
    assert why(answer, "Build A par") == "skipped: the centre in Paris has been destroyed"
    assert standing(winter("France: A bur, A hol", "France: hol", destroyed=gone)) == ["A bur"]


def test_a_missile_always_brings_winter_orders():
    position = given("Germany: M ruh. France: A par, A mar, F bre. Italy: M rom, A ven, F nap")
    position = replace(position, owners={key: power for key, power in position.owners.items() if power != "germany"})
    due = [power for power in ("germany", "france", "italy") if has_orders(position, Phase.ADJUSTMENT, power)]
    assert due == ["germany", "italy"]
    assert not after(position, WINTER, "Germany: M ruh L par").is_alive("germany")


def test_a_destroyed_centre_is_plain_territory_for_good():
    position = after(given("France: A bur, W @ger", destroyed=frozenset(["mun"])), FALL, "France: A bur - mun")
    assert (position.owners["mun"], position.centres_of("france")) == ("france", ["bre", "mar", "par"])


def test_the_number_needed_stays_as_printed_until_too_few_centres_are_left():
    solo = Ending(("austria",), is_solo=True)
    assert [ending(owning(BOARD, count, destroyed=3), []) for count in (16, 17, 18)] == [None, None, solo]
    assert [ending(owning(BOARD, count, destroyed=3), [], Victory.MAJORITY) for count in (15, 16)] == [None, solo]
    assert (centres_to_win(owning(BOARD, 0, destroyed=24)), ending(owning(BOARD, 10, destroyed=24), [])) == (10, solo)


def test_with_no_centre_left_the_last_owners_draw():
    assert ending(owning(BOARD, 0, destroyed=34), ["italy", "france"]) == Ending(("france", "italy"), is_solo=False)
