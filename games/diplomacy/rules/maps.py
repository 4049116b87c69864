"""The maps that come with the game, read from their tables in `games/diplomacy/maps`."""

import csv
from enum import StrEnum
from functools import cache
from pathlib import Path

from games.diplomacy.rules.board import Board, Tables, Terrain, board_from

FOLDER = Path(__file__).parents[1] / "maps"


class MapName(StrEnum):
    STANDARD = "standard"
    STANDARD_AIR = "standard-air"
    WORLD = "world"

    @property
    def drawing(self) -> str:
        """The standard board is one set of tables and one drawing, with or without its airspaces."""
        return self.removesuffix("-air")


def map_tables(name: MapName) -> Tables:
    tables = {table: _rows(FOLDER / name.drawing / f"{table}.csv") for table in ("places", "borders", "powers")}
    if name is MapName.STANDARD:
        tables["places"] = [row | {"airspace": ""} for row in tables["places"] if row["terrain"] != Terrain.AIR]
        tables["borders"] = [row for row in tables["borders"] if not row["by_air"]]
    return tables


@cache
def named_board(name: MapName) -> Board:
    return board_from(map_tables(name))


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
