"""What a seat may order: an action's asks, needs, cost, limit and odds. Nothing here changes anything."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction

from engine.rules.dice import RuleError
from games.workbook.formulas.english import amount_of, in_english, times_a_turn
from games.workbook.formulas.evaluating import Allowance, Evaluator
from games.workbook.formulas.glossary import WORLD, Track
from games.workbook.formulas.limits import LARGEST_TRACK
from games.workbook.formulas.odds import odds_of
from games.workbook.formulas.tree import FormulaError, word_of
from games.workbook.formulas.working import FigureRead, lines
from games.workbook.formulas.world import Order, Owner, Scope, Sort, Thing, Value, seated, team_of
from games.workbook.rules.sight import ONLY_CONTROL, who_may_check, who_sees_copy
from games.workbook.rules.store import Position
from games.workbook.scenario.records import (
    CONTROL,
    HALL,
    OWNER,
    Ask,
    Asking,
    Do,
    Item,
    Settled,
    Trigger,
    When,
    WorkbookAction,
)
from games.workbook.scenario.rulebook import Rulebook, Seats

LONGEST_ANSWER = 2_000
# For an action with no limit of its own, so that one seat cannot bury the end of a phase, or Control's queue.
MOST_WAITING = 100


class Why(IntEnum):
    """As the API's status."""

    NOT_OFFERED = 400
    NOT_YOURS = 403
    NOT_NOW = 409


class Refused(RuleError):
    """The message is fit for the acting seat. `fault` is for Control alone, where a cell of the workbook failed."""

    def __init__(self, message: str, why: Why = Why.NOT_NOW, *, ask: str = "", fault: str = "") -> None:
        super().__init__(message)
        self.why, self.ask, self.fault = why, ask, fault


@dataclass(frozen=True)
class Offer:
    """What an ask may be answered with: `options` by the key that is sent, each with its value and its label."""

    ask: Ask
    least: int = 0
    most: int = 0
    options: Mapping[str, tuple[Value, str]] | None = None


@dataclass(frozen=True)
class Payment:
    track: str
    owner: Owner
    amount: int
    working: tuple[FigureRead, ...]


@dataclass(frozen=True)
class Odds:
    chance: Fraction
    working: list[tuple[str, str]]


def may_do(book: Rulebook, action: WorkbookAction, seat: str) -> bool:
    """Control does anybody else's action in that seat's name."""
    return CONTROL in action.who if seat == CONTROL else seat != HALL and seat in book.seats_in(action.who)


def is_the_teams(book: Rulebook, action: WorkbookAction, seat: str) -> bool:
    """Whether the seat acts as part of its team, and not as a role or one of a group."""
    return seat != CONTROL and team_of(seated(seat)).key in book.seats_in(action.who)


def privy_to(book: Rulebook, order: Order) -> Seats:
    table = [team_of(seated(order.seat)).key] if is_the_teams(book, book.action[order.action], order.seat) else []
    return ONLY_CONTROL.union([order.seat], table)


def uses_left(book: Rulebook, world: Position, action: WorkbookAction, seat: str) -> int | None:
    if action.limit is None:
        return None
    sharing = book.seats_of(team_of(seated(seat)).key) if is_the_teams(book, action, seat) else [seat]
    return max(0, action.limit - sum(world.uses(action.key, each) for each in sharing))


def why_wait(book: Rulebook, world: Position, action: WorkbookAction, seat: str) -> str:
    """What stops it whatever the answers, or nothing."""
    if action.phases and world.phase not in action.phases:
        names = dict.fromkeys(phase.name for phase in book.phases if phase.key in action.phases)
        return f"{action.name} is open only in {' and '.join(names)}."
    if uses_left(book, world, action, seat) == 0:
        return f"{action.name} can be done only {times_a_turn(action.limit or 0)}."
    if action.limit is None and action.settled is not Settled.NOW and world.uses(action.key, seat) >= MOST_WAITING:
        return f"{action.name} has reached the limit of {MOST_WAITING} orders a turn from one seat."
    return ""


def offer(
    book: Rulebook, world: Position, action: WorkbookAction, ask: Ask, seat: str, allowance: Allowance | None = None
) -> Offer:
    scope, evaluator = Order(action.key, seat).scope, Evaluator(book.glossary, world)
    if ask.least and ask.most:
        try:
            ends = [evaluator.amount(end, scope) for end in (ask.least, ask.most)]
        except FormulaError as error:
            raise _faulty(action, "asks", error) from None
        return Offer(ask, max(ends[0], -LARGEST_TRACK), min(ends[1], LARGEST_TRACK))
    if ask.kind is Asking.TEXT:
        return Offer(ask, 1, LONGEST_ANSWER)
    options: dict[str, tuple[Value, str]] = {choice: (choice, choice) for choice in ask.choices}
    for thing, label in _in_sight(book, world, ask, seat):
        # One for which the condition cannot be worked out is not offered.
        with suppress(FormulaError):
            if ask.where is None or evaluator.of(ask.where, {**scope, "each": thing}):
                options[thing.copy or thing.key] = thing, label
    if allowance:
        allowance.spend(evaluator.steps + len(options))
    return Offer(ask, options=options)


