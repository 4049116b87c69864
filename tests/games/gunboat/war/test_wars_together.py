"""Several wars in a turn, and what their sheets, bulletins and prompts say."""

import re
from collections import Counter

import pytest

from engine.refusals import NotYours
from games.gunboat.models import Fight
from tests.games.gunboat.paper.test_paper import words
from tests.games.gunboat.small_world import POWERS, small_world
from tests.games.gunboat.war_table import WarTable, sink, units
from tests.treaties.chancery import conclude, grant
from tests.waivers import breaks

pytestmark = pytest.mark.any_database


def titles(player):
    return [choice.title for choice in player.choices]


def beaten_twice(table, theatre="south_france"):
    """France has three colonies, and loses two in its first war."""
    sink(table, "france")
    table.given(held={"korea": ("france", "possession")})
    table.declares("britain", "france", "north_france", units("britain", army=[1]))
    table.declares("portugal", "france", theatre, units("portugal", army=[1]))
    table.play_to("wars")
    table.fights("war", "6 1")


def test_the_second_peace_is_made_from_what_the_first_has_left(eve):
    beaten_twice(eve)
    assert eve.open_fights == []
    assert "The war in South France waits for the peace in North France" in words(eve.control.page("war"))
    eve.france.chooses("The price of peace", "senegal", "indochina")
    sheet = eve.fights("war", "4 1")

    assert [eve.holder(key) for key in ("senegal", "indochina", "korea")] == ["britain", "britain", "portugal"]
    assert "gains 1 colony and earns 2 Domestic Support (1 of it for the colony)" in sheet["consequences"][2]
    assert (
        sheet["consequences"][3]
        == "France has no other colony that it can cede, and the 1 lacking will not be made up."
    )


def test_a_power_attacked_twice_is_told_how_many_armies_will_meet_each_enemy(eve):
    def outlooks():
        return re.findall(r"the enemy has 1 Continental Army there, and you will have (\w+)", eve.france.page("react"))

    eve.declares("britain", "france", "north_france", units("britain", army=[1]))
    eve.declares("portugal", "france", "south_france", units("portugal", army=[1]))
    eve.play_to("reaction")
    assert outlooks() == ["2", "none"]
    assert "and you will have none." in eve.france.choices[1].question
    with breaks("war.not_a_party"):
        eve.britain.do("war.reinforce", war=eve.hall.sees["wars"][0]["key"], forces=units("britain", cruiser=[1]))

    eve.france.do("war.reinforce", war=eve.hall.sees["wars"][1]["key"], forces=units("france", army=[2]))
    assert outlooks() == ["1", "1"]
    eve.play_to("claims")
    bound = [eve.hall.sees["missions"][key]["area"] for key in units("france", army=[1, 2])]
    assert bound == ["north_france", "south_france"]


def test_the_hall_calls_no_caretaker_to_the_war_table(eve):
    sink(eve, "france")
    eve.declares("britain", "france", "north_france", units("britain", army=[1]))
    eve.play_to("wars")
    eve.control.do("caretakers.start", teams=["britain"])
    assert words(re.search(r'<p class="wanted">.*?</p>', eve.hall.page())[0]) == "To the war table France"


def test_a_defenders_count_tells_nothing_of_the_enemys_sealed_allies(eve):
    conclude(eve, "offensive", "britain", "portugal", target="france", war_turn=1, secret=True)
    eve.declares("britain", "france", "north_france", units("britain", army=[1]))
    eve.play_to("reaction")
    before, war = words(eve.france.page("react")), eve.hall.sees["wars"][0]["key"]
    eve.portugal.do("war.join", war=war, enemy="france", forces=units("portugal", army=[1]), post="head_of_state")
    assert "the enemy has 1 Continental Army there" in before
    assert words(eve.france.page("react")) == before


def test_dice_that_are_taken_back_fall_the_same_whoever_taps(eve):
    eve.declares("britain", "france", "north_france", units("britain", army=[1]))
    sink(eve, "france")
    eve.play_to("wars")
    (fight,), thrown = eve.state.rows(Fight), set()
    for player in (eve.britain, eve.france, eve.control, eve.britain):
        thrown.add(player.do("fights.roll", fight=fight.key)["message"])
        (entry,) = map(int, re.findall(r'name="entry" value="(\d+)"', eve.control.page("war")))
        with pytest.raises(NotYours):
            eve.britain.do("journal.reverse", entry=entry)
        eve.control.do("journal.reverse", entry=entry)
    assert len(thrown) == 1


