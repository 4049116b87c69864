"""Routes, their prices and peaceful moves, on the 1876 map."""

import json
import re

import pytest

from engine.refusals import Invalid, NotYours, Refusal
from games.gunboat.missions.operations import move_cost, move_route, operation_cost, operation_route
from mapboard.models import Force, Passage
from mapboard.selectors import board, overlay, routes
from tests.secrecy import assert_secret
from tests.waivers import breaks

pytestmark = pytest.mark.any_database


def asking(table):
    """Puts a question about a force and an area to the game as it now stands."""
    state = table.state
    return lambda question, force, area: question(state, state.index(Force, "key")[force], board.areas(state)[area])


def keys(places):
    return [place.key for place in places]


def where(table, *forces):
    seen = table.hall.sees["forces"]
    return [seen[force]["area"] for force in forces]


def test_routes_and_the_price_of_operations(table):
    ask = asking(table)

    to_sudan = ask(operation_route, "britain-army-1", "sudan")
    assert keys(to_sudan.seas) == ["approaches", "canary_sea", "west_med", "east_med", "red_sea"]
    assert keys(to_sudan.passages) == ["gibraltar_strait", "suez_canal"]
    assert ask(operation_cost, "britain-army-1", "sudan") == 3 * 6
    assert ask(operation_cost, "britain-expedition-1", "sudan") == 1
    assert ask(operation_cost, "britain-army-1", "north_france") == 1, "one sea from home"
    assert ask(operation_cost, "germany-army-1", "poland") == 1, "next door"

    assert keys(ask(operation_route, "britain-warship-1", "north_france").areas) == ["approaches"]
    assert ask(operation_route, "britain-warship-1", "egypt").end.key == "east_med"
    assert [ask(operation_cost, "britain-warship-1", area) for area in ("north_sea", "egypt")] == [1, 3]
    assert ask(operation_route, "france-warship-2", "spain").end.key == "west_med"
    assert ask(operation_route, "britain-cruiser-1", "korea").end.is_sea, "cruisers need no coal"

    for force, target, missing in [
        ("britain-warship-1", "adriatic", "no coal in the Adriatic"),
        ("france-warship-2", "red_sea", "no coal in the Eastern Mediterranean"),
        ("britain-expedition-1", "katanga", "no way by land through (Angola|the Congo|Zambesia)"),
    ]:
        with breaks("route.none", naming=missing):
            ask(operation_route, force, target)
    for force, target, missing in [
        ("britain-cruiser-1", "timbuctoo", "Timbuctoo has no coast"),
        ("britain-army-1", "north_sea", "cannot fight at sea"),
    ]:
        with pytest.raises(Refusal, match=missing):
            ask(operation_route, force, target)

    over_the_straits = ask(move_route, "ottoman-army-1", "anatolia")
    assert (keys(over_the_straits.areas), over_the_straits.seas) == (["thrace", "anatolia"], ())
    assert keys(routes.contestable_seas(table.state, over_the_straits)) == ["east_med"]

    assert ask(move_cost, "france-army-1", "algeria") == 0, "it marches south to cross only one sea"
    assert ask(move_cost, "russia-army-1", "amur") == 0
    assert ask(move_cost, "britain-army-1", "malta") == 3 * 4
    assert ask(move_cost, "britain-expedition-1", "malta") == 0

    assert keys(ask(routes.refuges, "portugal-expedition-1", "congo"))[0] == "angola"
    assert keys(ask(routes.refuges, "austria_hungary-warship-1", "adriatic")) == ["austria", "hungary"]
    assert ask(routes.is_cut_off, "portugal-expedition-1", "timbuctoo")
    assert not ask(routes.is_cut_off, "france-expedition-2", "timbuctoo")
    assert not ask(routes.is_cut_off, "portugal-expedition-1", "angola")


def test_forces_move_after_lock_d_and_an_army_pays_for_a_long_voyage(table):
    britain = table.britain
    assert britain.do("forces.move", area="gibraltar", forces=["britain-army-1", "britain-expedition-1"])["cost"] == 9
    britain.do("forces.move", area="malta", forces=["britain-warship-4"])
    table.spain.do("forces.move", area="cuba", forces=["spain-army-1"])
    for area, force, why in [
        ("egypt", "britain-expedition-2", "an Involvement lets troops in only to claim"),
        ("belgium", "britain-expedition-2", "Belgium has not granted passage"),
        ("belgium", "britain-cruiser-1", "only in its own power's ports"),
    ]:
        with breaks("route.unwelcome", naming=why):
            britain.do("forces.move", area=area, forces=[force])
    for area, force, why in [
        ("ireland", "britain-army-1", "already has a task"),
        ("north_sea", "britain-expedition-2", "cannot stay at sea"),
        ("great_britain", "britain-expedition-2", "already in Great Britain"),
        ("ireland", "france-army-1", "not yours to send"),
    ]:
        with pytest.raises(Refusal, match=why):
            britain.do("forces.move", area=area, forces=[force])

    table.play_to("reaction")
    assert where(table, "britain-army-1") == ["great_britain"]
    table.play_to("claims")

    moved = where(table, "britain-army-1", "britain-expedition-1", "britain-warship-4", "spain-army-1")
    assert moved == ["gibraltar", "gibraltar", "malta", "spain"]
    assert britain.cash == 12 - 9
    assert "Not enough cash" in table.spain.orders[0].outcome
    assert asking(table)(move_cost, "britain-army-1", "great_britain") == 9, "and as much to come home"


