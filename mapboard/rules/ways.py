"""The best way from one place to every other (rulebook section 8). Places and passages are known here by key."""

import heapq
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

# An army that is shipped across this many seas pays for it, so troops take any way that crosses fewer.
LONG_VOYAGE = 2


class Way(NamedTuple):
    """Ways compare as a commander would weigh them, the better first."""

    gaps: int
    forced: int
    voyage: int
    length: int
    places: tuple[str, ...]
    passages: tuple[str, ...]


@dataclass(frozen=True)
class Going:
    """The map as one traveller finds it. Any place may be entered, but a way goes on only from those that are `open`.

    `links` gives each place's neighbours, with the passage between or "". A way leads on from one of the `gaps` only
    where there is no other, and `closed` passages are likewise a last resort. Passing through a `free` place adds
    nothing to the length. `voyages` are the seas, for those who would rather not cross them.
    """

    links: Mapping[str, tuple[tuple[str, str], ...]]
    open: frozenset[str]
    closed: frozenset[str] = frozenset()
    gaps: frozenset[str] = frozenset()
    free: frozenset[str] = frozenset()
    voyages: frozenset[str] = frozenset()


class Ways:
    """The best way to each place from any of `starts`.

    The search goes only as far as it has been asked to, so a short journey is as quick on a large map. Most of a map is
    foreign land, which can be entered but not left. The way into such a place is worked out only if it is asked for.
    """

    def __init__(self, going: Going, starts: Iterable[str]) -> None:
        self._going = going
        self._frontier = sorted(Way(0, 0, 0, 0, (start,), ()) for start in starts)
        self._seen: set[tuple[str, int]] = set()
        self._best = {way.places[0]: way for way in self._frontier}
        self._doors: dict[str, list[tuple[Way, str]]] = {}

    def get(self, place: str) -> Way | None:
        if place in self._going.open or place in self._going.gaps:
            while place not in self._best and self._frontier:
                self._advance()
        elif place not in self._best and (way := self._into(place)):
            self._best[place] = way
        return self._best.get(place)

    def _into(self, dead_end: str) -> Way | None:
        """A step makes a way worse, so none that is still to be tried can beat one that is better than them all."""
        doors, best = self._doors.setdefault(dead_end, []), None
        while True:
            while doors:
                way = self._step(*doors.pop(), dead_end)
                best = min(best, way) if best else way
            if not self._frontier or (best and best < self._frontier[0]):
                return best
            self._advance()

    def _advance(self) -> None:
        going, way = self._going, heapq.heappop(self._frontier)
        here = way.places[-1]
        if (here, way.voyage) in self._seen:
            return
        self._seen.add((here, way.voyage))
        self._best.setdefault(here, way)
        for there, via in going.links[here]:
            if there not in going.open and there not in going.gaps:
                self._doors.setdefault(there, []).append((way, via))
            elif (there, self._voyage(way, there)) not in self._seen and there not in way.places:
                heapq.heappush(self._frontier, self._step(way, via, there))

    def _voyage(self, way: Way, there: str) -> int:
        return way.voyage + (way.voyage < LONG_VOYAGE and there in self._going.voyages)

    def _step(self, way: Way, via: str, there: str) -> Way:
        going, here, under_way = self._going, way.places[-1], len(way.places) > 1
        return Way(
            way.gaps + (under_way and here not in going.open),
            way.forced + (via in going.closed),
            self._voyage(way, there),
            way.length + (not under_way or here not in going.free),
            (*way.places, there),
            (*way.passages, via) if via else way.passages,
        )