def test_a_colony_that_is_ceded_says_so_in_its_own_history(eve):
    beaten_twice(eve)
    eve.france.chooses("The price of peace", "senegal", "indochina")
    assert "France cedes Senegal to Britain." in words(eve.japan.page("journal?area=senegal"))


def test_a_rewind_past_a_war_is_previewed_in_the_rulebooks_words(eve):
    before = eve.state.game.head
    beaten_twice(eve)
    eve.france.chooses("The price of peace", "senegal", "indochina")
    table = words(eve.control.page(f"preview/rewind?entry={before}")).partition("This will be taken back")[0]
    for row in (
        "France: Support 2 5",
        "Senegal: holder Britain France",
        "1st Warship Fleet of France none in play",
        "The war in South France in play none",
    ):
        assert row in table
    assert not re.search(r"ledger|by turn|charted|army \d", table)


def test_a_loser_cannot_give_away_the_theatre_of_its_next_war(eve):
    eve.given(held={"congo": ("france", "possession")})
    beaten_twice(eve, "senegal")
    (price,) = eve.france.choices
    assert {key for key, _, _ in price.options} == {"congo", "indochina", "korea"}
    assert "You cannot give Senegal, where you have still to fight." in price.question


def test_the_theatre_of_the_next_war_is_kept_back_even_if_the_first_victor_goes_short(eve):
    sink(eve, "france")
    eve.declares("britain", "france", "north_france", units("britain", army=[1]))
    eve.declares("portugal", "france", "senegal", units("portugal", army=[1]))
    eve.play_to("wars")
    assert "the 1 lacking will not be made up" in eve.fights("war", "6 1")["consequences"][-1]
    eve.fights("war", "6 1")
    assert (eve.holder("indochina"), eve.holder("senegal")) == ("britain", "portugal")


def test_armies_stand_down_when_another_victor_keeps_their_theatre(eve):
    sink(eve, "france")
    eve.control.do("map.remove", force="france-expedition-1")
    eve.declares("britain", "france", "north_france", units("britain", army=[1]))
    eve.britain.do("claims.possession", area="senegal", forces=units("britain", expedition=[2]))
    eve.declares("portugal", "france", "senegal", units("portugal", army=[1]))
    eve.play_to("wars")
    cash = eve.portugal.cash
    eve.rolls("britain", "senegal", 9)
    eve.fights("war", "6 1")

    assert (eve.holder("senegal"), eve.open_fights, eve.portugal.cash) == ("britain", [], cash)
    assert {war["stage"] for war in eve.hall.sees["wars"]} == {"over"}
    assert any("Britain now holds Senegal, so the armies stand down." in item for item in eve.news)


def test_a_peace_that_holds_up_another_war_takes_its_default_as_step_11_ends(eve):
    beaten_twice(eve)
    assert [choice.due for choice in eve.france.choices] == ["the end of step 11"]
    eve.play_to("teams", dice=[3, 1])
    assert Counter(map(eve.holder, ("senegal", "indochina", "korea"))) == {"britain": 2, "portugal": 1}


def test_a_retreat_that_holds_up_another_war_says_that_it_is_due_at_step_11(eve):
    sink(eve, "france")
    eve.declares("britain", "france", "north_france", units("britain", army=[1]))
    eve.britain.do("claims.possession", area="senegal", forces=units("britain", expedition=[2]))
    eve.declares("portugal", "france", "south_france", units("portugal", army=[1]))
    eve.play_to("wars")
    eve.rolls("britain", "senegal", 0)
    assert [(each.title, each.due) for each in eve.britain.choices] == [("Retreat from Senegal", "the end of step 11")]


