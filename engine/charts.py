"""The geometry of a line chart, for "engine/chart.html" to draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

WIDTH, HEIGHT = 480, 220
LEFT, RIGHT, TOP, BOTTOM = 34, 10, 10, 24
ROUND_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000)


@dataclass(frozen=True)
class Series:
    """`values` are for turns 0, 1, 2 and so on."""

    name: str
    colour: str
    values: Sequence[float]
    dashed: bool = False


@dataclass(frozen=True)
class Chart:
    title: str
    lines: list[tuple[Series, str]]
    across: list[tuple[float, int]]
    up: list[tuple[float, int]]
    limits: list[tuple[float, str]]


def line_chart(title: str, series: Sequence[Series], *, top: int, limits: Mapping[int, str] | None = None) -> Chart:
    """The scale runs from 0 to `top`, or further if it must. `limits` are levels to rule across, with their names."""
    last = max(1, *(len(each.values) - 1 for each in series))
    top = max(1, top, *(ceil(value) for each in series for value in each.values))

    def x(turn: int) -> float:
        return round(LEFT + turn * (WIDTH - LEFT - RIGHT) / last, 1)

    def y(value: float) -> float:
        return round(HEIGHT - BOTTOM - value * (HEIGHT - TOP - BOTTOM) / top, 1)

    return Chart(
        title=title,
        lines=[(each, " ".join(f"{x(turn)},{y(value)}" for turn, value in enumerate(each.values))) for each in series],
        across=[(x(turn), turn) for turn in _ticks(last, 12)],
        up=[(y(value), value) for value in _ticks(top, 6)],
        limits=[(y(value), name) for value, name in (limits or {}).items()],
    )


def _ticks(last: int, most: int) -> range:
    return range(0, last + 1, next((step for step in ROUND_STEPS if last / step <= most), ceil(last / most)))
