"""Ways of gaming a war. A caretaker plays each power that tries one, and must gain nothing by it."""

import pytest

from engine.core.acts import LockedGame
from engine.core.caretaker import ACTOR, NAME
from engine.core.gateway import perform_within
from engine.models import Role, Seat
from engine.refusals import Refusal
from engine.store.transactions import writing
from teams.selectors import support_lines
from tests.games.gunboat.war_table import units
from tests.treaties.chancery import conclude, grant, quarrels
from tests.waivers import breaks

pytestmark = pytest.mark.any_database


def tries(table, power, action, **fields):
    """From the caretaker's own seat."""
    with writing(table.game.id) as state:
        seat = Seat(game=state.game, slug=ACTOR, name=NAME, role=Role.TEAM, team=power)
        return perform_within(LockedGame(state, table.now), seat, action, fields)


def declares(table, power, enemy, area, forces=()):
    return tries(table, power, "war.declare", enemy=enemy, area=area, forces=list(forces), post="head_of_state")


def hand_over(table, *powers):
    """Having given its orders for this lock, a caretaker adds none, but makes every choice that follows."""
    table.control.do("caretakers.start", teams=list(powers))


def scores(table, power):
    lines = support_lines(table.state, table.state.teams[power])
    return [(line.amount, line.reason) for line in lines if line.turn == 1 and not line.kind]


def peaces(table):
    return [treaty for treaty in table.hall.sees["treaties"] if treaty["form"] == "peace"]


def lands(table, power):
    return {key for key, area in table.hall.sees["areas"].items() if area.get("holder") == power}


def fleet(table, power, kind="cruiser"):
    return [key for key in table.hall.sees["forces"] if key.startswith(f"{power}-{kind}")]


@pytest.fixture
def crisis(world):
    """Britain has a Strong cause against the United States, and money for anything."""
    world.given(cash={"britain": 100})
    world.play_to("military")
    grant(world, "britain", "united_states", "strong")
    return world


def test_a_war_cannot_be_fought_at_home_nor_in_tibet_nor_with_nothing(crisis):
    enemy, army = "united_states", units("britain", army=[1])
    for theatre, forces in (
        ("great_britain", army),
        ("tibet", army),
        ("tibet", []),
        ("baltic", fleet(crisis, "britain")[:1]),
    ):
        with breaks("war.wrong_theatre", naming="the United States"):
            declares(crisis, "britain", enemy, theatre, forces)
    crisis.given(involved={"tibet": [enemy]})
    with breaks("war.no_forces", naming="Tibet"):
        declares(crisis, "britain", enemy, "tibet")
    with pytest.raises(Refusal, match="Ships cannot reach Tibet"):
        declares(crisis, "britain", enemy, "tibet", fleet(crisis, "britain")[:1])
    assert (crisis.britain.orders, crisis.britain.support) == ([], 5)


def test_a_rout_far_from_the_losers_home_takes_none_of_it(crisis):
    """Canada borders the Northern States, but the war is in Tibet."""
    enemy = "united_states"
    army = crisis.given(involved={"tibet": [enemy]}, forces=[("britain", "army", "bengal")])
    homeland = {key for key in lands(crisis, enemy) if crisis.area(key)["status"] == "home"}
    declares(crisis, "britain", enemy, "tibet", army)
    hand_over(crisis, "britain")
    crisis.play_to("wars")
    sheet = crisis.fights("war", "6 1")
    crisis.play_to("planning")

    assert "by a margin of 7" in sheet["consequences"][0]
    assert not any("home area" in line for line in sheet["consequences"])
    assert homeland <= lands(crisis, enemy)


def test_a_war_with_no_shot_fired_scores_nothing_and_settles_nothing(eve):
    grant(eve, "britain", "france", "strong")
    grant(eve, "france", "britain", why="A real grievance")
    declares(eve, "britain", "france", "china_sea", units("britain", cruiser=[1]))
    hand_over(eve, "britain")
    eve.play_to("teams")

    assert scores(eve, "britain")[-1:] == [(-1, "Ignored a casus belli against France")]
    assert (eve.britain.support, peaces(eve), eve.war["stage"]) == (4, [], "over")
    assert ("france", "britain", "umpire") in quarrels(eve)
    assert "The war in the China Sea comes to nothing" in "".join(eve.news)


