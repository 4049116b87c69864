"""The death list and the deck of world events."""

from dataclasses import dataclass

from engine.tables.book import Book
from engine.tables.headers import Table
from games.gunboat.scenario.pieces import Board

TABLES: tuple[Table, ...] = ()


@dataclass(frozen=True)
class Politics:
    pass


def read_politics(book: Book, board: Board) -> Politics:
    return Politics()
