"""The classic rules where they are easy to get wrong, the explanations, and questions that cannot be answered."""

import pytest

from tests.games.diplomacy.positions import ask, by_power, movement, standing, units, western_front, why, winter

# fmt: off
CASES = {
    "a ring with a bad link stands": ("Italy: A ven - tus, A tus - rom, F rom - ven", "A ven, A tus, F rom"),
    "a ring of armies turns": ("Russia: A war - mos, M mos - ukr, A ukr - war", "A mos, M ukr, A war"),
    "two swap by convoy": ("Italy: A rom - nap, F tys C A rom - nap. France: F nap - rom", "A nap, F tys, F rom"),
    "a stranger's convoy does not kidnap": (
        "Italy: A rom - nap. France: F nap - rom, F tys C A rom - nap", "A rom, F tys, F nap"),
    "a fleet up a blind alley shows no intent": (
        "Italy: A apu - nap, F eas C A apu - nap. France: F nap - apu, F ion C A apu - nap",
        "A apu, F eas, F nap, F ion"),
    "the only possible coast is understood": ("Russia: F nwy - stp", "F stp/nc"),
    "a choice of coasts is not guessed": ("Turkey: F con - bul", "F con"),
    "the last order stands": ("Italy: A rom - nap, A rom - tus", "A tus"),
    "an impossible move can be supported to hold": (
        "Italy: A ven - mun, A rom S A ven. Austria: A tri - ven, A tyr S A tri - ven", "A ven, A rom, A tri, A tyr"),
    "a paradox stops the convoy": (
        "Italy: F nap S F rom - tys, F rom - tys. France: A tun - nap, F tys C A tun - nap", "F nap, F tys, A tun"),
    "a second route ends the paradox": (
        "Italy: F nap S F rom - tys, F rom - tys. France: A tun - nap, F tys C A tun - nap, F ion C A tun - nap",
        "F nap, F rom, F tys, F ion, A tun"),
}
# fmt: on


@pytest.mark.parametrize("name", CASES)
def test_movement(name):
    orders, after = CASES[name]
    assert standing(movement(orders)) == units(after)


def test_every_order_is_explained():
    answer = movement(
        "France: A bur - mun, A ruh S A bur - mun, A par S A bur, F bre - par, M gas L lon, W @fra B. "
        "Germany: A mun H, A ber S A mun, A bel - ruh, A kie S A bel - ruh, W @ger - @fra. England: F lon - nth"
    )
    assert {result["order"]: result["why"] for result in answer["results"]} == {
        "A bur - mun": "bounced: 1 against 2; support from Ruhr was cut by Belgium",
        "A ruh S A bur - mun": "support cut by Belgium; dislodged by Belgium: 2 against 1",
        "A par S A bur": "void: the army in Burgundy was ordered to Munich",
        "F bre - par": "impossible, so it held: no coast leads from Brest to Paris",
        "M gas L lon": "struck London, destroying England’s fleet and the supply centre",
        "W @fra B": "campaign cancelled by the wing from @ger",
        "A mun H": "held against Burgundy",
        "A ber S A mun": "support given",
        "A bel - ruh": "moved: 2 against 1, dislodging the army",
        "A kie S A bel - ruh": "support given",
        "W @ger - @fra": "bounced: 1 against 1",
        "F lon - nth": "destroyed by a missile from Gascony",
    }


def test_air_support_and_broken_convoys_are_named():
    answer = movement("France: W @nor B, F bre - eng. England: F eng C A lon - pic, A lon - pic")
    assert why(answer, "F bre - eng") == "moved: 1 with air support against 1, dislodging the fleet"
    assert why(answer, "A lon - pic") == "stayed: its convoy was dislodged from English Channel"
    paradox = movement(CASES["a paradox stops the convoy"][0])
    assert why(paradox, "A tun - nap") == "stayed: its convoy was part of a paradox, and so failed"


def test_a_retreat_may_go_where_a_convoyed_attacker_came_from():
    attack = "France: A nap H. Italy: A rom - nap{}, F ion S A rom - nap, F tys {}, A apu H"
    assert movement(attack.format(" via convoy", "C A rom - nap"))["retreats"] == {"A nap": ["rom"]}
    assert movement(attack.format("", "H"))["dislodged"] == {}


def test_missing_disbands_measure_an_army_over_water_and_a_fleet_only_by_sea():
    assert standing(winter("England: A nwy, F bal", "England: lon")) == ["A nwy"]
    assert standing(winter("Russia: F pru, A boh", "Russia: mos")) == ["A boh"]


def test_the_plain_map_builds_no_wings():
    question = {"phase": "adjustment", "units": {}, "orders": by_power("France: Build W par, Build M mar")}
    assert ask(map="standard", **question)["units"] == {}
    assert ask(map="standard-air", **question)["units"] == {"France": ["M mar", "W par"]}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"map": "moon"}, 'The field "map" must be one of standard'),
        ({"units": {"Spain": ["A par"]}}, "“Spain” is not a power on this map"),
        ({"units": {"France": ["F par"]}}, "“F par” is not a unit that can stand on this map"),
        ({"units": {"France": ["F spa"]}}, "“F spa” is not a unit that can stand on this map"),
        ({"units": {"France": ["A par"], "Italy": ["M par"]}}, "Two units stand in Paris"),
        ({"units": {"France": "A par"}}, 'The field "units.France" must be a list of texts'),
        ({"orders": {"France": [7]}}, 'The field "orders.France[0]" must be text'),
        ({"orders": {"France": ["A par - xyz"]}}, "“xyz” is no place on this map"),
        ({"orders": {"France": ["charge"]}}, "“charge” is not an order"),
        ({"centres": {"France": ["bur"]}}, "“bur” is not a supply centre"),
        ({"destroyed": ["bur"]}, "“bur” is not a supply centre"),
        ({"dislodged": {}}, 'Unknown field "dislodged"'),
        ({"phase": "retreat", "dislodged": {"Italy": [{"unit": "A bur", "retreats": ["par"]}]}}, "“par” is no retreat"),
        ({"map": western_front(airspaces={"@a": {"over": ["par"]}, "@b": {"over": ["par"]}})}, "listed twice"),
        ({"map": western_front(airspaces={"@a": {"borders": ["@b"]}})}, "@a cannot border “@b”"),
        ({"map": western_front(missile_range="far")}, 'The field "map.missile_range" must be one of'),
    ],
)
def test_a_question_that_makes_no_sense_names_the_cause(fields, cause):
    assert cause in ask(**{"phase": "movement", "units": {"France": ["A par"]}, **fields})["error"]
