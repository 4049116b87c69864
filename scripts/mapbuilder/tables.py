"""The source tables: what each area is made of, where the seas lie, and what joins them."""

import csv
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).with_name("tables")

LonLat = tuple[float, float]


class BuildError(Exception):
    """The tables and the source data do not fit together."""


@dataclass(frozen=True)
class Area:
    key: str
    name: str
    region: str
    made_of: tuple[str, ...]
    marker: LonLat | None
    label: LonLat | None
    aside: LonLat | None
    slant: int


@dataclass(frozen=True)
class Sea:
    key: str
    name: str
    seed: LonLat
    slant: int
    outline: tuple[LonLat, ...]


@dataclass(frozen=True)
class Passage:
    key: str
    name: str
    kind: str
    at: LonLat
    joins: tuple[str, ...]
    commanded_by: tuple[str, ...]
    open: bool


@dataclass(frozen=True, order=True)
class Border:
    a: str
    b: str
    via: str = ""

    @classmethod
    def between(cls, one: str, other: str, via: str = "") -> "Border":
        return cls(min(one, other), max(one, other), via)


@dataclass(frozen=True)
class Tables:
    areas: list[Area]
    seas: list[Sea]
    passages: list[Passage]
    crossings: list[Border]


def read_tables() -> Tables:
    return Tables(
        areas=[_area(row) for row in _rows("areas")],
        seas=[_sea(row) for row in _rows("seas")],
        passages=[_passage(row) for row in _rows("passages")],
        crossings=[Border.between(row["a"], row["b"], row["via"]) for row in _rows("crossings")],
    )


def _rows(table: str) -> list[dict[str, str]]:
    with (FOLDER / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _point(text: str) -> LonLat:
    lon, lat = text.split()
    return float(lon), float(lat)


def _area(row: dict[str, str]) -> Area:
    marker, label, aside = (_point(row[column]) if row[column] else None for column in ("marker", "label", "aside"))
    made_of = tuple(row["made_of"].split())
    return Area(row["key"], row["name"], row["region"], made_of, marker, label, aside, int(row["slant"] or 0))


def _sea(row: dict[str, str]) -> Sea:
    outline = tuple(_point(corner) for corner in row["outline"].split(","))
    return Sea(row["key"], row["name"], _point(row["seed"]), int(row["slant"] or 0), outline)


def _passage(row: dict[str, str]) -> Passage:
    joins, commanded_by = tuple(row["joins"].split()), tuple(row["commanded_by"].split())
    return Passage(row["key"], row["name"], row["kind"], _point(row["at"]), joins, commanded_by, row["open"] == "yes")
