import pytest

from engine.refusals import Invalid, NotYours, Refusal
from engine.web.panels import render_panel
from tests.games.gunboat.small_world import small_world
from tests.games.gunboat.war_table import WarTable, factors, units
from tests.secrecy import assert_secret
from tests.waivers import breaks

pytestmark = pytest.mark.any_database

ARMY, FLEET = units("britain", army=[1]), units("britain", warship=[1, 2, 3])


def test_a_declaration_needs_a_cause_and_is_sealed_until_lock_c(eve):
    with breaks("war.no_cause", naming="France"):
        eve.declares("britain", "france", "north_france", cause=False)
    with pytest.raises(Refusal, match="do not count in a Major War"):
        eve.declares("britain", "france", "north_france", units("britain", expedition=[1]))
    assert_secret(
        eve,
        lambda: eve.declares("britain", "france", "north_france", ARMY, cause=False),
        about=["north_france", "britain"],
        outsiders=["france", "hall"],
    )


def test_an_army_with_no_escort_is_turned_back_by_an_idle_fleet_and_pays_nothing(eve):
    eve.control.do("map.move", force="japan-cruiser-1", area="indian_ocean")
    (army,) = eve.given(forces=[("portugal", "army", "mozambique")])
    eve.control.do("map.move", force="portugal-cruiser-1", area="portugal")
    eve.declares("portugal", "japan", "japan", [army])
    cash = eve.portugal.cash, eve.japan.cash
    eve.play_to("wars")

    assert any("the enemy holds the Indian Ocean" in line for line in eve.hall.journal)
    assert eve.where(army) == ["mozambique"]
    sheet = eve.fights("war", "1 1")
    assert factors(sheet["sides"][0]) == {"Outnumbered": -2}
    assert sheet["sides"][0]["strength"] == "No army in the field"
    # Portugal pays only the indemnity of 3, which Japan receives, less a pound each for its cruiser and its army.
    assert (eve.portugal.cash, eve.japan.cash) == (cash[0] - 3, cash[1] + 1)


def test_the_beaten_navy_picks_its_losses_then_its_port_and_neither_holds_up_the_war(eve):
    eve.declares("britain", "france", "north_france", [*ARMY, *FLEET])
    eve.play_to("wars")
    assert eve.open_fights == ["sea"]
    with pytest.raises(Refusal, match="Only the powers in a fight"):
        eve.japan.do("fights.roll", fight=eve.fight("sea")["key"])
    with pytest.raises(Invalid, match="Only Control"):
        eve.france.do("fights.roll", fight=eve.fight("sea")["key"], faces="1 6")
    eve.france.do("fights.roll", fight=eve.fight("sea")["key"], dice=[6, 1])
    with pytest.raises(NotYours):
        eve.britain.do("fights.apply", fight=eve.fight("sea")["key"])
    eve.control.do("fights.apply", fight=eve.fight("sea")["key"])

    assert eve.open_fights == ["war"]
    assert eve.france.choices[0].default == "1st Cruiser Squadron"
    eve.france.chooses("Losses", "france-warship-1")
    eve.france.chooses("Retreat", "south_france")
    assert eve.where("france-warship-1", "france-cruiser-1") == [None, "south_france"]


def test_with_no_army_in_the_field_the_sea_and_the_colonies_decide(eve):
    eve.declares("france", "portugal", "mozambique")
    for area, expedition in (("angola", 1), ("mozambique", 2)):
        eve.france.do("claims.possession", area=area, forces=units("france", expedition=[expedition]))
    eve.play_to("wars")

    eve.fights("sea", "6 1")
    sheet = eve.fights("clash", "1 6")
    assert factors(sheet["sides"][1]) == {"In an area under its control": 1}
    eve.rolls("france", "mozambique", 9)

    assert (eve.holder("angola"), eve.holder("mozambique"), eve.war["stage"]) == ("portugal", "france", "over")
    # France: a defeat in Angola, a victory at sea, a colony. Portugal: a victory in Angola, a defeat at sea.
    assert (eve.france.support, eve.portugal.support) == (5, 4)


