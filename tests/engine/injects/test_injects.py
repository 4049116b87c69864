import pytest

from engine.models import Alarm, Announcement, Entry
from engine.refusals import Invalid, NotYours, Refusal
from engine.tables.injects import InjectKind, PlannedInject
from tests.engine.clock.town import town
from tests.secrecy import assert_secret

pytestmark = pytest.mark.django_db

FLOOD = PlannedInject(1, "council", 120, ("upton",), InjectKind.ANNOUNCEMENT, "The river rises")


def set_one(table, **fields):
    usual = {"turn": 1, "step": "council", "minute": "2", "text": "The river rises", "to": ["upton"]}
    return table.control.do("injects.set", **usual | fields)["inject"]


def announced(table):
    return [each.text for each in table.state.rows(Announcement)]


def statuses(table):
    return [inject["status"] for inject in table.control.sees.get("injects", {}).values()]


def test_an_inject_reaches_its_audience_at_its_minute_and_only_once(monkeypatch):
    table = town(monkeypatch, injects=(FLOOD,))
    table.control.do("clock.start")
    table.wait(119)
    assert announced(table) == []
    table.wait(1)
    assert ["The river rises" in seat.page() for seat in (table.upton, table.midford, table.hall)] == [
        True,
        False,
        False,
    ]
    table.wait(500)
    assert (announced(table), statuses(table)) == (["The river rises"], ["sent"])


def test_each_form_is_sent_as_its_step_is_skipped(monkeypatch):
    table = town(monkeypatch)
    set_one(table, to=["group:plot"], text="Strike tonight")
    set_one(table, sent_as="alarm", text="Fire")
    set_one(table, sent_as="news", to=[], text="Dyke breached\nThe low fields are lost.")
    set_one(table, sent_as="reminder", to=[], text="Order the pizza")
    table.control.do("clock.next")
    assert ["Strike tonight" in seat.page() for seat in (table.ann, table.bob, table.upton)] == [True, False, False]
    assert [alarm.text for alarm in table.state.rows(Alarm)] == ["Fire"]
    assert table.news == ["Dyke breached\nThe low fields are lost."]
    assert [matter.text for matter in table.matters] == ["Order the pizza"]


def test_a_rewind_keeps_what_control_has_planned_and_sends_it_again(monkeypatch):
    table = town(monkeypatch)
    table.control.do("clock.start")
    started = table.state.game.head
    table.wait(10)
    set_one(table)
    table.wait(150)
    table.control.do("journal.rewind", entry=started)
    assert (announced(table), statuses(table)) == ([], ["waiting"])
    table.control.do("clock.start")
    table.wait(120)
    assert announced(table) == ["The river rises"]


def test_one_that_is_reversed_waits_in_the_queue_and_may_be_moved(monkeypatch):
    table = town(monkeypatch, injects=(FLOOD,))
    table.control.do("clock.start")
    table.wait(130)
    table.control.do("journal.reverse", entry=Entry.objects.get(action="announcements.post").number)
    table.wait(10)
    assert (announced(table), statuses(table)) == ([], ["missed"])
    assert "Not sent" in table.control.page()
    table.control.do("injects.change", inject=1, turn=1, step="council", minute="3", text="The river falls")
    table.wait(40)
    assert announced(table) == ["The river falls"]


def test_one_that_the_game_leaps_over_is_left_to_control(table):
    number = set_one(table, step="works", minute="", to=["france"])
    table.control.do("paper.catch_up", turn=2, step="income")
    table.control.do("clock.start")
    assert (announced(table), statuses(table)) == ([], ["missed"])
    table.control.do("injects.send", inject=number)
    assert announced(table) == ["The river rises"]
    with pytest.raises(Refusal, match="already been sent"):
        table.control.do("injects.send", inject=number)


def test_one_that_is_dropped_is_not_sent_and_a_rehearsal_gives_away_none(monkeypatch):
    table = town(monkeypatch, injects=(FLOOD,))
    table.control.do("injects.drop", inject=set_one(table, text="Never"))
    table.control.do("clock.rehearse")
    set_one(table, text="Only a drill")
    table.control.do("clock.next")
    assert (announced(table), statuses(table)) == (["Only a drill"], ["waiting", "sent"])
    table.control.do("clock.reset")
    table.control.do("clock.next")
    assert announced(table) == ["The river rises"]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"minute": "0:30"}, "has run for 1 minute"),
        ({"minute": "6"}, "lasts only 5 minutes"),
        ({"turn": 9}, "ends with turn 4"),
        ({"to": []}, "Tick who"),
        ({"sent_as": "news"}, "Everybody reads the news"),
        ({"sent_as": "reminder"}, "for Control alone"),
        ({"sent_as": "alarm", "text": "x" * 201}, "200 characters"),
    ],
)
def test_a_slip_is_refused_with_its_cause(monkeypatch, fields, complaint):
    table = town(monkeypatch)
    table.control.do("clock.start")
    table.wait(60)
    with pytest.raises(Invalid, match=complaint):
        set_one(table, **fields)


def test_an_inject_not_yet_due_is_a_secret_even_from_its_audience(monkeypatch):
    table = town(monkeypatch, timed=False)
    table.control.do("clock.start")
    with pytest.raises(NotYours):
        table.upton.do("injects.send", inject=1)
    assert_secret(table, lambda: set_one(table, to=["*"]), outsiders=("upton", "ann", "hall"))


def test_an_inject_that_is_sent_to_one_player_is_a_secret(monkeypatch):
    table = town(monkeypatch)
    assert_secret(
        table,
        lambda: set_one(table, to=["person:ann"]),
        outsiders=("upton", "bob", "midford", "hall"),
        then=lambda: table.control.do("clock.next"),
    )
