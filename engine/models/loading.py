"""Whole rows to and from the database, without a queryset's cost. Every request begins by reading whole tables."""

import uuid
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

from engine.models.batching import open_batch
from engine.models.sure_values import Unsure, encoder_for

M = TypeVar("M", bound=models.Model)
Converter = Callable[[Any], Any]

KEYS_REMEMBERED = 50_000


def load(model: type[M], column: str, key: uuid.UUID | int | str, /, **others: int | str | None) -> list[M]:
    """The same rows as `model.objects.filter(**{column: key}, **others)`, in no order. None stands for NULL."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, names, converters = _plan(model, (column, False), *((name, value is None) for name, value in others.items()))
    with database.cursor() as cursor:
        cursor.execute(sql, [_stored(key), *(value for value in others.values() if value is not None)])
        found = cursor.fetchall()
    return [_row(model, stored, names, converters) for stored in found]


def load_locked(model: type[M], key: uuid.UUID) -> list[M]:
    """The row, if there is one, once no other transaction holds it. On SQLite a writer holds every row already."""
    sql, names, converters = _plan(model, ("id", False))
    lock = " FOR NO KEY UPDATE" if connections[DEFAULT_DB_ALIAS].features.has_select_for_no_key_update else ""
    return [_row(model, stored, names, converters) for stored in select(sql + lock, key)]


def select(sql: str, *keys: uuid.UUID | int | str) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, [_stored(key) for key in keys])
        return list(cursor.fetchall())


def as_loaded(row: M) -> M | None:
    """The row as `load` found it, whatever has been done to it since."""
    stored = vars(row._state).get("stored")
    return _row(type(row), stored, *_plan(type(row))[1:]) if stored else None


def _row(model: type[M], stored: tuple[Any, ...], names: list[str], converters: list[tuple[str, Converter]]) -> M:
    row = object.__new__(model)
    row.__dict__ = values = dict(zip(names, stored, strict=True))
    for name, convert in converters:
        if values[name] is not None:
            values[name] = convert(values[name])
    row._state = ModelState()
    row._state.__dict__ = {"adding": False, "db": DEFAULT_DB_ALIAS, "fields_cache": {}, "stored": stored}
    return row


def load_these(model: type[M], keys: Iterable[uuid.UUID]) -> list[M]:
    """Those that there are, by their ids."""
    return list(model._default_manager.in_bulk(list(keys)).values())


def columns_of(model: type[models.Model], game_id: uuid.UUID, *columns: str) -> list[Any]:
    """A game's rows just as the database gives them, by key, which is all that it takes to see a change."""
    database = connections[DEFAULT_DB_ALIAS]
    quote = database.ops.quote_name
    chosen, table, key = ", ".join(map(quote, columns)) or "*", quote(model._meta.db_table), str(model._meta.pk.column)
    with database.cursor() as cursor:
        sql = f"SELECT {chosen} FROM {table} WHERE {quote('game_id')} = %s ORDER BY {quote(key)}"
        cursor.execute(sql, [_stored(game_id)])
        return list(cursor.fetchall())


@dataclass
class _Highest:
    keys: Mapping[str, uuid.UUID | None]
    number: int

    def follow(self, row: Any) -> None:
        if all(str(getattr(row, column)) == str(key) for column, key in self.keys.items()):
            self.number = max(self.number, row.number or 0)


def last_number(model: type[models.Model], **keys: uuid.UUID | None) -> int:
    """The highest `number` among the rows that have these keys, or 0."""
    if (batch := open_batch.get()) and batch.may_defer:
        table = batch.database.ops.quote_name(model._meta.db_table)
        return batch.fact(table, (_Highest, *keys.items()), lambda: _Highest(keys, _last_number(model, keys))).number
    return _last_number(model, keys)


def _last_number(model: type[models.Model], keys: Mapping[str, uuid.UUID | None]) -> int:
    database = connections[DEFAULT_DB_ALIAS]
    quote = database.ops.quote_name
    tests = " AND ".join(f"{quote(column)} {'= %s' if key else 'IS NULL'}" for column, key in keys.items())
    sql = f"SELECT MAX({quote('number')}) FROM {quote(model._meta.db_table)} WHERE {tests}"
    with database.cursor() as cursor:
        cursor.execute(sql, [_stored(key) for key in keys.values() if key])
        return int(cursor.fetchone()[0] or 0)


def count_of(model: type[models.Model], **columns: uuid.UUID | int | str | None) -> int:
    database = connections[DEFAULT_DB_ALIAS]
    quote = database.ops.quote_name
    tests = " AND ".join(f"{quote(name)} {'IS NULL' if value is None else '= %s'}" for name, value in columns.items())
    values = [_stored(value) if isinstance(value, uuid.UUID) else value for value in columns.values()]
    with database.cursor() as cursor:
        sql = f"SELECT COUNT(*) FROM {quote(model._meta.db_table)} WHERE {tests}"
        cursor.execute(sql, [value for value in values if value is not None])
        return int(cursor.fetchone()[0])


