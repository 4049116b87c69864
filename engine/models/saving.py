"""Writes rows without building a query each time. A lock saves thousands while it holds the game."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, models

from engine.models.batching import Batch, Write, open_batch
from engine.models.journal import Entry
from engine.models.loading import erase
from engine.models.sure_values import Unsure, constrained_columns, encoder_for, unique_keys

# Fewer new rows than this are quicker sent singly than checked against the rest of their table.
WORTH_CHECKING = 4


def save(row: models.Model, before: Mapping[str, Any] | None = None, after: Mapping[str, Any] | None = None) -> None:
    """As `Model.save` does with `force_insert` or `force_update`, for a table with no parent and no signals.

    A counted key is not read back, so a row points at an entry by holding it. A game row comes with its images.
    """
    table, batch, adding = _table(type(row)), open_batch.get(), row._state.adding
    if not (batch and batch.may_defer and (values := table.sure_values(batch, row, before, after))):
        table.write(row)
    else:
        batch.defer(table, row, (adding, values))
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def delete(row: models.Model) -> None:
    """For a row with a key of its own, at which nothing can point."""
    table, batch = _table(type(row)), open_batch.get()
    if batch and batch.may_defer:
        batch.facts.pop(table.quoted_name, None)
        batch.defer(table, row, (None, [row.pk.hex]))
    else:
        erase(type(row), "id", [row.pk])


class _Taken:
    """The values that one game's rows have in some columns, as text."""

    def __init__(self, row: models.Model, columns: tuple[str, ...]) -> None:
        self._columns = columns
        rows = type(row)._base_manager.filter(game_id=vars(row)["game_id"])
        self._taken = {tuple(map(str, values)) for values in rows.values_list(*columns)}

    def has_room_for(self, row: models.Model) -> bool:
        return self._key(row) not in self._taken or any(vars(row)[name] is None for name in self._columns)

    def follow(self, row: models.Model) -> None:
        self._taken.add(self._key(row))

    def _key(self, row: models.Model) -> tuple[str, ...]:
        return tuple(str(vars(row)[name]) for name in self._columns)


class _Table:
    """A row's values are its key, its other columns, and then the game and number of any entry that it points at."""

    def __init__(self, model: type[models.Model]) -> None:
        database, meta = connections[DEFAULT_DB_ALIAS], model._meta
        quote, self._is_sqlite = database.ops.quote_name, database.vendor == "sqlite"
        self.quoted_name, self._label = quote(meta.db_table), meta.label
        self._constrained, self._unique = constrained_columns(model), unique_keys(model)
        self._is_counted = isinstance(meta.pk, models.AutoField)
        pointers = [field for field in meta.concrete_fields if field.related_model is Entry]
        own = [field for field in meta.concrete_fields if field is not meta.pk and field not in pointers]
        own = own if self._is_counted else [meta.pk, *own]
        of_entry = [field for field in Entry._meta.concrete_fields if field.name in ("game", "number")]
        self._fields = [*own, *(of_entry * len(pointers))]
        paths = [f"{pointer.name}.{field.attname}" for pointer in pointers for field in of_entry]
        self._values_of = attrgetter(*(field.attname for field in own), *paths)
        self._encoders = [encoder_for(field) for field in self._fields]
        names = [quote(str(field.column)) for field in (*own, *pointers)]
        entry = f"(SELECT id FROM {quote(Entry._meta.db_table)} WHERE game_id = {{}} AND number = {{}})"
        into, places = f"INSERT INTO {self.quoted_name} ({', '.join(names)})", ["{}"] * len(own)
        listed = ", ".join([*places, *[entry] * len(pointers)])
        self._insert = self._insert_many = f"{into} VALUES ({listed.replace('{}', '%s')})"
        self._update = f"UPDATE {self.quoted_name} SET {' = %s, '.join(names[1:])} = %s WHERE {names[0]} = %s"
        self._delete_many = f"DELETE FROM {self.quoted_name} WHERE {names[0]} = %s"
        if not self._is_sqlite:
            keys = "SELECT (r->>0)::uuid FROM jsonb_array_elements(%s::text::jsonb) r"
            self._delete_many = f"DELETE FROM {self.quoted_name} WHERE {names[0]} = ANY(ARRAY({keys}))"
            # As one parameter, since the driver takes longer over a value than the database does over a row.
            casts = (f"(r->>{n})::{field.db_type(database)}" for n, field in enumerate(self._fields))
            self._insert_many = f"{into} SELECT {listed.format(*casts)} FROM jsonb_array_elements(%s::text::jsonb) r"
        replaced = ", ".join(f"{name} = excluded.{name}" for name in names[1:])
        self._update_many = f"{self._insert_many} ON CONFLICT ({names[0]}) DO UPDATE SET {replaced}"

    def sure_values(
        self, batch: Batch, row: models.Model, before: Mapping[str, Any] | None, after: Mapping[str, Any] | None
    ) -> list[Any] | None:
        """None if the database might refuse the row. An entry's number is its own, under the game's lock."""
        if row._state.adding:
            is_safe = not self._constrained or isinstance(row, Entry) or bool(after and self._has_room(batch, row))
        else:
            is_safe = bool(before and after and all(before.get(n) == after.get(n) for n in self._constrained))
        if is_safe:
            with suppress(Unsure):
                return [encode(value) for encode, value in zip(self._encoders, self._values_of(row), strict=True)]
        return None

    def _has_room(self, batch: Batch, row: models.Model) -> bool:
        if not self._unique:
            return False
        if self._unique[0] not in batch.facts.get(self.quoted_name, {}):
            batch.tried[self] += 1
            if batch.tried[self] % WORTH_CHECKING:
                return False
        taken = (batch.fact(self.quoted_name, key, partial(_Taken, row, key)) for key in self._unique)
        return all(each.has_room_for(row) for each in taken)

    def write(self, row: models.Model) -> None:
        database = connections[DEFAULT_DB_ALIAS]
        values = [f.get_db_prep_save(v, database) for f, v in zip(self._fields, self._values_of(row), strict=True)]
        with database.cursor() as cursor:
            cursor.execute(*((self._insert, values) if row._state.adding else (self._update, [*values[1:], values[0]])))
            if cursor.rowcount != 1:
                raise DatabaseError(f"The row of {self._label} to be saved is no longer there.")

    def send(self, cursor: Any, writes: list[Write]) -> None:
        """Only a row's last values are sent."""
        if self._is_counted:
            return self._run(cursor, self._insert_many, [values for _, values in writes])
        deleted_at = {values[0]: place for place, (adding, values) in enumerate(writes) if adding is None}
        writes = [write for place, write in enumerate(writes) if place > deleted_at.get(write[1][0], -1)]
        self._run(cursor, self._delete_many, [[key] for key in deleted_at])
        last = {values[0]: values for _, values in writes}
        new = [last.pop(values[0]) for adding, values in writes if adding]
        self._run(cursor, self._insert_many, new)
        self._run(cursor, self._update_many, list(last.values()))

    def _run(self, cursor: Any, sql: str, rows: list[list[Any]]) -> None:
        if rows and self._is_sqlite:
            cursor.executemany(sql, rows)
        elif rows:
            cursor.execute(sql, [json.dumps(rows)])


_table = cache(_Table)