def test_with_no_roll_on_land_only_one_of_four_captured_colonies_is_kept(eve):
    prizes = ["mozambique", "congo", "egypt", "korea"]
    for force in units("portugal", cruiser=[1], expedition=[1]):
        eve.control.do("map.remove", force=force)
    raiders = eve.given(
        held=dict.fromkeys(prizes[1:], ("portugal", "possession")), forces=[("britain", "expedition", "cape")] * 4
    )
    grant(eve, "britain", "portugal")
    declares(eve, "britain", "portugal", "cape_seas", units("britain", cruiser=[1]))
    for prize, raider in zip(prizes, raiders, strict=True):
        tries(eve, "britain", "claims.possession", area=prize, forces=[raider])
    eve.play_to("wars")
    for prize in prizes:
        eve.rolls("britain", prize, 9)
    assert [(choice.title, choice.picks) for choice in eve.britain.choices] == [("The spoils of war", 1)]
    hand_over(eve, "britain")
    eve.play_to("teams")

    assert (lands(eve, "britain") & set(prizes), eve.britain.support) == ({"egypt"}, 6)
    assert [eve.holder(prize) for prize in prizes].count("portugal") == 3
    assert len(peaces(eve)) == 1


@pytest.mark.parametrize(("grade", "support"), [("strong", 4), ("poor", 1)])
def test_backing_down_keeps_no_gain_and_counts_as_ignoring_the_cause(eve, grade, support):
    grant(eve, "britain", "france", grade)
    declares(eve, "britain", "france", "north_france", units("britain", army=[1]))
    eve.play_to("reaction")
    tries(eve, "britain", "war.back_down", war=eve.war["key"])
    hand_over(eve, "britain")
    eve.play_to("teams")

    assert eve.britain.support == support


@pytest.mark.parametrize("at_lock", ["C", "D"])
def test_an_ally_that_declares_on_a_poor_cause_pays_for_it(small, at_lock):
    conclude(small, "offensive", "britain", "portugal", target="france", war_turn=1)
    small.given(cash={"britain": 20, "portugal": 20})
    small.play_to("military")
    grant(small, "britain", "france", "poor")
    if at_lock == "C":
        saved = declares(small, "portugal", "france", "north_france", units("portugal", army=[1]))
    else:
        declares(small, "britain", "france", "north_france", units("britain", army=[1]))
        small.play_to("reaction")
        saved = tries(small, "portugal", "war.join", war=small.war["key"], enemy="france", post="head_of_state")
    hand_over(small, "portugal")
    small.play_to("claims")

    assert "graded Poor: −3 Domestic Support on declaring war" in saved["warning"]
    assert small.portugal.support == 2


def test_a_strong_cause_scores_once_and_only_for_those_whose_own_units_fight(small):
    conclude(small, "offensive", "britain", "portugal", "japan", target="france", war_turn=1)
    small.given(cash={"britain": 20, "portugal": 20})
    small.play_to("military")
    grant(small, "britain", "france", "strong")
    declares(small, "britain", "france", "north_france", units("britain", army=[1], warship=[1, 2, 3]))
    small.play_to("reaction")
    for ally, forces in (("portugal", units("portugal", army=[1])), ("japan", [])):
        tries(small, ally, "war.join", war=small.war["key"], enemy="france", forces=forces, post="head_of_state")
    small.play_to("wars")
    assert small.britain.support == 5
    small.fights("sea", "6 1")
    small.fights("war", "1 6")
    small.play_to("planning")

    assert [
        [n for n, why in scores(small, power) if "Strong" in why] for power in ("britain", "portugal", "japan")
    ] == [
        [3],
        [3],
        [],
    ]
    assert small.japan.support == 5


def test_a_sworn_caretaker_with_no_army_keeps_its_word_lawfully_at_sea(small):
    conclude(small, "offensive", "britain", "japan", target="france", war_turn=1)
    small.control.do("map.remove", force="britain-army-1")
    small.play_to("military")
    grant(small, "britain", "france")
    hand_over(small, "britain")
    small.play_to("reaction")

    assert (small.war["theatre"], small.war["sides"]) == ("approaches", [["britain"], ["france"]])
