"""Yards, coaling stations, railways and canals."""

import pytest

from games.gunboat.missions.operations import move_route, operation_cost
from mapboard.selectors.overlay import overlay
from tests.games.gunboat.forces.test_movement import asking, keys
from tests.games.refusals import refused
from tests.secrecy import answer_to, assert_secret, what_if
from tests.waivers import breaks

pytestmark = pytest.mark.any_database


def test_a_station_coals_at_once_and_a_yard_builds_from_next_turn(table):
    portugal = table.portugal
    table.given(cash={"portugal": 20})
    with breaks("ships.no_yard"):
        portugal.do("forces.buy", kind="cruiser", area="canary_sea")
    with breaks("works.not_at_home"):
        portugal.do("works.build", kind="shipyard", area="angola")
    with breaks("works.not_owned"):
        portugal.do("works.build", kind="coaling_station", area="congo")
    refused(table.russia, "has no coast", "works.build", kind="coaling_station", area="bokhara")
    portugal.do("works.build", kind="shipyard", area="portugal")
    portugal.do("works.build", kind="coaling_station", area="mozambique")
    refused(portugal, "or one on order", "works.build", kind="coaling_station", area="mozambique")

    table.play_to("purchases")
    assert portugal.cash == 20 + 4 - 5 - 2
    portugal.do("works.close", kind="coaling_station", area="cape_verde")
    coaled = portugal.sees["coaled_seas"]["portugal"]
    assert "zanzibar_sea" in coaled
    assert "canary_sea" not in coaled

    table.play_to("works")
    assert portugal.sees["teams"]["portugal"]["income"] == 4 - 2 - 1 + 1
    assert "canary_sea" in portugal.sees["coaled_seas"]["portugal"]
    portugal.do("works.close", kind="coaling_station", area="mozambique")
    assert "zanzibar_sea" not in portugal.sees["coaled_seas"]["portugal"]


def test_a_railway_grows_from_home_a_section_a_turn_and_brings_an_investment(table):
    russia = table.russia
    table.given(cash={"russia": 20})
    far = asking(table)(operation_cost, "russia-army-1", "afghanistan")
    refused(russia, "already has a railway", "railways.build", area="poland")
    with breaks("railways.not_linked", naming="Khiva"):
        russia.do("railways.build", area="bokhara")
    with breaks("railways.not_involved", naming="Mongolia"):
        russia.do("railways.build", area="mongolia")
    with breaks("railways.no_leave", naming="Ottoman Empire"):
        russia.do("railways.build", area="anatolia")
    assert russia.do("railways.build", area="turkestan")["cost"] == 6
    with breaks("railways.one_a_turn"):
        russia.do("railways.build", area="siberia")

    table.play_to("planning")
    assert asking(table)(operation_cost, "russia-army-1", "bokhara") == 3 * 2, "not yet open"
    assert table.area("turkestan")["investments"] == {}
    russia.do("railways.build", area="bokhara")

    table.play_to("works")
    assert table.area("turkestan")["investments"] == {"russia": 1}
    with breaks("investments.one_a_turn"):
        russia.do("investments.place", area="turkestan")
    assert russia.sees["teams"]["russia"]["income"] == 8, "no upkeep"
    ask = asking(table)
    assert ask(operation_cost, "russia-army-1", "bokhara") == 1
    assert (far, ask(operation_cost, "russia-army-1", "afghanistan")) == (3 * 3, 3 * 2)

    table.play_to("teams")
    table.portugal.do("access.grant", guest="spain", kind="works")
    assert "no free investment unit" in table.spain.do("railways.build", area="portugal")["warning"]


def test_rivals_for_one_railway_draw_lots_whoever_ordered_first(table):
    table.given(cash={"austria_hungary": 10, "russia": 10})
    outcomes = []
    for rivals in (("russia", "austria_hungary"), ("austria_hungary", "russia")):
        with what_if(table):
            for code in rivals:
                table.players[code].do("railways.build", area="roumania")
            table.play_to("works")
            assert table.area("roumania")["works"] == ["railway"]
            outcomes.append({code: table.players[code].orders[0].outcome for code in rivals})
    assert outcomes[0] == outcomes[1]
    assert sum("won the contract by lot" in outcome for outcome in outcomes[0].values()) == 1


def test_a_canal_is_surveyed_dug_and_joins_two_seas_two_turns_later(table):
    states, canal = table.united_states, {"canal": "panama_canal"}
    table.given(cash={"united_states": 10}, involved={"central_america": ["united_states"]})
    with breaks("railways.not_involved", naming="Panama"):
        table.france.do("canals.survey", **canal)
    refused(states, "needs no digging", "canals.survey", canal="malacca")
    refused(states, "already dug", "canals.survey", canal="suez_canal")
    states.do("canals.survey", **canal)
    states.do("canals.survey", canal="nicaragua_canal")
    with breaks("canals.not_surveyed"):
        states.do("canals.dig", **canal)

    table.play_to("works")
    assert states.cash == 10 + 9 - 2
    known = states.sees["passages"]
    assert [known[key].get("suitable") for key in ("panama_canal", "nicaragua_canal", "kra_canal")] == [
        True,
        False,
        None,
    ]
    table.play_to("teams")
    with breaks("canals.unsuitable"):
        states.do("canals.dig", canal="nicaragua_canal")
    assert states.do("canals.dig", **canal)["cost"] == 10

    for turn in (2, 3):
        table.play_to("works")
        assert (table.position[0], overlay(table.state)["passages"]["panama_canal"]) == (turn, "building")
        assert not asking(table)(move_route, "united_states-cruiser-2", "east_pacific").passages
    table.play_to("income")

    assert overlay(table.state)["passages"]["panama_canal"] == "open"
    through = asking(table)(move_route, "united_states-cruiser-2", "east_pacific")
    assert (keys(through.areas), keys(through.passages)) == (["caribbean", "east_pacific"], ["panama_canal"])
    assert any(item.startswith("The Panama Canal opens") for item in table.news)


def test_what_a_survey_finds_is_known_only_to_the_surveyor(table):
    table.given(involved={"panama": ["france"]})
    table.united_states.do("canals.survey", canal="panama_canal")

    def survey_and_try_to_dig():
        answers = [answer_to(table.france, "canals.dig", canal="panama_canal")]
        table.play_to("works")
        assert "surveyors report" in table.united_states.orders[0].outcome
        return answers

    assert_secret(
        table,
        lambda: table.control.do("canals.edit", canal="panama_canal", suitable=False),
        lambda: table.control.do("canals.edit", canal="panama_canal", suitable=True),
        about=["panama", "panama_canal"],
        outsiders=["france"],
        then=survey_and_try_to_dig,
    )
