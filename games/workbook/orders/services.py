"""An order's life: given, perhaps sealed or put to Control, paid for, thrown and carried out."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from engine.core.acts import Act, LockedGame
from engine.core.audience import Audience
from engine.core.feature import RollKind
from engine.core.waivers import forbid
from engine.dice import real_dice
from engine.dice import services as dice
from engine.matters.services import separately
from engine.models import Roll
from engine.refusals import Invalid, Refusal
from engine.rules.dice import Die, Handful, Outcome, Roller
from engine.store.state import State
from engine.wording import sentence
from games.workbook.formulas.evaluating import Evaluator
from games.workbook.formulas.tree import FormulaError
from games.workbook.formulas.world import Order
from games.workbook.models import GivenOrder
from games.workbook.orders.selectors import overspent, sealed, summary_of
from games.workbook.rules import actions as rules
from games.workbook.rules.actions import Refused
from games.workbook.scenario.records import CONTROL, Settled, WorkbookAction
from games.workbook.store.forms import refusing
from games.workbook.store.play import Play, playing
from games.workbook.store.seats import name_of, stored_audience, team_key_of
from games.workbook.store.standing import Standing, Status, order_of, orders_of_team


@dataclass(frozen=True)
class Throwing:
    """With neither, the app throws at once. `later` leaves the roll for the seat's tap, or for Control's real dice."""

    faces: tuple[int, ...] = ()
    later: bool = False


def give(
    act: Act, action: WorkbookAction, seat: str, answers: Mapping[str, object], how: Throwing
) -> tuple[GivenOrder, str]:
    """With any warning for whoever gave it."""
    state = act.state
    with refusing(act), playing(act) as play:
        order, warning = _admitted(play, action, seat, answers)
        team_key = team_key_of(seat)
        others = orders_of_team(state, team_key)
        own = (int(row.key.rpartition(".")[2]) for row in others if (row.action, row.seat) == (action.key, seat))
        row = GivenOrder(
            key=f"{seat}.{action.key}.{max(own, default=0) + 1}",
            action=action.key,
            seat=seat,
            team_key=team_key,
            audience=stored_audience(state, rules.privy_to(play.book, order)),
            turn=play.turn,
            phase=play.phase,
            rank=act.number,
            answers=rules.sent(order),
            waived=order.waived,
            summary=summary_of(play.book, order),
        )
        if action.settled is Settled.NOW:
            _do(act, play, row, how)
        else:
            is_sealed = action.settled is Settled.SEALED
            row.change(status=Status.SEALED if is_sealed else Status.ASKED)
            _record(act, row, "seals an order" if is_sealed else "asks Control")
    return row, warning


def withdraw(act: Act, row: GivenOrder) -> None:
    row.change(status=Status.WITHDRAWN)
    _record(act, row, "withdraws an order")


def put_first(act: Act, row: GivenOrder) -> None:
    row.change(rank=-act.number)
    _record(act, row, "will pay first for an order")


def allow(
    act: Act, row: GivenOrder, reply: str, how: Throwing, amended: Mapping[str, object], price: Mapping[str, int]
) -> None:
    with refusing(act), playing(act) as play:
        book, answers = play.book, {**row.answers, **amended}
        order = rules.drafted(book, play, book.action[row.action], row.seat, answers)
        for key in price:
            if key not in book.track or book.track[key].formula or rules.payer(book, book.track[key], row.seat) is None:
                raise Invalid.field("price", f"{name_of(book, row.seat)} has no {key[:40]} to pay with.")
        verb = "amends" if rules.sent(order) != row.answers or price else "allows"
        row.change(answers=rules.sent(order), summary=summary_of(book, order), price=dict(price), outcome=reply)
        play.tell(rules.privy_to(book, order), _ruling(verb, row, reply))
        _do(act, play, row, how)


def decline(act: Act, row: GivenOrder, reply: str) -> None:
    row.change(status=Status.DECLINED, outcome=reply)
    with playing(act) as play:
        play.tell(rules.privy_to(play.book, Order(row.action, row.seat)), _ruling("declines", row, reply))


def roll(act: Act, row: GivenOrder, faces: tuple[int, ...]) -> None:
    if (waiting := act.state.index(Roll, "key").get(f"{THROW.name}:{row.key}")) is None:
        raise Refusal("That order has no dice waiting.")
    if waiting.thrown is None or faces:
        dice.throw(act, waiting, faces=faces)
    dice.apply(act, waiting)


def settle_sealed(locked: LockedGame) -> None:
    def settle(act: Act) -> None:
        with playing(act) as play:
            play.run.settle([play.follow(row) for row in sealed(act.state)])

    if sealed(locked.state):
        separately(locked, "orders.settle", settle)


def _admitted(play: Play, action: WorkbookAction, seat: str, answers: Mapping[str, object]) -> tuple[Order, str]:
    """Control may waive all but the answers."""
    book = play.book
    if rules.may_do(book, action, seat) and (reason := rules.why_wait(book, play, action, seat)):
        forbid("action.closed", reason)
    order = rules.drafted(book, play, action, seat, answers)
    try:
        payments = rules.payable(book, play, order)
    except Refused as refused:
        if refused.fault:
            raise
        forbid("action.beyond_means", str(refused))
        return replace(order, waived=True), ""
    return order, overspent(play, payments, seat) if action.settled is Settled.SEALED else ""


def _do(act: Act, play: Play, row: GivenOrder, how: Throwing) -> None:
    order = play.follow(row)
    play.run.pay(order)
    if how.faces:
        with real_dice.all_or_none(act, row.action, row.key, how.faces, field="real_dice") as roller:
            thrown = dice.Throw(roller)
            _succeeds(play, order, thrown)
        play.run.carry_out(order, _replaying(play, row, thrown.faces))
    elif how.later and (handful := _dice_for(play, order)):
        play.run.keep_payment()
        odds = rules.odds_for(play.book, play, order, CONTROL)
        title, meanings = f"{name_of(play.book, row.seat)}: {row.summary}", ("It succeeds.", "It fails.")
        # The roll is not the team's, since its table may know nothing of the order.
        dice.call_for(act, THROW, row.key, title, Handful(handful, odds.chance if odds else None), meanings)
        play.note(order, status=Status.ROLLING)
        _record(act, row, "has paid, and has dice to throw")
    else:
        play.run.carry_out(order)


def _dice_for(world: Standing, order: Order) -> tuple[Die, ...]:
    """As they would be if each showed its lowest face. Others may be needed once those are thrown."""
    thrown = dice.Throw(lambda die: die.faces[0])
    _succeeds(world, order, thrown)
    return tuple(thrown.dice)


def _succeeds(world: Standing, order: Order, roller: Roller) -> bool:
    """A formula that fails is reported when the order is carried out."""
    with suppress(FormulaError):
        if formula := world.book.action[order.action].succeeds:
            return bool(Evaluator(world.book.glossary, world, roller).of(formula, order.scope))
    return False


def _replaying(play: Play, row: GivenOrder, faces: list[int]) -> Roller:
    left = iter(faces)

    def again(die: Die) -> int:
        face = next(left, 0)
        return face if face in die.faces else play.dice(row.action, row.seat)(die)

    return again


def _thrown_for(state: State, waiting: Roll) -> GivenOrder:
    return next(row for row in state.where(GivenOrder, status=Status.ROLLING.value) if row.key == waiting.subject)


def _judge(state: State, waiting: Roll, roller: Roller) -> bool:
    world = Standing(state)
    return _succeeds(world, order_of(world.book, _thrown_for(state, waiting)), roller)


def _settle(act: Act, waiting: Roll, outcome: Outcome) -> None:
    with playing(act) as play:
        order = play.follow(row := _thrown_for(act.state, waiting))
        play.note(order, status=Status.FAILED)
        play.run.carry_out(order, _replaying(play, row, waiting.thrown or []), outcome.success)


def _ruling(verb: str, row: GivenOrder, reply: str) -> str:
    return f"Control {verb} this: {sentence(row.summary)} {reply}".strip()


def _record(act: Act, row: GivenOrder, doing: str) -> None:
    whose = name_of(Standing(act.state).book, row.seat)
    act.record(f"{whose} {doing}: {sentence(row.summary)}", Audience.from_stored(row.audience))


THROW = RollKind("orders.throw", _settle, _judge)
