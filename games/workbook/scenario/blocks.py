"""The sheet `rules`."""

import re
from collections.abc import Mapping
from dataclasses import replace

from engine.tables.names import Vocabulary
from engine.tables.problems import Unreadable, shortened
from engine.tables.rows import Row
from games.workbook.formulas import types
from games.workbook.formulas.checking import HOLDERS, Checked, suggestion
from games.workbook.formulas.parsing import Formula
from games.workbook.formulas.tree import FormulaError, Literal, Node, Path, word_of
from games.workbook.formulas.types import Base, Type
from games.workbook.formulas.world import Sort
from games.workbook.scenario import cells
from games.workbook.scenario.actions import name_of_ones_own, phase_names
from games.workbook.scenario.audiences import audience, set_named
from games.workbook.scenario.formula_cells import FormulaCells
from games.workbook.scenario.reading import optional
from games.workbook.scenario.records import CONTROL, OWNER, Block, Do, RuleStep, Trigger, When
from games.workbook.scenario.rulebook import Rulebook

DOINGS = Vocabulary("something that a rule can do", {do: do.value for do in Do})
# The columns that each must have, and those that it may. Where a row changes something, `text` is its reason.
COLUMNS: Mapping[Do, tuple[str, str]] = {
    Do.LET: ("what value", ""),
    Do.ADD: ("what value", "text"),
    Do.SET: ("what value", "text"),
    Do.GIVE: ("what to", "text"),
    Do.TAKE: ("what to", "text"),
    Do.DRAW: ("what to", "value text"),
    Do.MOVE: ("what value", "text"),
    Do.REVEAL: ("what to", "text"),
    Do.TELL: ("to text", ""),
    Do.ALARM: ("to text", ""),
    Do.NEWS: ("what", "text"),
    Do.ASK: ("text", ""),
    Do.END: ("", "text"),
}
_BLANKS = {Base.TEXT: '""', Base.THING: "nobody"}
_WHENS = "Write start of PHASE, end of PHASE, 3:00 into PHASE, an action's key, VOTE passes, or TRACK reaches 5."


def read_blocks(rows: list[Row], formulas: FormulaCells) -> tuple[Block, ...]:
    runs: list[list[Row]] = []
    for row in rows:
        if row["when"] or not runs:
            runs.append([])
        elif row["for_each"]:
            row.complain("for_each", "This belongs on the row that opens a block. Give this row a when of its own.")
        runs[-1].append(row)
    return tuple(filter(None, (_BlockReader(formulas).read(run) for run in runs)))


def _when(text: str, book: Rulebook) -> When:
    words = text.lower()
    if found := re.fullmatch(r"(start of|end of) (.+)", words):
        return When(Trigger(found[1]), phase_names(book).find(found[2]))
    if found := re.fullmatch(r"(.+?) into (.+)", words):
        when = When(Trigger.INTO, phase_names(book).find(found[2]), cells.seconds(found[1]))
        if all(0 < phase.seconds <= when.figure for phase in book.phases if phase.key == when.key):
            raise Unreadable(f"The phase {when.key} is over by then. Give an earlier time, or write end of {when.key}.")
        return when
    if found := re.fullmatch(r"(\S+) (passes|fails)", words):
        return When(Trigger(found[2]), _known(found[1], "a vote", book.vote))
    if found := re.fullmatch(r"(\S+) (reaches|falls to) (.+)", words):
        return When(Trigger(found[2]), _known(found[1], "a track's key", book.track), cells.whole(found[3]))
    if words in book.action:
        return When(Trigger.ACTION, words)
    likely = [*book.action, *(f"{end} of {phase.key}" for phase in book.phases for end in ("start", "end"))]
    likely += [f"{vote} passes" for vote in book.vote]
    raise Unreadable(f"{shortened(text)} is not something that happens.{suggestion(words, likely) or f' {_WHENS}'}")


def _known(key: str, noun: str, known: Mapping[str, object]) -> str:
    if key not in known:
        raise Unreadable(f"{shortened(key)} is not {noun}.{suggestion(key, known)}")
    return key