def _in_sight(book: Rulebook, world: Position, ask: Ask, seat: str) -> list[tuple[Thing, str]]:
    """An endless supply gives nothing away, so an ask that names it offers it, whoever may see its held copies."""
    glossary, found = book.glossary, []
    for thing in glossary.sets.get(ask.among, ()):
        name = glossary.name(thing)
        if thing.sort is not Sort.ITEM:
            found.append((thing, name))
            continue
        item = book.item[thing.key]
        copies = [copy for copy in world.copies(item.key) if seat in who_sees_copy(book, world, copy)]
        is_on_sale = seat in book.seats_in(item.seen_by) or (ask.among != "items" and not item.deck)
        if (item.endless and is_on_sale) or any(not copy.holder and not copy.at for copy in copies):
            found.append((thing, name))
        for copy in copies:
            if about := ", ".join(glossary.name(glossary.things[key]) for key in (copy.holder, copy.at) if key):
                found.append((copy.thing, f"{name} ({about})"))
    return found


def _answer(offered: Offer, given: object) -> Value:
    name = offered.ask.name

    def refused(message: str) -> Refused:
        return Refused(f"{name.replace('_', ' ').capitalize()}: {message}", Why.NOT_OFFERED, ask=name)

    if offered.options is not None:
        word = str(given).casefold() if isinstance(given, str | int) else None
        options = offered.options.items()
        exact = [value for key, (value, _) in options if key.casefold() == word]
        # An item's key serves for the first copy on offer.
        copies = [value for _, (value, _) in options if isinstance(value, Thing) and value.key == word]
        if not (exact or copies):
            raise refused("choose one of those on offer." if options else "there is nothing to choose just now.")
        return [*exact, *copies][0]
    if offered.ask.kind is Asking.TEXT:
        if not isinstance(given, str) or not 0 < len(given.strip()) <= offered.most:
            raise refused(f"write something, in up to {offered.most:,} characters.")
        return given.strip()
    if isinstance(given, bool) or not isinstance(given, int) or not offered.least <= given <= offered.most:
        raise refused(f"give a whole number from {offered.least} to {offered.most}.")
    return given


def sent(order: Order) -> dict[str, object]:
    """An order's answers as JSON, and as `drafted` takes them."""
    return {name: value.copy or value.key if isinstance(value, Thing) else value for name, value in order.asks.items()}


def restored(book: Rulebook, action: str, seat: str, answers: Mapping[str, object], order_id: int = 0) -> Order:
    """The order that `sent` wrote out, whether or not it could still be given."""
    asks: dict[str, Value] = {}
    for ask in book.action[action].asks:
        value = answers.get(ask.name)
        if ask.kind is Asking.MEMBER and isinstance(value, str):
            item = value.rpartition("-")[0]
            asks[ask.name] = Thing(Sort.ITEM, item, value) if item in book.item else book.glossary.things.get(value)
        else:
            asks[ask.name] = value if isinstance(value, str | int) else None
    return Order(action, seat, asks, order_id)


def drafted(
    book: Rulebook,
    world: Position,
    action: WorkbookAction,
    seat: str,
    answers: Mapping[str, object],
    allowance: Allowance | None = None,
) -> Order:
    """An order whose answers are all on offer: enough for its price and its odds."""
    if not may_do(book, action, seat):
        raise Refused("That is not this seat's to do.", Why.NOT_YOURS)
    if stray := next((name for name in answers if all(ask.name != name for ask in action.asks)), None):
        raise Refused(f"{action.name} does not ask for {stray[:40]}.", Why.NOT_OFFERED)
    asks = {
        ask.name: _answer(offer(book, world, action, ask, seat, allowance), answers.get(ask.name))
        for ask in action.asks
    }
    return Order(action.key, seat, asks)


def admitted(
    book: Rulebook, world: Position, action: WorkbookAction, seat: str, answers: Mapping[str, object]
) -> Order:
    """A new order that passes every check, or `Refused`."""
    if may_do(book, action, seat) and (reason := why_wait(book, world, action, seat)):
        raise Refused(reason)
    order = drafted(book, world, action, seat, answers)
    payable(book, world, order)
    return order


