"""Who waits for whom. Each span of time is set to nothing or to an hour, so no machine's speed can matter."""

import threading
import time

import pytest
from django.template import engines

from engine.backups.keeper import UnhurriedState
from engine.models import Game
from engine.models.batching import batched
from engine.store import write_priority as priority
from engine.store.state import State
from engine.store.write_priority import (
    give_way,
    in_spare_time,
    let_late_pages_finish,
    page_priority,
    seconds_of_quiet,
    wait_for_a_lull,
    write_priority,
)

HOUR = 3600


@pytest.fixture
def spans(monkeypatch):
    def set_to(**seconds):
        for name, value in seconds.items():
            monkeypatch.setattr(priority, f"{name.upper()}_SECONDS", value)

    set_to(short=HOUR, page_late=HOUR, page_hopeless=HOUR, write_waits=HOUR, stint=0)
    return set_to


def beside(work):
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def waits_for(under_way, work):
    with under_way():
        (thread := beside(work)).join(0.05)
        waited = thread.is_alive()
    thread.join(30)
    return waited and not thread.is_alive()


def goes_ahead_of(under_way, work):
    with under_way():
        (thread := beside(work)).join(30)
        return not thread.is_alive()


def a_write():
    let_late_pages_finish(time.monotonic())


def test_drawing_waits_for_a_write_that_is_under_way_unless_it_is_part_of_it(spans):
    assert waits_for(write_priority, give_way)
    with write_priority():
        give_way()


def test_a_page_gives_way_to_writes_until_it_is_late_and_then_they_give_way_to_it(spans):
    a_page = page_priority()(give_way)
    assert waits_for(write_priority, a_page)
    assert goes_ahead_of(page_priority, a_write)

    spans(page_late=0)
    assert goes_ahead_of(write_priority, a_page)
    assert waits_for(page_priority, a_write)


def a_sum():
    State(Game()).memo("sum", int)


def an_include():
    from_string = engines["django"].from_string
    page = from_string("{% include part with own=1 only %}")
    assert page.render({"part": from_string("{{ own }}{{ other }}"), "other": 2}) == "1"


@pytest.mark.parametrize("step", [a_sum, an_include])
def test_a_page_gives_way_at_each_small_step_unless_a_write_would_be_waiting_for_it(spans, step):
    step()
    assert waits_for(write_priority, page_priority()(step))
    assert goes_ahead_of(write_priority, step)
    assert goes_ahead_of(write_priority, page_priority()(batched()(step)))


def test_a_long_write_is_no_lull(monkeypatch):
    with write_priority():
        monkeypatch.setattr(priority, "_last_busy", time.monotonic() - HOUR)
        assert seconds_of_quiet() == 0


def test_a_write_waits_neither_for_a_download_nor_for_page_after_page(spans):
    spans(page_late=0)
    assert goes_ahead_of(page_priority, lambda: let_late_pages_finish(time.monotonic() - HOUR))
    spans(page_hopeless=0)
    assert goes_ahead_of(page_priority, a_write)


def test_a_backup_whose_patience_has_run_out_still_works_only_between_writes(spans):
    assert waits_for(write_priority, in_spare_time(0)(wait_for_a_lull))
    assert waits_for(write_priority, in_spare_time(0)(lambda: UnhurriedState(Game()).memo("sum", int)))
    assert goes_ahead_of(write_priority, wait_for_a_lull)
