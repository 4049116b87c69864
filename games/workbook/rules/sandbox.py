"""A whole game in memory, for a designer's preview: a position to try a formula on, or to play forward."""

import random
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from typing import Any

from engine.rules.dice import Roller
from games.workbook.formulas.checking import Checker
from games.workbook.formulas.english import in_english
from games.workbook.formulas.evaluating import Evaluator, scope_of
from games.workbook.formulas.odds import odds_of
from games.workbook.formulas.parsing import Formula
from games.workbook.formulas.tree import FormulaError
from games.workbook.formulas.types import Base
from games.workbook.formulas.working import lines, shown
from games.workbook.formulas.world import Copy, Order, Owner
from games.workbook.rules.actions import admitted, privy_to
from games.workbook.rules.position import opening, remembered
from games.workbook.rules.running import Run
from games.workbook.rules.sight import ONLY_CONTROL, who_may_check
from games.workbook.rules.store import ChangeCause, Revealable
from games.workbook.scenario.actions import names_in
from games.workbook.scenario.formula_cells import names_for
from games.workbook.scenario.records import Settled
from games.workbook.scenario.rulebook import Rulebook, Seats

_ABSENT = object()


@dataclass(frozen=True)
class Happening:
    """`kind` is change, tell, alarm, news, ask, end, skipped or loose end."""

    kind: str
    text: str
    seats: Seats = ONLY_CONTROL
    cause: ChangeCause | None = None


@dataclass(frozen=True)
class Trial:
    """A formula, tried. With errors there is nothing else. `may_check` are the seats that would see its working."""

    errors: list[FormulaError] = field(default_factory=list)
    value: str = ""
    english: str = ""
    working: list[tuple[str, str]] = field(default_factory=list)
    odds: Fraction | None = None
    may_check: Seats = ONLY_CONTROL


