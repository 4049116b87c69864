"""Turns the measures of many games into what a designer should look at."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from engine.core.simulation_report import Played
from engine.web.charts import Chart, Series, line_chart
from games.workbook.formulas.glossary import Track
from games.workbook.orders.selectors import usual_cost
from games.workbook.rules.sandbox import Sandbox
from games.workbook.scenario.records import CONTROL, Block, Trigger
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.simulation.surveys import Figures, Means, figures_in

# The share of all turns' ends at which a track must stand at one limit.
STUCK = 0.75
MOST_LOOSE_ENDS = 20
LINES = (("Highest", "#9c2418", 1.0), ("Middle", "#1d2733", 0.5), ("Lowest", "#27477d", 0.0))
OBSTACLES = {
    Means.NEVER_OPEN: "It was never open to anybody.",
    Means.NOTHING_TO_CHOOSE: "It asks for something of which there was never any to choose.",
    Means.NEEDS_UNMET: "What it needs was never so.",
    Means.TOO_DEAR: "Nobody could ever pay for it.",
}
Measure = dict[str, Any]


@dataclass(frozen=True)
class PlaytestFinding:
    where: str
    subject: str
    text: str


def report(book: Rulebook, games: Sequence[Played]) -> dict[str, Any]:
    measures = [measure for game in games for measure in game.measures]
    turns: list[list[Figures]] = [[figures_in(book, Sandbox(book))]]
    for turn in range(max(len(game.measures) for game in games)):
        turns.append([game.measures[turn]["tracks"] for game in games if turn < len(game.measures)])
    spreads = {track.key: [_pooled(track, figures) for figures in turns] for track in book.tracks}
    return {
        "title": book.settings.title,
        "beyond_reach": _beyond_reach(book, measures),
        "idle_rules": _idle_rules(book, measures),
        "stuck": [found for track in book.tracks if (found := _stuck(track, spreads[track.key][1:]))],
        "loose_ends": Counter(text for each in measures for text in each["loose_ends"]).most_common(MOST_LOOSE_ENDS),
        "charts": [_chart(track, spreads[track.key]) for track in book.tracks if any(spreads[track.key])],
    }


def _pooled(track: Track, figures: Sequence[Figures]) -> Counter[int]:
    return sum((Counter(dict(each[track.key])) for each in figures), Counter[int]())


def _beyond_reach(book: Rulebook, measures: Sequence[Measure]) -> list[PlaytestFinding]:
    done, found = {key for each in measures for key in each["done"]}, []
    for action in book.actions:
        best = Means(max((each["means"][action.key] for each in measures), default=0))
        if action.key not in done and best in OBSTACLES:
            cost = f" It costs {usual_cost(book, action)}." if best is Means.TOO_DEAR else ""
            found.append(PlaytestFinding(f"actions, row {action.row}", action.name, OBSTACLES[best] + cost))
    return found


def _idle_rules(book: Rulebook, measures: Sequence[Measure]) -> list[PlaytestFinding]:
    ran, found = {row for each in measures for row in each["rules"]}, []
    for block in book.blocks:
        idle, when = [step for step in block.steps if step.row not in ran], _when(book, block)
        if idle and len(idle) == len(block.steps) and not all(step.guard for step in idle):
            rows = f"rows {idle[0].row} to {idle[-1].row}" if idle[1:] else f"row {idle[0].row}"
            action = book.action.get(block.when.key) if block.when.event is Trigger.ACTION else None
            is_a_button = action is not None and set(action.who) == {CONTROL}
            reason = "This is Control's button, and it was not pressed." if is_a_button else "This never happened."
            found.append(PlaytestFinding(f"rules, {rows}", when, reason))
        else:
            for step in idle:
                reason = f"Never reached with this true: {step.guard.text}" if step.guard else "It was never reached."
                found.append(PlaytestFinding(f"rules, row {step.row}", when, reason))
    return found


def _when(book: Rulebook, block: Block) -> str:
    event, key, figure = block.when.event, block.when.key, block.when.figure
    match event:
        case Trigger.ACTION:
            return book.action[key].name
        case Trigger.PASSES | Trigger.FAILS:
            return f"“{book.vote[key].name}” {event}"
        case Trigger.REACHES | Trigger.FALLS:
            return f"{book.track[key].name} {event} {figure}"
    phase = next(phase.name for phase in book.phases if phase.key == key)
    return f"{figure // 60}:{figure % 60:02} into {phase}" if event is Trigger.INTO else f"The {event} {phase}"


def _stuck(track: Track, turns: Sequence[Counter[int]]) -> PlaytestFinding | None:
    seen = sum(turns, Counter[int]())
    for word, limit in (("least", track.min), ("most", track.max)):
        if limit is not None and seen and (share := seen[limit] / seen.total()) >= STUCK:
            text = f"It stood at its {word}, {limit:,}, at {share:.0%} of the turns' ends."
            return PlaytestFinding(f"tracks, {track.key}", track.name, text)
    return None


def _chart(track: Track, turns: Sequence[Counter[int]]) -> Chart:
    ranked = [sorted(seen.elements()) for seen in turns]
    lines = [
        Series(name, colour, [each[ceil(share * (len(each) - 1))] if each else None for each in ranked], share != 0.5)
        for name, colour, share in LINES
    ]
    highest = max(each[-1] for each in ranked if each)
    # A limit that is far off would flatten the lines.
    limits = {track.max: "Its limit"} if track.max is not None and 0 < track.max <= 3 * max(1, highest) else {}
    return line_chart(track.name, lines, top=max([1, *limits]), limits=limits)
