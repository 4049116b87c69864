"""The web process's own timer. It is the only one in the embedded mode, and Celery's understudy otherwise."""

import logging
import threading
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import close_old_connections, connection
from django.utils import timezone

from engine import gateway, storage
from engine.live.outage import pause_for_outage
from engine.models import Presence, Timer
from engine.models.games import NEVER
from engine.transactions import write_transaction

INTERVAL_SECONDS = 0.2
UNDERSTUDY_WAITS = timedelta(seconds=2)
# PostgreSQL lists its clients by name, and forgets one the moment that it dies.
WEB_PROCESS = "umpire web"
DESERTED = "The web server stopped answering."

log = logging.getLogger(__name__)


def take_over() -> None:
    """As a server starts: unless another has been serving meanwhile, nobody could play, so the clocks pause."""
    is_sqlite = connection.vendor == "sqlite"
    if is_sqlite or not _is_anyone_serving():
        gateway.pause_running_games("The server was restarted.")
    if not is_sqlite:
        postgres: Any = connection
        postgres.close()
        postgres.close_pool()
        postgres.settings_dict["OPTIONS"]["application_name"] = WEB_PROCESS


def keep_time(stop: threading.Event) -> None:
    patience = UNDERSTUDY_WAITS if settings.REDIS_URL else timedelta()
    while not stop.wait(INTERVAL_SECONDS):
        try:
            storage.see_if_mended()
            for game_id in gateway.games_to_advance(patience):
                gateway.advance_if_due(game_id)
        except Exception as error:
            if not storage.note(error):
                log.exception("The clock could not be advanced; trying again.")
            connection.close()
            stop.wait(1)
        close_old_connections()
    connection.close()


def pause_deserted_games() -> None:
    """Celery outlives the web processes. It must not run a game through its locks while no screen can reach it."""
    running = Timer.objects.filter(deadline__lt=NEVER).values("game_id")
    watched = Presence.objects.filter(game_id__in=running).exclude(screens={})
    still_watched = watched.filter(expires__gt=timezone.now()).values("game_id")
    for game_id in set(watched.exclude(game_id__in=still_watched).values_list("game_id", flat=True)):
        if connection.vendor == "postgresql" and _is_anyone_serving():
            return
        with write_transaction():
            pause_for_outage(game_id, DESERTED)
            Presence.objects.filter(game_id=game_id, expires__lte=timezone.now()).delete()


def _is_anyone_serving() -> bool:
    with connection.cursor() as cursor:
        clients = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s"
        cursor.execute(clients, [WEB_PROCESS])
        return cursor.fetchone() is not None