def test_the_sheet_does_not_say_which_ally_gains_a_colony_until_the_captures_are_chosen(eve):
    sink(eve, "france")
    for power, prize, expedition in (("britain", "indochina", 1), ("portugal", "senegal", 1)):
        eve.declares(power, "france", "north_france", units(power, army=[1]))
        eve.players[power].do("claims.possession", area=prize, forces=units(power, expedition=[expedition]))
    eve.play_to("wars")
    eve.rolls("britain", "indochina", 9)
    eve.rolls("portugal", "senegal", 9)
    lines = eve.fights("war", "4 2")["consequences"]
    (chooser,) = [player for player in (eve.britain, eve.portugal) if player.choices]
    chooser.chooses("The spoils of war", "senegal")

    assert not re.search("gains|cedes", " ".join(lines))
    assert lines[-1].startswith("The victors keep 1 colony of those captured, at +1 Domestic Support each")
    assert (eve.holder("senegal"), eve.holder("indochina")) == ("portugal", "france")
    assert (eve.portugal.support, eve.britain.support) == (7, 6)


def test_a_loser_with_no_colony_is_not_said_to_cede_any(eve):
    sink(eve, "japan")
    eve.declares("britain", "japan", "japan", units("britain", army=[1]))
    eve.play_to("wars")
    assert eve.fights("war", "6 1")["consequences"][1:] == [
        "Britain receives an indemnity of £4M and earns 1 Domestic Support.",
        "Japan loses 1 army, pays an indemnity of £4M and forfeits 3 Domestic Support.",
        "Japan has no colony that it can cede, and the 2 lacking will not be made up.",
    ]


def defenders(table, power):
    missions = table.hall.sees["missions"]
    return Counter(task["area"] for key, task in missions.items() if key.startswith(f"{power}-army"))


def test_an_army_defends_the_theatre_where_it_stands_whatever_other_war_there_is(eve):
    eve.control.do("map.move", force="france-army-1", area="south_france")
    eve.declares("portugal", "france", "north_france", units("portugal", cruiser=[1]))
    eve.declares("britain", "france", "south_france", units("britain", army=[1]))
    eve.play_to("claims")
    assert defenders(eve, "france") == {"north_france": 1, "south_france": 1}


def test_a_decoy_draws_off_no_more_than_its_share_of_the_reserve(world):
    for key in [key for key in world.hall.sees["forces"] if key.startswith("russia-army")]:
        world.control.do("map.remove", force=key)
    world.given(cash={"germany": 20, "austria_hungary": 20}, forces=[("russia", "army", "russia")] * 4)
    host = world.given(forces=[("austria_hungary", "army", "hungary")] * 3)
    world.play_to("military")
    world.declares("germany", "russia", "poland", units("germany", army=[1]))
    world.declares("austria_hungary", "russia", "ukraine", host)
    world.play_to("claims")
    assert defenders(world, "russia") == {"poland": 1, "ukraine": 3}


def test_a_power_that_beats_an_intruder_has_not_ignored_it(small):
    conclude(small, "sphere", "france", "portugal", claims=["france:congo"])
    small.given(cash={"britain": 20, "france": 20}, involved={"congo": ["britain", "france"]})
    small.play_to("income")
    small.play_to("military")
    small.britain.do("claims.possession", area="congo", forces=units("britain", expedition=[2]))
    small.france.do("claims.possession", area="congo", forces=units("france", expedition=[1, 2]))
    small.play_to("wars")
    small.fights("clash", "1 6")
    small.rolls("france", "congo", 9)
    small.play_to("teams")
    (cause,) = [each for each in small.france.sees["causes"] if each["ground"] == "sphere"]
    assert cause["costs_if_ignored"] is False
    small.play_to("teams")
    assert not any("Support in France" in line and "Ignored" in line for line in small.hall.journal)


@pytest.mark.parametrize(("backs_down", "support"), [(False, 5 - 1 + 3 - 2), (True, 5 - 1)])
def test_a_war_held_over_keeps_its_cause_and_ignoring_costs_once_a_turn(small, backs_down, support):
    sink(small, "france")
    grant(small, "britain", "france", "strong")
    grant(small, "britain", "japan")
    small.play_to("military")
    small.declares("britain", "france", "north_france", units("britain", army=[1]), cause=False)
    small.play_to("reaction")
    if backs_down:
        small.britain.do("war.back_down", war=small.war["key"])
    small.play_to("wars")
    for key in [fight["key"] for fight in small.hall.sees["fights"]]:
        small.control.do("fights.hold", fight=key, held=True)
    small.play_to("teams")
    assert small.britain.support == 5 - 1
    if not backs_down:
        small.fights("war", "1 6")
    small.play_to("income")
    assert small.britain.support == support


