"""A Send Another Gunboat scenario: its tables, read and checked against each other. See docs/scenarios.md."""

from games.gunboat.scenario.reader import bundled_scenarios, read_scenario
from games.gunboat.scenario.records import Scenario
from games.gunboat.scenario.rulebook import Rulebook, Settings

__all__ = ["Rulebook", "Scenario", "Settings", "bundled_scenarios", "read_scenario"]
