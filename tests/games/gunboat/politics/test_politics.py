from dataclasses import replace

import pytest

from engine.core.verify import problems_of
from engine.refusals import NotYours
from games.gunboat.scenario.politics import Death
from games.gunboat.scenario.reader import read_scenario
from teams.rules import TeamPost
from tests.games.refusals import refused
from tests.secrecy import assert_secret
from tests.table import Table
from tests.waivers import breaks

pytestmark = pytest.mark.any_database


def government(table, code):
    return table.hall.sees["governments"][code]


def cast(table, code, column="player"):
    return [office[column] for office in government(table, code)["offices"].values()]


def sway(table, **changes):
    for team, amount in changes.items():
        table.control.do("support.adjust", team=team, amount=amount, reason="The turn's events")


def test_support_is_bought_lost_and_tested_as_step_13_ends(table):
    britain, control = table.britain, table.control
    with breaks("cash.short"):
        britain.do("support.bribe")
    table.play_to("works")
    assert (britain.do("support.bribe")["paid"], britain.cash, britain.support) == (7, 5, 6)
    with breaks("support.no_bribe", naming="once"):
        britain.do("support.bribe")
    britain.do("support.displease", words="We are <not> amused")
    with breaks("support.no_displeasure", naming="once"):
        britain.do("support.displease")
    with breaks("support.no_displeasure", naming="constitutional monarch"):
        table.russia.do("support.displease")
    control.do("support.misconduct", team="britain", reason="The cabinet took a vote")
    assert britain.support == 2
    assert "We are &lt;not&gt; amused" in table.hall.page("news")

    sway(table, britain=-5, france=6, portugal=-5, russia=-9, spain=-9, italy=-9)
    table.play_to("events")
    with breaks("support.no_bribe", naming="step 13"):
        table.france.do("support.bribe")
    assert (britain.support, control.choices) == (-3, [])
    table.play_to("planning")
    assert [each.support for each in (britain, table.france, table.portugal, table.russia)] == [2, 11, 0, 2]
    assert {code for code, facts in control.sees["governments"].items() if "shuffle" in facts} == {
        *("britain", "russia", "spain", "italy")
    }
    assert "A shuffle is due" in britain.page()
    assert len(control.choices) == 4

    control.chooses("Prosperity in France", "south_france")
    assert (table.area("south_france")["base"], table.area("south_france")["maximum"]) == (13, 17)
    control.chooses("threatens in Spain", "roll")
    control.chooses("threatens in Russia", "roll")
    control.do("rolls.settle_all", dice=[4, 3])
    table.play_to("income")
    forms = {code: control.sees["teams"][code]["government"] for code in ("russia", "spain", "italy")}
    assert forms == {"russia": "republic", "spain": "cabinet_monarchy", "italy": "cabinet_monarchy"}
    president = government(table, "russia")["offices"]["head_of_state"]
    assert president == {"title": "President", "character": "Prince Alexander Gorchakov", "player": ""}
    assert government(table, "russia")["past_offices"][0]["ended_by"] == "Overthrown"
    # Britain entered no names, so its characters show who moved where.
    assert cast(table, "britain", "character")[:3] == ["Queen Victoria", "Sir Stafford Northcote", "Lord Carnarvon"]
    assert government(table, "britain")["support_by_turn"] == [-3, 2]
    assert "1876: -3. 1880: 2." in table.hall.page()
    assert britain.do("support.displease")["message"].endswith("Support is now 0.")


