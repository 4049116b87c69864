"""The two ways to open a game: as its one writer, or as a reader who holds nobody up."""

import threading
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from typing import Any

from django.db import connection, transaction

from engine.models import Game
from engine.models.batching import batched, open_batch
from engine.models.loading import load, load_locked, set_number
from engine.refusals import NotFound
from engine.store import change_notices, database_health, handover, state_pool
from engine.store.state import SEATING, State

# Any number would do: it names a lock in PostgreSQL.
ADDING_A_GAME = 1876
# PostgreSQL lets a process that has frozen keep its locks for ever, unless it is given a limit.
LONGEST_SILENCE_SECONDS = 30
# SQLite makes a second writer sleep and poll. Queueing this process's threads here wakes each at once.
_sqlite_writer = threading.RLock()


@contextmanager
def write_transaction() -> Iterator[None]:
    is_sqlite, is_outermost = connection.vendor == "sqlite", not connection.in_atomic_block
    queue: AbstractContextManager[object] = _sqlite_writer if is_sqlite else nullcontext()
    with database_health.noting_failure() if is_outermost else nullcontext(), queue, transaction.atomic():
        if is_outermost and not is_sqlite:
            with connection.cursor() as cursor:
                cursor.execute(f"SET LOCAL idle_in_transaction_session_timeout = '{LONGEST_SILENCE_SECONDS}s'")
        with connection.wrap_database_errors:
            yield


@contextmanager
def adding_a_game() -> Iterator[None]:
    """A new game has no row to lock yet, so those that would choose a slug take turns at one lock for all."""
    with write_transaction():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADDING_A_GAME])
        yield


@contextmanager
def writing(game_id: uuid.UUID, *, is_trial: bool = False) -> Iterator[State]:
    """Hold the game's lock until the commit. The screens are told afterwards.

    A trial is rolled back, and its state lost, so it leaves the writers theirs.
    """
    with write_transaction():
        game = _whole(load_locked(Game, game_id))
        head = game.head
        pool = state_pool.StatePool() if is_trial else state_pool.for_writers
        with pool.lend(game) as follower, batched():
            state = follower.state
            state.touch(SEATING)
            yield state
        if state.game.head != head:
            set_number(Game, game_id, "head", state.game.head)
            if memos := state.new_plain_memos():
                transaction.on_commit(partial(handover.leave, game_id, state.game.head, memos))
            transaction.on_commit(partial(change_notices.announce, game_id), robust=True)


@contextmanager
def reading(game_id: uuid.UUID) -> Iterator[State]:
    """The game as it is at one moment."""
    with snapshot(), state_pool.for_readers.lend(_whole(load(Game, "id", game_id))) as follower:
        follower.look_at_seating()
        state = follower.state
        state.inherit(state.lacking(handover.drawn_for(state.game)))
        yield state


@contextmanager
def savepoint(state: State) -> Iterator[None]:
    """Whatever fails inside leaves no trace, in the database or in memory."""
    game = state.game
    as_it_was = game.head, game.title, game.rulebook, game.timetable
    try:
        with ExitStack() as stack:
            if not ((batch := open_batch.get()) and batch.may_defer):
                stack.enter_context(transaction.atomic())
                batch = stack.enter_context(batched())
            with batch.savepoint():
                yield
    except BaseException:
        game.head, game.title, game.rulebook, game.timetable = as_it_was
        state.forget()
        raise


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the database as it was at one moment."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with database_health.noting_failure(), _deferred(), transaction.atomic(), connection.wrap_database_errors:
            yield
    else:
        with database_health.noting_failure(), transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            # Django lets the driver's own error out if the database goes as the cursor of an `iterator()` is closed.
            with connection.wrap_database_errors:
                yield


def _whole(found: list[Game]) -> Game:
    for game in found:
        if game.loading_since is None:
            return game
    raise NotFound("This game has been deleted.")


@contextmanager
def _deferred() -> Iterator[None]:
    """The settings make every SQLite transaction take the write lock at once, which a reader must not."""
    sqlite: Any = connection
    sqlite.ensure_connection()
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        yield
    finally:
        sqlite.transaction_mode = usual
