"""Simulates the three small games and times their slowest step: python -m benchmarks.small_games

A step's time is the CPU time of ending one period and opening the next, with all that the caretakers then do in it.
The exit status is 1 if a game had an error or a step took longer than the target.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median

import django

TARGET_SECONDS = 1.0
MANY_COUNTRIES = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="of each type; a tenth as many with 50 countries")
    parser.add_argument("--turns", type=int, help="default: each scenario's own")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(UMPIRE_DATA=folder, DJANGO_SETTINGS_MODULE="umpire.settings", REDIS_URL="")
        django.setup()
        runs = [
            ("relations", _many_countries(Path(folder, f"{MANY_COUNTRIES}-countries")), max(1, options.games // 10)),
            ("relations", "relations-ancients", options.games),
            ("coldwar", "coldwar", options.games),
            ("coalitions", "coalitions-1805", options.games),
        ]
        results = [_passes(*run, turns=options.turns) for run in runs]
    sys.exit(not all(results))


def _many_countries(folder: Path) -> str:
    from games.relations.scenario import SHELF

    shutil.copytree(SHELF.folder / SHELF.main, folder)
    (folder / "countries.csv").write_text("\n".join(["name", *(f"Country {n}" for n in range(MANY_COUNTRIES))]))
    return str(folder)


def _passes(key: str, scenario: str, count: int, *, turns: int | None) -> bool:
    from engine.core.registry import game_types
    from umpire.simulation.runs import SimulationRun, simulate

    games = simulate(SimulationRun(game_types()[key], scenario, count, seed=1, turns=turns, kept=0))
    faults, slowest = [fault for game in games for fault in game.faults], max(game.slowest_period for game in games)
    length = median(game.turns for game in games)
    print(
        f"{Path(scenario).name}: {count} games, median {length:g} turns, {len(faults)} errors, slowest step {slowest} s"
    )
    for line, times in Counter([*(game.verdict for game in games if game.verdict), *faults]).most_common(12):
        print(f"  {times:3}  {line}", flush=True)
    return not faults and slowest <= TARGET_SECONDS


if __name__ == "__main__":
    main()
