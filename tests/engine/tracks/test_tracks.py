"""One track for every counted thing."""

import pytest

from engine.archive import upgrades
from engine.core.acts import LockedGame
from engine.live.renderer import Renderer
from engine.models import Entry, Role
from engine.refusals import Refusal
from engine.store.transactions import writing
from engine.tracks.selectors import as_turn_began, history_of, latest_lines, lines_on, value_of
from engine.tracks.services import line_for, move, move_to
from games.coldwar.gametype import COLDWAR
from tests.table import Table


def write(table, change):
    with writing(table.game.id) as state, LockedGame(state, table.now).entry("given"):
        change(state)


def follow(state):
    for change in Entry.objects.latest("number").changes:
        state.apply(change)


def test_any_owner_has_a_figure_now_and_as_each_turn_began(table):
    spain, italy = table.state.teams["spain"], table.state.teams["italy"]
    owners = [(), spain, "spain-king", (spain, italy), (italy, spain)]

    def two_turns(state):
        for start, owner in enumerate(owners):
            line_for("grain", owner, 0, start, "At the start").save()
            move(state, "grain", owner, 10, "Harvest")
        state.calendar.change(turn=2)
        move_to(state, "grain", (spain, italy), 4, "Flood")

    write(table, two_turns)
    state = table.state
    assert [value_of(state, "grain", owner) for owner in [*owners, italy]] == [10, 11, 12, 4, 14, 0]
    assert [as_turn_began(state, "grain", (spain, italy), turn) for turn in (1, 2, 3)] == [3, 13, 4]
    assert history_of(state, "grain", (spain, italy)) == [3, 13, 4]
    latest = latest_lines(state, "grain", (spain, italy), 2)
    assert [(line.reason, line.amount, left) for line, left in latest] == [("Flood", -9, 4), ("Harvest", 10, 13)]


def test_hundreds_of_tracks_take_one_query_and_a_new_line_none(table, django_assert_num_queries):
    keys = [(f"track{track}", f"place{place}") for track in range(10) for place in range(30)]
    write(table, lambda state: [move(state, *key, 2, "Harvest") for key in keys])
    state = table.state
    with django_assert_num_queries(1):
        assert sum(value_of(state, *key) for key in keys) == 600
    write(table, lambda state: move(state, *keys[0], 5, "Gift"))
    follow(state)
    with django_assert_num_queries(0):
        assert sum(value_of(state, *key) for key in keys) == 605


def test_only_what_read_the_line_of_that_track_and_owner_is_worked_out_again(table):
    state, keys = table.state, [("grain", "upton"), ("grain", "midford"), ("unrest", "upton")]

    def read():
        return [state.memo(key, lambda key=key: [value_of(state, *key), len(lines_on(state, *key))]) for key in keys]

    before = read()
    write(table, lambda state: move(state, "grain", "upton", 5, "Harvest"))
    follow(state)
    assert [now is was for now, was in zip(read(), before, strict=True)] == [False, True, True]
    assert read()[0] == [5, 1]


def test_a_payment_redraws_no_other_teams_ledger(table):
    wanted = [(Role.TEAM, "spain", "ledger", None), (Role.TEAM, "italy", "ledger", None)]
    renderer = Renderer(table.game.id)
    before = renderer.run(wanted).panels
    table.spain.do("proforma.submit")
    after = renderer.run(wanted).panels

    assert [after[want] is before[want] for want in wanted] == [False, True]


def test_a_line_is_not_reversed_from_under_one_that_was_worked_out_from_it(db):
    table, entries = Table.of(COLDWAR), []
    for figures in ({"force": 30}, {"force": 2}, {"tension": 20}):
        table.control.do("tracks.set", country="a", reason="For the test", **figures)
        entries.append(table.state.game.head)

    with pytest.raises(Refusal, match=r"must be reversed first.*force 2 "):
        table.control.do("journal.reverse", entry=entries[0])
    table.control.do("journal.reverse", entry=entries[1])
    table.control.do("journal.reverse", entry=entries[0])
    assert [value_of(table.state, track, "a") for track in ("force", "tension")] == [10, 20]


def test_the_cold_wars_old_readings_become_each_turns_change():
    def reading(turn, force, **rest):
        own = {"id": f"00000000-0000-0000-0000-00000000000{turn}", "made": turn, "version": 1, "turn": turn}
        return own | {"side": "a", "force": force, "tension": 30, "spill": 0, "hawk": ""} | rest

    steps, rows = upgrades.since(1), {}
    for old in (reading(0, 10), reading(1, 10), reading(1, 16), reading(2, 16), reading(2, 3, spill=2, hawk="failed")):
        rows |= {row["id"]: row for _, row in upgrades.upgraded(steps, "coldwar.tracks", old)}

    def amounts(track):
        return [row["amount"] for row in rows.values() if row.get("track") == track]

    assert [amounts(track) for track in ("force", "tension", "spill")] == [[10, 6, -13], [30, 0, 0], [0, 0, 2]]
    assert [(row["turn"], row["hawk"]) for row in rows.values() if "hawk" in row] == [(2, "failed")]
