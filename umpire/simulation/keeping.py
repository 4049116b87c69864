"""Carries a simulated game out of its temporary database, to be opened or verified."""

import json
import zlib
from itertools import count

from django.core import serializers
from django.db import models

from engine.models import Entry, Game, Record, Seat, Timer
from engine.models.rows import game_tables
from engine.transactions import adding_a_game


def pack(slug: str) -> bytes:
    game = Game.objects.get(slug=slug)
    tables: list[type[models.Model]] = [Timer, Seat, Entry, Record, *game_tables().values()]
    rows = [game, *(row for table in tables for row in table._base_manager.filter(game=game).order_by("pk"))]
    return zlib.compress(json.dumps(serializers.serialize("python", rows), default=str).encode())


def keep(archive: bytes) -> str:
    """Returns the game's slug here."""
    tables: dict[type[models.Model], list[models.Model]] = {}
    for loaded in serializers.deserialize("python", json.loads(zlib.decompress(archive))):
        tables.setdefault(type(loaded.object), []).append(loaded.object)
    (game,) = tables.pop(Game)
    assert isinstance(game, Game)
    with adding_a_game():
        slugs = (game.slug if number == 1 else f"{game.slug}-{number}" for number in count(1))
        game.slug, game.simulated = next(slug for slug in slugs if not Game.objects.filter(slug=slug).exists()), True
        game.save(force_insert=True)
        entries = {entry.pk: entry for entry in tables[Entry]}
        for table, rows in tables.items():
            for row in rows:
                if isinstance(row, Record):
                    row.entry_id = entries[row.entry_id].pk
                if isinstance(row, Seat | Entry | Record):
                    row.pk = None
            table._base_manager.bulk_create(rows)
    return game.slug
