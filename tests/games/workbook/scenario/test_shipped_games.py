from collections import Counter, defaultdict
from functools import cache

import pytest

from engine.models import Matter
from games.workbook.rules import steps
from games.workbook.rules.position import owners_of, value_of
from games.workbook.scenario.format import SCENARIO_FORMAT, SHELF
from games.workbook.scenario.records import Asking, Do, Look, Messages, Settled, Trigger
from tests.games.workbook import playing
from tests.games.workbook.simple_players import play
from tests.games.workbook.workbooks import said

PLAYERS = {"workbook-long-hello": 40, "workbook-salt-road": 22, "workbook-marigold": 12}
# Switches, and tallies that a rule wipes clean each turn, rest at a limit by design.
RESTING = {"wrecks", "resolutions", "decided", "tampered", "astray", "accused", "irons"}
# What anybody who had read their briefing would do.
HABITS = {
    "workbook-long-hello": {
        "land": 1,
        "dispatch": 1,
        "invent": 1,
        "samples": 0,
        "burn": 0,
        ("gleaners", "gather"): 4,
        ("listeners", "gather"): 0,
        ("land", "site"): "bounty",
        ("relief", "area"): "fear",
        ("dispatch", "area"): "fear",
    },
    "workbook-salt-road": {"watch": 1, "mend": 1},
}


@cache
def findings(name):
    return SCENARIO_FORMAT.examine(SHELF.open(name))


def book_of(name):
    return findings(name).scenario.rulebook


@pytest.mark.parametrize("name", PLAYERS)
def test_a_shipped_game_is_complete_and_draws_no_warning(name):
    assert [str(each) for each in (*findings(name).errors, *findings(name).warnings)] == []
    book = book_of(name)
    assert len(book.roles) == PLAYERS[name]
    assert book.preface
    assert book.settings.logo in findings(name).scenario.files
    assert all(team.briefing for team in book.teams)
    for role in book.roles:
        assert role.briefing
        assert role.secret_briefing
        assert sum(role.seat in book.seats_in(action.who) for action in book.actions) >= 1, role.seat


def test_between_them_they_use_every_part_of_the_format():
    books = [book_of(name) for name in PLAYERS]
    actions, blocks = [a for book in books for a in book.actions], [b for book in books for b in book.blocks]
    assert {book.settings.look for book in books} == set(Look)
    assert {book.settings.messages for book in books} == set(Messages)
    assert {action.settled for action in actions} == set(Settled)
    assert {ask.kind for action in actions for ask in action.asks} == set(Asking)
    assert {block.when.event for block in blocks} == set(Trigger)
    assert {step.do for block in blocks for step in block.steps} == set(Do)


@pytest.mark.parametrize("name", PLAYERS)
def test_a_shipped_game_plays_to_an_ending_with_no_loose_end(name):
    game, _ = play(book_of(name), seed=1)
    assert said(game, "loose end") == []
    assert len(said(game, "end")) == 1


@pytest.mark.parametrize("name", PLAYERS)
def test_a_shipped_game_runs_a_turn_through_the_gateway(name, verified):
    game, book = playing.shipped(name), book_of(name)
    game.control.do("clock.start")
    for _ in book.phases_in(1):
        game.next_phase()
    assert game.state.turn == 2
    assert not Matter.objects.exists()


@pytest.mark.long
@pytest.mark.parametrize("name", PLAYERS)
def test_a_shipped_game_is_in_tune(name, monkeypatch):
    book, ran, done, endings, values = book_of(name), set(), Counter(), Counter(), defaultdict(list)
    for do, perform in steps._DOINGS.items():
        monkeypatch.setitem(steps._DOINGS, do, lambda at, step, perform=perform: (ran.add(step.row), perform(at, step)))

    def watch(game):
        if game.phase == book.phases_in(game.turn)[0].key:
            for track in book.tracks:
                values[track] += [value_of(book, game, track.key, owner) for owner in owners_of(book, game, track)]

    for seed in range(30):
        game, actions = play(book, seed, habits=HABITS.get(name, ()), watch=watch)
        assert said(game, "loose end") == []
        done += actions
        endings[said(game, "end")[0][:20]] += 1
    assert set(done) == set(book.action)
    assert [step.row for block in book.blocks for step in block.steps if step.row not in ran] == []
    assert max(endings.values()) <= 24
    for track, seen in values.items():
        assert track.key in RESTING or max(seen.count(track.min), seen.count(track.max)) < 0.8 * len(seen), track.key
