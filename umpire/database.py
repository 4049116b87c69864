"""Gets the database ready for a command, and keeps two servers off one SQLite file."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout


def prepare_database(*, serving: bool = False) -> None:
    """Create or migrate it. `serving` says that this process itself holds the server's lock."""
    with FileLock(_lock_path("migrate")):
        executor = MigrationExecutor(connection)
        if set(executor.loader.applied_migrations) - set(executor.loader.graph.nodes):
            raise CommandError("These games were saved by a newer Gunboat Umpire. Upgrade this copy to open them.")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return None
        if serving:
            return _migrate()
        with sole_server("The database needs an upgrade. Stop the running server first."):
            _migrate()


@contextmanager
def sole_server(complaint: str) -> Iterator[None]:
    """PostgreSQL may have many web processes. The system drops this lock when its holder dies."""
    if connection.vendor != "sqlite":
        yield
        return
    try:
        held = FileLock(_lock_path("server"), timeout=1).acquire()
    except Timeout:
        raise CommandError(complaint) from None
    with held:
        yield


def _migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _lock_path(name: str) -> str:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    return str(settings.DATA_DIR / f"{name}.lock")
