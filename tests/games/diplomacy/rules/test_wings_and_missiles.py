"""Each point of the variant's movement phase: the orders, who stands where afterwards, and who must retreat."""

import pytest

from tests.games.diplomacy.positions import movement, standing, units, why

STILL = "nothing moves"

# fmt: off
WINGS = {
    "one wing to an airspace": ("France: W par - @fra. Germany: W @ger - @fra", STILL),
    "a wing aloft blocks nothing below": ("France: W @fra H. Germany: A bur - par", "W @fra, A par"),
    "a grounded wing holds at full strength": ("France: W par H. Germany: A bur - par", STILL),
    "no hop along the ground or into the next airspace": ("France: W par - bur, W bre - @nor", STILL),
    "no convoy for a wing": ("England: W lon - edi, F nth C W lon - edi", STILL),
    "airspace has no owner": ("France: W @fra - @ger. Germany: A mun H", "W @ger, A mun"),
    "a landing can attack": ("France: W @fra - bur, A par S W @fra - bur. Germany: A bur H", "W bur, A par", "A bur"),
    "take-off and landing do not swap": ("France: W par - @fra, W @fra - par", STILL),
    "a grounded wing cannot support next door": (
        "France: W par S A bur, A bur H. Germany: A mun - bur, A ruh S A mun - bur", "W par, A bur, A ruh", "A bur"),
    "no air support into foreign ground": ("France: W @ger S A bur - mun, A bur - mun. Germany: A mun H", STILL),
    "the ground cannot support the air": (
        "France: W @fra H, A par S W @fra. Germany: W @ger - @fra. England: W @nor S W @ger - @fra",
        "W @fra, A par, W @nor", "W @fra"),
    "an attack below does not cut a wing's support": (
        "France: W @fra S A bur, A bur H. Germany: A mun - bur, A ruh S A mun - bur, A pic - par",
        "W @fra, A bur, A mun, A ruh, A par"),
    "airspaces must share a border": ("Germany: W @ger - @ibe", STILL),
    "a grounded wing with a full sky is destroyed": (
        "France: W par H. Germany: A bur - par, A pic S A bur - par, W @ger - @fra", "A par, A pic, W @fra"),
    "a wing with no way out of the air is destroyed": (
        "France: W @ibe H. England: W @nor - @ibe. Germany: W @fra S W @nor - @ibe", "W @ibe, W @fra"),
    "no landing in a neutral centre": ("France: W @ger - bel", STILL),
    "no landing on an ally's ground": ("England: W @fra - pic. France: A par S W @fra - pic", STILL),
}
BOMBING = {
    "wins a tie below": ("France: W @ger B, A bur - mun. Germany: A mun H", "W @ger, A mun", "A mun"),
    "not from the ground": ("France: W par B, A gas - bur. Germany: A bur H", STILL),
    "covers the space fought over": ("France: W @fra B, A bur - mun. Germany: A mun H", STILL),
    "is worth less than a unit": ("France: W @ger B, A bur - mun. Germany: A mun H, A ber S A mun", STILL),
    "does not save an outnumbered defender": (
        "France: W @fra B, A bur H. Germany: A mun - bur, A ruh S A mun - bur", "W @fra, A bur, A ruh", "A bur"),
    "breaks a standoff": ("France: W @fra B, A par - bur. Germany: A mun - bur", "W @fra, A bur, A mun"),
    "leaves strangers' standoff alone": ("France: W @fra B. Italy: A mar - bur. Germany: A mun - bur", STILL),
    "wins head to head": ("France: W @fra B, A par - bur. Germany: A bur - par", "W @fra, A bur", "A bur"),
    "across a border, helps from over the destination": (
        "France: W @ger B, A bur - mun. Germany: A mun - bur", "W @ger, A mun", "A mun"),
    "across a border, does nothing from behind": ("France: W @fra B, A bur - mun. Germany: A mun - bur", STILL),
    "rival campaigns cancel": ("France: W @ger B, A bur - mun. Germany: W @fra B, A mun - bur", STILL),
    "follows a support but not a convoy": (
        "France: W @ger B, A bur S A ruh - bel, F eng C A lon - bel. Germany: A ruh - bel. "
        "England: A lon - bel, F nth S A lon - bel", "W @ger, A bur, F eng, A bel, A lon, F nth"),
    "goes to the side with more of the bomber's units": (
        "France: W @fra B, A par - bur, A gas S A par - bur, A pic S A mun - bur. Germany: A mun - bur",
        "W @fra, A bur, A gas, A pic, A mun"),
    "is cancelled by a wing that bounces": ("France: W @ger B, A bur - mun. Germany: A mun H, W kie - @ger", STILL),
    "is not cancelled by its own side": (
        "France: W @ger B, W @fra - @ger, A bur - mun. Germany: A mun H", "W @ger, W @fra, A mun", "A mun"),
    "makes no paradox with a convoy": (
        "France: W @nor B, F eng - nth. England: W @ger - @nor, W lon S W @ger - @nor. "
        "Germany: F nth C A hol - lon, A hol - lon", STILL),
    "a bomber can be supported": (
        "France: W @fra B, W par S W @fra. Germany: W @ger - @fra. England: W @nor S W @ger - @fra", STILL),
    "ends a siege for an attacker": (
        "France: W @fra B, A par - bur, A gas S A par - bur. Germany: A mun - bur, A ruh S A mun - bur. "
        "Italy: A bur H", "W @fra, A bur, A gas, A mun, A ruh", "A bur"),
    "leaves a besieged garrison alone": (
        "France: W @fra B, A bur H. Germany: A mun - bur, A ruh S A mun - bur. "
        "Italy: A mar - bur, A gas S A mar - bur", STILL),
    "never dislodges its own": (
        "France: W @fra B, A bur H, A par - bur, A gas S A mun - bur. Germany: A mun - bur", STILL),
    "keeps a self-standoff": ("France: W @fra B, A par - bur, A mar - bur", STILL),
    "can sink a convoy": (
        "France: W @nor B, F bre - eng. England: F eng C A lon - pic, A lon - pic", "W @nor, F eng, A lon", "F eng"),
    "does nothing in the air": ("France: W @fra B, W @ibe - @nor. England: W lon - @nor", STILL),
}
MISSILES = {
    "follows a unit that leaves": ("France: M par - bur, A bur - mun", "M bur, A mun"),
    "joins a ring": ("France: M par - bur, A bur - pic, A pic - par", "M bur, A pic, A par"),
    "loses to an army": ("France: M par - bur. Germany: A mun - bur", "M par, A bur"),
    "ties with a missile": ("France: M par - bur. Germany: M mun - bur", STILL),
    "does not push a missile": ("France: M par - bur. Germany: M bur H", STILL),
    "cuts support": ("France: M bur - ruh, A bel H. Germany: A hol - bel, A ruh S A hol - bel", STILL),
    "supports at full strength": (
        "France: A bur - mun, M ruh S A bur - mun. Germany: A mun H", "A mun, M ruh", "A mun"),
    "with one support only equals an army": ("France: M bur - mun, A ruh S M bur - mun. Germany: A mun H", STILL),
    "is dislodged by a lone army": ("France: M bur H. Germany: A mun - bur", "A bur", "M bur"),
    "is dislodged after its own move fails": (
        "France: M bur - ruh. Germany: A mun - bur, A ruh H", "A bur, A ruh", "M bur"),
    "loses its support when dislodged": (
        "France: M bur S A ruh - mun, A ruh - mun. Germany: A mun - bur, A ber - mun", "A bur, A ruh, A ber", "M bur"),
    "is not pushed by its own army": ("France: M bur H, A par - bur", STILL),
    "gains from bombing": ("France: W @fra B, M par - bur. Germany: M bur H", "W @fra, M bur", "M bur"),
    "is convoyed": ("England: M lon - bel, F nth C M lon - bel", "M bel, F nth"),
    "is not opposed by a broken convoy": (
        "England: A lon - bel, F nth C A lon - bel. Germany: F hel - nth, F den S F hel - nth. France: M pic - bel",
        "A lon, F nth, F den, M bel", "F nth"),
}
LAUNCHES = {
    "are simultaneous": ("France: M par L mun. Germany: M mun L par", "", "mun par"),
    "come before any attack": ("France: M bur L ber, A par S M bur. Germany: A mun - bur", "A par, A bur", "ber"),
    "cannot be dodged": (
        "France: M par L mun, A gas - bur. Germany: A mun - bur, A ruh S A mun - bur", "A bur, A ruh", "mun"),
    "leave no fallout": ("France: M par L mun, A bur - mun. Germany: A mun H, A ber S A mun", "A mun, A ber", "mun"),
    "strand an army, which then has no support": (
        "England: A lon - hol, F nth C A lon - hol, A wal S A lon. "
        "France: M par L nth, F eng - lon, A yor S F eng - lon", "A wal, F lon, A yor", ""),
    "leave a second convoy route open": (
        "England: A lon - bel, F nth C A lon - bel, F eng C A lon - bel. France: M par L nth", "A bel, F eng", ""),
    "leave the road next door open": (
        "England: A lon - yor via convoy, F nth C A lon - yor. France: M par L nth", "A yor", ""),
    "cannot hit an airspace": ("France: M par L @ger. Germany: W @ger H", "M par, W @ger", ""),
    "cannot hit impassable ground": ("France: M par L swi", "M par", ""),
    "catch a wing on the ground only": ("France: M par L mun. Germany: W mun - @ger, W @ger B", "W @ger", "mun"),
    "may hit their own side, twice over": ("France: M par L bur, M gas L bur, A bur H", "", ""),
    "hit both coasts": ("France: M par L spa/nc. Italy: F spa/sc H", "", "spa"),
}
# fmt: on
MOVES = {
    f"{subject}: {name}": case
    for subject, cases in {"wings": WINGS, "bombing": BOMBING, "a missile": MISSILES}.items()
    for name, case in cases.items()
}