def test_an_ally_whose_only_battle_was_at_sea_scores_by_it(eve):
    conclude(eve, "defensive", "france", "japan")
    sink(eve, "france")
    (raider,) = eve.given(forces=[("britain", "cruiser", "china_sea")])
    eve.declares("britain", "france", "north_france", units("britain", army=[1]))
    eve.britain.do("war.contest_sea", area="china_sea", forces=[raider])
    eve.play_to("reaction")
    eve.japan.chooses("to arms", "march")
    eve.play_to("wars")
    eve.fights("sea", "1 6")
    eve.fights("war", "1 6")
    assert (eve.japan.support, eve.britain.support) == (6, 3)


def test_after_a_backing_down_nobody_is_told_that_there_is_a_war(eve):
    conclude(eve, "defensive", "france", "portugal")
    eve.declares("britain", "france", "north_france", units("britain", army=[1]))
    eve.play_to("reaction")
    eve.portugal.chooses("to arms", "march")
    eve.portugal.do("war.reinforce", war=eve.war["key"], forces=units("portugal", army=[1]))
    assert "You are going to war" in eve.portugal.page()

    eve.britain.do("war.back_down", war=eve.war["key"])

    assert "You are going to war" not in eve.portugal.page()
    assert [order.outcome for order in eve.portugal.orders] == ["Britain has backed down."] * 2
    assert not re.search("War (is )?declared", eve.britain.page() + eve.britain.page("foreign-office"))
    eve.control.do("causes.waive", cause=eve.hall.sees["causes"][0]["number"])
    eve.play_to("teams")
    assert (eve.britain.support, eve.matters) == (5, [])


def test_an_allys_army_that_will_fight_is_not_marked_as_skipped(small):
    conclude(small, "offensive", "britain", "portugal", target="france", war_turn=1, secret=True)
    small.play_to("military")
    small.declares("britain", "france", "north_france", units("britain", army=[1]))
    small.play_to("reaction")
    small.portugal.chooses("to arms", "march")
    small.portugal.do("war.reinforce", war=small.war["key"], forces=units("portugal", army=[1]))
    page = small.portugal.page()
    assert "secret alliance public" in page
    assert "will be skipped" not in page
    small.play_to("claims")
    assert [order.status for order in small.portugal.orders] == ["done", "done"]


def test_an_alliance_calls_for_war_only_when_one_of_its_members_has_a_cause(small):
    conclude(small, "offensive", "britain", "portugal", target="france", war_turn=1)
    assert "calls for war" not in small.portugal.page()
    assert "none of you has a casus belli" in small.portugal.page()
    grant(small, "britain", "france")
    assert "calls for war on France" in words(small.portugal.page())


def test_the_react_card_says_what_an_allys_passage_would_save(world):
    conclude(world, "defensive", "germany", "italy", "austria_hungary")
    world.play_to("military")
    world.declares("russia", "germany", "prussia", units("russia", army=[1]))
    world.play_to("reaction")
    offered = re.search(
        r"from Austria-Hungary, an army would pay £(\d+)M, not £(\d+)M", words(world.italy.page("react"))
    )
    world.italy.chooses("to arms", "march")
    assert offered[0] in words(world.italy.page("react"))

    def fare():
        saved = world.italy.do("war.reinforce", war=world.war["key"], forces=units("italy", army=[1]))
        world.italy.do("orders.withdraw", order=saved["order"])
        return saved["cost"]

    assert fare() == int(offered[2])
    world.austria_hungary.do("access.grant", guest="italy", kind="troops")
    assert fare() == int(offered[1]) == 6
    assert "With passage" not in world.italy.page("react")


def test_no_choice_about_a_war_outlasts_its_peace(db):
    table = WarTable(small_world(great_war_powers=2))
    table.given(cash=dict.fromkeys(POWERS, 50))
    table.play_to("military")
    sink(table, "portugal")
    table.declares("france", "portugal", "portugal", units("france", army=[1, 2]))
    table.france.do("claims.possession", area="mozambique", forces=units("france", expedition=[1]))
    table.play_to("wars")
    table.rolls("france", "mozambique", 0)
    assert (titles(table.control), titles(table.france)) == (["A Great War"], ["Retreat from Mozambique"])

    table.fights("war", "6 1")

    assert (table.war["stage"], table.holder("mozambique")) == ("over", "france")
    assert (titles(table.control), titles(table.france)) == ([], [])
