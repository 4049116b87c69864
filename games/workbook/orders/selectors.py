"""What a seat may order, at what price and odds, and what has come of its orders."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from engine.core.audience import Viewer
from engine.store.state import State
from engine.wording import listed
from games.workbook.formulas.english import amount_of, in_english
from games.workbook.formulas.evaluating import Allowance, Evaluator, Exhausted
from games.workbook.formulas.limits import MOST_STEPS
from games.workbook.formulas.tree import FormulaError, Literal, word_of
from games.workbook.formulas.working import shown
from games.workbook.formulas.world import Order, Owner
from games.workbook.models import GivenOrder
from games.workbook.rules import actions as rules
from games.workbook.rules.actions import Odds, Payment, Refused
from games.workbook.scenario.records import CONTROL, Asking, Cost, Settled, WorkbookAction
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.store.seats import as_seated, book_of, seat_of, team_key_of
from games.workbook.store.standing import Standing, Status, is_lapsed, order_of, orders_of_team

WAITING = (Status.SEALED, Status.ASKED, Status.ROLLING)


@dataclass(frozen=True)
class ActionQuote:
    """An order as it would stand. With a `refusal` it cannot be given just now."""

    cost: str = ""
    odds: Odds | None = None
    refusal: str = ""
    warning: str = ""


@dataclass(frozen=True)
class Opportunity:
    action: WorkbookAction
    quote: ActionQuote
    uses_left: int | None


def cost_in_words(book: Rulebook, payments: Iterable[Payment]) -> str:
    return listed(amount_of(book.track[each.track].name, each.amount) for each in payments if each.amount)


def summary_of(book: Rulebook, order: Order) -> str:
    action = book.action[order.action]
    answers = [
        f"“{order.asks[ask.name]}”"
        if ask.kind is Asking.TEXT
        else f"{ask.name.replace('_', ' ')}: {shown(book.glossary, order.asks[ask.name])}"
        for ask in action.asks
    ]
    return f"{action.name} ({'; '.join(answers)})" if answers else action.name


def actions_of(book: Rulebook, seat: str) -> list[WorkbookAction]:
    return [action for action in book.actions if rules.may_do(book, action, seat)]


def text_of(world: Standing, action: WorkbookAction, seat: str) -> str:
    with suppress(FormulaError):
        if action.text:
            return Evaluator(world.book.glossary, world).text(action.text, Order(action.key, seat).scope)
    return ""


def quote(
    state: State, action: WorkbookAction, seat: str, answers: Mapping[str, object], allowance: Allowance | None = None
) -> ActionQuote:
    """Raises `Refused` only if the answers are not on offer."""
    world = Standing(state)
    book, cost, warning = world.book, "", ""
    order, refusal = rules.drafted(book, world, action, seat, answers), rules.why_wait(book, world, action, seat)
    try:
        cost = cost_in_words(book, rules.price(book, world, order, allowance))
        payments = rules.payable(book, world, order, allowance)
        warning = overspent(world, payments, seat) if action.settled is Settled.SEALED else ""
    except Refused as refused:
        refusal = refusal or str(refused)
    return ActionQuote(cost, rules.odds_for(book, world, order, seat, allowance), refusal, warning)


def price_of_sealed(world: Standing, row: GivenOrder) -> list[Payment]:
    """Nothing once its answers are off offer: the price of a place that has been lost is its new holder's secret."""
    book = world.book
    with suppress(Refused):
        rules.drafted(book, world, book.action[row.action], row.seat, row.answers)
        return rules.price(book, world, order_of(book, row))
    return []


def committed(world: Standing, seat: str) -> Counter[tuple[str, Owner]]:
    """What its team's sealed orders will take from each track. Only those that the seat knows of are counted."""
    book, due = world.book, Counter[tuple[str, Owner]]()
    for row in sealed(world.state, team_key_of(seat)):
        if seat in rules.privy_to(book, order_of(book, row)):
            for each in price_of_sealed(world, row):
                due[each.track, each.owner] += each.amount
    return due


def overspent(world: Standing, payments: list[Payment], seat: str) -> str:
    if not payments:
        return ""
    due = committed(world, seat)
    for each in payments:
        track, amount = world.book.track[each.track], each.amount + due[each.track, each.owner]
        if amount > (spare := (world.stored(each.track, each.owner) or 0) - (track.min or 0)):
            total = f"With what is sealed already this comes to {amount_of(track.name, amount)}, and there is {spare}."
            return f"{total} What cannot be paid for is skipped."
    return ""


def opportunities(state: State, seat: str) -> list[Opportunity]:
    """Those that are open come first. One with asks is priced in words, and so are the rest of a very costly list."""
    world, found, allowance = Standing(state), [], Allowance(MOST_STEPS)
    book = world.book
    for action in actions_of(book, seat):
        if waits := rules.why_wait(book, world, action, seat):
            quoted = ActionQuote(usual_cost(book, action), refusal=waits.replace(action.name, "It", 1))
        else:
            quoted = ActionQuote(usual_cost(book, action))
            with suppress(Exhausted):
                if not action.asks and allowance.left > 0:
                    quoted = quote(state, action, seat, {}, allowance)
        found.append(Opportunity(action, quoted, rules.uses_left(book, world, action, seat)))
    return sorted(found, key=lambda each: bool(each.quote.refusal))


def usual_cost(book: Rulebook, action: WorkbookAction) -> str:
    def said(cost: Cost) -> str:
        name, words = book.track[cost.track].name, in_english(book.glossary, cost.amount)
        if any(ask.name == word_of(cost.amount.tree) for ask in action.asks):
            return f"{name}: the amount that you choose"
        return amount_of(name, words) if isinstance(cost.amount.tree, Literal) else f"{name}: {words}"

    return "; ".join(map(said, action.cost))


def sealed(state: State, team_key: str | None = None) -> list[GivenOrder]:
    """This phase's, each team's in its own order."""
    rows = orders_of_team(state, team_key) if team_key else state.where(GivenOrder, status=Status.SEALED.value)
    waiting = (row for row in rows if row.status == Status.SEALED and not is_lapsed(state, row))
    return sorted(waiting, key=lambda row: row.rank)


def orders_seen(viewer: Viewer) -> list[GivenOrder]:
    """Oldest first."""
    if viewer.is_control:
        return viewer.state.rows(GivenOrder)
    asker = as_seated(viewer)
    return (
        [row for row in orders_of_team(viewer.state, viewer.code) if asker.is_in(row.audience)] if viewer.code else []
    )


def order_named(viewer: Viewer, key: str) -> GivenOrder | None:
    rows = orders_of_team(viewer.state, team_key_of(key.partition(".")[0]))
    is_known = as_seated(viewer).is_in
    return next((row for row in rows if row.key == key and is_known(row.audience)), None)


def status_of(state: State, row: GivenOrder) -> Status:
    return Status.WITHDRAWN if is_lapsed(state, row) else Status(row.status)


def describe(viewer: Viewer) -> dict[str, object]:
    state, seat = viewer.state, seat_of(viewer)
    orders = [
        {name: getattr(row, name) for name in ("key", "action", "seat", "turn", "phase", "answers", "outcome")}
        | {"status": status_of(state, row).value}
        for row in orders_seen(viewer)
        if row.turn >= state.turn - 1 or row.status in WAITING
    ]
    own = book_of(state).actions if seat == CONTROL else actions_of(book_of(state), seat)
    return {"orders": orders, "actions": [action.key for action in own]}