@pytest.mark.parametrize("name", MOVES)
def test_movement(name):
    orders, after, *dislodged = MOVES[name]
    answer = movement(orders)
    if after == STILL:
        after = ",".join(" ".join(result["order"].split()[:2]) for result in answer["results"])
        assert not any(result["why"].startswith("moved") for result in answer["results"])
    assert standing(answer) == units(after)
    assert standing(answer, "dislodged") == dislodged


@pytest.mark.parametrize("name", LAUNCHES)
def test_launches(name):
    orders, after, destroyed = LAUNCHES[name]
    answer = movement(orders)
    assert (standing(answer), answer["destroyed"], answer["dislodged"]) == (units(after), destroyed.split(), {})


def test_a_wing_lands_on_a_friendly_sea_like_any_unit():
    assert standing(movement("England: W @nor - nth", friendly="England: nth")) == ["W nth"]
    answer = movement("England: W @nor - nth. Germany: F hel - nth", friendly="England: nth")
    assert standing(answer) == ["F hel", "W @nor"]
    answer = movement("England: W nth C A lon - bel, A lon - bel", friendly="England: nth")
    assert standing(answer) == ["A lon", "W nth"]


def test_coasts_mean_nothing_to_a_wing():
    assert standing(movement("France: W @ibe - spa/nc", friendly="France: spa")) == ["W spa"]
    answer = movement("France: W @ibe - spa/nc. Italy: F wes - spa/sc", friendly="France: spa")
    assert standing(answer) == ["F wes", "W @ibe"]


