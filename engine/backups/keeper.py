"""Makes each game's backups when they fall due. A failure never stops play: it is noted, for Control's desk."""

import logging
import threading
import uuid
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import F, Q
from django.utils import timezone
from django.utils.text import slugify
from filelock import BaseFileLock, FileLock, Timeout

from engine.archive.files import replacing
from engine.archive.loader import erase_game
from engine.archive.writer import write_archive
from engine.backups import shelves
from engine.core import history
from engine.core.registry import game_type_of
from engine.models import Backup, Entry, Game
from engine.refusals import NotFound, Refusal
from engine.seats.services import note_arrival
from engine.store import database_health
from engine.store.background_loop import keep_doing
from engine.store.state import State
from engine.store.transactions import snapshot, write_transaction, writing
from engine.store.write_priority import in_spare_time, wait_for_a_lull

LOOK_SECONDS = 2
BETWEEN_BACKUPS = timedelta(seconds=30)
UNDERSTUDY_WAITS = timedelta(seconds=20)
QUEUE_SECONDS = 20
# The longest that a backup holds back for a rush of orders.
PATIENCE_SECONDS = 5
OWN_FAULT = "the app met a fault of its own; the details are in the server's window"

log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass
class BackupAttempt:
    """`kept` is the archive in the data folder, if that much was done."""

    head: int = 0
    kept: Path | None = None
    has_state_pack: bool = False
    problems: list[str] = field(default_factory=list)


class UnhurriedState(State):
    """A state pack takes as long to work out as twenty orders take to save, so it gives way all through."""

    def memo(self, key: Hashable, work_out: Callable[[], T]) -> T:
        wait_for_a_lull()
        return super().memo(key, work_out)


def keep_backups(stop: threading.Event) -> None:
    """The web process's thread: the only keeper in the embedded mode, and Celery's understudy otherwise."""
    look = partial(back_up_what_is_due, patience=UNDERSTUDY_WAITS if settings.REDIS_URL else timedelta())
    keep_doing(look, every=LOOK_SECONDS, until=stop, failure="The backups could not be looked at")


def back_up_first(game_id: uuid.UUID, now: datetime | None) -> None:
    """Before a sweeping change. A rewind waits for none: the journal keeps all that it takes back."""
    back_up(game_id, shelves.REWIND, now=now)


def back_up_what_is_due(*, now: datetime | None = None, patience: timedelta = timedelta()) -> None:
    try:
        with _turn_to_write().acquire(timeout=0):
            for game_id in _due((now or timezone.now()) - patience):
                with in_spare_time(PATIENCE_SECONDS):
                    _back_up(game_id, None, now)
    except Timeout:
        return
    except OSError as error:
        for game_id in _due((now or timezone.now()) - patience):
            _give_up(game_id, error, now)


def back_up(game_id: uuid.UUID, occasion: str, *, now: datetime | None = None) -> BackupAttempt:
    try:
        with _turn_to_write().acquire(timeout=QUEUE_SECONDS):
            return _back_up(game_id, occasion, now)
    except OSError as error:
        return _give_up(game_id, error, now)


def back_all_up_again() -> None:
    """Make every game due now, so that a new second folder fills while the host is still watching."""
    with write_transaction():
        Backup.objects.update(at=None, tried_at=timezone.now() - BETWEEN_BACKUPS, problem="")


def delete_game(game_id: uuid.UUID) -> Path:
    """Returns the archive that is kept of it. Without one, the game stays."""
    attempt = back_up(game_id, shelves.DELETION)
    if attempt.kept is None:
        raise Refusal(f"The game was not deleted, because no archive of it could be kept. {' '.join(attempt.problems)}")
    with writing(game_id) as state:
        if state.game.head != attempt.head:
            raise Refusal("The game was not deleted, because somebody is playing it at this very moment.")
        erase_game(game_id)
    return attempt.kept


def _due(moment: datetime) -> list[uuid.UUID]:
    behind = Q(backup__at=None) | ~Q(backup__head=F("head")) | ~Q(backup__problem="")
    games = Game.objects.filter(behind, simulated=False).only("id", "created")
    return [game.id for game in games if _is_past(_due_at(game), moment)]


def _give_up(game_id: uuid.UUID, error: OSError, now: datetime | None) -> BackupAttempt:
    """Not even the keepers' lock could be had."""
    cause = (error.strerror or "another is stuck").lower()
    head = Game.objects.filter(id=game_id).values_list("head", flat=True).first() or 0
    attempt = BackupAttempt(head, problems=[f"No backup could be made in {settings.DATA_DIR}: {cause}."])
    _note(game_id, attempt, now or timezone.now())
    return attempt


