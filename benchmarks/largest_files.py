"""Reads files that are just inside their limits: python -m benchmarks.largest_files [--repeat N] [NAME...]

Each is read by a fresh process, whose whole peak memory counts. A spreadsheet may be found faulty, but not too large,
and an archive must load. The exit status is 1 if one took over 300 MB or 10 seconds. It needs Linux.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.bench import own_app, spread
from benchmarks.large_files import FILES

MOST_MB, MOST_SECONDS = 300, 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", default=list(FILES), help=", ".join(FILES))
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="give the median of that many runs")
    parser.add_argument("--read", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.repeat < 1 or not set(options.names) <= FILES.keys():
        parser.error("--repeat must be at least 1, and each NAME one of those that --help lists")
    if options.read:
        return _measure(options.read)
    with own_app(), TemporaryDirectory() as folder:
        met = [_meets_targets(Path(folder, name), options.repeat) for name in options.names]
    sys.exit(not all(met))


def _meets_targets(path: Path, runs: int) -> bool:
    path.write_bytes(FILES[path.name]())
    wall, cpu, memory, outcomes = zip(*(_read_afresh(path) for _ in range(runs)), strict=True)
    figures = f"{spread(wall, 1):>20} s {spread(cpu, 1):>20} s of CPU {spread(memory):>17} MB"
    print(f"{path.name:<20}{path.stat().st_size / 1e6:6.1f} MB {figures}  {outcomes[0][:90]}", flush=True)
    is_inside = not re.search("limit of [0-9,]+ (?!problems)|too large", outcomes[0])
    is_read = outcomes[0] == "read" if path.suffix == ".umpire" else is_inside
    path.unlink()
    return is_read and median(memory) <= MOST_MB and median(wall) <= MOST_SECONDS


def _read_afresh(path: Path) -> list[Any]:
    """In a copy of the data folder, so that no archive is slowed by those that were loaded before it."""
    with TemporaryDirectory() as data:
        shutil.copytree(os.environ["UMPIRE_DATA"], data, dirs_exist_ok=True)
        command = [sys.executable, "-m", "benchmarks.largest_files", "--read", str(path)]
        return list(json.loads(subprocess.check_output(command, env=os.environ | {"UMPIRE_DATA": data})))


def _measure(path: Path) -> None:
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "umpire.settings"
    django.setup()
    from engine.core.registry import game_types
    from engine.refusals import Refusal
    from engine.tables.problems import ScenarioError, Unreadable

    game_types()
    wall, cpu, outcome = time.perf_counter(), time.process_time(), "read"
    try:
        _read(path)
    except (Refusal, ScenarioError, Unreadable) as error:
        outcome = " ".join(str(error).split())
    # `ru_maxrss` would count the parent's, from before the fork.
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    print(json.dumps([time.perf_counter() - wall, time.process_time() - cpu, int(peak) / 1024, outcome]))


def _read(path: Path) -> None:
    from engine.archive.loader import load_archive
    from engine.tables.book import Book
    from engine.tables.headers import Table
    from engine.tables.opening import open_list, open_path
    from features.cast.reading import Company, cast_in, listing_in
    from games.gunboat.setup.scenario_format import SCENARIO_FORMAT
    from mapboard.rules.pictures import inlined, size_of

    if path.suffix == ".umpire":
        with path.open("rb") as stream:
            load_archive(stream, path.name)
    elif path.suffix in (".png", ".jpg", ".webp"):
        size_of(path.read_bytes())
        inlined(path.read_bytes())
    elif path.stem == "cast":
        source, companies = open_list(path.name, path.read_bytes()), [Company("france", "France")]
        cast_in(source, listing_in(source, companies), companies, share_out=False)
    elif path.stem == "map":
        SCENARIO_FORMAT.read(open_path(path))
    else:
        source = open_path(path)
        tables = [Table(title, ("name", "value")) for title in source.sheets().values()]
        book = Book(source, tables)
        if None in [book.rows(table) for table in tables]:
            book.raise_problems()


if __name__ == "__main__":
    main()
