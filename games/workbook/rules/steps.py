"""Runs one block for one member: what each `do` does."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from engine.rules.dice import Die, Roller
from games.workbook.formulas.arithmetic import number, rounded
from games.workbook.formulas.evaluating import Allowance, Evaluator, on_track
from games.workbook.formulas.parsing import Formula, FormulaText
from games.workbook.formulas.tree import FormulaError, Path, word_of
from games.workbook.formulas.working import FigureRead, lines, named_in, shown
from games.workbook.formulas.world import Copy, Owner, Sort, Thing, Value, seated
from games.workbook.rules.actions import none_left
from games.workbook.rules.position import value_of
from games.workbook.rules.sight import ONLY_CONTROL, among, holder_of, who_may_check
from games.workbook.rules.store import ChangeCause, Changes, Position, Revealable
from games.workbook.scenario.blocks import revealed_track
from games.workbook.scenario.records import ALL, OWNER, Block, Do, Item, RuleStep
from games.workbook.scenario.rulebook import Rulebook, Seats

T = TypeVar("T")

MOST_DRAWN = 100
MOST_OF_AN_ITEM = 10_000
# A write or a message costs the store far more than a step of arithmetic does.
STEPS_A_ROW, STEPS_A_WRITE = 5, 50
# Somebody has to read each of these, so one event has at most a thousand.
STEPS_A_STORY = 5_000


class NoneLeft(FormulaError):
    """Every copy of an item is held. `missed_by` are the seats that would see for themselves that none came."""

    def __init__(self, reason: str, missed_by: Seats) -> None:
        super().__init__(reason)
        self.missed_by = missed_by


@dataclass
class Context:
    """One event's run. `touched` is what has changed since crossings were last sought, as in `Track.inputs`.

    `rows_run` are the rows of `rules` that no guard stopped, and `dice` is how many they have thrown.
    """

    book: Rulebook
    world: Position
    changes: Changes
    allowance: Allowance
    touched: set[str] = field(default_factory=set)
    rows_run: set[int] = field(default_factory=set)
    dice: int = 0

    def write(self, track: str, owner: Owner, old: int, new: int, cause: ChangeCause) -> None:
        if new != old:
            self.allowance.spend(STEPS_A_WRITE)
            self.touched.add(track)
            self.changes.set_track(track, owner, old, new, cause)


@dataclass(frozen=True)
class Occasion:
    """What set a block off. `subject` tells its dice from those of the same block on another occasion."""

    words: str
    privy: Seats
    scope: dict[str, Value] = field(default_factory=dict)
    subject: str = ""
    working: tuple[FigureRead, ...] = ()


class Performance:
    """`cell` is where it has got to, should it fail."""

    def __init__(self, context: Context, block: Block, occasion: Occasion) -> None:
        self._context, self._block, self._occasion = context, block, occasion
        self._book, self._world, self._changes = context.book, context.world, context.changes
        self._scope = dict(occasion.scope)
        self._behind: dict[FigureRead, None] = dict.fromkeys(occasion.working)
        self._read: dict[FigureRead, None] = {}
        self._roller: Roller | None = None
        self._row, self._column = block.row, "when"

    @property
    def cell(self) -> str:
        return f"rules, row {self._row}, column {self._column}"

    def run(self) -> None:
        for step in self._block.steps:
            self._row, self._read = step.row, {}
            self._context.allowance.spend(STEPS_A_ROW)
            if step.guard is None or self._value("if", step.guard):
                self._context.rows_run.add(step.row)
                _DOINGS[step.do](self, step)
            elif step.do is Do.LET and step.name not in self._scope:
                self._scope[step.name] = self._value("value", step.otherwise)
            if step.do is Do.LET:
                self._behind |= self._read

    def _roll(self, die: Die) -> int:
        self._roller = self._roller or self._changes.dice(f"rules, row {self._block.row}", self._occasion.subject)
        self._context.dice += 1
        return self._roller(die)

    def _with(self, column: str, work: Callable[[Evaluator], T]) -> T:
        self._column, evaluator = column, Evaluator(self._book.glossary, self._world, self._roll)
        try:
            return work(evaluator)
        finally:
            self._read |= dict.fromkeys(evaluator.working)
            self._context.allowance.spend(evaluator.steps)

    def _value(self, column: str, formula: Formula | None) -> Value:
        return self._with(column, lambda evaluator: evaluator.of(formula, self._scope)) if formula else None

    def _text(self, column: str, text: FormulaText | None) -> str:
        words = self._with(column, lambda evaluator: evaluator.text(text, self._scope)) if text else ""
        self._context.allowance.spend(max(STEPS_A_WRITE * 4, len(words)) if text else 0)
        return words

    def _cause(self, step: RuleStep, *, follows: bool = False) -> ChangeCause:
        """That a guarded row ran at all tells of its guard, so the cause is as secret as the working."""
        text = self._text("text", step.text) or self._occasion.words
        working = tuple(self._behind | self._read)
        self._context.allowance.spend(len(working))
        may_check = among(self._occasion.privy, who_may_check(self._book, self._world, working))
        privy = may_check if step.guard or step.text or self._occasion.working else self._occasion.privy
        figures = (*named_in(step.value, self._scope), *lines(self._book.glossary, working))
        return ChangeCause(text, privy, f"rules, row {step.row}", figures, may_check, follows)

    def _holders(self, step: RuleStep) -> list[str]:
        """A place or an item stands for its holder. Where a team's table has acted, `role` is that team."""
        found: list[Value] = []
        for part in step.to:
            if part == OWNER or (part == "role" and self._scope.get(part) is None):
                found.append(self._scope.get(OWNER if part == OWNER else "team"))
            elif part in self._scope:
                found.append(self._scope[part])
            elif "." in part:
                found.append(self._value("to", Formula(part)))
            else:
                found += self._book.holders_in((part,))
        self._context.allowance.spend(len(found))
        holders = (holder_of(self._world, each) for each in found if isinstance(each, Thing))
        return list(dict.fromkeys(filter(None, holders)))

    def _audience(self, step: RuleStep) -> Seats:
        if ALL in step.to:
            return self._book.everybody
        return ONLY_CONTROL.union(*map(self._book.seats_of, self._holders(step)))

    def _locate(self, step: RuleStep) -> tuple[str, Owner | None]:
        """Finding whose track it is may read secrets too, as `spy.holder.grain` does."""
        what = step.what or Formula("")
        return self._with("what", lambda evaluator: evaluator.locate(what.tree, self._scope))

    def let(self, step: RuleStep) -> None:
        self._scope[step.name] = self._value("value", step.value)

    def change(self, step: RuleStep) -> None:
        """Nobody, such as the holder of a free place, has nothing to change."""
        key, owner = self._locate(step)
        if owner is None:
            return None
        if key == "holder":
            return self._hand_over(step, owner[0])
        track = self._book.track[key]
        if not self._book.glossary.owns(owner, track) or any(t.sort is Sort.ITEM and not t.copy for t in owner):
            raise FormulaError(f"There is no one figure for {self._book.glossary.label(key, owner)}.")
        amount = rounded(number(self._value("value", step.value)))
        old = value_of(self._book, self._world, key, owner) or 0
        new = on_track(track, old + amount if step.do is Do.ADD else amount)
        if new != old:
            follows = step.do is Do.SET or new != old + amount
            self._context.write(key, owner, old, new, self._cause(step, follows=follows))

    def _hand_over(self, step: RuleStep, place: Thing) -> None:
        holder = self._value("value", step.value)
        seat = holder.key if isinstance(holder, Thing) else ""
        if seat != self._world.holder_of(place.key):
            self._context.allowance.spend(STEPS_A_WRITE)
            self._context.touched.add("places")
            self._changes.set_holder(place.key, seat, self._cause(step))

    def _put(self, old: Copy, new: Copy, cause: ChangeCause) -> None:
        """What was revealed of a copy holds only until it changes hands."""
        self._context.allowance.spend(STEPS_A_WRITE)
        self._context.touched.add("items")
        if new.holder != old.holder and self._world.revealed(Revealable(copy=old.id)):
            self._changes.set_revealed(Revealable(copy=old.id), frozenset())
        if self._book.item[new.key].endless and not new.holder and not new.at:
            self._changes.drop_copy(old, cause)
        elif new != old:
            self._changes.put_copy(new, cause)

    def _copies(self, key: str) -> list[Copy]:
        copies = list(self._world.copies(key))
        self._context.allowance.spend(len(copies))
        return copies

    def _fresh(self, item: Item, holder: str) -> Copy:
        if len(self._world.copies(item.key)) >= MOST_OF_AN_ITEM:
            raise FormulaError(f"There would be more copies of {item.name} than the limit of {MOST_OF_AN_ITEM:,}.")
        return self._changes.new_copy(item.key, holder)

    def _spare(self, key: str, holder: str) -> Copy:
        item = self._book.item[key]
        unheld = sorted((copy for copy in self._copies(key) if not copy.holder), key=lambda copy: bool(copy.at))
        if item.endless and not (unheld and not unheld[0].at):
            return self._fresh(item, holder)
        if not unheld:
            foreseen = who_may_check(self._book, self._world, self._behind | self._read)
            raise NoneLeft(none_left(item), among(foreseen, self._book.seats_with(item.seen_by, holder)))
        return unheld[0]

    def _meant(self, item: Value) -> list[Copy]:
        """A copy is itself. A key means the acting player's copies, or else the team's, or with no team every copy."""
        if not isinstance(item, Thing):
            return []
        copies = self._copies(item.key)
        if item.copy:
            return [copy for copy in copies if copy.id == item.copy]
        hands = [each.key for each in map(self._scope.get, ("role", "team")) if isinstance(each, Thing)]
        if not hands or (len(copies) == 1 and not self._book.item[item.key].endless):
            return copies
        return next(filter(None, ([copy for copy in copies if copy.holder == hand] for hand in hands)), [])

    def give(self, step: RuleStep) -> None:
        item = self._value("what", step.what)
        for holder in self._holders(step) if isinstance(item, Thing) else ():
            self._column = "what"
            for copy in (
                [self._spare(item.key, holder)] if isinstance(item, Thing) and not item.copy else self._meant(item)
            ):
                self._put(copy, replace(copy, holder=holder), self._cause(step))

    def take(self, step: RuleStep) -> None:
        """Whoever has none loses none."""
        if isinstance(item := self._value("what", step.what), Thing):
            for holder in self._holders(step):
                held = (copy for copy in self._copies(item.key) if copy.holder == holder and item.copy in ("", copy.id))
                if copy := next(held, None):
                    self._put(copy, replace(copy, holder="", at=""), self._cause(step))

    def draw(self, step: RuleStep) -> None:
        count = rounded(number(self._value("value", step.value))) if step.value else 1
        if count > MOST_DRAWN:
            raise FormulaError(f"This draws more than the limit of {MOST_DRAWN} at a time.")
        items = self._book.decks[step.name]
        for holder in self._holders(step):
            deck: list[Copy | Item] = [item for item in items if item.endless]
            deck += [c for item in items if not item.endless for c in self._copies(item.key) if not (c.holder or c.at)]
            for drawn in range(count):
                if not deck:
                    name = shown(self._book.glossary, seated(holder))
                    self._changes.tell(
                        ONLY_CONTROL, f"The deck {step.name} has run out: {name} drew {drawn} of {count}."
                    )
                    break
                card = deck[at := self._roll(Die(f"d{len(deck)}", range(1, len(deck) + 1))) - 1]
                if isinstance(card, Copy):
                    del deck[at]
                copy = card if isinstance(card, Copy) else self._fresh(card, holder)
                self._put(copy, replace(copy, holder=holder), self._cause(step))

    def move(self, step: RuleStep) -> None:
        copies, place = self._meant(self._value("what", step.what)), self._value("value", step.value)
        for copy in copies:
            self._put(copy, replace(copy, at=place.key if isinstance(place, Thing) else ""), self._cause(step))

    def reveal(self, step: RuleStep) -> None:
        seats, node, glossary = self._audience(step), (step.what or Formula("")).tree, self._book.glossary
        found: list[tuple[Revealable, str]] = []
        if not (key := revealed_track(node, glossary.tracks, self._scope)):
            for copy in self._meant(self._value("what", step.what)):
                holder = shown(glossary, seated(copy.holder) if copy.holder else None)
                found.append((Revealable(copy=copy.id), f"{glossary.name(copy.thing)}, held by {holder}"))
        elif isinstance(node, Path) and word_of(node) == key and not glossary.owns((), glossary.tracks[key]):
            found.append((Revealable(track=key), f"{glossary.tracks[key].name}, whoever’s it is"))
        elif (owner := self._locate(step)[1]) is not None:
            value = self._with("what", lambda evaluator: evaluator.track(key, owner))
            found.append((Revealable(track=key, owner=owner), f"{glossary.label(key, owner)} is {value}"))
        for secret, words in found:
            self._context.allowance.spend(STEPS_A_WRITE)
            if not seats <= (before := self._world.revealed(secret)):
                self._changes.set_revealed(secret, before | seats)
            self._changes.tell(seats, f"Revealed: {words}. {self._text('text', step.text)}".strip())

    def tell(self, step: RuleStep) -> None:
        self._changes.tell(self._audience(step), self._text("text", step.text), alarm=step.do is Do.ALARM)

    def news(self, step: RuleStep) -> None:
        self._context.allowance.spend(STEPS_A_STORY)
        self._changes.news(self._text("what", step.headline), self._text("text", step.text))

    def ask(self, step: RuleStep) -> None:
        self._context.allowance.spend(STEPS_A_STORY)
        team = self._scope.get("team")
        self._changes.ask(self._text("text", step.text), team.key if isinstance(team, Thing) else "")

    def end(self, step: RuleStep) -> None:
        self._changes.end(self._text("text", step.text))


_DOINGS: dict[Do, Callable[[Performance, RuleStep], None]] = {
    Do.LET: Performance.let,
    Do.ADD: Performance.change,
    Do.SET: Performance.change,
    Do.GIVE: Performance.give,
    Do.TAKE: Performance.take,
    Do.DRAW: Performance.draw,
    Do.MOVE: Performance.move,
    Do.REVEAL: Performance.reveal,
    Do.TELL: Performance.tell,
    Do.ALARM: Performance.tell,
    Do.NEWS: Performance.news,
    Do.ASK: Performance.ask,
    Do.END: Performance.end,
}
