"""The words of a typed order, and everything that each run of them could mean."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from engine.tables.names import fold
from games.diplomacy.rules.board import Board
from games.diplomacy.rules.pieces import COASTS, Kind

LONGEST_NAME = 6
SHORTEST_PREFIX = 3
DASH = "-"

# Each part of speech is one letter, so that the grammar can be regular expressions. A blank is a word to pass over.
KIND, PLACE = "K", "P"
SPEECH = {
    "T": "- to into m move moves moving go goes attack attacks r ret retreat retreats fly flies land lands on",
    "H": "h hold holds holding stand stands stay stays xxx",
    "S": "s sup supp support supports supporting",
    "C": "c conv convoy convoys convoying t transport transports",
    "V": "via viaconvoy byconvoy viac vc convoyed",
    "B": "b bomb bombs bombing bombingcampaign",
    "L": "l launch launches fire fires nuke nukes strike strikes",
    "U": "b build builds",
    "D": "d disband disbands remove removes destroy otb offtheboard",
    "F": "from",
    "W": "waive waives waived",
    "": "a an the in at from its unit",
}
KIND_WORDS = {
    Kind.ARMY: "a army",
    Kind.FLEET: "f fleet",
    Kind.WING: "w wing airwing plane",
    Kind.MISSILE: "m missile battery missilebattery",
}
ABOVE = ("@", "over", "above", "airover", "airabove", "airspaceover", "airspaceabove")
ANY_AIRSPACE = ("air", "airspace", "up", "takeoff", "takesoff")

_SIDE = r"(n(?:orth)?|s(?:outh)?|e(?:ast)?|w(?:est)?)"
_COAST = re.compile(rf"[(/]\s*{_SIDE}(?:\.?\s*c(?:oast)?)?\b|\b{_SIDE}(?:ern)?[ -]coast\b|\b([nsew])\.c\b", re.I)
_POSSESSIVE = re.compile(r"(?<=[^\W_])['’]s\b", re.I)
_WORD = re.compile(r"(?P<dash>[-‐-―−=>→⇒➔➡]+)|@|[^\W_]+(?:['’][^\W_]+)*")


class TypedWord(NamedTuple):
    typed: str
    folded: str


class Meaning(NamedTuple):
    part: str
    kind: Kind | None = None
    places: tuple[str, ...] = ()
    coast: str = ""


class Span(NamedTuple):
    start: int
    end: int
    meaning: Meaning


def words_of(line: str) -> list[TypedWord]:
    line = _COAST.sub(lambda match: f" {(match[1] or match[2] or match[3])[0]}c ", line)
    line = _POSSESSIVE.sub("", line)
    return [
        TypedWord(found[0], DASH if found["dash"] else fold(found[0]) or found[0]) for found in _WORD.finditer(line)
    ]


class Lexicon:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.keywords: dict[str, list[Meaning]] = defaultdict(list)
        passed_over = " ".join(fold(power.adjective) for power in board.powers.values())
        for part, spellings in [*SPEECH.items(), ("", passed_over)]:
            for spelling in spellings.split():
                self.keywords[spelling].append(Meaning(part))
        for kind, spellings in KIND_WORDS.items():
            for spelling in spellings.split():
                self.keywords[spelling].append(Meaning(KIND, kind))
        self.names: dict[str, set[str]] = defaultdict(set)
        self.phrases: list[tuple[list[str], str]] = []
        for key, place in board.places.items():
            self.names[key].add(key)
            for name in (place.name, *place.other_names):
                self.names[fold(name)].add(key)
                self.phrases.append(([word.folded for word in words_of(name) if word.folded != DASH], key))
        for spelling in ANY_AIRSPACE if board.is_modern else ():
            self.names[spelling].update(board.by_air)

    def spans(self, words: Sequence[TypedWord], *, widely: bool = False) -> list[Span]:
        """A place's own name hides the longer names that begin with it, unless it is read `widely`."""
        keywords, places = [], []
        for start, end, run in _runs(words):
            spelling = run[0] if len(run) == 1 else "".join(run).replace(DASH, "")
            if DASH not in run[1:]:
                keywords += [Span(start, end, meaning) for meaning in self.keywords.get(spelling, ())]
            if DASH in (run[0], run[-1]):
                continue
            found = self._named(run)
            if found := found | self._shortened(run) if widely or not found else found:
                places.append(Span(start, end, Meaning(PLACE, places=tuple(sorted(found)))))
        return keywords + self._qualified(words, places)

    def guesses(self, words: Sequence[TypedWord], strange: set[int]) -> list[Span]:
        """What the runs that hold a strange word might be a slip for."""
        keywords, places = [], []
        for start, end, run in _runs(words):
            if len(run) > 3 or DASH in run or strange.isdisjoint(range(start, end)):
                continue
            spelling = "".join(run)
            close = get_close_matches(spelling, self.names, n=6, cutoff=0.6 if len(run) == 1 else 0.8)
            if found := {key for name in close for key in self.names[name]}:
                places.append(Span(start, end, Meaning(PLACE, places=tuple(sorted(found)))))
            for keyword in get_close_matches(spelling, self.keywords, n=2, cutoff=0.75) if len(run) == 1 else ():
                keywords += [Span(start, end, meaning) for meaning in self.keywords[keyword]]
        return keywords + self._qualified(words, places)

    def mistyped(self, words: Sequence[TypedWord], strange: set[int]) -> TypedWord:
        """In "St Ptersburg" neither word means anything, but only one is wrong."""
        sound = {word for phrase, _ in self.phrases for word in phrase}
        return words[min(strange, key=lambda at: (words[at].folded in sound, at))]

    def _named(self, run: list[str]) -> set[str]:
        """Words join up into a name only where the name has a gap, or "Swe-Den" would be Sweden."""
        words = [word for word in run if word != DASH]
        found = self.names.get("".join(words), set())
        if len(words) == 1 or words[0] in ("@", "take", "takes") or not found:
            return found
        return {key for phrase, key in self.phrases if phrase == words}

    def _shortened(self, run: list[str]) -> set[str]:
        """The places whose name starts so, word by word: "burg", "w med". The S of "Bla S Rum" is not "Sea"."""
        if len("".join(run)) < SHORTEST_PREFIX or len(run[-1]) == 1:
            return set()
        return {
            key
            for phrase, key in self.phrases
            if phrase[0].startswith(run[0]) and len(run) <= len(phrase) and all(map(str.startswith, phrase, run))
        }

    def _qualified(self, words: Sequence[TypedWord], places: list[Span]) -> list[Span]:
        """Adds each place with the coast written beside it, and the airspace over it."""
        folded, found = [word.folded for word in words], list(places)
        for start, end, meaning in places:
            if end < len(folded) and folded[end] in COASTS:
                found.append(Span(start, end + 1, meaning._replace(coast=folded[end])))
            if start >= 2 and folded[start - 1] == "of" and folded[start - 2] in COASTS:
                found.append(Span(start - 2, end, meaning._replace(coast=folded[start - 2])))
            for first in range(max(start - 2, 0), start):
                if "".join(folded[first:start]) in ABOVE and "".join(folded[first:end]) not in self.names:
                    above = {
                        self.board.places[key].airspace or key for key in meaning.places
                    } & self.board.by_air.keys()
                    found += [Span(first, end, Meaning(PLACE, places=tuple(sorted(above))))] if above else []
        return found


@lru_cache(maxsize=8)
def lexicon_of(board: Board) -> Lexicon:
    return Lexicon(board)


def _runs(words: Sequence[TypedWord]) -> Iterator[tuple[int, int, list[str]]]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST_NAME, len(words)) + 1):
            yield start, end, [word.folded for word in words[start:end]]
