"""Lays the 1876 game out once for each test process, and copies its rows for every later test."""

from django.apps import apps
from django.db import connection

from engine.models import Game

_first = {}


def made_once(make):
    """A copy keeps the first game's ids, so it is used only while the database is empty."""
    # Outside a test's own transaction, another thread may be making a game at this very moment.
    if not connection.in_atomic_block or Game.objects.exists():
        return make()
    with connection.cursor() as cursor:
        if not _first:
            game = make()
            _first.update(_all_rows(cursor))
            return game
        for sql, rows in _first.items():
            cursor.executemany(sql, rows)
    return Game.objects.get()


def _all_rows(cursor):
    quote = connection.ops.quote_name
    for model in apps.get_models():
        table, columns = quote(model._meta.db_table), [quote(field.column) for field in model._meta.concrete_fields]
        cursor.execute(f"SELECT {', '.join(columns)} FROM {table}")
        if rows := cursor.fetchall():
            yield f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})", rows
