"""Reads rows about ten times faster than a queryset does. Every request begins by reading whole tables."""

import uuid
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)
Converter = Callable[[Any], Any]

KEYS_REMEMBERED = 50_000


def load(model: type[M], column: str, key: uuid.UUID) -> list[M]:
    """The same rows as `model.objects.filter(**{column: key})`, in no order."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, names, converters = _plan(model, column)
    with database.cursor() as cursor:
        cursor.execute(sql, [key if database.features.has_native_uuid_field else key.hex])
        found = cursor.fetchall()
    rows = []
    for stored in found:
        row = object.__new__(model)
        row.__dict__ = values = dict(zip(names, stored, strict=True))
        for name, convert in converters:
            if values[name] is not None:
                values[name] = convert(values[name])
        row._state = ModelState()
        row._state.__dict__ = {"adding": False, "db": DEFAULT_DB_ALIAS, "fields_cache": {}}
        rows.append(row)
    return rows


@cache
def _plan(model: type[models.Model], column: str) -> tuple[str, list[str], list[tuple[str, Converter]]]:
    quote, fields = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta.concrete_fields
    columns = ", ".join(quote(str(field.column)) for field in fields)
    sql = f"SELECT {columns} FROM {quote(model._meta.db_table)} WHERE {quote(column)} = %s"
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
