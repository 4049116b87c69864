"""The Celery app of the full stack: `celery -A umpire.celery worker` and `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "umpire.settings")

app = Celery("umpire")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
