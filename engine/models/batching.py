"""Defers a transaction's writes, and sends each table's together. A lock makes thousands, and savepoints between.

Nobody can tell: a table's writes go before any statement that names it, and a savepoint before any statement inside
it. Only writes that the database cannot refuse are deferred, so an error still comes from the line that caused it.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections

# Whether the row is new, or None if it is deleted, and its values, of which the first is its key or None.
Write = tuple[bool | None, list[Any]]


class BatchedTable(Protocol):
    @property
    def quoted_name(self) -> str: ...
    def send(self, cursor: Any, writes: list[Write]) -> None: ...


class Fact(Protocol):
    """Something that was read from a table, and can be kept up with the rows that are then deferred for it."""

    def follow(self, row: Any) -> None: ...


F = TypeVar("F", bound=Fact)


@dataclass
class _Savepoint:
    """`deferred` is each table's list as this began, and how long it then was."""

    name: str
    deferred: dict[BatchedTable, tuple[list[Write], int]]
    is_set: bool = False


@dataclass
class Batch:
    database: Any
    depth: int
    deferred: dict[BatchedTable, list[Write]] = field(default_factory=dict)
    savepoints: list[_Savepoint] = field(default_factory=list)
    tried: Counter[BatchedTable] = field(default_factory=Counter)
    unreleased: str = ""
    # By each table's quoted name. They are forgotten at any write to it that was not deferred.
    facts: dict[str, dict[Hashable, Any]] = field(default_factory=dict)

    @property
    def may_defer(self) -> bool:
        """Not inside one of Django's own atomic blocks, which could be rolled back unseen."""
        return len(self.database.savepoint_ids) == self.depth and not self.database.needs_rollback

    def defer(self, table: BatchedTable, row: object, write: Write) -> None:
        self.deferred.setdefault(table, []).append(write)
        for fact in self.facts.get(table.quoted_name, {}).values():
            fact.follow(row)

    def fact(self, quoted_name: str, key: Hashable, read: Callable[[], F]) -> F:
        if key not in self.facts.get(quoted_name, {}):
            fresh = read()
            self.facts.setdefault(quoted_name, {})[key] = fresh
        found: F = self.facts[quoted_name][key]
        return found

    def send(self, tables: list[BatchedTable]) -> None:
        for table in tables:
            # Sending one may have sent another that it names.
            if writes := self.deferred.pop(table, None):
                facts, self.facts = self.facts, {}
                with self.database.cursor() as cursor:
                    table.send(cursor, writes)
                self.facts = facts

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        deferred = {table: (writes, len(writes)) for table, writes in self.deferred.items()}
        own = _Savepoint(f"part_{self.depth}_{len(self.savepoints)}", deferred)
        callbacks = len(self.database.run_on_commit)
        self.savepoints.append(own)
        try:
            yield
            self.database.validate_no_broken_transaction()
        except BaseException:
            # Earlier writes that were sent from inside it are undone too, and so are deferred again.
            self.deferred = {table: writes[:length] for table, (writes, length) in deferred.items()}
            self.facts = {}
            del self.database.run_on_commit[callbacks:]
            if own.is_set:
                self._roll_back_to(own)
            raise
        finally:
            self.savepoints.pop()
            if own.is_set:
                self.unreleased = own.name

    def __call__(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
        """Django gives it every statement first."""
        if sql.startswith(("RELEASE ", "ROLLBACK ")):
            self.unreleased, self.facts = "", {}
        elif sql.startswith("SAVEPOINT "):
            self.send(list(self.deferred))
            self._set_savepoints(tidy=True)
        else:
            self.send([table for table in self.deferred if table.quoted_name in sql])
            if not sql.startswith("SELECT "):
                self.facts = {name: facts for name, facts in self.facts.items() if name not in sql}
            self._set_savepoints()
        return execute(sql, params, many, context)

    def _set_savepoints(self, *, tidy: bool = False) -> None:
        """The last one is released only now, in the same round trip."""
        wanted = [each for each in self.savepoints if not each.is_set]
        if wanted or (tidy and self.unreleased):
            release = [f"RELEASE SAVEPOINT {self.unreleased}"] if self.unreleased else []
            self._run(*release, *(f"SAVEPOINT {each.name}" for each in wanted))
            self.unreleased = ""
            for each in wanted:
                each.is_set = True

    def _roll_back_to(self, savepoint: _Savepoint) -> None:
        self.database.needs_rollback = False
        try:
            self._run(f"ROLLBACK TO SAVEPOINT {savepoint.name}")
        except BaseException:
            self.database.needs_rollback = True
            raise

    def _run(self, *statements: str) -> None:
        """Only PostgreSQL takes several at once."""
        wrappers, self.database.execute_wrappers = self.database.execute_wrappers, []
        self.database.execute_wrappers += [each for each in wrappers if each is not self]
        try:
            with self.database.cursor() as cursor:
                for sql in statements if self.database.vendor == "sqlite" else ["; ".join(statements)]:
                    cursor.execute(sql)
        finally:
            self.database.execute_wrappers = wrappers


open_batch: ContextVar[Batch | None] = ContextVar("open_batch", default=None)


@contextmanager
def batched() -> Iterator[Batch]:
    """Use it just inside an atomic block, whose end releases or undoes whatever this leaves."""
    database = connections[DEFAULT_DB_ALIAS]
    batch = Batch(database, len(database.savepoint_ids))
    token = open_batch.set(batch)
    # An enclosing batch sent all that it deferred when that block began.
    wrappers = database.execute_wrappers
    database.execute_wrappers = [*(each for each in wrappers if not isinstance(each, Batch)), batch]
    try:
        yield batch
        batch.send(list(batch.deferred))
    finally:
        database.execute_wrappers = wrappers
        open_batch.reset(token)
