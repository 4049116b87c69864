"""Works out a checked formula exactly, in a bounded number of steps, and notes each figure that it reads."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from engine.rules.dice import Die, Roller
from games.workbook.formulas import limits
from games.workbook.formulas.arithmetic import ORDERINGS, PLAIN, SUMS, bounded, number, rounded
from games.workbook.formulas.glossary import Glossary, Track
from games.workbook.formulas.parsing import Formula, FormulaText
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
    held_by,
    over_set,
    word_of,
)
from games.workbook.formulas.working import FigureRead, FigureSource, Result, shown
from games.workbook.formulas.world import Number, Owner, Scope, SetName, Sort, Thing, Value, World, seated, team_of

CONSTANTS: Mapping[str, Value] = {"true": 1, "false": 0, "nobody": None}


class Exhausted(FormulaError):
    """Everything that one event set off has, between it, taken too many steps."""


@dataclass
class Allowance:
    """Steps that many formulas share."""

    left: int

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Exhausted("The rules took more steps than the limit for one event, and the rest were not run.")


def scope_of(owner: Owner) -> dict[str, Value]:
    """The names by which a track's owner, or a block's member, is known."""
    if len(owner) == 2:
        return {"team": owner[0], "other": owner[1]}
    if owner and owner[0].sort is Sort.ROLE:
        return {"role": owner[0], "team": team_of(owner[0])}
    return {thing.sort.value: thing for thing in owner}


class Evaluator:
    """For one look at a world that is not changing. The limits on steps and dice are for all that it is asked."""

    most_steps = limits.MOST_STEPS

    def __init__(self, glossary: Glossary, world: World, roller: Roller | None = None) -> None:
        self.glossary, self.world, self._roller = glossary, world, roller
        self.steps = 0
        self._figures: dict[FigureRead, None] = {}
        self._worked_out: dict[tuple[str, Owner], int] = {}
        self._depth = self._dice = self._throws = 0

    @property
    def working(self) -> tuple[FigureRead, ...]:
        return tuple(self._figures)

    def result(self, formula: Formula, scope: Scope) -> Result:
        return Result(self.of(formula, scope), self.working)

    def of(self, formula: Formula, scope: Scope) -> Value:
        try:
            return self.value(formula.tree, scope)
        except FormulaError as error:
            raise error if error.text else FormulaError(error.reason, formula.text, error.span) from None

    def amount(self, formula: Formula, scope: Scope) -> int:
        return rounded(number(self.of(formula, scope)))

    def text(self, text: FormulaText, scope: Scope) -> str:
        parts = (part if isinstance(part, str) else shown(self.glossary, self.of(part, scope)) for part in text.parts)
        return _short("".join(parts))

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.most_steps:
            raise FormulaError(f"This takes more than the limit of {self.most_steps:,} steps to work out.")

    def value(self, node: Node, scope: Scope) -> Value:
        self._depth += 1
        try:
            self.spend(1)
            if isinstance(node, Literal):
                return node.value
            if isinstance(node, Path):
                return self._path(node, scope)
            if self._depth > limits.DEEPEST_WORKING:
                raise FormulaError("Formulas and worked-out tracks lie too deep inside one another here.")
            if isinstance(node, Chain):
                value = self.value(node.first, scope)
                for sign, operand in node.rest:
                    value = self.operate(sign, value, self.value(operand, scope))
                return value
            if isinstance(node, Signed):
                return node.sign * number(self.value(node.operand, scope))
            return self._call(node, scope)
        except FormulaError as error:
            error.span = error.span if any(error.span) else node.span
            raise
        finally:
            self._depth -= 1

    def operate(self, sign: str, a: Value, b: Value) -> Value:
        if sign in SUMS:
            return bounded(SUMS[sign](number(a), number(b)))
        if sign == "&":
            return _short(shown(self.glossary, a) + shown(self.glossary, b))
        if sign not in ORDERINGS:
            return int(self._same(a, b) == (sign == "="))
        if isinstance(a, str) and isinstance(b, str):
            return int(ORDERINGS[sign](a.casefold(), b.casefold()))
        return int(ORDERINGS[sign](number(a), number(b)))

    def track(self, key: str, owner: Owner) -> int:
        """A thing that has no such track has 0 of it."""
        track = self.glossary.tracks[key]
        if not self._owns(owner, track):
            return 0
        value = self._work_out(track, track.formula, owner) if track.formula else self.world.stored(key, owner)
        value = self.glossary.start(track, owner) if value is None else value
        self._note(FigureSource.TRACK, key, owner, value)
        return value

    def locate(self, node: Node, scope: Scope) -> tuple[str, Owner | None]:
        """The track that a node names, and its owner: None if that is nobody."""
        if isinstance(node, Call):
            key, found = node.name, [self.value(arg, scope) for arg in node.args]
        elif isinstance(node, Path):
            key, found = node.names[-1], [self._path(node.parent, scope)] if node.names[1:] else []
        else:
            raise FormulaError("A track is needed here.")
        owner = tuple(self._sole(each) for each in found if isinstance(each, Thing))
        return key, owner if len(owner) == len(found) else None

    def members(self, key: str, condition: Node | None, scope: Scope) -> list[Thing]:
        """A set's members, less any that the condition rules out by their holder alone."""
        if key in self.glossary.actions:
            count = len(self.world.orders(key))
            self._note(FigureSource.ORDERS, key, (), count)
            self.spend(count)
            return [Thing(Sort.ORDER, key, str(index)) for index in range(count)]
        things = self.glossary.sets[key]
        self.spend(len(things))
        self._note_group(key)
        whose = self._path(path, scope) if (path := held_by(condition)) else None
        if path and path.word in ("team", "role") and whose is None:
            # A team's table has no role, and that does not make it the holder of all that nobody holds.
            return []
        holder = whose if isinstance(whose, Thing) and whose.sort in (Sort.TEAM, Sort.ROLE) else None
        if things and things[0].sort is Sort.ITEM:
            return [copy for item in things for copy in self._copies(item.key, holder)]
        if holder and things and things[0].sort is Sort.PLACE:
            return [place for place in things if self.world.holder_of(place.key) == holder.key]
        return list(things)

    def pool(self, args: list[Number]) -> tuple[int, int]:
        """How many dice, of how many sides."""
        count, sides = args[:2]
        if problem := dice_problem(count, sides):
            raise FormulaError(problem)
        return int(count), int(sides)

    def _note(self, source: FigureSource, key: str, owner: Owner = (), value: Value = None) -> None:
        self._figures[FigureRead(source, key, owner, value)] = None

    def _owns(self, owner: Owner, track: Track) -> bool:
        """That a player lacks a group's track is as much a secret as that another has it."""
        self._note_group(track.of)
        return self.glossary.owns(owner, track)

    def _note_group(self, key: str) -> None:
        if key in self.glossary.groups:
            self._note(FigureSource.GROUP, key)

    def _work_out(self, track: Track, formula: Formula, owner: Owner) -> int:
        """Whoever sees a worked-out track knows its value, so what went into it is no part of this working."""
        if (track.key, owner) not in self._worked_out:
            outer, self._figures = self._figures, {}
            try:
                value = on_track(track, self.amount(formula, scope_of(owner)))
            finally:
                self._figures = outer
            self._worked_out[track.key, owner] = value
        return self._worked_out[track.key, owner]

    def _copies(self, item: str, holder: Thing | None) -> list[Thing]:
        copies = self.world.copies(item)
        self.spend(len(copies))
        found = [copy.thing for copy in copies if holder is None or copy.holder == holder.key]
        self._note(FigureSource.HAND if holder else FigureSource.COPIES, item, (holder,) if holder else (), len(found))
        return found

    def _sole(self, thing: Thing) -> Thing:
        """An item's key stands for its copy, if it has but one."""
        if thing.sort is not Sort.ITEM or thing.copy or thing.key in self.glossary.endless:
            return thing
        return copies[0].thing if len(copies := self.world.copies(thing.key)) == 1 else thing

    def _path(self, path: Path, scope: Scope) -> Value:
        first, glossary = path.names[0], self.glossary
        value: Value
        if first in scope:
            value = scope[first]
        elif first in glossary.tracks:
            value = self.track(first, ())
        elif first == "turn":
            value = self.world.turn
        elif first in CONSTANTS:
            value = CONSTANTS[first]
        else:
            value = glossary.things.get(first) or SetName(first)
        for name in path.names[1:]:
            value = self._field(value, name) if isinstance(value, Thing) else self._blank(name)
        return value

    def _blank(self, name: str, sort: Sort | None = None) -> Value:
        if name in ("holder", "at", "team", "role") or name in self.glossary.sets:
            return None
        sorts = [sort] if sort else list(Sort)
        return "" if name == "kind" or any((each, name) in self.glossary.worded_columns for each in sorts) else 0

    def _field(self, thing: Thing, name: str) -> Value:
        glossary = self.glossary
        if thing.sort is Sort.ORDER:
            return self.world.orders(thing.key)[int(thing.copy)].scope.get(name)
        if name in glossary.tracks:
            return self.track(name, (self._sole(thing),))
        if name in ("holder", "at", "team"):
            return self._whereabouts(self._sole(thing), name)
        if name == "kind":
            value: Value = glossary.kinds.get(thing.in_general, "")
        elif name in glossary.figures.get(thing.in_general, {}):
            value = glossary.figures[thing.in_general][name]
        else:
            player = Thing(Sort.ROLE, f"{thing.key}-{name}")
            return player if player in glossary.names else self._blank(name, thing.sort)
        self._note(FigureSource.COPY if thing.copy else FigureSource.FIXED, name, (thing,), value)
        return value

    def _whereabouts(self, thing: Thing, name: str) -> Thing | None:
        if thing.sort in (Sort.TEAM, Sort.ROLE):
            return team_of(thing) if name == "team" else None
        if thing.sort is Sort.PLACE:
            source, holder, at = FigureSource.HOLDER, self.world.holder_of(thing.key), thing.key
        else:
            copy = self.world.copy(thing.copy)
            source, holder, at = FigureSource.COPY, copy.holder if copy else "", copy.at if copy else ""
        if name == "at":
            found = Thing(Sort.PLACE, at) if at else None
        else:
            found = (team_of(seated(holder)) if name == "team" else seated(holder)) if holder else None
        self._note(source, name, (thing,), found)
        return found

    def _same(self, a: Value, b: Value) -> bool:
        for one, other in ((a, b), (b, a)):
            if isinstance(one, SetName):
                self._note_group(one.key)
                return isinstance(other, Thing) and other.in_general in self.glossary.members[one.key]
        for one, other in ((a, b), (b, a)):
            if isinstance(one, str):
                words = (other.key, self.glossary.name(other)) if isinstance(other, Thing) else (other,)
                return any(one.casefold() == ("" if word is None else str(word).casefold()) for word in words)
        if isinstance(a, Thing) and isinstance(b, Thing) and not (a.copy and b.copy):
            return a.in_general == b.in_general
        return a == b

    def _call(self, call: Call, scope: Scope) -> Value:
        name, args = call.name, call.args
        if name == "if":
            branch = args[1:2] if self.value(args[0], scope) else args[2:]
            return self.value(branch[0], scope) if branch else 0
        if name in ("and", "or"):
            return self._logic(call, scope)
        if name == "not":
            return int(not self.value(args[0], scope))
        if name in PLAIN:
            return bounded(PLAIN[name](*[number(self.value(arg, scope)) for arg in args]))
        if name in DICE:
            return self._throw(name, [number(self.value(arg, scope)) for arg in args])
        if name in OVER_SETS:
            return self._over_set(call, scope)
        if name == "lookup":
            return self._lookup(call, scope)
        if name == "has":
            return self._has(self.value(args[0], scope), self.value(args[1], scope))
        if name == "next_to":
            a, b = (self.value(arg, scope) for arg in args)
            return int(isinstance(a, Thing) and isinstance(b, Thing) and (a.key, b.key) in self.glossary.neighbours)
        key, owner = self.locate(args[0] if name == "was" else call, scope)
        return 0 if owner is None else self._was(key, owner) if name == "was" else self.track(key, owner)

    def _logic(self, call: Call, scope: Scope) -> int:
        """Once the answer is known only dice are still thrown, so that the same number is always needed."""
        deciding, decided = call.name == "or", False
        for arg in call.args:
            if not decided or arg.has_dice:
                decided |= bool(self.value(arg, scope)) == deciding
        return int(decided == deciding)

    def _throw(self, name: str, args: list[Number]) -> int:
        count, sides = self.pool(args)
        if self._roller is None:
            raise FormulaError("This needs dice, and none were given.")
        self._dice, self._throws = self._dice + count, self._throws + 1
        if self._dice > limits.MOST_DICE_IN_ALL:
            raise FormulaError(f"This throws more than the limit of {limits.MOST_DICE_IN_ALL:,} dice.")
        self.spend(count * 20)
        faces = [self._roller(Die(f"d{sides}", range(1, sides + 1))) for _ in range(count)]
        which = f" (throw {self._throws})" if self._throws > 1 else ""
        self._note(FigureSource.DICE, f"{count}d{sides}{which}", (), ", ".join(map(str, faces)))
        return sum(faces) if name == "d" else sum(face >= args[2] for face in faces)

    def _over_set(self, call: Call, scope: Scope) -> Number:
        key, formula, condition = over_set(call)
        found: Number | None = None
        for inner in self.each_of(key, condition, scope):
            if condition is None or self.value(condition, inner):
                found = gather(call.name, found, number(self.value(formula, inner)) if formula else 1)
        return found or 0

    def each_of(self, key: str, condition: Node | None, scope: Scope) -> Iterator[Scope]:
        return ({**scope, "each": member} for member in self.members(key, condition, scope))

    def _lookup(self, call: Call, scope: Scope) -> Value:
        table = word_of(call.args[0])
        rows, labels = self.glossary.tables[table], [""]
        if len(call.args) == 3:
            word = word_of(call.args[1])
            row = word if word and word in rows and word not in scope else self.value(call.args[1], scope)
            labels = [shown(self.glossary, row).casefold(), ""]
            if isinstance(row, Thing):
                kind = self.glossary.kinds.get(row.in_general)
                labels = [row.key, row.key.rpartition("-")[2], labels[0], *([kind] if kind else []), ""]
        bands = next((rows[label] for label in labels if label in rows), None)
        if bands is None:
            raise FormulaError(f"The table {table} has no row for {labels[0]}.")
        x = number(self.value(call.args[-1], scope))
        value = bands[max(0, bisect_right(bands, x, key=lambda band: band.least) - 1)].value
        self._note(FigureSource.TABLE, table, (), value)
        return value

    def _has(self, holder: Value, item: Value) -> int:
        if not isinstance(holder, Thing) or not isinstance(item, Thing | SetName):
            return 0
        items = self.glossary.sets[item.key] if isinstance(item, SetName) else (item,)
        self.spend(len(items))
        return int(sum(len(self._copies(each.key, holder)) for each in items) > 0)

    def _was(self, key: str, owner: Owner) -> int:
        track = self.glossary.tracks[key]
        if not self._owns(owner, track):
            return 0
        value = self.world.was(key, owner)
        value = self.glossary.start(track, owner) if value is None else value
        self._note(FigureSource.WAS, key, owner, value)
        return value


def gather(function: str, so_far: Number | None, value: Number) -> Number:
    if so_far is None:
        return value
    return (
        (max if function == "highest" else min)(so_far, value) if function in OVER_SETS[2:] else bounded(so_far + value)
    )


def on_track(track: Track, value: int) -> int:
    if abs(limited := track.within_limits(value)) > limits.LARGEST_TRACK:
        raise FormulaError(f"{track.name} would pass the limit of {limits.LARGEST_TRACK:,}.")
    return limited


def dice_problem(count: Number, sides: Number) -> str:
    if count.denominator != 1 or not 0 <= count <= limits.MOST_DICE:
        return f"The number of dice must be a whole number from 0 to the limit of {limits.MOST_DICE}."
    if sides.denominator != 1 or not 1 <= sides <= limits.MOST_SIDES:
        return f"A die's sides must be a whole number from 1 to the limit of {limits.MOST_SIDES:,}."
    return ""


def _short(text: str) -> str:
    if len(text) > limits.LONGEST_RESULT:
        raise FormulaError(f"This comes to a text longer than the limit of {limits.LONGEST_RESULT:,} characters.")
    return text
