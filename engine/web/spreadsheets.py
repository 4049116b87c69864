"""A game's books as CSV and XLSX. They go through the scenario writer, so typed text never becomes a formula."""

from collections.abc import Callable, Iterator, Mapping

from engine.store.state import State
from engine.tables.drafts import Draft, DraftTable
from engine.tables.headers import Table
from engine.tables.writing import csv_text, workbook

Rows = Iterator[list[object]]
# Its first row holds the headings.
Ledger = Callable[[State], Rows]


def as_csv(ledger: Ledger) -> Callable[[State], bytes]:
    return lambda state: csv_text(_cells(ledger(state))).encode("utf-8-sig")


def as_workbook(ledgers: Mapping[str, Ledger]) -> Callable[[State], bytes]:
    return lambda state: workbook(Draft({name: _sheet(name, each(state)) for name, each in ledgers.items()}, {}))


def _cells(rows: Rows) -> list[list[str]]:
    return [["" if cell is None else str(cell) for cell in row] for row in rows]


def _sheet(name: str, rows: Rows) -> DraftTable:
    headings, *lines = _cells(rows)
    return DraftTable(
        Table(name, tuple(headings)), headings, [dict(zip(headings, line, strict=True)) for line in lines]
    )
