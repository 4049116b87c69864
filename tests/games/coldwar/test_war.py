from django.utils.html import strip_tags

from games.coldwar.models import Argument
from tests.games.coldwar.moves import FACTIONS, OUTSIDERS, event, skip, to_war, tracks, words
from tests.games.refusals import refused
from tests.secrecy import assert_secret


def test_a_sealed_tactic_is_secret_and_a_war_goes_on_only_if_all_agree(table):
    to_war(table)
    refused(table.dove_a, "Only your country's commander", "war.tactic", tactic="attack_attrition")
    assert "Your force rolls 2 dice" in seal_with_real_dice(table, "6")["error"]["message"]
    assert_secret(
        table,
        lambda: table.hawk_a.do("war.tactic", tactic="attack_attrition"),
        lambda: table.hawk_a.do("war.tactic", tactic="defend_maneuver"),
        outsiders=OUTSIDERS,
    )
    seal_with_real_dice(table, "1, 2")
    table.hawk_b.do("war.tactic", tactic="attack_maneuver", dice=[1])
    assert tracks(table)[:2] == (20, 5)
    for faction in FACTIONS:
        table.players[faction].do("war.consent", fight_on=True)
    assert table.hall.sees["waiting_for"] == ["hawk_a", "hawk_b"]


def seal_with_real_dice(table, faces):
    return table.hawk_a.api("post", "actions/war.tactic", {"tactic": "attack_attrition", "dice": faces}).json()


def test_a_war_names_its_aggressor_and_the_last_to_seal_hears_the_result(table):
    table.control.do("tracks.set", country="a", tension=30, reason="Skipping ahead")
    event(table, 3, 4)
    skip(table, 2)
    table.hawk_a.do("war.provoke", dice=[5])
    table.hawk_b.do("war.hold")
    assert "Westmark has started a war." in words(table.dove_b)
    for faction in FACTIONS:
        table.players[faction].do("war.nominate", commander=f"hawk_{faction[-1]}")
    assert table.hawk_a.do("war.tactic", tactic="attack_attrition")["message"] == "Your tactic is sealed."
    told = table.hawk_b.do("war.tactic", tactic="attack_attrition", dice=[1, 4])
    assert told["message"] == "The battle is fought. You deal 7 and take 4."


def test_a_battle_is_shown_in_a_turn_with_no_arguments(table):
    table.control.do("tracks.set", country="a", tension=30, reason="Skipping ahead")
    table.play_to("provoke")
    table.hawk_a.do("war.provoke")
    table.play_to("war")
    assert not Argument.objects.exists()
    assert "Westmark, the aggressor" in table.hall.page()


def test_a_battle_shows_each_country_its_own_dice_and_how_they_add_up(table):
    event(table, 3, 4)
    skip(table, 2)
    table.control.do("tracks.set", country="a", force=30, tension=30, reason="For the test")
    table.control.do("tracks.set", country="b", force=20, reason="For the test")
    table.hawk_a.do("war.provoke")
    table.hawk_b.do("war.hold")
    for faction in FACTIONS:
        table.players[faction].do("war.nominate", commander=f"hawk_{faction[-1]}")
    table.hawk_a.do("war.tactic", tactic="attack_attrition")
    table.hawk_b.do("war.tactic", tactic="defend_maneuver", dice=[1, 2, 6, 5, 4])

    def floor(player):
        return " ".join(strip_tags(player.page("panel?at=floor")).split())

    assert "1 2 6 +2 for tactics: dealt 11" in floor(table.dove_a)
    assert "Dice hidden, −2 for tactics: dealt 7" in floor(table.dove_a)
    assert "5 4 −2 for tactics: dealt 7" in floor(table.dove_b)
    assert [side.get("dice") for side in table.dove_b.sees["battles"][0]] == [None, [5, 4]]
    assert floor(table.hall).count("Dice hidden") == 2
