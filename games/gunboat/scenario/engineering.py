"""What a survey of each canal site will find."""

from dataclasses import dataclass

from engine.tables.book import Book
from engine.tables.headers import Table
from games.gunboat.scenario.pieces import Board

TABLES: tuple[Table, ...] = ()


@dataclass(frozen=True)
class Engineering:
    pass


def read_engineering(book: Book, board: Board) -> Engineering:
    return Engineering()