def test_a_grant_opens_the_way_and_revoking_it_sends_the_guests_home(table):
    table.britain.do("access.grant", guest="france", kind="coal")
    table.belgium.do("access.grant", guest="france", kind="troops")
    with pytest.raises(Refusal, match="already has coal"):
        table.britain.do("access.grant", guest="france", kind="coal")
    with pytest.raises(Invalid):
        table.france.do("access.grant", guest="france", kind="coal")
    lens = overlay.coaling_lens(table.hall.viewer, "france")
    assert (lens["red_sea"].get("label"), lens["west_med"].get("label")) == ("By grant", None)
    assert keys(asking(table)(operation_route, "france-army-1", "netherlands").areas)[1] == "belgium"
    table.france.do("forces.move", area="red_sea", forces=["france-warship-2"])
    table.france.do("forces.move", area="belgium", forces=["france-army-1"])
    table.play_to("claims")
    assert where(table, "france-warship-2", "france-army-1") == ["red_sea", "belgium"]

    table.britain.do("access.revoke", guest="france", kind="coal")
    table.belgium.do("access.revoke", guest="france", kind="troops")
    assert "It has no coal in the Red Sea, and goes home" in table.france.page("forces")
    table.play_to("time_out")
    assert where(table, "france-warship-2") == ["red_sea"]
    table.play_to("military")

    assert where(table, "france-warship-2", "france-army-1") == ["approaches", "north_france"]
    (recalled,) = [item for item in table.news if item.startswith("Forces recalled")]
    assert len(recalled.splitlines()) == 3, "and nobody else"


def test_a_closed_strait_is_gone_round_or_forced_but_never_passed_in_peace(table):
    with pytest.raises(Refusal, match="Only a power that holds Thrace or Anatolia"):
        table.britain.do("passages.close", passage="dardanelles", powers=["russia"])
    table.ottoman.do("passages.close", passage="dardanelles", powers=["russia", "italy"])
    table.britain.do("passages.close", passage="gibraltar_strait", powers=["spain"])
    ask, state = asking(table), table.state

    assert table.hall.sees["passages"]["dardanelles"]["closed"] == {"ottoman": ["russia", "italy"]}
    assert [overlay.overlay(state)["passages"][key] for key in ("dardanelles", "malacca")] == ["closed", "open"]
    (forced,) = ask(operation_route, "russia-cruiser-1", "east_med").passages
    assert routes.closers(state, forced, state.teams["russia"]) == [state.teams["ottoman"]]
    with breaks("route.closed", naming="Bosphorus .*Russia .*Ottoman Empire"):
        table.russia.do("forces.move", area="east_med", forces=["russia-cruiser-1"])
    assert "suez_canal" in keys(ask(move_route, "spain-cruiser-1", "west_med").passages)

    table.ottoman.do("passages.open", passage="dardanelles", powers=["russia"])
    table.russia.do("forces.move", area="east_med", forces=["russia-cruiser-1"])
    table.given(held={"gibraltar": ("france", "possession")})
    state = table.state
    assert not routes.is_closed_to(state, state.index(Passage, "key")["gibraltar_strait"], state.teams["spain"])


def test_control_waives_a_route_for_one_turn_in_private(table):
    voyage = {"area": "japan_sea", "forces": ["russia-warship-1"]}
    with breaks("route.none", naming="coal .*North Sea"):
        table.russia.do("forces.move", **voyage)
    with pytest.raises(NotYours):
        table.russia.do("routes.waive", reason="We insist", **voyage)

    def waive():
        table.control.do("routes.waive", reason="Hired colliers", **voyage)

    assert_secret(table, waive, about=["japan_sea"], outsiders=["japan"])
    waive()
    assert any("Hired colliers" in line for line in table.russia.journal)
    assert asking(table)(operation_route, "russia-warship-1", "japan_sea").end.key == "japan_sea"
    with breaks("route.none", naming="coal"):
        table.russia.do("forces.move", area="japan_sea", forces=["russia-warship-2"])
    table.russia.do("forces.move", **voyage)
    table.play_to("claims")
    assert where(table, "russia-warship-1") == ["japan_sea"]


def test_the_move_bar_lights_only_what_the_whole_party_can_reach(table):
    def plot(query):
        page = table.britain.page(f"move?{query}")
        return json.loads(re.search(r'application/json">(.*?)</script>', page)[1])

    assert "adriatic" in plot("with=britain-cruiser-1")["lit"]
    both = plot("with=britain-cruiser-1&forces=britain-cruiser-1&forces=britain-warship-1&area=west_med")
    assert "adriatic" not in both["lit"]
    assert both["route"] == ["approaches", "canary_sea", "gibraltar_strait", "west_med"]
    prices = plot("with=britain-army-1")["lens"]
    assert (prices["ireland"]["label"], prices["malta"]["label"]) == ("Free", "£12M")
    assert "Move forces here" in table.britain.page("area?key=malta")
    assert table.france.browser.get(f"{table.france.seat.path}move?with=britain-army-1").status_code == 404
