"""Fills in an action's form as a player might, from what the form itself would show."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random

from engine.core.caretaker import Hand
from engine.store.state import State
from games.workbook.caretaker.habits import leaning
from games.workbook.formulas.world import Order
from games.workbook.orders.selectors import overspent
from games.workbook.rules import actions as rules
from games.workbook.rules.actions import Offer, Refused
from games.workbook.scenario.records import Asking, Settled, WorkbookAction
from games.workbook.store.seats import book_of, team_key_of
from games.workbook.store.standing import Standing

TRIES = 8
MOST_A_PHASE = 3
WORDS = "We leave the details to Control."


def give_orders(hands: Mapping[str, Hand], luck: Random) -> None:
    """`hands` are one team's, by seat. What the whole team may do is left to whichever player can do it."""
    state = next(iter(hands.values())).viewer.state
    book = book_of(state)
    wishes: list[tuple[WorkbookAction, list[str]]] = []
    for action in book.actions:
        seats = [seat for seat in hands if rules.may_do(book, action, seat)]
        players = [seat for seat in seats if "-" in seat] or seats
        is_shared = any(rules.is_the_teams(book, action, seat) for seat in seats)
        chances = len(action.phases) or len(book.phases_in(state.turn))
        keenness = (0.4 + 1.4 * leaning(state, action.key) ** 2) / chances
        # Control has to read each one that is put to it.
        times = 1 if action.settled is Settled.CONTROL else min(action.limit or 1, MOST_A_PHASE)
        for doers in [luck.sample(players, len(players))] if is_shared else [[seat] for seat in players]:
            wishes += [(action, doers) for _ in range(times) if luck.random() < keenness]
    for action, doers in luck.sample(wishes, len(wishes)):
        for seat in doers:
            if attempt(hands[seat], action, seat):
                break


def attempt(hand: Hand, action: WorkbookAction, seat: str) -> bool:
    """It seals nothing that it could not pay for as things stand."""
    state = hand.viewer.state
    world = Standing(state)
    if state.calendar.finished or rules.why_wait(world.book, world, action, seat):
        return False
    for order in drafts(world, action, seat, hand.luck):
        with suppress(Refused):
            payments = rules.payable(world.book, world, order)
            if not (action.settled is Settled.SEALED and overspent(world, payments, seat)):
                return hand.do(f"do.{action.key}", **rules.sent(order)) is not None
    return False


def drafts(world: Standing, action: WorkbookAction, seat: str, luck: Random) -> Iterator[Order]:
    """Orders whose answers are on offer. Their numbers shrink, and the last has the least that may be asked."""
    with suppress(Refused):
        offers = [rules.offer(world.book, world, action, ask, seat) for ask in action.asks]
        if any(offer.options == {} or offer.least > offer.most for offer in offers):
            return
        for left in reversed(range(TRIES if offers else 1)):
            answers = {each.ask.name: _answer(world.state, each, seat, left / (TRIES - 1), luck) for each in offers}
            yield rules.restored(world.book, action.key, seat, answers)


def _answer(state: State, offer: Offer, seat: str, boldness: float, luck: Random) -> str | int:
    if offer.options is not None:
        options = list(offer.options)
        if offer.ask.kind is Asking.CHOICE:
            return luck.choices(options, [0.1 + leaning(state, team_key_of(seat), each) for each in options])[0]
        return luck.choice(options)
    if offer.ask.kind is Asking.TEXT:
        return WORDS
    return luck.randint(offer.least, offer.least + round((offer.most - offer.least) * boldness**2))
