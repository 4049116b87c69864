"""The treaties and spheres that stand when the game begins."""

from dataclasses import dataclass

from engine.tables.book import Book
from engine.tables.headers import Table
from games.gunboat.scenario.pieces import Board

TABLES: tuple[Table, ...] = ()


@dataclass(frozen=True)
class Diplomacy:
    pass


def read_diplomacy(book: Book, board: Board) -> Diplomacy:
    return Diplomacy()
