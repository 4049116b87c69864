"""The best way from one place to every other (rulebook section 8). Places and passages are known here by key."""

import heapq
from collections.abc import Iterable, Iterator, Mapping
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


class Ways(Mapping[str, Way]):
    """The search goes only as far as it has been asked to, so a short journey is as quick on a large map."""

    def __init__(self, search: Iterator[Way]) -> None:
        self._search = search
        self._best: dict[str, Way] = {}

    def __getitem__(self, place: str) -> Way:
        while place not in self._best and (way := next(self._search, None)):
            self._best.setdefault(way.places[-1], way)
        return self._best[place]

    def __iter__(self) -> Iterator[str]:
        for way in self._search:
            self._best.setdefault(way.places[-1], way)
        return iter(self._best)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def best_ways(going: Going, starts: Iterable[str]) -> Ways:
    return Ways(_search(going, list(starts)))


def _search(going: Going, starts: list[str]) -> Iterator[Way]:
    seen: set[tuple[str, int]] = set()
    frontier = sorted(Way(0, 0, 0, 0, (start,), ()) for start in starts)
    while frontier:
        way = heapq.heappop(frontier)
        here, under_way = way.places[-1], len(way.places) > 1
        if (here, way.voyage) in seen:
            continue
        seen.add((here, way.voyage))
        yield way
        trespass = under_way and here not in going.open
        if trespass and here not in going.gaps:
            continue
        length = way.length + (not under_way or here not in going.free)
        for there, via in going.links[here]:
            voyage = min(LONG_VOYAGE, way.voyage + (there in going.voyages))
            if (there, voyage) not in seen and there not in way.places:
                forced, passages = way.forced + (via in going.closed), (*way.passages, via) if via else way.passages
                heapq.heappush(
                    frontier, Way(way.gaps + trespass, forced, voyage, length, (*way.places, there), passages)
                )
