import pytest

from engine.core.verify import problems_of
from tests.games.gunboat.small_world import POWERS, small_world
from tests.games.gunboat.war_table import WarTable


@pytest.fixture
def small(db):
    """A game in the small world. Whatever the test does to it, its journal must still add up."""
    table = WarTable(small_world())
    yield table
    assert problems_of(table.game.id) == []


@pytest.fixture
def eve(small):
    """Step 9 of the first turn, with money for anything."""
    small.given(cash=dict.fromkeys(POWERS, 50))
    small.play_to("military")
    return small


@pytest.fixture
def world(db):
    """The 1876 game, with the same short words for war."""
    table = WarTable()
    yield table
    assert problems_of(table.game.id) == []
