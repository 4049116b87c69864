"""Waiting orders and open motions, under a changed workbook. Whoever is touched is told."""

from collections.abc import Iterator

from engine.core.acts import Act
from engine.refusals import Refusal
from engine.store.state import State
from engine.wording import sentence
from games.workbook.formulas.world import Order
from games.workbook.models import Ballot, GivenOrder, Motion
from games.workbook.orders.selectors import WAITING, cost_in_words, status_of
from games.workbook.rules import actions as rules
from games.workbook.rules.actions import Refused
from games.workbook.scenario.records import CONTROL, WorkbookAction
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.store.play import playing
from games.workbook.store.seats import name_of
from games.workbook.store.standing import Standing, Status, order_of

CHANGED = "Control has corrected the rules"


def prices(state: State) -> dict[str, str]:
    """Of each waiting order that could be given just now, in words."""
    world, found = Standing(state), {}
    for row in _waiting(state):
        try:
            rules.drafted(world.book, world, world.book.action[row.action], row.seat, row.answers)
            found[row.key] = cost_in_words(world.book, rules.price(world.book, world, order_of(world.book, row)))
        except Refused:
            continue
    return found


def follow_orders(act: Act, old: Rulebook, before: dict[str, str]) -> list[str]:
    """`before` are the `prices` under the old book. An order that no longer fits its action is handed back."""
    after, said = prices(act.state), []
    with playing(act) as play:
        new = play.book
        for row in _waiting(act.state):
            was, now, whose = old.action[row.action], new.action[row.action], name_of(new, row.seat)
            privy, fits = rules.privy_to(old, Order(row.action, row.seat)), _fits(was, now, row)
            if row.status == Status.ROLLING:
                if not fits or was.succeeds != now.succeeds:
                    raise Refusal(f"The action {was.name} cannot be changed while {whose} has its dice to throw.")
            elif not fits or (row.key in before and row.key not in after):
                row.change(status=Status.WITHDRAWN, outcome=f"{CHANGED}, and this no longer fits them.")
                play.tell(privy, f"{CHANGED}, so this order is withdrawn: {sentence(row.summary)} Give it afresh.")
                said.append(f"An order no longer fits, and is handed back to {whose}: {sentence(row.summary)}")
            elif row.key in before and before[row.key] != after[row.key]:
                price = f"now costs {after[row.key] or 'nothing'}, not {before[row.key] or 'nothing'}"
                play.tell(privy, f"{CHANGED}, so this order {price}: {sentence(row.summary)} You may withdraw it.")
                said.append(f"An order {price}, and {whose} is told: {sentence(row.summary)}")
    return said


def follow_motions(state: State, old: Rulebook, new: Rulebook) -> Iterator[str]:
    for motion in state.grouped(Motion, "status", Motion.Status.OPEN):
        if (vote := new.vote[motion.vote]) == old.vote[motion.vote]:
            continue
        yield f"This motion stays open, and is counted by the new rules: {sentence(motion.text)}"
        for ballot in list(state.grouped(Ballot, "motion_id", motion.id)):
            entitled = {each.key for each in new.holders_in(vote.veto if ballot.is_veto else vote.voters)}
            if ballot.voter not in (*entitled, CONTROL):
                ballot.delete()
                yield f"{name_of(new, ballot.voter)} loses its {'veto' if ballot.is_veto else 'vote'} on that motion."


def _waiting(state: State) -> list[GivenOrder]:
    return [row for row in state.rows(GivenOrder) if status_of(state, row) in WAITING]


def _fits(was: WorkbookAction, now: WorkbookAction, row: GivenOrder) -> bool:
    asks_alike = {(ask.name, ask.kind) for ask in was.asks} == {(ask.name, ask.kind) for ask in now.asks}
    is_closed = was.phases != now.phases and bool(now.phases) and row.phase not in now.phases
    return asks_alike and was.settled is now.settled and not is_closed
