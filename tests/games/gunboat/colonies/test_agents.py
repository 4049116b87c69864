"""Agents, TEAMs, and who knows an area's values."""

from collections import Counter

import pytest

from engine.refusals import Refusal
from tests.waivers import breaks

pytestmark = pytest.mark.any_database

VALUES = {"value", "base", "maximum", "political", "defence"}


def who_knows(table, area, slugs=("belgium", "spain", "italy", "hall")):
    shown = {slug: VALUES & table.players[slug].sees["areas"][area].keys() for slug in slugs}
    assert all(names in (VALUES, set()) for names in shown.values())
    return [slug for slug, names in shown.items() if names]


def test_an_agent_costs_two_brings_no_control_and_tells_only_its_own_power_the_values(table):
    table.belgium.do("agents.send", area="siam")
    with pytest.raises(Refusal, match="already on your sheet"):
        table.belgium.do("agents.send", area="siam")
    assert who_knows(table, "siam") == []
    table.play_to("agents")

    assert table.belgium.cash == 4 - 2
    assert ("belgium" in table.hall.sees["areas"]["siam"]["involved"], table.area("siam")["holder"]) == (True, None)
    assert who_knows(table, "siam") == ["belgium"]
    word = "Word from Siam: worth 2 now and 6 at most; political value 10, defence 9."
    assert (word in table.belgium.journal, word in table.spain.journal) == (True, False)
    with breaks("claims.too_soon"):
        table.belgium.do("claims.protectorate", area="siam")

    table.control.do("area.involve", area="siam", team="belgium", involved=False)
    assert who_knows(table, "siam") == ["belgium"]


def test_an_agent_is_refused_where_he_is_not_wanted_or_not_needed(table):
    for area, why in [
        ("belgium", "already holds"),
        ("congo", "already involved"),
        ("spain", "closed to other powers"),
        ("cuba", "closed to other powers"),
        ("egypt", "at most 4 powers"),
        ("west_med", "not a sea"),
    ]:
        with pytest.raises(Refusal, match=why):
            table.belgium.do("agents.send", area=area)
    assert table.belgium.orders == []


def test_a_protector_admits_an_agent_and_may_later_order_him_out(table):
    table.given(held={"tibet": ("spain", "protectorate")})
    with breaks("agents.no_consent"):
        table.belgium.do("agents.send", area="tibet")
    with pytest.raises(Refusal, match="not a Protectorate of Italy"):
        table.italy.do("colonies.admit", area="tibet", guest="belgium")
    table.spain.do("colonies.admit", area="tibet", guest="belgium")
    table.belgium.do("agents.send", area="tibet")
    table.play_to("agents")
    assert table.area("tibet")["involved"] == ["belgium"]

    table.spain.do("colonies.expel", area="tibet", guest="belgium")
    assert table.area("tibet")["involved"] == []
    assert any(story.startswith("Expelled from Tibet") for story in table.news)


def test_rivals_dice_for_the_last_place_and_the_losers_pay_nothing(table):
    table.given(cash={"japan": -50})
    rivals = [table.germany, table.italy, table.spain]
    for player in (*rivals, table.japan):
        player.do("agents.send", area="congo")
    table.play_to("placement")
    before = [player.cash for player in rivals]

    # Italy and Spain tie, and roll again. Japan cannot pay, so it does not roll.
    table.play_to("investment", dice=[3, 8, 8, 2, 6])

    assert sorted(table.area("congo")["involved"]) == ["belgium", "netherlands", "portugal", "spain"]
    assert [cash - player.cash for cash, player in zip(before, rivals, strict=True)] == [0, 0, 2]
    assert "You pay nothing" in table.italy.orders[0].outcome


def test_control_edits_the_teams_before_they_arrive_free_of_charge_at_step_12(table):
    table.play_to("time_out")
    struck, overtaken, *kept = table.control.sees["coming_teams"]
    assert len(kept) == 4
    assert "coming_teams" not in table.players[struck["team"]].sees
    table.control.do("teams.strike", **struck)
    table.given(held={overtaken["area"]: ("japan", "possession")})
    table.control.do("teams.add", team="belgium", area="tibet")
    with pytest.raises(Refusal, match="held or full"):
        table.control.do("teams.add", team="belgium", area="egypt")
    table.play_to("wars")
    before = table.control.sees
    table.play_to("teams")
    after = table.control.sees

    arrivals = [
        {"team": team, "area": key}
        for key, area in after["areas"].items()
        for team in area.get("involved", [])
        if team not in before["areas"][key]["involved"]
    ]
    (diverted,) = [each for each in arrivals if each not in [*kept, {"team": "belgium", "area": "tibet"}]]
    assert (len(arrivals), diverted["team"]) == (6, overtaken["team"])
    assert [team["cash"] for team in after["teams"].values()] == [team["cash"] for team in before["teams"].values()]
    assert "belgium" in who_knows(table, "tibet")


def test_every_power_has_a_team_before_any_has_a_second(table):
    dealt = []
    for _ in range(3):
        table.play_to("time_out")
        dealt += [coming["team"] for coming in table.control.sees["coming_teams"]]

    assert len(set(dealt[:13])) == 13
    assert sorted(Counter(dealt).values()) == [1] * 8 + [2] * 5
