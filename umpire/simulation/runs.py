"""Spreads a run of games over this machine's cores, or over Celery's workers, and gathers the results."""

import base64
import io
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

from engine.archive.loader import load_archive
from engine.core.gametype import GameType
from engine.core.simulation_report import Played
from engine.refusals import Refusal
from engine.tables.sources import StoredAt
from engine.tables.writing import csv_files, zipped
from umpire.celery import app
from umpire.simulation import sandbox
from umpire.simulation.sandbox import Job, SandboxResult

MOST_KEPT = 5
# A worker's other threads stay free for the clocks of real games.
THREADS_SPARED = 2
# Windows refuses a larger pool.
MOST_PROCESSES = 61
ROLL_CALL_SECONDS = 30


@dataclass(frozen=True)
class SimulationRun:
    """Its games have the seeds `seed`, `seed + 1` and so on."""

    game_type: GameType
    scenario: str
    games: int
    seed: int
    turns: int | None = None
    kept: int = MOST_KEPT

    @cached_property
    def type_of_its_games(self) -> GameType:
        listed = self.game_type
        return listed.for_rulebook(listed.read_scenario(self.scenario).rulebook) if listed.from_rulebook else listed


def simulate(run: SimulationRun, on_game: Callable[[Played], object] = lambda played: None) -> list[Played]:
    if run.type_of_its_games.caretaker is None:
        raise Refusal(f"{run.game_type.name} has no caretakers, so it cannot play itself.")
    run.game_type.read_scenario(run.scenario)
    scenario, files = _portable(run)
    jobs = [
        Job(
            type=run.game_type.key,
            scenario=scenario,
            files=files,
            turns=run.turns,
            seed=run.seed + n,
            keep=n < run.kept,
        )
        for n in range(run.games)
    ]
    games = []
    for outcome in _on_workers(jobs, places) if (places := _places_on_workers()) else _on_cores(jobs):
        games.append(_brought_home(Played(**outcome["played"]), outcome["archive"]))
        on_game(games[-1])
    return sorted(games, key=lambda played: played.seed)


def _brought_home(played: Played, archive: str | None) -> Played:
    if archive is None:
        return replace(played, game=None)
    try:
        loaded = load_archive(io.BytesIO(base64.b64decode(archive)), str(played.game), is_trusted=True)
        return replace(played, game=loaded.game.slug)
    except Refusal as refusal:
        return replace(played, game=None, faults=[*played.faults, refusal.message])


def _portable(run: SimulationRun) -> tuple[str, dict[str, str]]:
    """An organiser's scenario as it is now, so that a worker needs no path and an edit spoils no run."""
    if run.scenario in run.game_type.scenarios:
        return run.scenario, {}
    path = Path(run.scenario).expanduser().resolve()
    if scenario_format := run.game_type.scenario_format:
        # A workbook's map lies beside it, and a folder may hold anything else.
        source = scenario_format.shelf.open(run.scenario if isinstance(run.scenario, StoredAt) else str(path))
        name, packed = f"{path.stem}.zip", zipped(csv_files(scenario_format.draft(source)))
        return name, {name: base64.b64encode(packed).decode()}
    files = [each for each in (path.iterdir() if path.is_dir() else [path]) if each.is_file()]
    return path.name, {
        each.relative_to(path.parent).as_posix(): base64.b64encode(each.read_bytes()).decode() for each in files
    }


def _on_cores(jobs: list[Job]) -> Iterator[SandboxResult]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with sandbox.sandboxes(min(cores, len(jobs), MOST_PROCESSES)) as pool:
        try:
            for done in as_completed(pool.submit(sandbox.play, job) for job in jobs):
                yield done.result()
        except BrokenProcessPool:
            raise Refusal("A simulation's process was ended from outside, perhaps for want of memory.") from None


def _places_on_workers() -> int:
    """How many games the workers can play at once. With no Redis or no worker, none."""
    if not settings.REDIS_URL:
        return 0
    try:
        with app.connection_for_write(connect_timeout=2) as connection:
            connection.ensure_connection(max_retries=0)
            workers: dict[str, Any] = app.control.inspect(timeout=2, connection=connection).stats() or {}
    except (OperationalError, RedisError, OSError):
        return 0
    return sum(max(1, worker["pool"].get("max-concurrency", 1) - THREADS_SPARED) for worker in workers.values())


def _on_workers(jobs: list[Job], places: int) -> Iterator[SandboxResult]:
    unsent, heard = jobs[::-1], time.monotonic()
    under_way: list[Any] = []
    try:
        while unsent or under_way:
            while unsent and len(under_way) < places:
                under_way.append(app.send_task("umpire.tasks.simulate_game", (unsent.pop(),)))
            for result in [result for result in under_way if result.ready()]:
                under_way.remove(result)
                if result.failed():
                    raise Refusal(f"A worker could not play its game: {result.result!r}")
                yield result.result
                result.forget()
            if time.monotonic() - heard > ROLL_CALL_SECONDS:
                _require_alive(under_way)
                heard = time.monotonic()
            time.sleep(0.1)
    except (OperationalError, RedisError) as error:
        raise Refusal(f"Redis went out of reach during the simulation: {error}") from None


def _require_alive(under_way: list[Any]) -> None:
    """A game that no worker holds, and that is neither finished nor queued behind others, died with its worker."""
    inspect = app.control.inspect(timeout=5)
    taken = [
        task for answer in (inspect.reserved(), inspect.active()) for tasks in (answer or {}).values() for task in tasks
    ]
    if under_way and not taken and not any(result.ready() for result in under_way):
        raise Refusal("The workers stopped during the simulation.")
