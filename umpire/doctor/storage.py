"""The data folder, the database and the backups."""

import os
import shutil
import tempfile
from collections.abc import Generator, Iterator
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from engine.backups import shelves
from engine.core.registry import InvalidGameType, game_types
from engine.models import Game
from engine.wording import counted
from umpire.doctor.findings import Finding, Severity, first_line
from umpire.upgrading import NewerDatabase, SwitchedOff, is_behind

MEGABYTE = 1_000_000
LEAST_ROOM, AMPLE_ROOM = 50 * MEGABYTE, 500 * MEGABYTE


def examine() -> Iterator[Finding]:
    yield _data_folder()
    if os.path.isdir(settings.DATA_DIR):  # noqa: PTH112  Path.is_dir raises on a folder that may not be entered.
        yield _room()
    if (yield from _database()):
        yield _backups()
    yield _second_copy()


def _data_folder() -> Finding:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        _try_writing(settings.DATA_DIR)
    except OSError as error:
        found = f"Nothing can be written in {settings.DATA_DIR}: {first_line(error).lower()}."
        return Finding(
            "data folder", Severity.PROBLEM, found, "Make it writable, or set UMPIRE_DATA to another folder."
        )
    needed = sorted(path for pattern in ("umpire.sqlite3*", "*.lock") for path in settings.DATA_DIR.glob(pattern))
    if read_only := [path.name for path in needed if path.exists() and not os.access(path, os.W_OK)]:
        found = f"These files in {settings.DATA_DIR} are read-only: {', '.join(read_only)}."
        return Finding("data folder", Severity.PROBLEM, found, "Make them writable.")
    return Finding("data folder", Severity.OK, f"{settings.DATA_DIR} can be written in.")


def _room() -> Finding:
    free = shutil.disk_usage(settings.DATA_DIR).free
    found = f"{free // MEGABYTE:,} MB are free."
    if free >= AMPLE_ROOM:
        return Finding("disk space", Severity.OK, found)
    remedy = f"Delete other files until {AMPLE_ROOM // MEGABYTE} MB are free, to leave room for a day's backups."
    return Finding("disk space", Severity.PROBLEM if free < LEAST_ROOM else Severity.WARNING, found, remedy)


def _database() -> Generator[Finding, None, bool]:
    """Returns whether its games can be read."""
    name = "SQLite" if connection.vendor == "sqlite" else "PostgreSQL"
    try:
        game_types()
        if not _has_tables():
            yield Finding(
                "database", Severity.OK, f"{name} holds nothing yet. The server fills it when it first starts."
            )
        elif damage := _damage():
            yield _unusable(damage)
        elif is_behind():
            remedy = "Start the server once before the day. It makes a copy, and then upgrades it."
            yield Finding("database", Severity.WARNING, "An earlier release saved these games.", remedy)
        else:
            games = counted(Game.objects.filter(simulated=False).count(), "game")
            yield Finding("database", Severity.OK, f"{name} is sound and up to date, and holds {games}.")
            return True
    except InvalidGameType as refusal:
        yield Finding("game types", Severity.PROBLEM, str(refusal), "Mend it, or take it out of UMPIRE_GAME_TYPES.")
    except SwitchedOff as refusal:
        yield Finding("database", Severity.PROBLEM, refusal.found, refusal.remedy)
    except NewerDatabase:
        found = "These games were saved by a newer Gunboat Umpire."
        yield Finding("database", Severity.PROBLEM, found, "Upgrade this copy to open them.")
    except (DatabaseError, OSError) as error:
        yield _unusable(first_line(error))
    return False


def _has_tables() -> bool:
    if connection.vendor == "postgresql":
        # The pool would try for ten seconds, and then not say why it failed.
        with connection.wrap_database_errors:
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
    elif not Path(connection.settings_dict["NAME"]).is_file():
        return False
    return bool(connection.introspection.table_names())


def _damage() -> str:
    if connection.vendor != "sqlite":
        return ""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check(1)")
        verdict = str(cursor.fetchone()[0])
    return "" if verdict == "ok" else f"it is damaged ({' '.join(verdict.split())})"


def _unusable(cause: str) -> Finding:
    if connection.vendor != "sqlite":
        remedy = "Start PostgreSQL, and check the address, name and password in DATABASE_URL."
        return Finding("database", Severity.PROBLEM, f"PostgreSQL cannot be used: {cause}.", remedy)
    remedy = (
        "Mend the data folder first, if it has a problem. Otherwise stop the server, move that file and any -wal and "
        "-shm files beside it elsewhere, start again, and open each game's latest backup under Archives."
    )
    return Finding("database", Severity.PROBLEM, f"{connection.settings_dict['NAME']} cannot be used: {cause}.", remedy)


def _backups() -> Finding:
    games = Game.objects.filter(simulated=False)
    if failing := games.filter(backup__problem__gt="").values_list("slug", "backup__problem").first():
        remedy = "Put that right. A running server tries again every 30 seconds."
        return Finding("backups", Severity.PROBLEM, f"{failing[0]}: {failing[1]}", remedy)
    latest = {game: shelves.kept_on(shelves.shelf_of(game, shelves.first_folder()))[:1] for game in games}
    if behind := [game.slug for game, kept in latest.items() if not kept or kept[0].head < game.head]:
        found = f"The latest changes to {', '.join(behind)} are in no backup yet."
        remedy = "A running server backs up each change within a minute. `umpire export` writes an archive at once."
        return Finding("backups", Severity.WARNING, found, remedy)
    if not latest:
        return Finding("backups", Severity.OK, "There is no game to back up yet.")
    last = timezone.localtime(max(kept[0].at for kept in latest.values()))
    return Finding("backups", Severity.OK, f"Every game is backed up; the last was on {last:%Y-%m-%d at %H:%M}.")


def _second_copy() -> Finding:
    if (folder := shelves.second_folder()) is None:
        remedy = "Plug in a memory stick, and name it in the lobby under Archives."
        return Finding("second copy", Severity.WARNING, "Backups are kept on this computer only.", remedy)
    try:
        _try_writing(folder)
    except OSError as error:
        found = f"Nothing can be written in {folder}: {first_line(error).lower()}."
        remedy = "Plug the memory stick in, or name another folder in the lobby under Archives."
        return Finding("second copy", Severity.PROBLEM, found, remedy)
    return Finding("second copy", Severity.OK, f"Backups also go to {folder}.")


def _try_writing(folder: Path) -> None:
    with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
        trial.write(bytes(4096))
        os.fsync(trial.fileno())
