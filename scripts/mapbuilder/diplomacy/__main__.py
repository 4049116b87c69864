"""Redraws the Diplomacy maps: python -m scripts.mapbuilder.diplomacy"""

import argparse
import csv
import sys
from collections.abc import Mapping
from pathlib import Path

from platformdirs import user_cache_path

from games.diplomacy.rules.maps import MapName, named_board
from scripts.mapbuilder.globe import Shape
from scripts.mapbuilder.plate import write_plate
from scripts.mapbuilder.sources import read_provinces
from scripts.mapbuilder.tables import BuildError

from .carving import Row, carve, read_countries
from .drawing import draw
from .frames import FRAMES
from .survey import differences, misplaced

TABLES = Path(__file__).with_name("tables")
DRAWINGS = Path(__file__).parents[3] / "static" / "mapboard" / "maps"


def build(name: MapName, countries: Mapping[str, Shape]) -> str:
    """The rules' own tables are never written: a drawing that disagrees with them is refused."""
    frame, board, land_rows = FRAMES[name.drawing], named_board(name), _rows(f"{name.drawing}-land")
    plate = draw(frame, board, carve(frame, countries, land_rows, _rows(f"{name.drawing}-seas")), land_rows)
    if problems := [*misplaced(board, plate), *differences(board, plate)]:
        raise BuildError("\n".join([f"The {name.drawing} map is not drawn as it is played:", *problems]))
    write_plate(DRAWINGS / f"diplomacy-{name.drawing}.json", plate)
    return f"Drew the {name.drawing} map."


def _rows(table: str) -> list[Row]:
    with (TABLES / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.mapbuilder.diplomacy", description="Redraw the boards.")
    cache = user_cache_path("gunboat-umpire") / "mapbuilder"
    parser.add_argument("--cache", type=Path, default=cache, help="where the source packages are kept")
    try:
        provinces = read_provinces(parser.parse_args().cache)
        for name in (MapName.STANDARD_AIR, MapName.WORLD):
            print(build(name, read_countries(FRAMES[name.drawing], provinces)))
    except BuildError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
