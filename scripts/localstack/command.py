"""The command line of `scripts/stack`."""

import argparse
import shlex
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from scripts import environment

if sys.platform == "win32":
    sys.exit("scripts/stack needs Linux or macOS. On Windows use scripts/start, or docker compose up.")

import fcntl

from scripts.localstack import services, stores
from scripts.localstack.processes import LOOPBACK, StackError, free_port, unwind_on_signals


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/stack", description="Run PostgreSQL, Redis, the web process, and a Celery worker and beat."
    )
    parser.add_argument("--data", type=Path, default=environment.CHECKOUT / ".stack", help="default: %(default)s")
    parser.add_argument("--host", default=LOOPBACK, help="the web process's address; 0.0.0.0 lets tablets join")
    parser.add_argument("--port", type=int, default=8000, help="the web process's port (default: %(default)s)")
    options = parser.parse_args()
    try:
        stores.postgres_programs()
        stores.redis_program()
        python = _installed_python()
        unwind_on_signals()
        _run(python, options.data.expanduser().resolve(), options.host, options.port or free_port())
    except (StackError, OSError) as error:
        sys.exit(f"stack: {error}")
    except KeyboardInterrupt:
        print("The stack has stopped.")


def _installed_python() -> Path:
    """A Python that already has the `umpire` command beside it is used as it is."""
    if Path(sys.executable).with_name("umpire").exists():
        return Path(sys.executable)
    environment.prepare()
    return environment.PYTHON


def _run(python: Path, folder: Path, host: str, port: int) -> None:
    """Until a signal, or until any service stops. They are stopped in the opposite order."""
    with _sole_stack(folder), ExitStack() as stack:
        postgres = stack.enter_context(stores.postgres(folder))
        redis = stack.enter_context(stores.redis(folder))
        settings = {"UMPIRE_DATA": str(folder / "umpire"), "DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in settings.items())
        stores.write_private(folder / "env", exports)
        web = stack.enter_context(services.web(python, settings, host, port))
        worker, beat = stack.enter_context(services.timekeepers(python, settings, folder))
        print(f"The stack is up. Its data and logs are in {folder}", flush=True)
        while True:
            for service in (postgres.service, redis.service, web, worker, beat):
                service.check()
            time.sleep(0.5)


@contextmanager
def _sole_stack(folder: Path) -> Iterator[None]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder / "stack.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StackError(f"A stack is already running on {folder}.") from None
        yield
