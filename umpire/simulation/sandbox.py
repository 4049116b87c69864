"""The process that plays simulated games. It sets Django up for itself, so nothing here imports a model at the top."""

import base64
import gc
import io
import logging
import multiprocessing
import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypedDict

import django
from filelock import FileLock

from engine.tables.sources import StoredAt

# A database that is about to be thrown away need not survive a power cut.
PRAGMAS = "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF; PRAGMA cache_size=-16000"


class Job(TypedDict):
    """One game to play. It may go through Redis, so it is plain JSON and carries an organiser's scenario with it."""

    type: str
    scenario: str
    files: dict[str, str]
    turns: int | None
    seed: int
    keep: bool


class SandboxResult(TypedDict):
    played: dict[str, Any]
    archive: str | None


@contextmanager
def sandboxes(count: int) -> Iterator[ProcessPoolExecutor]:
    """Processes that know nothing of the real data folder, database or Redis. Submit `play` to them."""
    others = set(multiprocessing.active_children())
    with tempfile.TemporaryDirectory(prefix="umpire-simulation-", ignore_cleanup_errors=True) as folder:
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _move_in, (folder,))
        try:
            yield pool
        except KeyboardInterrupt:
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def play(job: Job) -> SandboxResult:
    from engine.archive.writer import export
    from engine.core.registry import game_types
    from engine.models import Game
    from engine.simulation.self_play import play_game

    game_type = game_types()[job["type"]]
    with _scenario(job) as scenario:
        opening = game_type.read_scenario(scenario)
    empty_database()
    played = play_game(game_type, opening, seed=job["seed"], turns=job["turns"])
    if not job["keep"]:
        return SandboxResult(played=asdict(played), archive=None)
    export(Game.objects.get(slug=played.game).id, archive := io.BytesIO())
    return SandboxResult(played=asdict(played), archive=base64.b64encode(archive.getvalue()).decode())


def _move_in(folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    os.environ.update(UMPIRE_DATA=tempfile.mkdtemp(dir=folder), DJANGO_SETTINGS_MODULE="umpire.settings")
    from django.conf import settings

    settings.DATABASES["default"]["OPTIONS"]["init_command"] = PRAGMAS
    django.setup()
    # A large world keeps a million objects alive, and each full garbage collection would walk them all.
    gc.freeze()
    gc.set_threshold(20_000)
    # Faults come back with the game, and would only tear the progress bar.
    logging.getLogger().handlers = [logging.NullHandler()]


def empty_database() -> None:
    """The first process to get here migrates. Every other game starts from a copy of that file."""
    from django.conf import settings
    from django.db import connection

    from umpire.database import migrate

    own, blank = connection.settings_dict["NAME"], settings.DATA_DIR.parent / "blank.sqlite3"
    connection.close()
    with FileLock(f"{blank}.lock"):
        if not blank.exists():
            migrate()
            connection.close()
            shutil.copyfile(own, blank)
    shutil.copyfile(blank, own)


@contextmanager
def _scenario(job: Job) -> Iterator[str]:
    """Its files were read, within their limits, before the run began."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in job["files"].items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(base64.b64decode(content))
        kind = StoredAt if job["scenario"].endswith(".zip") else str
        yield kind(Path(folder, job["scenario"])) if job["files"] else job["scenario"]