class _BlockReader:
    def __init__(self, formulas: FormulaCells) -> None:
        self._formulas, self._book = formulas, formulas.book
        self._names: dict[str, Type] = {}
        self._owner = ""

    def read(self, rows: list[Row]) -> Block | None:
        first, book = rows[0], self._book
        when = first.read("when", lambda text: _when(text[:200], book))
        for_each = optional(first, "for_each", lambda text: set_named(text, book, also=book.action)) or ""
        if when:
            self._open(first, when)
        if for_each:
            self._bring_in(self._formulas.names_of(for_each))
        if not first.sound("when", "for_each"):
            # What would have been in scope is not known, so no name that might have been is complained of.
            guessed = [
                *Sort,
                "other",
                "success",
                "option",
                *(name for asks in self._formulas.asks.values() for name in asks),
            ]
            self._names, self._owner = dict.fromkeys(guessed, types.UNKNOWN), "team"
        is_heading = len(rows) > 1 and not any(first[column] for column in ("if", "do", "what", "value", "to", "text"))
        steps = tuple(filter(None, map(self._step, rows[is_heading:])))
        return Block(first.position, when, for_each, steps) if when else None

    def _open(self, row: Row, when: When) -> None:
        if when.event is Trigger.ACTION:
            self._names = {**self._formulas.asks[when.key], "success": types.CONDITION}
            self._owner = "role" if "role" in self._names else ""
        elif when.event in (Trigger.PASSES, Trigger.FAILS):
            self._names = {"option": types.TEXT}
        elif when.event in (Trigger.REACHES, Trigger.FALLS):
            track = self._book.track[when.key]
            self._bring_in(self._formulas.names_of(track.of) if track.of else dict.fromkeys(Sort, types.UNKNOWN))
            before = when.figure + (-1 if when.event is Trigger.REACHES else 1)
            if any(track.within_limits(figure) != figure for figure in (before, when.figure)):
                self._formulas.reading.warn(row, "when", f"Within its min and max, {track.name} can never do this.")

    def _bring_in(self, names: Mapping[str, Type]) -> None:
        self._names |= names
        self._owner = next((name for name in ("role", "team", "place", "item") if name in names), self._owner)

    def _step(self, row: Row) -> RuleStep | None:
        formulas, names = self._formulas, self._names
        guard, guarded = formulas.cell(row, "if", names, Base.CONDITION, dice=True)
        if not (do := row.one_of("do", DOINGS)):
            return None
        needed, allowed = (each.split() for each in COLUMNS[do])
        for column in ("what", "value", "to", "text"):
            if column in needed and not row[column] and row.sound(column):
                row.complain(column, f"This cell must be filled in, for {do}.")
            elif row[column] and column not in (*needed, *allowed):
                row.complain(column, f"{do} takes no {column}. It uses {' and '.join([*needed, *allowed])}.")
        step = RuleStep(row.position, do, guard)
        if row["to"] and "to" in needed:
            to = audience(
                row, "to", self._book, owner=bool(self._owner), in_scope=lambda part: self._is_name(row, part)
            )
            if to == (CONTROL,) and do in (Do.GIVE, Do.TAKE, Do.DRAW):
                row.complain("to", "Control holds no items. Name a team or a player.")
            step = replace(step, to=to)
        if row["text"]:
            text, read = formulas.text(row, "text", names, dice=True)
            self._warn_of_secrets(row, "text", read, step)
            step = replace(step, text=text)
        return self._with_what(row, step, guarded) if row["what"] and "what" in needed else step

    def _with_what(self, row: Row, step: RuleStep, guarded: Checked) -> RuleStep:
        formulas, names = self._formulas, self._names
        if step.do is Do.LET:
            return self._let(row, step, guarded)
        if step.do is Do.NEWS:
            headline, read = formulas.text(row, "what", names, dice=True)
            self._warn_of_secrets(row, "what", read, step)
            return replace(step, headline=headline)
        if step.do is Do.DRAW:
            deck = row.read("what", lambda text: _known(cells.as_key(text), "a deck", self._book.decks))
            return replace(step, name=deck or "", value=formulas.cell(row, "value", names, Base.NUMBER, dice=True)[0])
        what = Formula(row["what"])
        node = self._tree(row, "what", what)
        is_holder = step.do is Do.SET and isinstance(node, Path) and len(node.names) > 1 and node.names[-1] == "holder"
        if node:
            self._check_what(
                row, step.do, what, node.parent if is_holder and isinstance(node, Path) else node, is_holder
            )
        if step.do is Do.MOVE or is_holder:
            value = self._thing(row, "a team, a player or nobody" if is_holder else "a place", is_holder)
        else:
            value = formulas.cell(row, "value", names, Base.NUMBER if node else None, dice=True)[0]
        return replace(step, what=what, value=value)

    def _tree(self, row: Row, column: str, formula: Formula) -> Node | None:
        try:
            return formula.tree
        except FormulaError as error:
            row.complain(column, str(error))
            return None

    def _check_what(self, row: Row, do: Do, what: Formula, node: Node, is_holder: bool) -> None:
        checker, tracks = self._formulas.checker(row, what), self._book.track
        if node.has_dice:
            checker.fault("Dice cannot be thrown in this column. Throw them in a let, on the row above.", node.span)
        elif is_holder:
            checker.thing(node, self._names, "a place", Sort.PLACE)
        elif do in (Do.ADD, Do.SET):
            if found := checker.track_at(node, self._names):
                track, owner = found
                lacking = owner.things - self._book.glossary.members.get(track.of, owner.things)
                if track.formula:
                    checker.fault(f"{track.name} is worked out by its formula, so no rule can change it.", node.span)
                elif lacking and not row["if"] and owner.whose in ("team", "role"):
                    name = self._book.glossary.name(min(lacking))
                    self._formulas.reading.warn(row, "what", f"{name} has no {track.name}, so this would fail for it.")
        elif do is Do.REVEAL and (track_key := revealed_track(node, tracks, self._names)):
            if word_of(node) != track_key:
                checker.track_at(node, self._names)
        else:
            checker.thing(node, self._names, "an item or a track" if do is Do.REVEAL else "an item", Sort.ITEM)
        self._formulas.report(row, "what", checker.found)

    def _thing(self, row: Row, noun: str, is_holder: bool) -> Formula | None:
        value = self._formulas.formula(row["value"])
        if row["value"] and (node := self._tree(row, "value", value)):
            checker = self._formulas.checker(row, value)
            if not (isinstance(node, Literal) and node.value == ""):
                checker.thing(node, self._names, noun, *(HOLDERS if is_holder else [Sort.PLACE]))
            self._formulas.report(row, "value", checker.found)
        return value

    def _let(self, row: Row, step: RuleStep, guarded: Checked) -> RuleStep:
        value, read = self._formulas.cell(row, "value", self._names, None, dice=True)
        if not (name := row.read("what", name_of_ones_own)):
            return step
        new = replace(read.type, readings=tuple(dict.fromkeys([*read.readings, *guarded.readings])))
        if (old := self._names.get(name)) and Base.UNKNOWN not in (old.base, new.base):
            if old.base is not new.base and not (old.is_number and new.is_number):
                row.complain("value", f"{name} is already {old.base}, and this is {new.base}. Use another name.")
            new = Type(new.base, old.things | new.things, readings=tuple(dict.fromkeys([*old.readings, *new.readings])))
        self._names[name] = new
        return replace(step, name=name, value=value, otherwise=Formula(_BLANKS.get(new.base, "0")))

    def _is_name(self, row: Row, part: str) -> bool:
        if not ("." in part or part in self._names or part in list(Sort)):
            return False
        self._formulas.check(row, "to", Formula(part), self._names, Base.THING)
        return True

    def _warn_of_secrets(self, row: Row, column: str, read: Checked, step: RuleStep) -> None:
        book, warn = self._book, self._formulas.warn_of_secrets
        if step.do in (Do.NEWS, Do.END):
            warn(row, column, read, book.everybody, ())
        for part in step.to if step.do in (Do.TELL, Do.ALARM, Do.REVEAL) and read.readings else ():
            name = self._owner if part == OWNER else part
            if not ("." in name or name in self._names):
                warn(row, column, read, book.seats_in((name,)), ())
                continue
            named = self._formulas.checker(row, Formula(name)).check(self._names).type
            is_holder = named.sorts <= set(HOLDERS)
            seats = book.seats_in(tuple(sorted(thing.key for thing in named.things)) if is_holder else ("teams",))
            warn(row, column, read, seats, (named.whose, *["team"] * (name == "role")))


def revealed_track(node: Node, tracks: Mapping[str, object], scope: Mapping[str, object]) -> str:
    """The track that a reveal names, or nothing if it names an item."""
    key = node.names[-1] if isinstance(node, Path) else getattr(node, "name", "")
    return key if key in tracks and word_of(node) not in scope else ""
