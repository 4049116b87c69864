"""Sets rules off: at a moment of the clock, for an order, a vote or an edit, and then at each crossing that follows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain

from engine.rules.dice import Roller
from games.workbook.formulas.evaluating import Allowance, Evaluator, Exhausted, on_track, scope_of
from games.workbook.formulas.limits import MOST_STEPS_AN_EVENT
from games.workbook.formulas.tree import FormulaError
from games.workbook.formulas.working import FigureRead, FigureSource, lines, named_in, shown
from games.workbook.formulas.world import Order, Owner, Sort, Thing, Value
from games.workbook.rules.actions import Payment, Refused, drafted, none_left, payable, privy_to, sent, sold_out
from games.workbook.rules.position import owners_of, value_of
from games.workbook.rules.sight import who_may_check
from games.workbook.rules.steps import Context, NoneLeft, Occasion, Performance
from games.workbook.rules.store import ChangeCause, Changes, Position
from games.workbook.rules.votes import who_knows_of
from games.workbook.scenario.records import Block, Do, Settled, Trigger, When
from games.workbook.scenario.rulebook import Rulebook

LONGEST_CHAIN = 10
MOST_LOOSE_ENDS = 50


class Run:
    """For one event. Make it before anything changes, since crossings are found from how things stood then.

    A rule that fails is undone and reported, and never raises. Only an order and `adjust` are refused.
    """

    def __init__(self, book: Rulebook, world: Position, changes: Changes) -> None:
        self._book, self._world, self._changes = book, world, changes
        self._context = Context(book, world, changes, Allowance(MOST_STEPS_AN_EVENT))
        self._watching = [block for block in book.blocks if block.when.event in (Trigger.REACHES, Trigger.FALLS)]
        self._loose_ends = 0
        # The order that is being carried out, while it can still be paid back.
        self._refundable: Order | None = None
        self._payments: dict[int, list[Payment]] = {}
        self._is_exhausted = False
        self._where = "the worked-out tracks"
        self._values: dict[str, dict[Owner, int | None]] = {}
        with self._within_steps():
            for key in dict.fromkeys(block.when.key for block in self._watching):
                self._values[key] = self._look(key)

    @property
    def rows_run(self) -> set[int]:
        return self._context.rows_run

    def start_phase(self) -> None:
        self._at(When(Trigger.START, self._world.phase), "The start of “{}”")

    def reach(self, seconds: int) -> None:
        """At one of `Rulebook.moments_in` this phase."""
        self._at(When(Trigger.INTO, self._world.phase, seconds), "During {}")

    def end_phase(self, sealed: Sequence[Order]) -> None:
        """`sealed` has each team's orders in that team's own order. How the teams' are mingled does not matter."""
        self.settle(sealed)
        self._at(When(Trigger.END, self._world.phase), "The end of {}")

    def settle(self, sealed: Sequence[Order]) -> None:
        with self._within_steps():
            self._settle(sealed)

    def do(self, order: Order, roller: Roller | None = None) -> bool | None:
        """An order that is settled now, or that Control has just allowed."""
        with self._changes.savepoint():
            self.pay(order)
            return self.carry_out(order, roller)

    def pay(self, order: Order) -> None:
        """Checks its answers, needs and cost again, and takes the price; or raises `Refused`, and changes nothing.

        What the payment crosses runs as the order is carried out, and so is undone if it is paid back.
        """
        try:
            self._payments[order.id] = self._pay(order)
        except Exhausted as error:
            raise Refused(str(error)) from None

    def keep_payment(self) -> None:
        """For a paid order that will not be carried out in this run."""
        with self._within_steps():
            self._cross(0)

    def carry_out(self, order: Order, roller: Roller | None = None, verdict: bool | None = None) -> bool | None:
        """Of a paid order: whether it succeeded, or None if that could not be worked out.

        `roller` reads real dice. A `verdict` that was reached as they were thrown stands, whatever has changed since.

        If it was paid for in this run and finds no copy left to give, it is `Refused`, and the caller must keep nothing
        of the run. One with dice is paid back instead, so that they are not thrown twice.
        """
        with self._within_steps():
            if order.id in self._payments:
                return self._carry_out_or_refund(order, self._payments.pop(order.id), roller)
            return self._carry_out(order, roller, verdict)
        return None

    def vote(self, key: str, passed: bool, option: str) -> None:
        words = f"{self._book.vote[key].name}: the motion {'passed' if passed else 'failed'}"
        with self._within_steps():
            occasion = Occasion(words, who_knows_of(self._book, self._book.vote[key]), {"option": option})
            self._blocks(When(Trigger.PASSES if passed else Trigger.FAILS, key), occasion)

    def adjust(self, track: str, owner: Owner, amount: int, cause: ChangeCause) -> int:
        """Control's own change, held within the track's limits. Gives the new value."""
        record, label = self._book.track[track], self._book.glossary.label(track, owner)
        if record.formula or not self._book.glossary.owns(owner, record):
            raise Refused(f"{label} is worked out by its formula." if record.formula else f"There is no {label}.")
        old = value_of(self._book, self._world, track, owner) or 0
        try:
            new = on_track(record, old + amount)
        except FormulaError as error:
            raise Refused(str(error)) from None
        if new != old:
            with self.edit():
                self._changes.set_track(
                    track, owner, old, new, replace(cause, follows=cause.follows or new != old + amount)
                )
        return new

    @contextmanager
    def edit(self) -> Iterator[None]:
        """Around changes that the store makes itself, such as a trade or a new turn, so that their crossings run."""
        yield
        self._context.touched.update(self._values)
        with self._within_steps():
            self._cross(0)

    @contextmanager
    def _within_steps(self) -> Iterator[None]:
        try:
            yield
        except FormulaError as error:
            if not self._is_exhausted:
                self._changes.loose_end("rules", f"{error} It stopped at {self._where}.")
            self._is_exhausted = True

    def _report(self, cell: str, text: str) -> None:
        self._loose_ends += 1
        if self._loose_ends <= MOST_LOOSE_ENDS:
            last = " No more failures of this event will be listed." * (self._loose_ends == MOST_LOOSE_ENDS)
            self._changes.loose_end(cell, text + last)

    def _at(self, when: When, words: str) -> None:
        name = next((phase.name for phase in self._book.phases if phase.key == when.key), when.key)
        with self._within_steps():
            self._blocks(when, Occasion(words.format(name), self._book.everybody))

    def _pay(self, order: Order) -> list[Payment]:
        book, world, action = self._book, self._world, self._book.action[order.action]
        self._where = f"actions, row {action.row}"
        drafted(book, world, action, order.seat, sent(order), self._context.allowance)
        privy, payments = privy_to(book, order), payable(book, world, order, self._context.allowance)
        with self._changes.savepoint():
            for each in payments:
                usual = (cost.amount for cost in action.cost if cost.track == each.track not in order.price)
                working = (*named_in(next(usual, None), order.scope), *lines(book.glossary, each.working))
                cause = ChangeCause(
                    action.name, privy, self._where, working, privy & who_may_check(book, world, each.working)
                )
                old = value_of(book, world, each.track, each.owner) or 0
                self._context.write(each.track, each.owner, old, old - each.amount, cause)
            self._changes.note_paid(order)
        self._context.touched.add(action.key)
        return payments

    def _settle(self, sealed: Sequence[Order]) -> None:
        book = self._book
        rank = {team.key: place for place, team in enumerate(book.teams)}
        paid: dict[str, dict[str, tuple[Order, list[Payment]]]] = {action.key: {} for action in book.actions}
        given: Counter[tuple[str, str]] = Counter()
        ordered = (book.blocks_at.get(When(Trigger.ACTION, key), ()) for key in {order.action for order in sealed})
        may_restock = any(step.do is Do.TAKE for block in chain(self._watching, *ordered) for step in block.steps)
        for order in sorted(sealed, key=lambda order: rank.get(order.seat.partition("-")[0], -1)):
            try:
                # Paid for and paid back, it would set off crossings for nothing.
                if not may_restock and (item := sold_out(book, self._world, order)):
                    raise Refused(f"{none_left(item)} Nothing was charged.")
                payments = self._pay(order)
            except (Refused, Exhausted) as refusal:
                self._changes.note_skipped(order, str(refusal), privy_to(book, order))
                if isinstance(refusal, Refused) and refusal.fault:
                    self._report(self._where, refusal.fault)
            else:
                given[order.action, order.seat] += 1
                paid[order.action][f"{order.seat}/{given[order.action, order.seat]}"] = order, payments
        self._cross(0)
        for action, orders in paid.items():
            purpose = f"{action} in {self._world.phase}"
            for key in self._changes.lot(sorted(orders), purpose) if len(orders) > 1 else orders:
                self._carry_out_or_refund(*orders[key])

    def _carry_out_or_refund(self, order: Order, payments: list[Payment], roller: Roller | None = None) -> bool | None:
        """Nobody can be sure, as they give an order, that another has not had the last copy first."""
        book, values, self._refundable = self._book, dict(self._values), order
        action, privy, dice = book.action[order.action], privy_to(book, order), self._context.dice
        try:
            with self._changes.savepoint():
                self._cross(0)
                return self._carry_out(order, roller)
        except NoneLeft as error:
            reason = f"{error if order.seat in error.missed_by else 'It could not be done.'} Nothing was charged."
        finally:
            self._refundable = None
        if action.settled is not Settled.SEALED and not action.succeeds and self._context.dice == dice:
            raise Refused(reason)
        self._values = values
        cause = ChangeCause(f"{action.name}, paid back", privy, f"actions, row {action.row}")
        for each in payments:
            old = value_of(book, self._world, each.track, each.owner) or 0
            self._context.write(each.track, each.owner, old, on_track(book.track[each.track], old + each.amount), cause)
        self._changes.note_skipped(order, reason, privy)
        self._context.touched.add(action.key)
        self._cross(0)
        return None

    def _is_paid_back(self, error: FormulaError) -> bool:
        """An answer that comes at once could be used to spy, so it may tell only what the seat's empty hand would."""
        if not (isinstance(error, NoneLeft) and (order := self._refundable)):
            return False
        return order.seat in error.missed_by or self._book.action[order.action].settled is Settled.SEALED

    def _carry_out(self, order: Order, roller: Roller | None, verdict: bool | None = None) -> bool | None:
        book, action = self._book, self._book.action[order.action]
        scope, privy, success = order.scope, privy_to(book, order), True
        working: tuple[FigureRead, ...] = ()
        if action.succeeds:
            evaluator = Evaluator(book.glossary, self._world, roller or self._changes.dice(action.key, order.seat))
            try:
                success = bool(evaluator.of(action.succeeds, scope))
            except FormulaError as error:
                cell = f"actions, row {action.row}, column succeeds"
                self._report(cell, f"{cell}: {error} {action.name} was paid for by {order.seat}, and not carried out.")
                return None
            finally:
                self._context.allowance.spend(evaluator.steps)
            success, working = success if verdict is None else verdict, evaluator.working
        may_check = privy & who_may_check(book, self._world, working)
        self._changes.note_done(order, success, lines(book.glossary, working), may_check)
        scope |= {"success": int(success), "owner": scope["role"] or scope["team"]}
        self._blocks(When(Trigger.ACTION, action.key), Occasion(action.name, privy, scope, order.seat))
        return success

    def _blocks(self, when: When, occasion: Occasion) -> None:
        for block in self._book.blocks_at.get(when, ()):
            self._block(block, occasion, 0)

    def _block(self, block: Block, occasion: Occasion, depth: int) -> None:
        self._where = f"rules, row {block.row}"
        for member, each in self._members(block, occasion):
            performance = Performance(self._context, block, each)
            try:
                with self._changes.savepoint():
                    performance.run()
            except Exhausted:
                raise
            except FormulaError as error:
                if self._is_paid_back(error) and not (depth or block.for_each):
                    raise
                whom = f" for {shown(self._book.glossary, member)}" if member else ""
                self._report(performance.cell, f"{performance.cell}: {error} The block was undone{whom}.")
        self._cross(depth)

    def _members(self, block: Block, occasion: Occasion) -> list[tuple[Value, Occasion]]:
        if not block.for_each:
            return [(occasion.scope.get("owner"), occasion)]
        evaluator, found = Evaluator(self._book.glossary, self._world), []
        members = evaluator.members(block.for_each, None, {})
        self._context.allowance.spend(evaluator.steps)
        for member in members:
            scope, subject = {**scope_of((member,)), "owner": member}, member.copy or member.key
            working = evaluator.working
            if member.sort is Sort.ITEM:
                working = (FigureRead(FigureSource.COPY, member.key, (member,)),)
            elif member.sort is Sort.ORDER:
                order = self._world.orders(member.key)[int(member.copy)]
                scope, subject = order.scope | {"owner": order.scope["role"] or order.scope["team"]}, order.seat
            each = replace(
                occasion,
                scope=occasion.scope | scope,
                subject=f"{occasion.subject} {subject}".strip(),
                working=(*occasion.working, *working),
            )
            found.append((scope["owner"], each))
        return found

    def _look(self, key: str) -> dict[Owner, int | None]:
        book, world, allowance = self._book, self._world, self._context.allowance
        return {
            owner: value_of(book, world, key, owner, allowance) for owner in owners_of(book, world, book.track[key])
        }

    def _cross(self, depth: int) -> None:
        touched, moves = self._context.touched, {}
        for key, before in self._values.items() if touched else ():
            if key in touched or not touched.isdisjoint(self._book.track[key].inputs) or self._gains_owners(key):
                self._values[key] = after = self._look(key)
                moves[key] = [
                    (owner, old, new)
                    for owner, new in after.items()
                    if (old := before.get(owner)) is not None and new is not None and old != new
                ]
        touched.clear()
        for block in self._watching if any(moves.values()) else ():
            figure, rises = block.when.figure, block.when.event is Trigger.REACHES
            for owner, old, new in moves.get(block.when.key, ()):
                if old < figure <= new if rises else new <= figure < old:
                    self._crossing(block, owner, new, depth + 1)

    def _gains_owners(self, key: str) -> bool:
        owners: Sequence[Thing] = self._book.glossary.sets.get(self._book.track[key].of, ())
        return "items" in self._context.touched and bool(owners) and owners[0].sort is Sort.ITEM

    def _crossing(self, block: Block, owner: Owner, value: int, depth: int) -> None:
        when = block.when
        words = f"{self._book.glossary.label(when.key, owner)} {when.event} {when.figure}"
        if depth > LONGEST_CHAIN:
            cell = f"rules, row {block.row}, column when"
            self._report(
                cell, f"{cell}: {words}, but a chain of crossings stops at {LONGEST_CHAIN}, so it was not run."
            )
            return
        scope = {**scope_of(owner), "owner": owner[0] if owner else None}
        subject, figure = (
            " ".join(each.copy or each.key for each in owner),
            FigureRead(FigureSource.TRACK, when.key, owner, value),
        )
        self._block(block, Occasion(words, self._book.everybody, scope, subject, (figure,)), depth)
