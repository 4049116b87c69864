"""The Celery app of the full stack: `celery -A umpire.celery worker` and `beat`."""

import os
from typing import Any

from celery import Celery
from celery.beat import Scheduler
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "umpire.settings")

app = Celery("umpire")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


class PulsingScheduler(Scheduler):
    """Beat cannot be pinged, so it touches a file after each task that it sends, for a health check to read."""

    def apply_async(self, *args: Any, **kwargs: Any) -> Any:
        sent = super().apply_async(*args, **kwargs)
        (settings.DATA_DIR / "beat-pulse").touch()
        return sent