@pytest.mark.parametrize(("faces", "kept"), [("4 4", ["angola"]), ("1 6", [])])
def test_captured_colonies_count_against_the_quota_and_the_rest_go_back(eve, faces, kept):
    eve.control.do("map.remove", force="portugal-cruiser-1")
    eve.control.do("map.remove", force="portugal-expedition-1")
    eve.given(invested={"mozambique": {"portugal": 1}})
    eve.declares("france", "portugal", "portugal", units("france", army=[1, 2], cruiser=[1]))
    for area, expedition in (("angola", 1), ("mozambique", 2)):
        eve.france.do("claims.possession", area=area, forces=units("france", expedition=[expedition]))
    eve.play_to("wars")
    assert eve.open_fights == []
    for area in ("angola", "mozambique"):
        eve.rolls("france", area, 9)

    eve.fights("war", faces)
    if kept:
        eve.france.chooses("The spoils of war", *kept)
    eve.play_to("planning")

    assert [area for area in ("angola", "mozambique") if eve.holder(area) == "france"] == kept
    assert eve.area("mozambique")["investments"] == {"portugal": 1}
    assert eve.where("france-expedition-2") != ["mozambique"]


def test_a_rout_costs_a_home_area_that_borders_the_victor_but_never_the_last(world):
    world.given(cash={"germany": 50})
    world.play_to("military")
    armies = [key for key in world.hall.sees["forces"] if key.startswith("germany-army")]
    world.declares("germany", "france", "north_france", armies)
    world.play_to("wars")
    world.control.do("war.rule", war=world.war["key"], levies={"germany": 30})
    world.fights("war", "6 1")

    assert [key for key, _, _ in world.germany.choices[0].options] == ["north_france", "take none"]
    world.germany.chooses("A province", "take none")
    world.play_to("planning")
    assert (world.holder("north_france"), world.war["stage"]) == ("france", "over")


def test_a_war_that_is_held_over_runs_on_while_the_clock_moves_and_ends_with_the_turn(eve):
    eve.declares("britain", "france", "north_france", [*ARMY, *FLEET])
    eve.play_to("wars")
    eve.control.do("fights.hold", fight=eve.fight("sea")["key"], held=True)
    eve.play_to("planning")
    assert (eve.open_fights, eve.war["stage"]) == (["sea"], "declared")
    with pytest.raises(Refusal):
        eve.britain.do("forces.disband", force=FLEET[0])

    eve.play_to("income")

    assert any(item.startswith("Peace in North France") for item in eve.news)
    assert eve.france.choices == eve.britain.choices == eve.matters == []


def test_allies_share_by_their_armies_unless_they_agree_otherwise(eve):
    eve.control.do("map.move", force="france-warship-1", area="north_france")
    eve.control.do("map.move", force="france-cruiser-1", area="north_france")
    eve.declares("britain", "france", "north_france", ARMY)
    eve.declares("portugal", "france", "north_france", units("portugal", army=[1]))
    eve.play_to("wars")
    key = eve.fight("war")["key"]
    eve.control.do("fights.roll", fight=key, faces="1 4")
    with pytest.raises(Invalid, match="add up to 4"):
        eve.control.do("fights.share", fight=key, what="indemnity", shares={"britain": 3, "portugal": 0})
    eve.control.do("fights.share", fight=key, what="indemnity", shares={"britain": 4, "portugal": 0})
    eve.control.do("fights.apply", fight=key)

    assert "Britain pays France £4M." in eve.war["terms"]
    assert [len(eve.players[power].choices) for power in ("britain", "portugal")] == [1, 1]


def test_troops_pay_a_die_for_each_sea_that_holds_enemy_submarines(eve):
    for force in units("france", warship=[1], cruiser=[1]):
        eve.control.do("map.move", force=force, area="north_france")
    eve.given(forces=[("france", "submarine", "approaches")] * 2)
    eve.declares("britain", "france", "north_france", ARMY)
    eve.play_to("claims")
    cash = eve.britain.cash
    eve.play_to("wars")
    eve.control.do("rolls.settle_all", dice=[5])

    assert eve.britain.cash == cash - 5


