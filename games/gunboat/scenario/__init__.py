"""A Send Another Gunboat scenario: its tables, read and checked against each other. See docs/scenarios.md."""

from games.gunboat.scenario.reader import SHELF, read_scenario
from games.gunboat.scenario.records import Scenario
from games.gunboat.scenario.rulebook import Rulebook, Settings

__all__ = ["SHELF", "Rulebook", "Scenario", "Settings", "read_scenario"]
