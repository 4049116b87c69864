"""The full stack's Redis, worker and beat. The web process keeps the time without them, but two seconds late."""

import time
from collections.abc import Iterator
from contextlib import suppress

import redis
from django.conf import settings
from kombu.exceptions import OperationalError
from redis.backoff import NoBackoff
from redis.retry import Retry

from engine.wording import counted
from umpire.celery import app
from umpire.doctor.findings import Finding, Severity, first_line

ANSWER_SECONDS = 3
LONGEST_SILENCE = 15
CLOCK_QUEUE = "clock"


def examine() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        yield Finding(
            "services", Severity.OK, "None is needed: the server keeps the time and makes the backups itself."
        )
        return
    yield (broker := _redis())
    if broker.status is Severity.OK:
        yield from (_worker(), _beat())


def _redis() -> Finding:
    patience = {"socket_connect_timeout": ANSWER_SECONDS, "socket_timeout": ANSWER_SECONDS}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, retry=Retry(NoBackoff(), 0), **patience) as client:
            client.ping()
    except (redis.RedisError, OSError, ValueError) as error:
        found = f"Redis cannot be used, so the worker and beat were not checked: {first_line(error)}."
        return Finding(
            "redis", Severity.PROBLEM, found, "Start Redis, and check the address and password in REDIS_URL."
        )
    return Finding("redis", Severity.OK, "Redis answers.")


def _worker() -> Finding:
    queues = {}
    with suppress(OperationalError, redis.RedisError, OSError), app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)
        queues = app.control.inspect(timeout=ANSWER_SECONDS, connection=broker).active_queues() or {}
    if workers := sum(any(queue["name"] == CLOCK_QUEUE for queue in taken) for taken in queues.values()):
        return Finding("worker", Severity.OK, f"The clock's queue has {counted(workers, 'worker')}.")
    remedy = "Start one: celery --app=umpire.celery worker --queues=clock,celery --pool=threads --concurrency=4"
    return Finding("worker", Severity.PROBLEM, "No worker is taking the clock's queue.", remedy)


def _beat() -> Finding:
    with suppress(OSError):
        if abs(time.time() - (settings.DATA_DIR / "beat-pulse").stat().st_mtime) < LONGEST_SILENCE:
            return Finding("beat", Severity.OK, "Beat is sending its ticks.")
    found = f"Beat has sent no tick in the last {LONGEST_SILENCE} seconds."
    return Finding("beat", Severity.PROBLEM, found, "Start it, with this data folder: celery --app=umpire.celery beat")
