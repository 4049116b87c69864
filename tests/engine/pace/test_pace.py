"""Untimed play, verdicts, games with no umpire and caretakers, on the smallest game that has them all."""

from dataclasses import replace
from datetime import timedelta

import pytest

from engine.choices import services as choices
from engine.clock import services as clock
from engine.clock import watchdog
from engine.core.caretaker import ACTOR, Caretaker
from engine.core.feature import PLAYERS, Action, ChoiceKind, Invariant, Page, RollKind, Step, Who
from engine.core.forms import NoInput
from engine.core.gametype import GameType, Opening
from engine.core.registry import game_types
from engine.core.simulation_report import SimulationReport
from engine.dice import services as rolls
from engine.matters import services as matters
from engine.models import Entry, NewsItem, Team
from engine.refusals import Invalid, NotYours, Refusal
from engine.rules.dice import D6
from engine.simulation.self_play import play_game
from engine.standard import ENGINE_FEATURES, PLAY_FEATURES
from engine.timetable import Period, Timetable
from engine.web.panels import render_panel
from tests.table import Table
from umpire.simulation.report import render_report
from umpire.simulation.runs import SimulationRun

TOAST = ChoiceKind("toast", lambda act, choice, keys: None)


def lay_out(act):
    for name in ("North", "South"):
        Team.objects.create(code=name.lower(), name=name, colour="#000000")


def ask_south(locked):
    options = {"yes": "Yes", "no": "No"}
    south = locked.state.teams["south"]
    matters.separately(
        locked, "ask", lambda act: choices.ask(act, TOAST, south, "Toast", "?", options, default="no", due="toast")
    )


def silent(state):
    spoken = {item.team for item in state.rows(NewsItem) if item.turn == state.turn}
    return [team for team in state.teams.values() if team not in spoken]


def speak(hand):
    if hand.viewer.state.period.key == "speeches" and hand.viewer.team in silent(hand.viewer.state):
        assert hand.do("journal.reverse", entry=1) is None
        hand.do("news.post", headline=f"{hand.temperament} {hand.peaceful} {hand.luck.randrange(10**9)}")


DINNER = GameType(
    key="dinner",
    name="Dinner",
    blurb="",
    stylesheet="engine/news/paper.css",
    scenarios=("dinner",),
    read_scenario=lambda name: OPENING,
    date=lambda state, turn: f"Day {turn}",
    describe=lambda viewer: {"teams": {}},
    actions=(Action("leave", "Leave", Who.TEAM, NoInput, lambda act: clock.finish(act, "They left.")),),
    features=ENGINE_FEATURES,
    pages=(),
    choices=(TOAST,),
    steps={
        "lull": Step(waits_for=lambda state: []),
        "speeches": Step(waits_for=silent),
        "toast": Step(begin=(ask_south,), waits_for=lambda state: []),
    },
    caretaker=Caretaker(speak, lambda hand, choice: ["yes"], {"dull": "Dull", "witty": "Witty"}),
    simulation_report=SimulationReport(lambda state, turn: {"turn": turn}, "simulation/report.html", lambda games: {}),
)
PERIODS = tuple(Period(step, key, key.title(), 60) for step, key in enumerate(["soup", "lull", "speeches", "toast"], 1))
OPENING = Opening("Dinner", 3, Timetable(PERIODS), {}, lay_out, timed=False)


@pytest.fixture
def dinner(db, monkeypatch):
    def lay(**changes):
        monkeypatch.setitem(game_types(), "dinner", game_type := replace(DINNER, **changes))
        return Table.of(game_type, OPENING)

    return lay


def test_an_untimed_game_waits_for_everyone_and_skips_what_is_empty(dinner):
    table = dinner()
    table.north.do("orders.ready", ready=True)
    table.wait(600)
    assert table.position == (1, "soup")
    assert "South" in render_panel(table.hall.viewer, "waiting").html
    table.south.do("orders.ready", ready=True)
    assert table.position == (1, "speeches")

    table.now += timedelta(days=40)
    watchdog.pause_running_games("The server stopped.")
    assert watchdog.games_to_advance() == []
    table.north.do("news.post", headline="Friends")
    table.south.do("news.post", headline="Romans")
    assert table.position == (1, "toast")

    table.control.do("clock.pause")
    table.south.chooses("Toast", "yes")
    assert table.position == (1, "toast")
    table.control.do("clock.start")
    assert table.position == (2, "soup")


def test_a_timed_game_keeps_its_deadlines_and_still_skips_what_is_empty(dinner):
    table = dinner()
    table.control.do("clock.start")
    table.control.do("clock.pace", timed=True, umpired=True)
    table.north.do("orders.ready", ready=True)
    table.south.do("orders.ready", ready=True)
    table.wait(50)
    assert table.position == (1, "soup")
    table.wait(10)
    assert table.position == (1, "speeches")
    table.wait(20)
    table.control.do("clock.pace", timed=False, umpired=True)
    table.wait(600)
    assert (table.position, table.state.timer.paused_with) == ((1, "speeches"), 40)


