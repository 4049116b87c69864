"""Gunboat Umpire's own three processes. A test holds docker-compose.yml to these same commands."""

import json
import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from scripts.localstack.processes import LOOPBACK, START_SECONDS, Service, running

WEB = ("umpire", "serve", "--demo", "--no-browser")
# Celery's default pool forks, and then closes Django's pool of database connections around every task.
WORKER = ("celery", "--app=umpire.celery", "worker", "--queues=clock,celery", "--pool=threads", "--concurrency=4")
BEAT = ("celery", "--app=umpire.celery", "beat")


@contextmanager
def web(python: Path, settings: Mapping[str, str], host: str, port: int, log: Path | None = None) -> Iterator[Service]:
    """It has migrated the database by the time that it answers."""
    command = [*_command(python, WEB), "--host", host, "--port", str(port)]
    address = Path(settings["UMPIRE_DATA"]) / "address.json"
    address.unlink(missing_ok=True)
    with running("The web process", command, log, env=environment(settings)) as service:
        # It notes its address once it holds the port. Until then, whatever answers there is some other program.
        service.wait_until(lambda: address.exists() and _is_healthy(host, port))
        yield service


@contextmanager
def timekeepers(python: Path, settings: Mapping[str, str], logs: Path) -> Iterator[tuple[Service, Service]]:
    """Celery's worker and beat."""
    options: dict[str, Any] = {"env": environment(settings), "cwd": logs}
    with (
        running("The worker", _command(python, WORKER), logs / "worker.log", **options) as worker,
        running("Beat", _command(python, BEAT), logs / "beat.log", **options) as beat,
    ):
        yield worker, beat


def new_game(python: Path, settings: Mapping[str, str], *arguments: str | Path) -> dict[str, Any]:
    """What `umpire new gunboat --json` answers."""
    command = [*_command(python, ("umpire", "new", "gunboat", "--json")), *map(str, arguments)]
    return dict(json.loads(subprocess.check_output(command, env=environment(settings), timeout=START_SECONDS)))


def environment(settings: Mapping[str, str]) -> dict[str, str]:
    return {**os.environ, "DJANGO_SETTINGS_MODULE": "umpire.settings", **settings}


def _command(python: Path, words: tuple[str, ...]) -> list[str]:
    return [str(python), "-P", "-m", *words]


def _is_healthy(host: str, port: int) -> bool:
    reached_at = {"": LOOPBACK, "0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    try:
        with closing(HTTPConnection(reached_at, port, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