class Sandbox:
    """Both a `Position` and its `Changes`. It opens as the game would, before the clock starts."""

    def __init__(self, book: Rulebook, seed: object = 0, loaded_dice: Roller | None = None) -> None:
        self.book, self._seed, self._loaded_dice = book, seed, loaded_dice
        self.turn, self._phase_index = 1, 0
        self.log: list[Happening] = []
        self.sealed: list[Order] = []
        self.queue: list[Order] = []
        copies, self._values = opening(book)
        self._copies: dict[str, dict[str, Copy]] = {item.key: {} for item in book.items}
        for copy in copies:
            self._copies[copy.key][copy.id] = copy
        self._holders = {place.key: place.holder for place in book.places}
        self._revealed: dict[Revealable, Seats] = {}
        self._paid: dict[str, tuple[Order, ...]] = {}
        self._counts: dict[Hashable, int] = {}
        self._flags: dict[str, bool] = {}
        self._undo: list[tuple[dict[Any, Any], Any, Any]] = []
        self._savepoints = 0
        self._numbers = count(len(copies) + 1)
        self._was: Mapping[tuple[str, Owner], int] = {}
        self._was = remembered(book, self)

    # Playing

    @property
    def is_over(self) -> bool:
        return self._flags.get("over", False)

    def run(self) -> Run:
        return Run(self.book, self, self)

    def start(self) -> None:
        self.run().start_phase()

    def do(self, seat: str, action: str, /, **answers: object) -> None:
        """Raises `Refused`. An order that Control settles waits in `queue`, for `run().do`."""
        record = self.book.action[action]
        order = admitted(self.book, self, record, seat, answers)
        if record.settled is Settled.NOW:
            self.run().do(order)
        else:
            (self.sealed if record.settled is Settled.SEALED else self.queue).append(order)
        self._count(("uses", action, seat))

    def next_phase(self) -> None:
        """Runs what is left of this phase's clock, ends it, and starts the next."""
        phases = self.book.phases_in(self.turn)
        for seconds in self.book.moments_in(self.phase):
            if seconds < phases[self._phase_index].seconds:
                self.run().reach(seconds)
        sealed, self.sealed = self.sealed, []
        self.run().end_phase(sealed)
        is_last = self._phase_index == len(phases) - 1
        if self.is_over or (is_last and self.turn == self.book.settings.turns):
            self._flags["over"] = True
            return
        with self.run().edit():
            self._paid = {}
            self._phase_index = 0 if is_last else self._phase_index + 1
            if is_last:
                self.turn, self._counts = self.turn + 1, {}
                self._was = remembered(self.book, self)
        self.start()

    def try_formula(self, text: str, subject: str = "", dice: Roller | None = None) -> Trial:
        """`subject` is the key of a team, a player, a place or an item to try it for."""
        book, formula = self.book, Formula(text)
        owner = (book.glossary.things[subject],) if subject else ()
        asks = {action.key: names_in(action, book) for action in book.actions}
        checked = Checker(book.glossary, formula, asks).check(names_for(owner))
        if checked.errors:
            return Trial(checked.errors)
        evaluator, odds = Evaluator(book.glossary, self, dice or self.dice("trial", text)), None
        try:
            value = shown(book.glossary, evaluator.of(formula, scope_of(owner)))
        except FormulaError as error:
            return Trial([error])
        if formula.tree.has_dice and checked.type.base is Base.CONDITION:
            with suppress(FormulaError):
                odds = odds_of(Evaluator(book.glossary, self), formula, scope_of(owner))
        working, english = evaluator.working, in_english(book.glossary, formula)
        return Trial([], value, english, lines(book.glossary, working), odds, who_may_check(book, self, working))

    # As a Position

    @property
    def phase(self) -> str:
        return self.book.phases_in(self.turn)[self._phase_index].key

    def stored(self, track: str, owner: Owner) -> int | None:
        return self._values.get((track, owner))

    def was(self, track: str, owner: Owner) -> int | None:
        return self._was.get((track, owner))

    def holder_of(self, place: str) -> str:
        return self._holders[place]

    def copies(self, item: str) -> Sequence[Copy]:
        copies = self._copies[item]
        return [copies[key] for key in sorted(sorted(copies), key=len)] if len(copies) > 1 else [*copies.values()]

    def copy(self, copy_id: str) -> Copy | None:
        return self._copies.get(copy_id.rpartition("-")[0], {}).get(copy_id)

    def orders(self, action: str) -> Sequence[Order]:
        return self._paid.get(action, ())

    def revealed(self, secret: Revealable) -> Seats:
        return self._revealed.get(secret, frozenset())

    def uses(self, action: str, seat: str) -> int:
        return self._counts.get(("uses", action, seat), 0)

    # As Changes

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        mark, logged = len(self._undo), len(self.log)
        self._savepoints += 1
        try:
            yield
        except Exception:
            while len(self._undo) > mark:
                _store(*self._undo.pop())
            del self.log[logged:]
            raise
        finally:
            self._savepoints -= 1
            if not self._savepoints:
                self._undo.clear()

    def dice(self, purpose: str, subject: str) -> Roller:
        """No savepoint takes a throw back, or an order that was paid back would get the same dice for ever."""
        times = self._counts[purpose, subject] = self._counts.get((purpose, subject), 0) + 1
        chance = random.Random(repr((self._seed, self.turn, purpose, subject, times)))
        return self._loaded_dice or (lambda die: chance.choice(die.faces))

    def lot(self, keys: Sequence[str], purpose: str) -> list[str]:
        order = sorted(keys, key=lambda key: random.Random(repr((self._seed, self.turn, purpose, key))).random())
        self.tell(ONLY_CONTROL, f"The lot for {purpose}: {', '.join(order)}.")
        return order

    def set_track(self, track: str, owner: Owner, old: int, new: int, cause: ChangeCause) -> None:
        self._set(self._values, (track, owner), new)
        self._changed(f"{self.book.glossary.label(track, owner)} goes from {old} to {new}.", cause)

    def set_holder(self, place: str, holder: str, cause: ChangeCause) -> None:
        self._set(self._holders, place, holder)
        self._changed(f"{place} passes to {holder or 'nobody'}.", cause)

    def new_copy(self, item: str, holder: str) -> Copy:
        copy = Copy(f"{item}-{next(self._numbers)}", item)
        self._set(self._copies[item], copy.id, copy)
        return copy

    def put_copy(self, copy: Copy, cause: ChangeCause) -> None:
        self._set(self._copies[copy.key], copy.id, copy)
        self._changed(f"{copy.id} is with {copy.holder or 'nobody'}{f', at {copy.at}' if copy.at else ''}.", cause)

    def drop_copy(self, copy: Copy, cause: ChangeCause) -> None:
        self._set(self._copies[copy.key], copy.id, _ABSENT)
        self._changed(f"{copy.id} is gone.", cause)

    def set_revealed(self, secret: Revealable, seats: Seats) -> None:
        self._set(self._revealed, secret, seats)

    def note_paid(self, order: Order) -> None:
        self._set(self._paid, order.action, (*self.orders(order.action), order))

    def note_done(self, order: Order, success: bool, working: Sequence[tuple[str, str]], may_check: Seats) -> None:
        if (action := self.book.action[order.action]).succeeds:
            verdict = f"{action.name} {'succeeded' if success else 'failed'}."
            self.tell(may_check, f"{verdict} {'; '.join(f'{label}: {value}' for label, value in working)}".strip())
            if others := privy_to(self.book, order) - may_check:
                self.tell(others, verdict)

    def note_skipped(self, order: Order, reason: str, privy: Seats) -> None:
        if any(each is order for each in self.orders(order.action)):
            self._set(self._paid, order.action, tuple(each for each in self.orders(order.action) if each is not order))
        self._count(("uses", order.action, order.seat), -1)
        self.log.append(Happening("skipped", f"{self.book.action[order.action].name} was skipped. {reason}", privy))

    def tell(self, seats: Seats, text: str, *, alarm: bool = False) -> None:
        self.log.append(Happening("alarm" if alarm else "tell", text, seats))

    def news(self, headline: str, text: str) -> None:
        self.log.append(Happening("news", f"{headline}\n{text}".strip(), self.book.everybody))

    def ask(self, text: str, team: str) -> None:
        self.log.append(Happening("ask", text))

    def end(self, text: str) -> None:
        self._set(self._flags, "over", True)
        self.log.append(Happening("end", text, self.book.everybody))

    def loose_end(self, cell: str, text: str) -> None:
        self.log.append(Happening("loose end", text))

    def _changed(self, text: str, cause: ChangeCause) -> None:
        self.log.append(Happening("change", text, cause=cause))

    def _count(self, key: Hashable, by: int = 1) -> int:
        self._set(self._counts, key, self._counts.get(key, 0) + by)
        return self._counts[key]

    def _set(self, table: dict[Any, Any], key: object, value: object) -> None:
        if self._savepoints:
            self._undo.append((table, key, table.get(key, _ABSENT)))
        _store(table, key, value)


def _store(table: dict[Any, Any], key: object, value: object) -> None:
    if value is _ABSENT:
        del table[key]
    else:
        table[key] = value