def _due_at(game: Game) -> datetime:
    """A lock or a rewind is backed up at once. Anything else waits until the last attempt is a while ago."""
    last = _last_attempt(game)
    if landmark := _last_since(game, last, history.LOCK, history.REWIND):
        return landmark.at
    since = Entry.objects.filter(game=game, number__gt=last.tried_head).order_by("number")
    return max(since.values_list("at", flat=True).first() or last.tried_at, last.tried_at + BETWEEN_BACKUPS)


def _occasion(game: Game) -> str:
    landmark = _last_since(game, _last_attempt(game), history.LOCK, history.REWIND)
    if landmark is None:
        return shelves.CHANGE
    return shelves.REWOUND if landmark.action == history.REWIND else slugify(f"lock {landmark.input.get('lock', '')}")


def _last_attempt(game: Game) -> Backup:
    return Backup.objects.filter(game=game).first() or Backup(tried_at=game.created - BETWEEN_BACKUPS)


def _last_since(game: Game, last: Backup, *actions: str) -> Entry | None:
    found = Entry.objects.filter(game=game, number__gt=last.tried_head, action__in=actions)
    return found.only("at", "action", "input").order_by("number").last()


def _is_past(due: datetime, moment: datetime) -> bool:
    """A time further ahead than any wait means that the clock has been put back."""
    return not moment < due <= moment + BETWEEN_BACKUPS + UNDERSTUDY_WAITS + timedelta(seconds=LOOK_SECONDS)


def _back_up(game_id: uuid.UUID, occasion: str | None, now: datetime | None) -> BackupAttempt:
    """With no occasion given, it is named for what it holds: a lock may have closed since it fell due."""
    attempt = BackupAttempt()
    try:
        with snapshot():
            state = UnhurriedState(Game.objects.get(id=game_id))
            attempt.head, archive = state.game.head, BytesIO()
            write_archive(state, archive)
            name = shelves.name_for(state.game, state.turn, occasion or _occasion(state.game))
            pack = _state_pack(state, attempt)
    except Game.DoesNotExist:
        return BackupAttempt(problems=["This game has been deleted."])
    except Exception as error:
        if database_health.trouble_in(error):
            raise
        attempt.problems.append(_failure("No backup could be made", error))
    else:
        for folder in filter(None, [shelves.first_folder(), shelves.second_folder()]):
            _shelve(attempt, shelves.shelf_of(state.game, folder) / name, archive.getvalue(), pack)
    _note(game_id, attempt, now or timezone.now())
    return attempt


def _state_pack(state: State, attempt: BackupAttempt) -> bytes | None:
    try:
        wait_for_a_lull()
        write = game_type_of(state.game).state_pack
        return write(state).encode() if write else None
    except Exception as error:
        if isinstance(error, DatabaseError) and database_health.trouble_in(error):
            raise
        attempt.problems.append(_failure("No state pack could be made", error))
        return None


def _failure(what: str, error: Exception) -> str:
    if database_health.ran_out_of_memory(error):
        return f"{what}. {database_health.NO_MEMORY}"
    log.error("%s.", what, exc_info=error)
    return f"{what}: {OWN_FAULT}."


def _shelve(attempt: BackupAttempt, path: Path, archive: bytes, pack: bytes | None) -> None:
    """The second folder itself is never made: if it is missing, its memory stick has been pulled out.

    What is put there is not kept to its owner, since a spare laptop's user is somebody else.
    """
    folder = path.parent.parent
    is_first = folder == shelves.first_folder()
    try:
        path.parent.mkdir(mode=0o700 if is_first else 0o777, parents=is_first, exist_ok=True)
        with replacing(path, private=is_first) as stream:
            stream.write(archive)
        attempt.kept = path if is_first else attempt.kept
        if pack is not None:
            with replacing(path.with_suffix(shelves.PACK_SUFFIX), private=is_first) as stream:
                stream.write(pack)
            attempt.has_state_pack |= is_first
        shelves.thin_out(path.parent)
    except OSError as error:
        cause = "it is not there" if isinstance(error, FileNotFoundError) else str(error.strerror).lower()
        attempt.problems.append(f"The {'backup' if is_first else 'second copy'} could not be put in {folder}: {cause}.")


def _note(game_id: uuid.UUID, attempt: BackupAttempt, now: datetime) -> None:
    facts: dict[str, object] = {"tried_head": attempt.head, "tried_at": now, "problem": " ".join(attempt.problems)}
    if attempt.kept:
        facts |= {"head": attempt.head, "at": now, "has_state_pack": attempt.has_state_pack}
    with suppress(NotFound), writing(game_id) as state:
        if attempt.problems and not Backup.objects.filter(game=state.game, problem=facts["problem"]).exists():
            log.warning("%s Play goes on.", facts["problem"])
        Backup.objects.update_or_create(facts, game=state.game)
        note_arrival(state.game)


def _turn_to_write() -> BaseFileLock:
    """One keeper at a time, among all the processes that share the data folder."""
    return FileLock(Path(settings.DATA_DIR) / "backup.lock")
