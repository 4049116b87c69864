"""The web process's own timer. It is the only one in the embedded mode, and Celery's understudy otherwise."""

import logging
import threading
from datetime import timedelta

from django.conf import settings
from django.db import close_old_connections, connection

from engine import gateway

INTERVAL_SECONDS = 0.2
UNDERSTUDY_WAITS = timedelta(seconds=2)

log = logging.getLogger(__name__)


def keep_time(stop: threading.Event) -> None:
    patience = UNDERSTUDY_WAITS if settings.REDIS_URL else timedelta()
    while not stop.wait(INTERVAL_SECONDS):
        try:
            for game_id in gateway.games_to_advance(patience):
                gateway.advance_if_due(game_id)
        except Exception:
            log.exception("The clock could not be advanced; trying again.")
            connection.close()
            stop.wait(1)
        close_old_connections()
    connection.close()
