import pytest

from engine.tables.problems import Unreadable
from games.workbook.scenario import cells


@pytest.mark.parametrize(
    ("typed", "turns"),
    [
        ("5 to 6; 1, 2 – 3", (1, 2, 3, 5, 6)),
        ("2-4, 3, 1-2", (1, 2, 3, 4)),
        ("2—3, 5 TO 6", (2, 3, 5, 6)),
        ("3.0", (3,)),
        ("3.00", (3,)),
        ("499+", (499, 500)),
        ("499-", (499, 500)),
    ],
)
def test_turns_are_read_as_people_write_them(typed, turns):
    assert cells.turns(typed) == turns


@pytest.mark.parametrize("typed", ["0", "8-2", "2-0", "first", "2-8-9", "1.5", "1.000", "501", "2-501", "501+"])
def test_what_is_no_turn_of_a_workbook_is_refused(typed):
    with pytest.raises(Unreadable, match="is not a turn from 1 to 500"):
        cells.turns(typed)


def test_a_long_list_of_turns_is_read_to_its_end():
    odd = tuple(range(1, cells.MOST_TURNS, 2))
    assert cells.turns(", ".join(map(str, odd))) == odd
