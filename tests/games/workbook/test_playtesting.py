import threading

import pytest
from django.test import Client

from engine.core.caretaker import ACTOR
from engine.models import Entry, Game
from engine.simulation.self_play import play_game
from engine.tables.opening import open_upload
from games.workbook.gametype import WORKBOOK
from games.workbook.models import GivenOrder
from games.workbook.scenario.format import SCENARIO_FORMAT
from games.workbook.setup.services import opening_of
from games.workbook.simulation.findings import report
from tests.games.workbook.playing import Hall
from tests.games.workbook.workbooks import ACTIONS, RULES, USUAL, files
from umpire.lobby import HOST_COOKIE, host_token

FLOOD = "/scenarios/workbook/workbook-flood/"
TRADABLE = "key|name|of|start|min|tradable\ngold|Gold|nation|5|0|yes\nwood|Wood|nation|5|0|yes"


@pytest.fixture
def host(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    client = Client()
    client.cookies[HOST_COOKIE] = host_token()
    return client


def test_a_caretaker_acts_from_its_players_own_seats_and_only_once_a_phase(written):
    game = written(actions=ACTIONS + "".join(f"plot{n}|Plot|moles|day||||3\n" for n in range(4)))
    game.control.do("caretakers.start", teams=["red"])
    orders = game.control.sees["orders"]
    assert {order["seat"] for order in orders} == {"red-spy"}
    assert not [line for line in game.red.journal + game["red-chief"].journal if "Plot" in line]
    game.control.do("clock.pause")
    game.control.do("clock.start")
    assert game.control.sees["orders"] == orders


def test_a_caretaker_waits_for_the_first_phases_rules(flood):
    flood.control.do("caretakers.start", teams=["upton", "midford"])
    assert not Entry.objects.filter(actor=ACTOR).exists()
    flood.control.do("clock.start")
    assert Entry.objects.filter(actor=ACTOR).exists()


def test_a_caretaker_votes_and_answers_a_swap_at_once(written):
    game = written(tracks=TRADABLE, votes="key|name|voters|chair\ncouncil|Council|chief|red-chief")
    game.control.do("caretakers.start", teams=["blue"])
    game["red-chief"].do("votes.put", vote="council", text="Peace")
    assert game.control.sees["motions"][0]["cast"] == 1
    fair = game.red.do("trades.offer", to="blue", tracks=["gold=2"], for_tracks=["wood=1"])["trade"]
    beyond = game.red.do("trades.offer", to="blue", tracks=["gold=1"], for_tracks=["wood=50"])["trade"]
    statuses = {trade["key"]: trade["status"] for trade in game.red.sees["trades"]}
    assert (statuses[fair], statuses[beyond]) == ("done", "declined")


@pytest.mark.parametrize(("umpired", "status"), [(True, "asked"), (False, "done")])
def test_controls_queue_is_settled_only_where_there_is_no_umpire(written, umpired, status):
    game = written(actions=ACTIONS + "beg|Beg|red|||||||control")
    game.control.do("clock.pace", timed=True, umpired=umpired)
    game.control.do("caretakers.start", teams=["blue"])
    game.red.do("do.beg")
    assert GivenOrder.objects.get().status == status


@pytest.mark.any_database
def test_a_simulation_finds_each_fault_that_was_planted(verified):
    sheets = {
        "settings": "setting|value\nturns|3",
        "tracks": USUAL["tracks"] + "\ntwice|Twice|world|||||2 * doom",
        "actions": ACTIONS + "palace|Palace|nation||||gold: 99\nriot|Riot|nation|||team.fame < 0\nwave|Wave|nation",
        "rules": RULES
        + """start of day|||add|doom|1
        ||doom > 50|news|The end
        |||add|doom|0
        palace|||add|team.gold|1
        end of day|nation||add|team.fame|9
        end of night|||add|doom|1 / (doom - doom)""",
    }
    scenario = SCENARIO_FORMAT.read(open_upload(files(**sheets)))
    played = play_game(WORKBOOK, opening_of(scenario), seed=1)
    found = report(scenario.rulebook, [played])
    assert played.faults == []
    assert [(each.subject, each.text) for each in found["beyond_reach"]] == [
        ("Palace", "Nobody could ever pay for it. It costs Gold × 99."),
        ("Riot", "What it needs was never so."),
    ]
    assert [each.where for each in found["idle_rules"]] == ["rules, row 3", "rules, row 5"]
    assert [each.subject for each in found["stuck"]] == ["Fame"]
    assert [("row 7" in text, times) for text, times in found["loose_ends"]] == [(True, 3)]
    middles = {chart.title: chart.lines[1][0].values for chart in found["charts"]}
    assert (middles["Doom"], middles["Twice"]) == ([1, 2, 3, 4], [2, 4, 6, 8])


def test_a_designer_tries_a_game_alone_and_it_waits_only_for_them(host):
    form = {"seat": "upton-engineer", "games_seen": 0}
    assert Client().post(f"{FLOOD}try", form).status_code == 403
    assert host.post(f"{FLOOD}try", {"seat": "nobody"}).url == FLOOD
    for _ in range(2):
        assert "/upton-engineer/" in host.post(f"{FLOOD}try", form).url
    game = Hall.at(Game.objects.get())
    assert game.position == (1, "council")
    game["upton-engineer"].do("orders.ready", ready=True)
    assert game.position == (1, "works")


@pytest.mark.long
def test_the_lobby_runs_a_simulation_and_shows_its_report(host, monkeypatch, tmp_path):
    monkeypatch.setenv("UMPIRE_DATA", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    assert host.get(f"{FLOOD}balance").url == FLOOD
    others = set(threading.enumerate())
    assert "The caretakers are playing" in host.post(f"{FLOOD}balance", {"games": 3}, follow=True).text
    assert "busy with another" in host.post("/scenarios/workbook/workbook-marigold/balance").text
    for thread in set(threading.enumerate()) - others:
        thread.join(120)
    page = host.get(f"{FLOOD}balance").text
    assert "3 simulated games" in page
    assert f'<a href="{FLOOD}">Back to its page</a>' in page
    assert "Rules that never run" in page
