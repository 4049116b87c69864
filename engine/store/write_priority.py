"""Who goes first: a short write, then drawing and pages, then a backup. Nothing is kept waiting for long.

Python runs one thread at a time, and a thread loses its place at every call to the database. A write makes about a
hundred, and after each it would wait for whoever was drawing a panel.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from engine.models.batching import open_batch

# A write that takes longer is a lock or the like, which other games' screens must not wait for.
SHORT_SECONDS = 0.05
# In a rush a page would meet a write at every panel. So once it is late, writes give way to it instead, unless it has
# taken so long that it must be a download. No write waits for longer than the last of these since it arrived.
PAGE_LATE_SECONDS, PAGE_HOPELESS_SECONDS, WRITE_WAITS_SECONDS = 0.08, 0.25, 0.08
LULL_SECONDS = 0.15
# Work for spare time that has found none goes on between writes, for at least this long at a time.
STINT_SECONDS = 0.002


@dataclass
class _Chore:
    patient_until: float
    resumed: float = 0.0


_changed = threading.Condition()
_short_until: dict[int, float] = {}
_pages_began: dict[int, float] = {}
_last_busy = 0.0
_chore: ContextVar[_Chore | None] = ContextVar("chore", default=None)


@contextmanager
def write_priority() -> Iterator[None]:
    with _listed(_short_until, time.monotonic() + SHORT_SECONDS):
        yield


@contextmanager
def page_priority() -> Iterator[None]:
    with _listed(_pages_began, time.monotonic()):
        yield


def give_way() -> None:
    """Waits for the writes that are under way, and for none that begins later."""
    _note_busy()
    if _short_until and (own := threading.get_ident()) not in _short_until:
        _wait_for_writes(_pages_began.get(own, float("inf")) + PAGE_LATE_SECONDS)


def page_gives_way() -> None:
    """For the small steps that a page is made of. Not while it has a game open to write: they would wait for it."""
    if _short_until and threading.get_ident() in _pages_began and not open_batch.get():
        give_way()


def let_late_pages_finish(arrived: float) -> None:
    """For a write that is about to begin."""
    with _changed:
        now = time.monotonic()
        late = {page for page in _pages_began.items() if PAGE_LATE_SECONDS <= now - page[1] < PAGE_HOPELESS_SECONDS}
        _changed.wait_for(lambda: late.isdisjoint(_pages_began.items()), arrived + WRITE_WAITS_SECONDS - now)


def seconds_of_quiet() -> float:
    """Since a request last began or ended, or a panel was drawn. A long write is no lull."""
    return 0.0 if _short_until else time.monotonic() - _last_busy


@contextmanager
def in_spare_time(patience: float) -> Iterator[None]:
    """For that many seconds, the work inside stops at each `wait_for_a_lull` while the game is busy.

    After that it stops there only for the writes that are under way.
    """
    token = _chore.set(_Chore(time.monotonic() + patience))
    try:
        yield
    finally:
        _chore.reset(token)


def wait_for_a_lull() -> None:
    if chore := _chore.get():
        while (wait := min(_last_busy + LULL_SECONDS, chore.patient_until) - time.monotonic()) > 0:
            time.sleep(wait)
        if _short_until and time.monotonic() - chore.resumed >= STINT_SECONDS:
            _wait_for_writes(float("inf"))
            chore.resumed = time.monotonic()


def _wait_for_writes(at_the_latest: float) -> None:
    with _changed:
        if ahead := _short_until.copy().items():
            longest = min(at_the_latest, max(until for _, until in ahead)) - time.monotonic()
            _changed.wait_for(lambda: ahead.isdisjoint(_short_until.items()), longest)


@contextmanager
def _listed(threads: dict[int, float], moment: float) -> Iterator[None]:
    _note_busy()
    with _changed:
        threads[threading.get_ident()] = moment
    try:
        yield
    finally:
        _note_busy()
        with _changed:
            del threads[threading.get_ident()]
            _changed.notify_all()


def _note_busy() -> None:
    global _last_busy
    _last_busy = time.monotonic()