def test_offices_change_hands_only_as_the_form_of_government_allows(table):
    belgium, japan, control = table.belgium, table.japan, table.control
    belgium.do(
        "offices.appoint", head_of_state="Ann", head_of_government="Bob", treasury="Cy", war=" cy ", foreign="Dy"
    )
    belgium.do("players.rename", player="dy", name="Di")
    japan.do("offices.appoint", head_of_state="Eve", head_of_government="Flo", treasury="Gus")
    table.spain.do("offices.appoint", head_of_government="Hal")
    table.play_to("works")
    refused(belgium, "Only an autocrat", "offices.appoint", war="Bob")
    refused(belgium, "has no Minister of the Navy", "offices.appoint", navy="Bob")
    refused(japan, "throne", "offices.appoint", head_of_state="Flo")
    refused(japan, "Somebody changed", "offices.appoint", war="Flo", version=1)
    japan.do("offices.appoint", head_of_government="Gus")
    assert government(table, "japan")["players"] == ["Eve", "Flo", "Gus"]
    with pytest.raises(NotYours):
        japan.do("players.move", player="Flo")
    control.do("players.move", team="japan", player="Gus", to="italy")
    assert (cast(table, "japan"), government(table, "italy")["players"]) == (["Eve", "", "", "", ""], ["Gus"])

    belgium.do("offices.resign", post="treasury", reason="The estimates")
    refused(belgium, "already resigned", "offices.resign", post="treasury")
    refused(belgium, "crowned head", "offices.resign", post="head_of_state")
    control.chooses("resignation in Belgium", "foreign")
    assert cast(table, "belgium") == ["Ann", "Bob", "Di", "Cy", "Cy"]

    table.play_to("purchases")
    belgium.do("offices.resign", post="head_of_government")
    control.chooses("resignation in Belgium", "shuffle")
    for team in ("belgium", "japan", "spain"):
        control.do("shuffles.call", team=team)
    assert list(government(table, "belgium")["shuffle"]["holders"].values()) == ["Ann", "Di", "Cy", "Bob", "Bob"]
    refused(belgium, "pass to somebody else", "shuffles.amend", head_of_government="Bob")
    refused(belgium, "keeps the throne", "shuffles.amend", head_of_state="Bob")
    refused(belgium, "in the team", "shuffles.amend", war="Eve")
    belgium.do("shuffles.amend", head_of_government="cy", treasury="Di")
    japan.do("shuffles.amend", at_once=True)
    assert (cast(table, "japan")[0], cast(table, "japan", "character")[0]) == ("Flo", "Meiji")
    refused(control, "has had its shuffle", "shuffles.call", team="japan")
    sway(table, belgium=-6, japan=-6)
    table.play_to("income")
    assert cast(table, "belgium") == ["Ann", "Cy", "Di", "Bob", "Bob"]
    assert (cast(table, "japan")[0], japan.support) == ("Flo", 2)
    assert sum("A new Belgian government" in item for item in table.news) == 1
    assert (cast(table, "spain")[1], cast(table, "spain", "character")[1]) == ("Hal", "")
    premiers = [past for past in government(table, "belgium")["past_offices"] if past["post"] == "head_of_government"]
    assert [(past["character"], past["player"], past["ended_by"]) for past in premiers] == [
        ("Jules Malou", "Bob", "Shuffled")
    ]
    assert "Jules Malou" in table.hall.page("panel?at=annals:belgium")
    assert japan.browser.get(f"{japan.seat.path}panel?at=offices:belgium").status_code == 404

    control.do("government.change", team="belgium", government="autocracy")
    belgium.do("offices.appoint", war="Di")
    assert cast(table, "belgium", "title")[0] == "King of the Belgians"
    assert "Belgium becomes an autocracy" in table.news[-1]


def test_a_debtor_answers_to_control_and_a_power_still_fighting_is_judged_late(world):
    table = world
    table.given(cash={"spain": -20, "italy": -20, "japan": -20})
    table.play_to("works")
    forces = len(table.hall.sees["forces"])
    table.control.chooses("Italy is in debt", "support")
    table.control.chooses("Spain is in debt", "disband")
    assert [choice.title for choice in table.spain.choices] == ["Your creditors want a unit disbanded"]
    table.play_to("military")
    assert (table.italy.support, table.japan.support, table.spain.support) == (4, 5, 5)
    assert len(table.hall.sees["forces"]) == forces - 1
    assert any(line.startswith("Spain disbands the") for line in table.hall.journal)

    table.declares("france", "spain", "spain", ["france-army-1"])
    table.play_to("wars")
    (fight,) = [each for each in table.hall.sees["fights"] if each["stage"] != "applied"]
    table.control.do("fights.hold", fight=fight["key"], held=True)
    table.play_to("planning")
    sway(table, spain=-6, japan=-9)
    table.fights("war", "6 3")
    assert table.spain.support == -4
    table.play_to("income")
    assert (table.spain.support, table.japan.support) == (2, -4)
    assert cast(table, "spain", "character")[-1] == "Antonio Cánovas del Castillo"
    assert [choice.title for choice in table.control.choices] == ["Revolution threatens in Spain"]


