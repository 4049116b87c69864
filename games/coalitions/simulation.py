"""What many simulated wars say about the alliance chart. Their campaigns are made up, so the verdicts say little."""

from collections.abc import Sequence
from statistics import mean
from typing import Any

from engine.core.simulation_report import Played, SimulationReport
from engine.store.state import State
from engine.web.charts import Series, line_chart
from games.coalitions.rules.powers import Allegiance
from games.coalitions.selectors import ladder

SIDES = {Allegiance.BRITISH_BELLIGERENT: "#9c2418", Allegiance.FRENCH_BELLIGERENT: "#27477d"}


def measure(state: State, turn: int) -> dict[str, Any]:
    return {side.value: list(ladder(state).values()).count(side) for side in SIDES}


def report(games: Sequence[Played]) -> dict[str, Any]:
    longest = max(len(game.measures) for game in games)
    months = [[game.measures[month] for game in games if month < len(game.measures)] for month in range(longest)]
    lines = [
        Series(side.label, colour, [mean(each[side] for each in month) for month in months[:1] + months])
        for side, colour in SIDES.items()
    ]
    return {"chart": line_chart("Belligerents by month, on average", lines, top=5)}


SIMULATION_REPORT = SimulationReport(measure, "coalitions/report.html", report)
