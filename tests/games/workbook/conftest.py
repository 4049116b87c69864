import pytest

from engine.core.verify import problems_of
from engine.models import Game
from tests.games.workbook import playing


@pytest.fixture
def verified(db):
    """Whatever a test does to its games, their journals must still add up."""
    yield
    assert [problem for game in Game.objects.all() for problem in problems_of(game.id)] == []


@pytest.fixture
def flood(verified):
    """The example, before its clock has started."""
    return playing.shipped()


@pytest.fixture
def written(verified):
    return playing.written
