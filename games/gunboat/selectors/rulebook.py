"""The settings and prices that this game is played by."""

from engine.selectors.rulebook import rulebook_of
from engine.state import State, derived
from games.gunboat.rules.prices import Prices
from games.gunboat.scenario import Rulebook, Settings
from games.gunboat.scenario.records import Temperament


@derived
def _rulebook(state: State) -> Rulebook:
    return Rulebook.from_json(rulebook_of(state))


def settings(state: State) -> Settings:
    return _rulebook(state).settings


def prices(state: State) -> Prices:
    return _rulebook(state).prices


def temperament(state: State, code: str) -> Temperament:
    """How the scenario would have a caretaker play this power."""
    return Temperament(state.game.rulebook.get("temperaments", {}).get(code, Temperament.STEADY))


def year(state: State, turn: int) -> str:
    return str(settings(state).year_of(turn))