def test_an_interception_brings_a_battle_that_a_peaceful_move_must_wait_for(eve):
    eve.declares("france", "britain", "england")
    eve.france.do("forces.move", area="senegal", forces=units("france", expedition=[1]))
    for force in [*FLEET, *units("britain", cruiser=[1, 2, 3])]:
        eve.control.do("map.move", force=force, area="england")
    eve.play_to("reaction")
    with breaks("war.not_at_war"):
        eve.portugal.do("war.intercept", area="approaches", forces=units("portugal", cruiser=[1]))
    with breaks("interventions.too_far"):
        eve.britain.do("war.intercept", area="atlantic", forces=units("britain", cruiser=[1]))
    eve.britain.do("war.intercept", area="approaches", forces=FLEET)
    eve.play_to("wars")
    eve.fights("sea", "1 6")

    assert eve.where("france-expedition-1") == ["north_france"]
    assert "the enemy holds the Approaches" in eve.france.orders[-1].outcome


@pytest.mark.parametrize(("faces", "through"), [("6 1", True), ("1 6", False)])
def test_a_closed_strait_is_forced_against_its_best_fort(world, faces, through):
    (cruiser, second) = world.given(cash={"italy": 20}, forces=[("italy", "cruiser", "east_med")] * 2)
    world.ottoman.do("passages.close", passage="dardanelles", powers=["italy"])
    world.play_to("military")
    assert "closed to you" in world.italy.do("war.contest_sea", area="black_sea", forces=[cruiser, second])["warning"]
    world.play_to("wars")
    best = max(world.area(key)["defence"] for key in ("thrace", "anatolia"))

    sheet = world.fights("strait", faces)
    world.play_to("planning")

    assert f"forts worth {best}" in sheet["sides"][1]["strength"]
    assert world.where(second) == ["black_sea" if through else "east_med"]
    assert world.italy.support == (6 if through else 3)


def test_control_is_alerted_to_a_great_war_and_may_make_it_the_last(db):
    table = WarTable(small_world(great_war_powers=2))
    table.play_to("military")
    table.declares("portugal", "france", "north_france", units("portugal", army=[1]))
    table.play_to("claims")
    table.control.chooses("A Great War", "last")

    assert (table.state.calendar.last_turn, table.state.timer.paused_with) == (1, 780)


def test_a_power_that_is_attacked_is_called_to_the_map_and_can_send_its_home_fleet_with_one_tap(eve):
    eve.control.do("map.move", force="france-warship-1", area="north_france")
    eve.declares("portugal", "france", "north_france")
    eve.play_to("reaction")
    assert "War is declared by Portugal" in eve.hall.page()
    eve.france.chooses("War is declared", "sail")
    eve.play_to("wars")

    assert eve.fight("sea")["sides"][1]["strength"] == "1 Cruiser Squadron and 1 Warship Fleet: 6 points"


def test_the_switch_makes_a_draw_a_peace(db):
    table = WarTable(small_world(draw_is_peace=True))
    table.play_to("military")
    table.declares("japan", "portugal", "portugal")
    table.control.do("map.move", force="portugal-cruiser-1", area="portugal")
    table.play_to("wars")

    assert table.fights("war", "5 2")["consequences"] == ["The war is drawn, with no losses or terms."]
    assert (table.war["stage"], table.japan.support, table.portugal.support) == ("over", 5, 5)


def test_a_power_may_back_down_from_its_own_declaration_and_its_victim_may_not(eve):
    eve.declares("britain", "france", "north_france", [*ARMY, *FLEET])
    cash = eve.britain.cash
    eve.play_to("reaction")
    with pytest.raises(Refusal, match="was not attacked"):
        eve.france.do("war.back_down", war=eve.war["key"])
    eve.britain.do("war.back_down", war=eve.war["key"])
    eve.play_to("teams")

    assert (eve.hall.sees["fights"], eve.britain.cash) == ([], cash)


def test_an_open_reaction_card_is_told_when_the_round_closes(eve):
    eve.declares("france", "britain", "england")
    eve.play_to("reaction")
    assert "reaction-round" in (card := eve.britain.page("react"))
    assert "round-over" not in card
    eve.play_to("wars")
    assert "round-over" in render_panel(eve.britain.viewer, "reaction-round").html
