"""Times the Diplomacy adjudicator: python -m benchmarks.diplomacy CASES.jsonl

The file holds `umpire resolve` questions on a named map. Each movement phase is timed from its units and orders as text
to the new position with its retreat lists. Nothing is kept from one run to the next but the map. The clock is the
process's CPU time; a phase's figure is its median over the rounds.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from games.diplomacy.rules.explain import explain
from games.diplomacy.rules.maps import MapName, named_board
from games.diplomacy.rules.movement import Movement, move
from games.diplomacy.rules.notation import parse_orders, parse_unit
from games.diplomacy.rules.position import Position

TARGET_MS = 0.25
Case = dict[str, Any]


def resolve(case: Case) -> Movement:
    board = named_board(MapName(case["map"]))
    placed = [parse_unit(board, power.lower(), text) for power, own in case["units"].items() for text in own]
    units = {unit.at: unit for unit in placed}
    orders = {power.lower(): parse_orders(board, texts) for power, texts in case["orders"].items()}
    return move(Position(board, units), orders)


def milliseconds(work: Callable[[Case], object], cases: list[Case], rounds: int) -> list[float]:
    runs: list[list[int]] = [[] for _ in cases]
    for _ in range(rounds):
        for case, times in zip(cases, runs, strict=True):
            began = time.process_time_ns()
            work(case)
            times.append(time.process_time_ns() - began)
    return [median(times) / 1e6 for times in runs]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.diplomacy", description="Time movement phases.")
    parser.add_argument("cases", type=Path, metavar="CASES.jsonl")
    parser.add_argument("--rounds", type=int, default=25)
    options = parser.parse_args()
    lines = options.cases.read_text(encoding="utf-8-sig").splitlines()
    cases = [case for line in lines if line.strip() and (case := json.loads(line)).get("phase") == "movement"]
    if not cases:
        sys.exit(f"{options.cases} holds no movement phase.")
    plain = milliseconds(resolve, cases, options.rounds)
    worded = milliseconds(lambda case: explain(resolve(case)), cases, options.rounds)
    orders = median(sum(map(len, case["orders"].values())) for case in cases)
    print(f"{len(cases)} movement phases, with a median of {orders:g} orders")
    print(f"Parsed and resolved, with retreat lists: median {median(plain):.3f} ms, slowest {max(plain):.3f} ms")
    print(f"With every order explained as well: median {median(worded):.3f} ms, slowest {max(worded):.3f} ms")
    if median(plain) > TARGET_MS:
        sys.exit(f"The median is over the target of {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
