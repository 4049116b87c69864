"""How the figures are worked out and printed."""

import math
from collections.abc import Iterable


class Failure(Exception):
    """Something was refused, lost or dropped, so no figure would mean anything."""


def percentile(values: Iterable[float], percent: int) -> float:
    """By nearest rank, so it is always a value that was measured."""
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def heading(title: str) -> None:
    print(f"\n{title:<64}{'n':>5}{'p50':>7}{'p95':>7}{'max':>7}  ms", flush=True)


def row(label: str, seconds: Iterable[float], note: str = "") -> float:
    """Prints one line, and returns its p95."""
    values = list(seconds)
    cells = "".join(f"{percentile(values, percent) * 1000:7.0f}" for percent in (50, 95, 100))
    print(f"  {label:<62}{len(values):5}{cells}  {note}".rstrip(), flush=True)
    return percentile(values, 95)
