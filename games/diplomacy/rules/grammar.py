"""The shapes that an order can take, and the orders that a line's words could therefore be."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from games.diplomacy.rules.lexicon import PLACE, Meaning, Span
from games.diplomacy.rules.pieces import BOMB, BUILD, CONVOY, DISBAND, HOLD, LAUNCH, MOVE, SUPPORT, WAIVE, Kind, Verb

MOST_SENTENCES = 200
# A line vaguer than this is not worth asking about.
MOST_MEANINGS = 400

_UNIT = "(?P<kind>K)?(?P<at>P)"
_OTHER = "(?P<other_kind>K)?(?P<other>P)"
_SHAPES: list[tuple[Verb | None, str]] = [
    (MOVE, f"T?{_UNIT}(?P<via>T*V)?T*(?P<to>P)"),
    (MOVE, f"T?{_UNIT}T*(?P<to>P)(?P<via>V)"),
    (MOVE, f"T?{_UNIT}(?P<via>(?:T+P)+)T+(?P<to>P)V?"),
    (MOVE, f"T?{_UNIT}T*(?P<to>P)(?P<via>V(?:T*P)+)"),
    (MOVE, "T*(?P<kind>K)?T*(?P<to>P)FK?(?P<at>P)(?P<via>V)?"),
    (HOLD, f"{_UNIT}T?H"),
    (HOLD, f"H{_UNIT}"),
    (SUPPORT, f"{_UNIT}S{_OTHER}(?:T?H)?"),
    (SUPPORT, f"{_UNIT}SH{_OTHER}"),
    (SUPPORT, f"{_UNIT}ST?{_OTHER}T*(?P<to>P)V?"),
    (SUPPORT, f"{_UNIT}ST*K?T*(?P<to>P)F{_OTHER}V?"),
    (SUPPORT, f"{_UNIT}ST*K?T*F{_OTHER}T*(?P<to>P)V?"),
    (CONVOY, f"{_UNIT}C{_OTHER}T*(?P<to>P)"),
    (CONVOY, f"{_UNIT}CK?T*(?P<to>P)F{_OTHER}"),
    (BOMB, f"{_UNIT}B"),
    (LAUNCH, f"{_UNIT}LT*(?P<to>P)"),
    (LAUNCH, f"L{_UNIT}T*(?P<to>P)"),
    (BUILD, f"U{_UNIT}"),
    (BUILD, f"{_UNIT}U"),
    (BUILD, "U(?P<at>P)(?P<kind>K)"),
    (BUILD, "(?P<at>P)U(?P<kind>K)"),
    (DISBAND, f"D{_UNIT}"),
    (DISBAND, f"{_UNIT}T?D"),
    (WAIVE, "U?WU?"),
    (None, _UNIT),
]
SHAPES = [(verb, re.compile(shape)) for verb, shape in _SHAPES]
NOWHERE = Meaning(PLACE, places=("",))


class TypedOrder(NamedTuple):
    """An order as typed, before the position is consulted. A unit named with nothing to do has no verb.
    `route` has what each place named on the way might be."""

    verb: Verb | None
    kind: Kind | None
    at: str
    at_coast: str
    other: str
    to: str
    coast: str
    via_convoy: bool
    route: tuple[tuple[str, ...], ...]


def drafts(length: int, spans: Sequence[Span]) -> list[TypedOrder]:
    """The plainest readings: those with the fewest places ("North Sea" is one), then the fewest words passed over."""
    found: dict[tuple[int, int], list[tuple[Verb | None, re.Match[str], list[Meaning]]]] = {}
    for whole in _sentences(length, spans):
        sentence = [meaning for meaning in whole if meaning.part]
        parts = "".join(meaning.part for meaning in sentence)
        rank = parts.count(PLACE), len(whole) - len(sentence)
        for verb, shape in SHAPES:
            if match := shape.fullmatch(parts):
                found.setdefault(rank, []).append((verb, match, sentence))
    plainest = found[min(found)] if found else []
    if sum(prod(len(meaning.places) or 1 for meaning in sentence) for _, _, sentence in plainest) > MOST_MEANINGS:
        return []
    return [draft for reading in plainest for draft in _filled(*reading)]


def _sentences(length: int, spans: Sequence[Span]) -> list[tuple[Meaning, ...]]:
    reaching: list[dict[tuple[Meaning, ...], None]] = [{(): None}, *({} for _ in range(length))]
    for start, end, meaning in sorted(spans, key=lambda span: span.start):
        for sentence in reaching[start]:
            if len(reaching[end]) < MOST_SENTENCES:
                reaching[end][*sentence, meaning] = None
    return list(reaching[length])


def _filled(verb: Verb | None, match: re.Match[str], sentence: Sequence[Meaning]) -> Iterator[TypedOrder]:
    roles = {role: sentence[match.start(role)] for role, text in match.groupdict().items() if text}
    kind, at, other, to = (roles.get(role, NOWHERE) for role in ("kind", "at", "other", "to"))
    on_the_way = sentence[slice(*match.span("via"))] if "via" in roles else ()
    route = tuple(meaning.places for meaning in on_the_way if meaning.places)
    for here, there, goal in product(at.places, other.places, to.places):
        yield TypedOrder(verb, kind.kind, here, at.coast, there, goal, to.coast, "via" in roles, route)