@pytest.mark.parametrize("has_war", [True, False])
def test_a_peaceful_caretaker_is_offered_only_where_there_is_war(dinner, has_war):
    table = dinner(caretaker=Caretaker(speak, has_war=has_war))
    shown = render_panel(table.control.viewer, "pace").html
    assert "Hand over" in shown
    assert ("Peaceful" in shown) == has_war


def test_a_game_on_one_page_shows_a_die_once_to_its_team_and_once_to_control(dinner):
    straws = RollKind("straws", lambda act, roll, outcome: None)

    def draw(act):
        rolls.call_for(act, straws, "bill", "Who pays", D6, ("", ""), team=act.team)

    table = dinner(
        rolls=(straws,),
        actions=(Action("draw", "Draw", Who.TEAM, NoInput, draw),),
        features=PLAY_FEATURES,
        pages=(Page("", "engine/play.html", PLAYERS, "Table"),),
    )
    table.north.do("draw")
    assert [seat.page().count("Roll the die") for seat in (table.north, table.south, table.control)] == [1, 0, 1]


def test_teams_run_the_clock_only_when_there_is_no_umpire(dinner):
    table = dinner()
    with pytest.raises(NotYours):
        table.north.do("clock.next")
    table.control.do("clock.pace", timed=False, umpired=False)
    table.north.do("clock.next")
    assert "North called time on step 1." in table.hall.journal
    assert "clock.next" in [each["name"] for each in table.north.api("get", "actions").json()["items"]]
    for player, action in ((table.hall, "clock.next"), (table.north, "journal.reverse")):
        with pytest.raises(NotYours):
            player.do(action)


def test_a_verdict_ends_the_game_for_good(dinner):
    table = dinner()
    table.north.do("leave")
    assert table.hall.api("get", "state").json()["clock"]["verdict"] == "They left."
    for action, fields in (("clock.next", {}), ("clock.turns", {"last_turn": 9})):
        with pytest.raises(Refusal, match=r"The game is over\. They left\."):
            table.control.do(action, **fields)


def test_a_caretaker_plays_and_answers_as_its_team_until_it_is_taken_back(dinner):
    table = dinner()
    with pytest.raises(Invalid, match="dull, witty"):
        table.control.do("caretakers.start", teams=["south"], temperament="rude")
    table.control.do("caretakers.start", teams=["south"], temperament="witty", peaceful=True)
    table.north.do("orders.ready", ready=True)
    assert table.news[0].startswith("witty True")
    table.north.do("news.post", headline="Friends")
    assert table.position == (2, "soup")
    done = Entry.objects.filter(actor=ACTOR).order_by("number").values_list("action", "team")
    assert list(done) == [("news.post", "south"), ("choices.answer", "south")]
    assert "Toast, decided by South: Yes." in table.south.journal
    assert "Hand back" in render_panel(table.control.viewer, "pace").html
    assert "witty" not in " ".join(table.north.journal) + render_panel(table.north.viewer, "pace").html

    table.control.do("caretakers.stop", teams=["south"])
    table.north.do("orders.ready", ready=True)
    assert table.position == (2, "soup")


def test_a_game_of_caretakers_alone_moves_one_turn_at_a_time(dinner):
    table = dinner()
    table.control.do("caretakers.start", teams=["north", "south"])
    assert table.position == (2, "soup")


@pytest.mark.faulty
def test_a_caretaker_that_crashes_leaves_nothing_but_a_loose_end(dinner):
    def fumble(hand, choice=None):
        hand.do("news.post", headline="Half done")
        raise KeyError

    table = dinner(caretaker=Caretaker(fumble, fumble))
    table.control.do("caretakers.start", teams=["north", "south"])
    assert (table.position, table.news) == ((2, "soup"), [])
    assert "The caretaker of North did nothing in step 1" in table.matters[0].text
    assert "Toast, decided by default: No." in table.south.journal


def test_a_simulated_game_is_counted_measured_and_repeatable(dinner):
    dinner()
    first, again, other = (play_game(DINNER, OPENING, seed=seed, turns=2) for seed in (5, 5, 6))
    assert (first.turns, first.errors, first.actions) == (2, 0, {"choices.answer": 2, "news.post": 4})
    assert first.measures == [{"turn": 1}, {"turn": 2}]
    said = [
        list(NewsItem.objects.filter(game__slug=p.game).order_by("made").values("headline"))
        for p in (first, again, other)
    ]
    assert said[0] == said[1] != said[2]
    assert "with no errors" in render_report(SimulationRun(DINNER, "dinner", 2, 5), [first, other])


def test_a_broken_invariant_is_an_error_of_the_simulation(dinner):
    quiet = Invariant((NewsItem,), lambda state: ["Hush."] if state.rows(NewsItem) else [])
    dinner(invariants=(quiet,))
    played = play_game(game_types()["dinner"], OPENING, seed=1, turns=1)
    assert played.errors > 0
    assert all(fault.endswith("Hush.") for fault in played.faults)
