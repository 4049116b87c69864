"""Checks a formula's names and types without working it out, and lists what it reads."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from fractions import Fraction
from itertools import islice

from games.workbook.formulas.evaluating import dice_problem
from games.workbook.formulas.glossary import PAIRS, WORLD, Glossary, Track
from games.workbook.formulas.limits import MOST_STEPS
from games.workbook.formulas.parsing import Formula
from games.workbook.formulas.tree import (
    DICE,
    OVER_SETS,
    Call,
    Chain,
    FormulaError,
    Literal,
    Node,
    Path,
    Signed,
    Span,
    held_by,
    over_set,
    word_of,
)
from games.workbook.formulas.types import CONDITION, NUMBER, TEXT, UNKNOWN, Base, SecretRead, Type
from games.workbook.formulas.working import FigureSource
from games.workbook.formulas.world import Sort, Thing, team_of

Names = Mapping[str, Type]
FEW, MANY = 100, 1_000
# How few and how many parts each takes, and how it is written.
FUNCTIONS: Mapping[str, tuple[int, int, str]] = {
    "if": (2, 3, "condition, then, otherwise"),
    **dict.fromkeys(("and", "or"), (1, MANY, "one condition, another")),
    "not": (1, 1, "condition"),
    **dict.fromkeys(("min", "max"), (1, MANY, "one number, another")),
    **dict.fromkeys(("abs", "round", "floor", "ceiling"), (1, 1, "number")),
    "mod": (2, 2, "number, divisor"),
    "lookup": (2, 3, "table, number"),
    "d": (2, 2, "dice, sides"),
    "hits": (3, 3, "dice, sides, least face"),
    "count": (1, 2, "set, condition"),
    **dict.fromkeys(OVER_SETS[1:], (2, 3, "set, formula, condition")),
    "has": (2, 2, "holder, item"),
    "next_to": (2, 2, "one place, another"),
    "was": (1, 1, "track"),
}
BUILT_IN: Names = {"turn": NUMBER, "true": CONDITION, "false": CONDITION, "nobody": Type(Base.THING)}
_ELSEWHERE = {
    "each": "each is known only inside COUNT, SUM, HIGHEST and LOWEST, and after an ask's where.",
    "success": "success is known only in the rules of an action.",
    "option": "option is known only in the rules of a vote.",
    **{sort.value: f"There is no {sort} here. Name one by its key, or give the rule a for_each." for sort in Sort},
}
HOLDERS = (Sort.TEAM, Sort.ROLE)


def suggestion(word: str, known: Iterable[str]) -> str:
    guess = get_close_matches(word[:60], list(islice(known, MANY)), n=1, cutoff=0.65)
    return f" Did you mean {guess[0]}?" if guess else ""


@dataclass
class Checked:
    """`steps` is the most that it can take, and `looks` how often it can read each track."""

    type: Type = UNKNOWN
    errors: list[FormulaError] = field(default_factory=list)
    readings: list[SecretRead] = field(default_factory=list)
    steps: int = 0
    looks: Counter[str] = field(default_factory=Counter)


class Checker:
    """For one formula. `asks` gives each action's asks, which its orders have, and `sizes` each set's members."""

    def __init__(
        self,
        glossary: Glossary,
        formula: Formula,
        asks: Mapping[str, Names] | None = None,
        sizes: Mapping[str, int] | None = None,
    ) -> None:
        self._glossary, self._formula, self._asks = glossary, formula, asks or {}
        self._sizes, self._repeats, self._most_repeats = sizes or {}, 1, 1
        self.found = Checked()

    def check(self, names: Names, wanted: Base | None = None, *, dice: bool = True) -> Checked:
        try:
            tree = self._formula.tree
        except FormulaError as error:
            return Checked(errors=[error])
        self.found.type = self._wanting(tree, names, wanted) if wanted else self._single(tree, names)
        if tree.has_dice and not dice:
            self.fault("Dice cannot be thrown in this column. Throw them in succeeds, or in a rule.", tree.span)
        return self.found

    def fault(self, reason: str, span: Span) -> Type:
        self.found.errors.append(FormulaError(reason, self._formula.text, span))
        return UNKNOWN

    def track_at(self, node: Node, names: Names) -> tuple[Track, Type] | None:
        """The track that a node names, and its owner."""
        before = len(self.found.errors)
        key = node.name if isinstance(node, Call) else node.names[-1] if isinstance(node, Path) else ""
        self.type_of(node, names)
        if len(self.found.errors) > before:
            return None
        if key not in self._glossary.tracks:
            self.fault("A track is needed here, as in river or team.grain.", node.span)
            return None
        owner = (
            node.args[0]
            if isinstance(node, Call)
            else node.parent
            if isinstance(node, Path) and node.names[1:]
            else None
        )
        return self._glossary.tracks[key], self.type_of(owner, names) if owner else UNKNOWN

    def type_of(self, node: Node, names: Names) -> Type:
        self.found.steps += self._most_repeats
        if isinstance(node, Literal):
            return TEXT if isinstance(node.value, str) else NUMBER
        if isinstance(node, Path):
            return self._path(node, names)
        if isinstance(node, Signed):
            self._wanting(node.operand, names, Base.NUMBER)
            return NUMBER
        return self._chain(node, names) if isinstance(node, Chain) else self._call(node, names)

    def _read(self, source: FigureSource, keys: Iterable[str], span: Span, owner: Type = UNKNOWN) -> None:
        if source is FigureSource.TRACK:
            self.found.looks.update(dict.fromkeys(keys, self._most_repeats))
        self.found.readings.append(
            SecretRead(source, frozenset(keys), owner.things, owner.whose, self._formula.text, span)
        )

    def _single(self, node: Node, names: Names) -> Type:
        found = self.type_of(node, names)
        if found.base is Base.SET:
            return self.fault(f"{word_of(node)} is a set. Use COUNT or SUM, or name one of its members.", node.span)
        return found

    def _wanting(self, node: Node, names: Names, wanted: Base) -> Type:
        return self._fit(self._single(node, names), wanted, node.span)

    def _fit(self, found: Type, wanted: Base, span: Span) -> Type:
        """Any number serves as a condition, and so does a thing that may be nobody."""
        fits = found.base in (wanted, Base.UNKNOWN) or (found.is_number and wanted in (Base.NUMBER, Base.CONDITION))
        if fits or (found.base is Base.THING and wanted is Base.CONDITION):
            return found
        return self.fault(f"This is {found.base}, and {wanted} is needed.", span)

    def thing(self, node: Node, names: Names, noun: str, *sorts: Sort, or_set: bool = False) -> Type:
        found = self.type_of(node, names) if or_set else self._single(node, names)
        if found.base is Base.UNKNOWN or (found.base in (Base.THING, Base.SET) and found.sorts <= set(sorts)):
            return found
        return self.fault(f"This must be {noun}.", node.span)

    def _path(self, path: Path, names: Names) -> Type:
        found = self._name(path.names[0], path.spans[0], names)
        for index in range(1, len(path.names)):
            if found.base is Base.THING:
                before = ".".join(path.names[:index])
                found = self._field(found, before, path.names[index], path.spans[index])
            elif found.base is not Base.UNKNOWN:
                advice = " Name one of its members, or use SUM." if found.base is Base.SET else ""
                return self.fault(
                    f"{path.names[index - 1]} is {found.base}, so no point can follow it.{advice}", path.span
                )
        return found

    def _name(self, name: str, span: Span, names: Names) -> Type:
        glossary = self._glossary
        if found := names.get(name) or BUILT_IN.get(name):
            self.found.readings += found.readings
            return _known_as(found, name)
        if track := glossary.tracks.get(name):
            if track.of == WORLD:
                self._read(FigureSource.TRACK, [name], span)
                return NUMBER
            owners = glossary.sets.get(track.of)
            example = f"{name}(team, other)" if track.of == PAIRS else f"{owners[0].sort if owners else 'team'}.{name}"
            return self.fault(f"Say whose {name} this is, as in {example}.", span)
        if name in glossary.things:
            return _known_as(Type(Base.THING, frozenset([glossary.things[name]])), name)
        if name in glossary.sets:
            if name in glossary.groups:
                self._read(FigureSource.GROUP, [name], span)
            return Type(Base.SET, glossary.members[name])
        return self.fault(self._unknown(name, names), span)

    def _unknown(self, name: str, names: Names) -> str:
        glossary = self._glossary
        if name in _ELSEWHERE:
            return _ELSEWHERE[name]
        if dice := re.fullmatch(r"([0-9]*)d([0-9]+)", name):
            return f"Write dice as D({dice[1] or 1}, {dice[2]})."
        if name in glossary.actions:
            return f"{name} is a set of orders. Use it as in COUNT({name})."
        if name in glossary.tables:
            return f"{name} is a table. Use it as in LOOKUP({name}, 3)."
        if any(name == choice.casefold() for each in names.values() for choice in each.choices):
            return f'A choice is text, so write "{name}".'
        known = [*names, *BUILT_IN, *glossary.tracks, *glossary.sets, *glossary.things]
        return f"Nothing here is called {name}.{'' if self.found.errors[2:] else suggestion(name, known)}"

    def _field(self, of: Type, before: str, name: str, span: Span) -> Type:
        glossary, sorts = self._glossary, of.sorts
        if Sort.ORDER in sorts:
            asks = self._asks.get(next(iter(of.things)).key, {})
            if name in asks:
                return _known_as(replace(asks[name], whose="", in_sight=False), f"{before}.{name}")
            return self.fault(f"This order has no {name}.{suggestion(name, asks)}", span)
        if (track := glossary.tracks.get(name)) and (owners := of.things & glossary.members.get(track.of, set())):
            self._read(FigureSource.TRACK, [name], span, replace(of, things=owners))
            return NUMBER
        if name in ("holder", "at", "team") and sorts and sorts <= {Sort.PLACE, Sort.ITEM}:
            return self._whereabouts(of, before, name, span)
        if name == "team" and sorts:
            teams = frozenset(map(team_of, of.things)) if len(of.things) < FEW else glossary.members["teams"]
            return Type(Base.THING, teams, "team" if of.whose in ("role", "team") else f"{before}.team")
        if name == "kind" or of.things & glossary.columns.get(name, set()):
            return TEXT if name == "kind" or any((sort, name) in glossary.worded_columns for sort in sorts) else NUMBER
        if players := frozenset(each for each in glossary.sets.get(name, ()) if each.key.endswith(f"-{name}")):
            return Type(Base.THING, players, f"{before}.{name}")
        if track:
            return self.fault(f"{before} has no {name}, which is a track of {track.of}.", span)
        if key := next((key for key, each in glossary.tracks.items() if each.name.lower() == name), None):
            return self.fault(f"A formula calls a track by its key, and not its name. Did you mean {key}?", span)
        known = [*glossary.tracks, *glossary.columns, "holder", "at", "team", "kind"]
        return self.fault(f"{before} has no track or figure called {name}.{suggestion(name, known)}", span)

    def _whereabouts(self, of: Type, before: str, name: str, span: Span) -> Type:
        members = self._glossary.members
        if Sort.PLACE in of.sorts:
            self._read(FigureSource.HOLDER, [], span)
        elif not of.in_sight:
            self._read(FigureSource.COPIES, (each.key for each in of.things), span, Type(Base.THING, whose=of.whose))
        if name == "at":
            return Type(Base.THING, members["places"], f"{before}.at.holder")
        if name == "team":
            return Type(Base.THING, members["teams"], f"{before}.team")
        return Type(Base.THING, members["teams"] | members["roles"], of.whose)

    def _chain(self, chain: Chain, names: Names) -> Type:
        operands = [chain.first, *(operand for _, operand in chain.rest)]
        sign = chain.rest[0][0]
        if sign == "&":
            for operand in operands:
                self._single(operand, names)
            return TEXT
        if sign in "+-*/":
            for operand in operands:
                self._wanting(operand, names, Base.NUMBER)
            return NUMBER
        left = self.type_of(chain.first, names)
        for index, (sign, operand) in enumerate(chain.rest):
            self._compare(sign, (operands[index], left), (operand, self.type_of(operand, names)), chain.span)
            left = CONDITION
        return CONDITION

    def _compare(self, sign: str, left: tuple[Node, Type], right: tuple[Node, Type], span: Span) -> None:
        a, b = left[1], right[1]
        bases = {a.base, b.base}
        if Base.UNKNOWN in bases or (a.is_number and b.is_number):
            return
        if bases != {Base.TEXT} and not (
            sign in ("=", "<>") and Base.THING in bases and not (a.is_number or b.is_number)
        ):
            self.fault(f"This compares {a.base} with {b.base}, which {sign} cannot do.", span)
        elif a.things and b.things and a.sorts.isdisjoint(b.sorts):
            self.fault(f"This compares a {min(a.sorts)} with a {min(b.sorts)}, and they are never the same.", span)
        for (node, _), other in ((left, b), (right, a)):
            known = [choice.casefold() for choice in other.choices]
            if known and isinstance(node, Literal) and (word := str(node.value).casefold()) not in known:
                self.fault(
                    f"That is not among the choices: {', '.join(other.choices)}.{suggestion(word, known)}", node.span
                )

    def _call(self, call: Call, names: Names) -> Type:
        name, args = call.name, call.args
        if name not in FUNCTIONS:
            return self._pair(call, names)
        least, most, usage = FUNCTIONS[name]
        if not least <= len(args) <= most:
            return self.fault(f"Write this as {name.upper()}({usage}).", call.span)
        if name == "if":
            return self._if(call, names)
        if name in OVER_SETS:
            return self._over_set(call, names)
        if name == "lookup":
            return self._lookup(call, names)
        if name == "was":
            before = len(self.found.readings)
            if found := self.track_at(args[0], names):
                self.found.readings[before:] = [
                    replace(each, source=FigureSource.WAS) if each.keys == {found[0].key} else each
                    for each in self.found.readings[before:]
                ]
            return NUMBER
        if name == "has":
            holder = self.thing(args[0], names, "a team or a player", *HOLDERS)
            items = self.thing(args[1], names, "an item", Sort.ITEM, or_set=True)
            self._read(FigureSource.HAND, (each.key for each in items.things), call.span, holder)
            return CONDITION
        for arg in args:
            if name == "next_to":
                self.thing(arg, names, "a place", Sort.PLACE)
            else:
                self._wanting(arg, names, Base.CONDITION if name in ("and", "or", "not") else Base.NUMBER)
        if name in DICE and (problem := dice_problem(*(_constant(arg) for arg in args[:2]))):
            self.fault(problem, call.span)
        return CONDITION if name in ("and", "or", "not", "next_to") else NUMBER

    def _pair(self, call: Call, names: Names) -> Type:
        pairs = [key for key, track in self._glossary.tracks.items() if track.of == PAIRS]
        if call.name not in pairs:
            guess = suggestion(call.name.upper(), map(str.upper, [*FUNCTIONS, *pairs]))
            return self.fault(f"There is no function called {call.name.upper()}.{guess}", call.name_span)
        if len(call.args) != 2:
            return self.fault(f"Write this as {call.name}(one team, another).", call.span)
        owners = [self.thing(arg, names, "a team", *HOLDERS) for arg in call.args]
        self._read(FigureSource.TRACK, [call.name], call.span, owners[0])
        return NUMBER

    def _if(self, call: Call, names: Names) -> Type:
        self._wanting(call.args[0], names, Base.CONDITION)
        a = self._single(call.args[1], names)
        b = self._single(call.args[2], names) if call.args[2:] else CONDITION
        if Base.UNKNOWN in (a.base, b.base):
            return UNKNOWN
        if a.base is b.base:
            return Type(a.base, a.things | b.things)
        if a.is_number and b.is_number:
            return NUMBER
        return self.fault(f"IF gives {a.base} one way and {b.base} the other. Make them alike.", call.span)

    def _over_set(self, call: Call, names: Names) -> Type:
        key, formula, condition = over_set(call)
        glossary, span = self._glossary, call.args[0].span
        if key in glossary.actions:
            self._read(FigureSource.ORDERS, [key], span)
            each = Type(Base.THING, frozenset([Thing(Sort.ORDER, key)]))
        elif key in glossary.sets:
            each = self.member_of(key, condition, span)
            if Sort.ITEM in each.sorts:
                self._read(
                    FigureSource.COPIES, (item.key for item in each.things), span, Type(Base.THING, whose=each.whose)
                )
        else:
            guess = suggestion(key, [*glossary.sets, *glossary.actions])
            each = self.fault(f"{call.name.upper()} begins with a set, such as teams.{guess}", span)
        outer, self._repeats = self._repeats, self._repeats * max(1, len(each.things))
        if outer <= MOST_STEPS < self._repeats:
            self.fault(f"Sets inside sets take more than the limit of {MOST_STEPS:,} steps here.", call.span)
        most, self._most_repeats = self._most_repeats, self._most_repeats * self._sizes.get(key, 1)
        self.found.steps += self._most_repeats
        for node, wanted in ((formula, Base.NUMBER), (condition, Base.CONDITION)):
            if node:
                self._wanting(node, {**names, "each": each}, wanted)
        self._repeats, self._most_repeats = outer, most
        return NUMBER

    def member_of(self, key: str, condition: Node | None, span: Span) -> Type:
        if key in self._glossary.groups:
            self._read(FigureSource.GROUP, [key], span)
        holder = held_by(condition)
        return Type(Base.THING, self._glossary.members[key], holder.word if holder else "")

    def _lookup(self, call: Call, names: Names) -> Type:
        table, tables = word_of(call.args[0]), self._glossary.tables
        self._wanting(call.args[-1], names, Base.NUMBER)
        if table not in tables:
            return self.fault(f"LOOKUP begins with the name of a table.{suggestion(table, tables)}", call.args[0].span)
        rows, row = tables[table], call.args[1]
        if len(call.args) == 2:
            if "" not in rows:
                self.fault(f"The table {table} has rows, so write LOOKUP({table}, row, number).", call.span)
        elif isinstance(row, Literal) and "" not in rows and (label := str(row.value).casefold()) not in rows:
            self.fault(f"The table {table} has no such row.{suggestion(label, rows)}", row.span)
        elif not word_of(row) or word_of(row) in names or word_of(row) not in rows:
            self._single(row, names)
        return TEXT if isinstance(next(iter(rows.values()))[0].value, str) else NUMBER


def _known_as(found: Type, name: str) -> Type:
    """A team or a player is its own owner, and a place or an item is its holder's."""
    if found.base is not Base.THING or found.whose:
        return found
    return replace(found, whose=name if found.sorts <= set(HOLDERS) else f"{name}.holder")


def _constant(node: Node) -> int:
    """A count that is written out, or else 1, which is within every limit. A fraction is never a count."""
    if isinstance(node, Signed) and isinstance(node.operand, Literal):
        return node.sign * _constant(node.operand)
    if isinstance(node, Literal) and isinstance(node.value, int | Fraction):
        return int(node.value) if node.value.denominator == 1 else -1
    return 1
