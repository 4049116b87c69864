import pytest

from engine.refusals import Invalid, Refusal
from tests.games.gunboat.small_world import small_world
from tests.games.gunboat.war_table import WarTable, units
from tests.secrecy import assert_secret
from tests.waivers import breaks

pytestmark = pytest.mark.any_database


def test_nobody_can_tell_who_asked_for_a_revolt_or_that_a_test_failed(small):
    def asks(power, face):
        def play():
            small.players[power].do("revolts.inspire", area="india")
            small.play_to("time_out", dice=[face])

        return play

    watchers = {"about": ["india", "france", "japan"], "outsiders": ["britain", "hall"]}
    assert_secret(small, asks("france", 0), asks("japan", 0), **watchers)
    assert_secret(small, asks("france", 9), lambda: small.play_to("time_out"), **watchers)


@pytest.mark.parametrize(("one_test", "revolts"), [(False, True), (True, False)])
def test_each_request_rolls_unless_the_switch_allows_an_area_only_one(db, one_test, revolts):
    table = WarTable(small_world(one_revolt_test_per_area=one_test))
    table.britain.do("revolts.inspire", area="senegal")
    table.japan.do("revolts.inspire", area="senegal")
    with breaks("revolts.one_a_turn"):
        table.japan.do("revolts.inspire", area="india")
    with pytest.raises(Refusal, match="home territory"):
        table.france.do("revolts.inspire", area="england")
    table.play_to("time_out", dice=[3, 2])

    assert table.area("senegal")["in_revolt"] is revolts


def test_control_tests_a_possession_against_its_political_value_and_a_garrison_calms_it(small):
    with pytest.raises(Refusal, match="Only a Possession"):
        small.control.do("revolts.test", area="indochina")
    with pytest.raises(Invalid, match="Was 0 meant"):
        small.control.do("revolts.test", area="india", face=10)
    assert not small.control.do("revolts.test", area="india", face=4)["revolt"]
    outbreak = small.control.do("revolts.test", area="senegal", face=4)
    assert (outbreak["revolt"], small.area("senegal")["in_revolt"]) == (True, False)
    small.control.do("rolls.apply", roll=outbreak["roll"])
    assert small.news[-1].startswith("Revolt in Senegal")


def test_a_revolt_is_put_down_at_step_11_for_the_cost_of_the_operation_alone(small):
    small.control.do("revolts.decree", area="cape", in_revolt=True)
    with pytest.raises(Refusal, match="in revolt"):
        small.britain.do("colonies.cede", area="cape", to="france")
    with breaks("area.in_revolt"):
        small.britain.do("investments.place", area="cape")
    small.play_to("military")
    cash = small.britain.cash
    small.britain.do("revolts.suppress", area="cape", forces=units("britain", expedition=[2]))
    small.play_to("wars")
    assert small.area("cape")["in_revolt"]
    small.rolls("britain", "cape", 2)

    assert (small.area("cape")["in_revolt"], small.britain.cash, small.britain.support) == (False, cash - 1, 6)


def test_a_revolt_that_outlasts_the_next_turn_frees_a_colony_or_dies_away_in_a_free_area(small):
    small.given(invested={"cape": {"britain": 2}})
    for area in ("cape", "korea"):
        small.control.do("revolts.decree", area=area, in_revolt=True)
    small.play_to("income")
    small.play_to("planning")
    assert small.holder("cape") == "britain"
    small.play_to("income")

    cape = small.area("cape")
    assert (cape["holder"], cape["works"], cape["investments"], cape["value"]) == (None, [], {}, 4)
    assert small.where("britain-expedition-2") == ["india"]
    assert not cape["in_revolt"]
    assert not small.area("korea")["in_revolt"]


def test_a_plural_area_takes_a_plural_verb(table):
    table.britain.do("revolts.inspire", area="philippines")
    table.play_to("time_out", dice=[0])
    assert "The Philippines have risen against Spain." in table.hall.page("panel?at=paper")
    assert "The Philippines are in revolt." in table.spain.page()