def set_number(model: type[models.Model], key: uuid.UUID, column: str, number: int) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    quote = database.ops.quote_name
    with database.cursor() as cursor:
        sql = f"UPDATE {quote(model._meta.db_table)} SET {quote(column)} = %s WHERE {quote('id')} = %s"
        cursor.execute(sql, [number, _stored(key)])


@dataclass(frozen=True)
class Insertion:
    """Rows made ready beforehand, so that the write lock is held only while they go in. No journal entry sees it."""

    sql: str
    rows: list[tuple[Any, ...]]
    # The keys of the rows with a value that may not be stored just as it was given.
    converted: list[Any]

    @classmethod
    def of(cls, model: type[models.Model], given: Iterable[Mapping[str, Any]], /, **fixed: object) -> "Insertion":
        """Each row maps every column's attribute name to a plain value, but for those that are `fixed` for them all.

        A counted key is left to the database.
        """
        quote, rows = connections[DEFAULT_DB_ALIAS].ops.quote_name, list(given)
        fields = [field for field in model._meta.concrete_fields if not isinstance(field, models.AutoField)]
        names, places = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
        made = cls(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})", [], [])
        columns = []
        for field in fields if rows else ():
            if field.attname in fixed:
                columns.append(_encoded(field, [fixed[field.attname]], []) * len(rows))
            else:
                columns.append(_encoded(field, list(map(itemgetter(field.attname), rows)), altered := list[int]()))
                made.converted.extend(rows[place].get("id") for place in altered)
        made.rows.extend(zip(*columns, strict=True))
        return made

    def run(self) -> None:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.executemany(self.sql, self.rows)


def _encoded(field: "models.Field[Any, Any]", values: list[Any], altered: list[int]) -> list[Any]:
    """A whole column at once, since most hold few different values. `altered` gains the places of any that change."""
    encode, database = encoder_for(field), connections[DEFAULT_DB_ALIAS]
    with suppress(Unsure):
        if set(map(type, values)) in ({str}, {int}, {bool}) and len(distinct := set(values)) < len(values) // 2:
            return list(map({value: encode(value) for value in distinct}.get, values))
        return list(map(encode, values))
    stored = []
    for place, value in enumerate(values):
        try:
            stored.append(encode(value))
        except Unsure:
            stored.append(field.get_db_prep_save(meant := field.to_python(value), database))
            if meant is not value and not (isinstance(meant, datetime) and meant.astimezone(UTC).isoformat() == value):
                altered.append(place)
    return stored


def erase(model: type[models.Model], column: str, keys: Iterable[uuid.UUID]) -> None:
    """Delete rows, unseen by the journal. Both databases check what points at them only at the commit."""
    database = connections[DEFAULT_DB_ALIAS]
    quote = database.ops.quote_name
    with database.cursor() as cursor:
        sql = f"DELETE FROM {quote(model._meta.db_table)} WHERE {quote(column)} = %s"
        cursor.executemany(sql, [[_stored(key)] for key in keys])


def _stored(key: uuid.UUID | int | str) -> uuid.UUID | int | str:
    if isinstance(key, uuid.UUID) and not connections[DEFAULT_DB_ALIAS].features.has_native_uuid_field:
        return key.hex
    return key


@cache
def _plan(model: type[models.Model], *sought: tuple[str, bool]) -> tuple[str, list[str], list[tuple[str, Converter]]]:
    quote, fields = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta.concrete_fields
    columns = ", ".join(quote(str(field.column)) for field in fields)
    conditions = " AND ".join(f"{quote(column)} {'IS NULL' if is_null else '= %s'}" for column, is_null in sought)
    sql = f"SELECT {columns} FROM {quote(model._meta.db_table)} WHERE {conditions}"
    converters = [(field.attname, convert) for field in fields for convert in _converters(field)]
    return sql, [field.attname for field in fields], converters


def _converters(field: "models.Field[Any, Any]") -> list[Converter]:
    database = connections[DEFAULT_DB_ALIAS]
    if isinstance(field.target_field if isinstance(field, models.ForeignKey) else field, models.UUIDField):
        return [] if database.features.has_native_uuid_field else [_uuid]
    column = field.get_col(field.model._meta.db_table)
    djangos = [*database.ops.get_db_converters(column), *column.get_db_converters(database)]
    return [partial(convert, expression=column, connection=database) for convert in djangos]


@lru_cache(KEYS_REMEMBERED)
def _uuid(stored: str) -> uuid.UUID:
    return uuid.UUID(stored)