def payer(book: Rulebook, track: Track, seat: str) -> Owner | None:
    """Whose track a seat pays from."""
    payers: list[Owner] = [] if seat == CONTROL else [(team_of(seated(seat)),), (seated(seat),)]
    return () if track.of == WORLD else next((each for each in payers if book.glossary.owns(each, track)), None)


def price(book: Rulebook, world: Position, order: Order, allowance: Allowance | None = None) -> list[Payment]:
    """A price below nothing is nothing."""
    action, scope, payments = book.action[order.action], order.scope, []
    formulas = {cost.track: cost.amount for cost in action.cost}
    for key in dict.fromkeys((*formulas, *sorted(order.price))):
        track, evaluator = book.track[key], Evaluator(book.glossary, world)
        owner = payer(book, track, order.seat)
        try:
            amount = max(0, order.price[key] if key in order.price else evaluator.amount(formulas[key], scope))
        except FormulaError as error:
            raise _faulty(action, "cost", error) from None
        finally:
            if allowance:
                allowance.spend(evaluator.steps)
        if amount and owner is None:
            raise Refused(f"This costs {track.name}, and this seat has none to pay with.")
        if amount and owner is not None:
            payments.append(Payment(track.key, owner, amount, evaluator.working))
    return payments


def payable(book: Rulebook, world: Position, order: Order, allowance: Allowance | None = None) -> list[Payment]:
    """Its price, if its needs are met and it can be paid."""
    action, evaluator = book.action[order.action], Evaluator(book.glossary, world)
    if not order.waived:
        _require_needs(action, evaluator, order.scope)
        # A sealed order may yet find a copy that has come back.
        if action.settled is not Settled.SEALED and (item := sold_out(book, world, order)):
            raise Refused(none_left(item))
    if allowance:
        allowance.spend(evaluator.steps)
    payments = []
    for payment in price(book, world, order, allowance):
        track = book.track[payment.track]
        spare = max(0, evaluator.track(track.key, payment.owner) - (track.min or 0))
        if payment.amount > spare and not order.waived:
            raise Refused(f"This costs {amount_of(track.name, payment.amount)}, and there is only {spare} to spend.")
        payments.append(replace(payment, amount=min(payment.amount, spare)))
    return payments


def _require_needs(action: WorkbookAction, evaluator: Evaluator, scope: Scope) -> None:
    from_column = "needs"
    try:
        if action.needs and not evaluator.of(action.needs, scope):
            from_column = "refusal"
            usual = f"{action.name} needs this to be so: {in_english(evaluator.glossary, action.needs)}."
            raise Refused(evaluator.text(action.refusal, scope) if action.refusal else usual)
    except FormulaError as error:
        raise _faulty(action, from_column, error) from None


def none_left(item: Item) -> str:
    return f"{item.name}: there is none left."


def sold_out(book: Rulebook, world: Position, order: Order) -> Item | None:
    """An item that the order would give, of which the seat can see every copy in a hand."""
    blocks = book.blocks_at.get(When(Trigger.ACTION, order.action), ())
    steps = [(block, step) for block in blocks for step in block.steps]
    if order.seat == CONTROL or any(step.do is Do.TAKE for _, step in steps):
        return None
    for block, step in steps:
        is_sure = not block.for_each and (step.guard is None or word_of(step.guard.tree) == "success")
        if step.do is Do.GIVE and step.what and is_sure and not {"team", "role", OWNER}.isdisjoint(step.to):
            item = book.item.get(word_of(step.what.tree))
            copies = world.copies(item.key) if item and not item.endless else ()
            if item and copies and all(c.holder and order.seat in who_sees_copy(book, world, c) for c in copies):
                return item
    return None


def _faulty(action: WorkbookAction, column: str, error: FormulaError) -> Refused:
    message = f"{action.name} cannot be worked out just now. Ask Control to look at actions, row {action.row}."
    return Refused(message, fault=f"actions, row {action.row}, column {column}: {error}")


def odds_for(
    book: Rulebook, world: Position, order: Order, seat: str, allowance: Allowance | None = None
) -> Odds | None:
    """None if there is no throw, or if they rest on anything that this seat may not see."""
    succeeds, evaluator = book.action[order.action].succeeds, Evaluator(book.glossary, world)
    chance = None
    with suppress(FormulaError):
        chance = odds_of(evaluator, succeeds, order.scope) if succeeds else None
    if allowance:
        allowance.spend(evaluator.steps)
    if chance is None or seat not in who_may_check(book, world, evaluator.working):
        return None
    return Odds(chance, lines(book.glossary, evaluator.working))