def test_deaths_and_events_are_controls_secret_until_they_are_announced(db):
    scenario = read_scenario("gunboat-1876")
    deaths = (
        Death("britain", TeamPost.HEAD_OF_GOVERNMENT, 1879, "William Gladstone", ""),
        Death("spain", TeamPost.HEAD_OF_STATE, 1876, "Maria Christina", "Queen Regent"),
        Death("italy", TeamPost.HEAD_OF_STATE, 1877, "Umberto I", ""),
        Death("russia", TeamPost.HEAD_OF_STATE, 1880, "Alexander III", ""),
    )
    table = Table(replace(scenario, politics=replace(scenario.politics, deaths=deaths)))
    control = table.control
    table.britain.do("offices.appoint", head_of_state="Ann", head_of_government="Bob", foreign="Cy")
    table.play_to("wars")
    drawn = [event["key"] for event in control.sees["events"] if event["stage"] == "drawn"]
    assert len(drawn) == 3
    assert {event.earliest for event in scenario.politics.events if event.key in drawn} <= {1876, 1879}
    assert [choice.title for choice in control.choices] == [
        f"Send the Reaper to {name}" for name in ("Britain", "Spain", "Italy")
    ]
    assert "Benjamin Disraeli (Bob)" in control.page("politics")

    def meddle():
        for key in drawn:
            control.do("events.swap", out=key)
        for key in ("klondike", "boxers", "cholera"):
            control.do("events.swap", into=key)
        control.chooses("Reaper to Italy", "later")
        control.do("deaths.add", team="britain", post="war")
        control.do("deaths.strike", death="death-4")

    assert_secret(table, meddle, about=["britain"], outsiders=("britain", "hall"))
    meddle()
    involved = ["russia", "japan"]
    table.given(involved={"north_china": involved})
    before = {code: facts["cash"] for code, facts in control.sees["teams"].items()}
    table.play_to("events")
    gains = {code: facts["cash"] - before[code] for code, facts in control.sees["teams"].items()}
    assert gains == {code: 2 * (code == "britain") - (code in involved) for code in before}
    assert (table.area("canada")["base"], table.area("north_china")["moods"]) == (5, {"*": "hostile"})
    assert (table.italy.support, table.spain.support) == (4, 4)
    assert any(item.endswith("Britain: +£2M. Canada: value +£1M.") for item in table.news)
    assert {event["key"] for event in table.hall.sees["events"]} == {"klondike", "boxers", "cholera"}
    refused(control, "already been announced", "events.announce", event="boxers")

    control.do("deaths.announce", death="death-1")
    assert table.news[-1].startswith("Death of Benjamin Disraeli")
    table.play_to("income")
    offices = government(table, "britain")["offices"]
    assert offices["head_of_government"] == {
        "title": "Prime Minister",
        "character": "William Gladstone",
        "player": "Cy",
    }
    assert [offices[post]["player"] for post in ("head_of_state", "foreign")] == ["Ann", "Bob"]
    assert offices["war"]["character"] == ""
    assert government(table, "spain")["offices"]["head_of_state"]["title"] == "Queen Regent"
    assert [(death["team"], death["turn"]) for death in control.sees["deaths"] if not death["announced"]] == [
        ("italy", 2)
    ]
    assert problems_of(table.game.id) == []


def test_an_heir_from_the_cabinet_gives_up_the_old_office(table):
    table.control.do("deaths.add", team="britain", post="head_of_government", successor="Lord Derby")
    (added,) = (death for death in table.control.sees["deaths"] if death["successor"] == "Lord Derby")
    table.control.do("deaths.announce", death=added["key"])
    offices = government(table, "britain")["offices"]
    assert [post for post, office in offices.items() if office["character"] == "Lord Derby"] == ["head_of_government"]
