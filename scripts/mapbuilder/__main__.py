"""Rebuilds the map: python -m scripts.mapbuilder"""

import argparse
import sys
from pathlib import Path

from platformdirs import user_cache_path

from .africa import cut
from .land import assemble, simplified, simplified_for_drawing
from .plate import draw_plate, write_plate
from .seas import divide
from .sources import read_provinces, read_waters
from .tables import BuildError, read_tables
from .topology import find_borders, write_topology

MAP = "world-1876"
# Borders are judged on a coarse outline of their own, so redrawing in more detail cannot change the game.
PLAYING_TOLERANCE = 0.16
DRAWING_TOLERANCE = 0.064


def build(cache: Path, root: Path) -> str:
    tables = read_tables()
    land = assemble(tables.areas, read_provinces(cache))

    coarse = simplified(land, PLAYING_TOLERANCE)
    borders = find_borders(tables, coarse, {key: sea.water for key, sea in divide(tables.seas, coarse).items()})
    fine = simplified_for_drawing(land, DRAWING_TOLERANCE)
    plate = draw_plate(tables, fine, divide(tables.seas, fine), *read_waters(cache))

    write_topology(root / "mapboard" / "maps" / MAP, tables, borders)
    write_plate(root / "static" / "mapboard" / "maps" / f"{MAP}.json", plate)
    cut(root)
    return f"Built {MAP}: {len(tables.areas)} land areas, {len(tables.seas)} seas, {len(borders)} borders."


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.mapbuilder", description="Rebuild the 1876 world map.")
    cache = user_cache_path("gunboat-umpire") / "mapbuilder"
    parser.add_argument("--cache", type=Path, default=cache, help="where the source packages are kept")
    parser.add_argument("--root", type=Path, default=Path(__file__).parents[2], help="the tree to write into")
    options = parser.parse_args()
    try:
        print(build(options.cache, options.root))
    except BuildError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
