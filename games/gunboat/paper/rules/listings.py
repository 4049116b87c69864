"""A power's holdings or forces as a few lines of text, as the state pack prints them and Control types them back.

Possessions: Algeria, Senegal
Cruisers: Western Mediterranean 2, Red Sea, North Sea (building)
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from engine.tables.names import Vocabulary, fold
from engine.tables.problems import Unreadable, shortened
from mapboard.rules.kinds import ForceKind, Status

Heading = TypeVar("Heading", Status, ForceKind)

HOLDINGS = {Status.HOME: "Home", Status.POSSESSION: "Possessions", Status.PROTECTORATE: "Protectorates"}
FORCES = {
    ForceKind.ARMY: "Armies",
    ForceKind.EXPEDITION: "Expeditions",
    ForceKind.CRUISER: "Cruisers",
    ForceKind.WARSHIP: "Warships",
    ForceKind.DREADNOUGHT: "Dreadnoughts",
    ForceKind.SUBMARINE: "Submarines",
}
MOST_OF_A_KIND = 99

_BUILDING = re.compile(r"\(?\bbuilding\)?$", re.IGNORECASE)
_COUNTED = re.compile(r"(?P<before>[0-9]+) ?[x×]? (?P<name>.+)|(?P<named>.+?) ?(?: x|×| |\() ?(?P<after>[0-9]+)\)?")
_NOTHING = ("", "none", "nil", "0")


@dataclass(frozen=True)
class Whereabouts:
    area: str
    building: bool = False


def written(
    listing: Mapping[Heading, Counter[Whereabouts]], headings: Mapping[Heading, str], names: Mapping[str, str]
) -> list[tuple[str, str]]:
    """Each line's heading, and the rest of it."""
    return [
        (headings[heading], ", ".join(_entry(place, count, names[place.area]) for place, count in places.items()))
        for heading, places in listing.items()
    ]


def read(text: str, headings: Mapping[Heading, str], areas: Vocabulary[str]) -> dict[Heading, Counter[Whereabouts]]:
    """A line with no heading carries on the one before. A heading with nothing after it means none."""
    listing: dict[Heading, Counter[Whereabouts]] = {}
    places = None
    for line in filter(str.strip, text.replace("：", ":").splitlines()):
        title, colon, rest = line.rpartition(":")
        if colon:
            places = listing.setdefault(_heading(title, headings), Counter())
        elif places is None:
            raise Unreadable(f"Begin the line with a heading and a colon: {', '.join(headings.values())}.")
        for entry in re.split("[,;]", rest):
            if fold(entry) not in _NOTHING:
                place, count = _place(" ".join(entry.split()), areas)
                places[place] += count
                if places.total() > MOST_OF_A_KIND and headings is FORCES:
                    raise Unreadable(f"A power can have at most {MOST_OF_A_KIND} units of a kind.")
    return {heading: +places for heading, places in listing.items()}


def _entry(place: Whereabouts, count: int, name: str) -> str:
    """A name that would not read back is given by its key."""
    name = place.area if re.search("[,;:]", name) else name
    return f"{name}{f' ×{count}' if count > 1 else ''}{' (building)' if place.building else ''}"


def _heading(title: str, headings: Mapping[Heading, str]) -> Heading:
    for heading, usual in headings.items():
        plural = heading.plural if isinstance(heading, ForceKind) else usual
        if fold(title) in map(fold, (usual, heading, heading.label, plural)):
            return heading
    raise Unreadable(f"{shortened(title.strip())} is not one of the headings: {', '.join(headings.values())}.")


def _place(entry: str, areas: Vocabulary[str]) -> tuple[Whereabouts, int]:
    bare = _BUILDING.sub("", entry[:300]).strip()
    building = bare != entry[:300]
    try:
        return Whereabouts(areas.find(bare), building), 1
    except Unreadable:
        if (counted := _COUNTED.fullmatch(bare)) is None:
            raise
    return Whereabouts(areas.find(counted["name"] or counted["named"]), building), int(
        counted["before"] or counted["after"]
    )
