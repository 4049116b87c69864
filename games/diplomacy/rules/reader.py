"""Reads orders as players write them. Every line comes back: as an order, as a heading, or with a question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.rules.dice import RuleError
from engine.tables.countries import other_names
from engine.tables.names import fold
from games.diplomacy.rules.grammar import TypedOrder, drafts
from games.diplomacy.rules.legal import CARGO, reach
from games.diplomacy.rules.lexicon import TypedWord, lexicon_of, words_of
from games.diplomacy.rules.pieces import ARMY, BUILD, DISBAND, FLEET, HOLD, MOVE, WAIVE, Kind, Order, Phase
from games.diplomacy.rules.position import Position
from games.diplomacy.rules.words import listed
from games.diplomacy.rules.year import fault_of, unit_ordered

MOST_CHARACTERS = 10_000
MOST_LINES = 100
LONGEST_LINE = 200
MOST_WORDS = 24
MOST_STRANGE_WORDS = 3
MOST_OPTIONS = 8

_BULLET = re.compile(r"^\s*(?:\d{1,2}[.):]|[-*•·–>]+)\s*")
# What a judge wrote after an order that was copied from its report.
_RESULT = re.compile(
    r"(?:[\s:(\[*–—-]++(?:succe(?:eds|eded|ss)|fail(?:s|ed)|bounce[sd]?|dislodged|cut|void|ok)[)\]*.]*+)+$", re.I
)
_HEADING = re.compile(
    r"(?:[sfw]?\d{2,4}[mrab]?|spring|summer|fall|autumn|winter|orders?|moves|movement|retreats|builds|adjustments|for)"
)
SHORT_NAME = "As written this cannot be done, but a short name in it could stand for another place. Did you mean:"
EXAMPLES = {
    Phase.MOVEMENT: "a unit, then what it does: holds, moves to a place, supports or convoys",
    Phase.RETREAT: "a unit, then the place that it retreats to, or “disband”",
    Phase.ADJUSTMENT: "“build” with a kind of unit and a place, or “disband” with a unit",
}


@dataclass(frozen=True)
class Reading:
    """One line. It has an `order`, perhaps impossible; or a `question`, perhaps with `options` and the faulty `word`;
    or neither, if it is only a heading."""

    line: str
    order: Order | None = None
    question: str = ""
    options: tuple[Order, ...] = ()
    word: str = ""


def read_orders(position: Position, phase: Phase, power: str | None, text: str) -> list[Reading]:
    """With no `power`, each order is for whoever owns its unit."""
    if len(text) > MOST_CHARACTERS:
        raise RuleError(f"Orders may be at most {MOST_CHARACTERS:,} characters long.")
    lines = [line.strip() for part in text.splitlines() for line in part.split(";") if words_of(line)]
    if sum(line.count(",") + 1 for line in lines) > MOST_LINES:
        raise RuleError(f"At most {MOST_LINES} orders can be read at once.")
    reader = _Reader(position, phase, power)
    return [reading for line in lines for reading in reader.read_list(line)]


def owner_of(position: Position, phase: Phase, order: Order) -> str:
    """The power that could give an order, if any could."""
    if order.verb is BUILD:
        return next((power for power, homes in position.board.homes.items() if order.at in homes), "")
    unit = unit_ordered(position, phase, order.at)
    return unit.power if unit else ""


class _Reader:
    def __init__(self, position: Position, phase: Phase, power: str | None) -> None:
        self.position = position
        self.board = position.board
        self.phase = phase
        self.power = power
        self.lexicon = lexicon_of(self.board)
        powers = self.board.powers
        # Holland is a province, even where it might be a power's other name.
        others = set(map(fold, other_names({key: each.name for key, each in powers.items()})))
        self.headings = others - self.lexicon.names.keys()
        self.headings |= {fold(name) for each in powers.values() for name in (each.name, each.adjective)}

    def read_list(self, line: str) -> list[Reading]:
        """Commas part orders, unless the line is one order with them."""
        parts = [part.strip() for part in line.split(",") if words_of(part)]
        whole = self.read(line)
        if len(parts) == 1:
            return [whole]
        readings = [self.read(part) for part in parts]
        return [whole] if whole.order and not all(reading.order for reading in readings) else readings

    def read(self, line: str) -> Reading:
        if len(line) > LONGEST_LINE:
            return Reading(f"{line[:LONGEST_LINE]}…", question=f"An order has at most {LONGEST_LINE} characters.")
        text = _RESULT.sub("", _BULLET.sub("", line))
        heading, colon, rest = text.partition(":")
        if colon and self._is_heading(heading):
            text = rest
        if self._is_heading(text):
            return Reading(line)
        words = words_of(text)
        if len(words) > MOST_WORDS:
            return Reading(line, question="This is too long to be one order. Put each on a line of its own.")
        spans = self.lexicon.spans(words)
        if found := drafts(len(words), spans):
            if sound := self._by_sea(found):
                return self._query_short_name(line, words, sound) or self._choose(line, sound)
            question = "A unit takes one step, and only a convoy’s seas are named on the way. For a support, write S."
            return Reading(line, question=question)
        strange = set(range(len(words))).difference(*(range(start, end) for start, end, _ in spans))
        if not strange:
            return Reading(line, question=f"This is not a whole order. Write {EXAMPLES[self.phase]}.")
        guesses = self.lexicon.guesses(words, strange) if len(strange) <= MOST_STRANGE_WORDS else []
        # Places are tried alone first, or a slip that is also like a keyword ("Holand", "hold") would lose its place.
        places = [guess for guess in guesses if guess.meaning.places]
        found = [draft for tried in (places, guesses) for draft in drafts(len(words), spans + tried)]
        options = self._possible(self._orders(self._by_sea(found)))[:MOST_OPTIONS]
        word = self.lexicon.mistyped(words, strange).typed
        question = f"“{word}” is not a place on this map, or a word used in orders."
        return Reading(line, None, question + (" Did you mean:" if options else ""), tuple(options), word)

    def _is_heading(self, text: str) -> bool:
        """A power's name, the date and the like."""
        rest = "".join(word.folded for word in words_of(text) if not _HEADING.fullmatch(word.folded)).replace("-", "")
        return not rest or rest in self.headings

    def _by_sea(self, found: list[TypedOrder]) -> list[TypedOrder]:
        """“Mar - Par - Bur” is no convoy, and may well be a support that lacks its S."""
        return [draft for draft in found if all(self.board.seas.intersection(places) for places in draft.route)]

    def _query_short_name(self, line: str, words: list[TypedWord], found: list[TypedOrder]) -> Reading | None:
        """“Tyr” is Tyrolia's abbreviation. Where that makes no sense, the Tyrrhenian Sea may have been meant."""
        if self._sensible(found):
            return None
        if options := self._sensible(self._by_sea(drafts(len(words), self.lexicon.spans(words, widely=True)))):
            return Reading(line, None, SHORT_NAME, tuple(options[:MOST_OPTIONS]))
        return None

    def _sensible(self, found: list[TypedOrder]) -> list[Order]:
        """The possible orders whose unit is of the kind that was written."""
        fitting = (order for draft in found for order in self._meant(draft) if draft.kind in (None, order.kind))
        return self._possible(list(dict.fromkeys(fitting)))

    def _choose(self, line: str, found: list[TypedOrder]) -> Reading:
        """A short name is settled by the position only when all its other meanings are impossible."""
        orders = self._orders(found)
        if not orders:
            return Reading(line, question=self._no_unit(found))
        options = self._possible(orders) or orders
        if any(draft.verb is None for draft in found) and not (options[0].verb is BUILD and found[0].kind):
            return Reading(line, None, "This names a unit but no order. Did you mean:", tuple(options[:MOST_OPTIONS]))
        if len(options) == 1:
            return Reading(line, options[0])
        if len({order._replace(coast="") for order in options}) == 1:
            return Reading(line, None, "Which coast?", tuple(options))
        return Reading(line, None, "This could mean more than one order. Which?", tuple(options[:MOST_OPTIONS]))

    def _possible(self, orders: list[Order]) -> list[Order]:
        position, phase = self.position, self.phase
        return [
            order
            for order in orders
            if not fault_of(position, phase, self.power or owner_of(position, phase, order), order)
        ]

    def _orders(self, found: list[TypedOrder]) -> list[Order]:
        return list(dict.fromkeys(order for draft in found for order in self._meant(draft)))

    def _meant(self, draft: TypedOrder) -> Iterator[Order]:
        """The orders that a draft could be, with each unit's real kind and with coasts only where they matter."""
        position, is_winter = self.position, self.phase is Phase.ADJUSTMENT
        unit = unit_ordered(position, self.phase, draft.at)
        if draft.verb is WAIVE:
            yield from [Order(WAIVE)] if is_winter and self.power else []
        elif draft.verb is BUILD or (draft.verb is None and is_winter and unit is None):
            yield from self._builds(draft) if is_winter else ()
        elif unit and self.power in (None, unit.power):
            verb = draft.verb or (HOLD if self.phase is Phase.MOVEMENT else DISBAND)
            other = position.units.get(draft.other)
            mover = unit if verb is MOVE else other
            coasts: tuple[str, ...] = ("",)
            if mover and mover.kind is FLEET and len(self.board.coasts.get(draft.to, ())) > 1:
                reachable = self.board.sailings[mover.at, mover.coast].get(draft.to, coasts)
                coasts = reachable if verb is MOVE and not draft.coast else (draft.coast,)
            via = draft.via_convoy and unit.kind in CARGO and draft.to in reach(position, unit)
            for coast in coasts:
                yield Order(verb, unit.kind, unit.at, draft.to, coast, draft.other, other.kind if other else ARMY, via)

    def _builds(self, draft: TypedOrder) -> Iterator[Order]:
        if not self.power and not owner_of(self.position, self.phase, Order(BUILD, at=draft.at)):
            return
        coasts = self.board.coasts.get(draft.at, ("",))
        for kind in [draft.kind] if draft.kind else Kind:
            is_split = kind is FLEET and len(coasts) > 1
            for coast in ((draft.at_coast,) if draft.at_coast else coasts) if is_split else ("",):
                yield Order(BUILD, kind, draft.at, coast=coast)

    def _no_unit(self, found: list[TypedOrder]) -> str:
        if found[0].verb in (BUILD, WAIVE):
            return "Units are built in winter, each in its power’s home centres."
        places = listed(sorted({self.board.name(draft.at) for draft in found}), "or")
        unit = "dislodged unit" if self.phase is Phase.RETREAT else "unit"
        return f"{f'{self.board.powers[self.power].name} has' if self.power else 'There is'} no {unit} in {places}."
