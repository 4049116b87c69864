"""The full stack's timers: Celery beat calls `tick` each second, and `back_up` every other."""

import uuid

from celery import shared_task

from engine import gateway
from engine.backups import keeper

# A tick that has waited this long is dropped: another is right behind it.
EXPIRY_SECONDS = 3


@shared_task(ignore_result=True)
def tick() -> None:
    """Each game gets a task of its own, so that one game's lock does not hold up another's clock."""
    for game_id in gateway.games_to_advance():
        advance.apply_async((str(game_id),), expires=EXPIRY_SECONDS)


@shared_task(ignore_result=True)
def advance(game_id: str) -> None:
    gateway.advance_if_due(uuid.UUID(game_id))


@shared_task(ignore_result=True)
def back_up() -> None:
    keeper.back_up_what_is_due()
