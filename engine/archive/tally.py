"""Checks that an archive's journal adds up to its tables as they go by, and keeps only a number for each row."""

import marshal
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import Any

from django.db import models

from engine.archive.layout import Row
from engine.core.verify import journal_problems
from engine.models.rows import Image, completed, game_tables
from engine.store.state import State

LOOKED_INTO_AT_A_TIME = 20_000

_parts_of_a_change = itemgetter("table", "id", "before", "after")


class RowTally:
    """Rows that are equal may be written differently, as 1 and 1.0 are. So a mismatch only puts a row in doubt."""

    def __init__(self) -> None:
        self.doubtful: set[str] = set()
        self._prints: dict[str, int] = {}
        self._last: int | None = 0

    def count(self, entry: int) -> None:
        self._last = entry if self._last is not None and entry == self._last + 1 else None

    def follow(self, changes: list[Row]) -> None:
        prints = self._prints
        for table, row_id, before, after in map(_parts_of_a_change, changes):
            if prints.pop(row_id, None) != (None if before is None else _print_of(table, before)):
                self.doubtful.add(row_id)
            if after is not None:
                prints[row_id] = _print_of(table, after)

    def find(self, table: str, rows: list[Row]) -> bool:
        """Whether the journal knows of all these rows of a table."""
        for row in rows:
            if (known := self._prints.pop(row["id"], None)) is None:
                return False
            if known != _print_of(table, row):
                self.doubtful.add(row["id"])
        return True

    def problems(self, state: State) -> Iterator[str]:
        """Once all is in the database, where whatever is in doubt can be looked at properly."""
        if self._prints:
            # These are in no table, and one is enough to say so.
            yield from journal_problems(state, only={next(iter(self._prints))})
        doubtful = iter(self.doubtful)
        if self._last != state.game.head:
            yield from journal_problems(state, only=set())
        while some := set(islice(doubtful, LOOKED_INTO_AT_A_TIME)):
            yield from journal_problems(state, only=some)


def _print_of(table: str, image: Image) -> int:
    values_in, width = _reader_of(table)
    try:
        values = values_in(image)
    except KeyError:
        values = values_in(image := completed(table, {}) | image)
    unknown_columns = len(image) - width - ("id" in image)
    # Later versions write a text differently if Python happens to have shared it.
    return hash((table, unknown_columns, marshal.dumps(values, 2)))


@cache
def _reader_of(table: str) -> tuple[Callable[[Image], Any], int]:
    """And how many columns it reads. A whole number that is saved in a column of fractions comes back as a fraction."""
    fields = game_tables()[table]._meta.concrete_fields
    fractions = [field.attname for field in fields if isinstance(field, models.FloatField)]
    values_in = itemgetter(*(columns := completed(table, {})))

    def as_stored(image: Image) -> Any:
        return values_in(image | {name: float(image[name]) for name in fractions if type(image[name]) is int})

    return as_stored if fractions else values_in, len(columns)