def test_where_wings_and_missiles_retreat():
    assert movement("France: W par H. Germany: A bur - par, A pic S A bur - par")["retreats"] == {"W par": ["@fra"]}
    cornered = "France: W @ibe H. England: W @nor - @ibe. Germany: W @fra S W @nor - @ibe"
    assert movement(cornered, friendly="France: spa")["retreats"] == {"W @ibe": ["spa"]}
    assert movement("France: M bur H. Germany: A mun - bur")["retreats"] == {
        "M bur": ["bel", "gas", "mar", "par", "pic", "ruh"]
    }


def test_two_missiles_close_a_space_to_retreats_and_a_strike_opens_one():
    attack = "Italy: A pic H. England: A bel - pic, F eng S A bel - pic, F bre H. "
    assert movement(attack + "France: M par - bur. Germany: M mun - bur")["dislodged"] == {}
    assert movement(attack + "France: A par H, A bur H. Germany: M mun L par")["retreats"] == {"A pic": ["par"]}


@pytest.mark.parametrize(
    ("limit", "target", "flies"),
    [
        ("unlimited", "mun", True),
        ("bordering airspace", "mun", False),
        ("bordering airspace", "par", True),
        ("same airspace", "par", False),
        ("same airspace", "mao", True),
        (2, "gas", True),
        (2, "par", False),
    ],
)
def test_range_is_measured_from_the_battery(limit, target, flies):
    answer = movement(f"France: M por L {target}", missile_range=limit)
    assert standing(answer) == ([] if flies else ["M por"])
    assert why(answer, f"M por L {target}").endswith("is out of range") is not flies
