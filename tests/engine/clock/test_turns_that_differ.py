import pytest

from engine.core.calendar import clock_face, next_time_of, seconds_left, turns_to_come
from engine.refusals import Refusal
from engine.timetable import ENDLESS, Period, Timetable
from tests.engine.clock.town import town

pytestmark = pytest.mark.django_db

DAY = (
    Period(1, "council", "Opening council", 600, turns="1"),
    Period(2, "council", "Council", 300, turns="2-4"),
    Period(3, "lunch", "Lunch", 1800, turns="2"),
    Period(4, "works", "Works", 120),
)


def turns_in(typed):
    return "".join(str(turn) for turn in range(1, 10) if Period(1, "works", "Works", 120, turns=typed).is_in(turn))


@pytest.mark.parametrize(
    ("typed", "turns"), [("", "123456789"), (" 2 – 8 ", "2345678"), ("1;3, 5 to 6", "1356"), ("4+", "456789")]
)
def test_turns_are_read_as_people_write_them(typed, turns):
    assert turns_in(typed) == turns


@pytest.mark.parametrize("typed", ["0", "8-2", "first", "2-8-9", "1.5", "10000"])
def test_what_names_no_turns_is_refused(typed):
    with pytest.raises(ValueError, match="names no turns"):
        turns_in(typed)


def test_a_key_twice_in_one_turn_and_an_empty_first_turn_are_found():
    assert Timetable(DAY).clashes() == []
    assert [index for index, _ in Timetable((*DAY, Period(5, "lunch", "Tea", 60, turns="2-3"))).clashes()] == [4]
    assert "Nothing is in turn 1" in Timetable(DAY[1:3]).clashes()[0][1]


def test_each_turn_has_its_own_steps_and_one_that_is_added_is_like_the_last(monkeypatch):
    table, met = town(monkeypatch, DAY), []
    assert 600 + clock_face(table.state).seconds_to_finish_after_period == 720 + 2220 + 420 + 420
    assert next_time_of(table.state, "lunch") == (2, 1)
    table.control.do("clock.turns", last_turn=5)
    while not (state := table.state).calendar.finished:
        met.append((state.turn, state.period.step, state.period.name, seconds_left(state.timer, table.now)))
        table.control.do("clock.next")
    assert met[:5] == [
        (1, 1, "Opening council", 600),
        (1, 2, "Works", 120),
        (2, 1, "Council", 300),
        (2, 2, "Lunch", 1800),
        (2, 3, "Works", 120),
    ]
    assert met[-2:] == [(5, 1, "Council", 300), (5, 2, "Works", 120)]
    assert "turn 2 · step 2, Lunch" in table.control.page("journal")


def test_a_game_with_no_last_turn_goes_on_until_control_ends_it(monkeypatch):
    table = town(monkeypatch, turns=ENDLESS)
    assert table.upton.api("get", "state").json()["clock"]["last_turn"] is None
    assert len(turns_to_come(table.state)) == 21
    assert "Make this the last turn" in table.control.page()
    assert "Turn 1 · step 1" in table.hall.page()

    table.control.do("clock.finish", verdict="The river has won")
    assert table.news == ["The game is over\nThe river has won."]
    with pytest.raises(Refusal, match="The game is over"):
        table.control.do("clock.start")
