"""Step 7, and Control's own tests: revolts, and the independence that follows one (rulebook section 6)."""

from functools import partial

from engine.acts import Act, Stage
from engine.audience import CONTROL, only
from engine.gametype import Answer, Quote, Sheet
from engine.models import Order
from engine.refusals import Invalid, Refusal
from engine.rules.dice import D10, DiceError, Threshold
from engine.services import news
from engine.services.matters import separately
from engine.state import State
from games.gunboat.rules.revolts import Instigator, Unrest, revolt_test
from games.gunboat.selectors.relations import allies_of
from games.gunboat.selectors.rulebook import settings, year
from games.gunboat.services import retreats
from mapboard.models import Area
from mapboard.rules.kinds import Mood, Status, WorkKind
from mapboard.selectors import board
from mapboard.services import areas

INSPIRE = "revolts.inspire"


def test_for(state: State, area: Area, instigator: Instigator) -> Threshold:
    """The garrison is the land units of the holder and its open allies."""
    friends = [area.holder, *allies_of(state, area.holder)] if area.holder else []
    garrison = sum(force.team in friends and not force.type.is_ship for force in board.forces_in(state, area))
    unrest = Unrest(instigator, area.political, garrison, bool(board.live_units(state, area)))
    return revolt_test(unrest, settings(state).revolt_factors)


def quote(sheet: Sheet, *, area: Area) -> Quote:
    if sheet.others(INSPIRE):
        raise Refusal("You may ask for only one revolt test a turn.")
    _require_calm(area)
    warning = f"{area.name} is your own colony." if area.holder == sheet.team else ""
    return Quote(f"Stir up a revolt in {area.name}", 0, warning, test_for(sheet.state, area, Instigator.INSPIRED))


def inspire(act: Act, order: Order, *, area: Area) -> str:
    order.status = Order.Status.UNDER_WAY
    act.record(f"Agents of {act.team.name} are at work in {area.name}.", only(act.team), about=[area.subject])
    return "Your agents are at work."


def roll_requests(stage: Stage) -> None:
    """By area and in nobody's name, so that neither the order of the news nor the journal betrays who asked."""
    state = stage.state
    asked = state.fetch(state.query(Order).filter(turn=state.turn, kind=INSPIRE, status=Order.Status.UNDER_WAY))
    for area in board.lands(state):
        if orders := [order for order in asked if order.details["area"] == area.key]:
            separately(stage, "revolts.roll", partial(_roll_requests, area, orders))


def test(act: Act, *, area: Area, face: int | None) -> Answer:
    """Control's own test, whenever it likes. Only an outbreak is announced."""
    if area.status != Status.POSSESSION:
        raise Refusal("Only a Possession is tested against its political value.")
    _require_calm(area)
    threshold = test_for(act.state, area, Instigator.UMPIRE)
    try:
        outcome = (
            threshold.roll(act.dice("unrest", f"{area.key} {act.number}")) if face is None else threshold.judge(face)
        )
    except DiceError as error:
        raise Invalid.field("face", str(error)) from None
    if face is not None:
        act.note_roll("unrest", area.key, D10, face, real=True)
    result = "it revolts" if outcome.success else "it stays quiet"
    text = f"Control tests {area.name}: {outcome.face}, making {outcome.total} against {outcome.target}, so {result}."
    act.record(text, CONTROL, about=[area.subject])
    if outcome.success:
        _break_out(act, area)
    return {"message": text, "face": outcome.face, "revolt": outcome.success}


def decree(act: Act, *, area: Area, in_revolt: bool) -> Answer:
    if in_revolt:
        _require_calm(area)
        return {"message": _break_out(act, area)}
    if not area.in_revolt:
        raise Refusal(f"{area.name} is not in revolt.")
    return {"message": _subside(act, area)}


def run_their_course(stage: Stage) -> None:
    """A revolt that has outlasted the turn after its outbreak has won."""
    for area in board.lands(stage.state):
        if area.revolt_since is not None and area.revolt_since < stage.state.turn:
            separately(stage, "revolts.end", partial(_go_free if area.holder else _subside, area=area))


def _require_calm(area: Area) -> None:
    if area.status == Status.HOME:
        raise Refusal("There are no revolts in home territory.")
    if area.in_revolt:
        raise Refusal(f"{area.name} is already in revolt.")


def _roll_requests(area: Area, orders: list[Order], act: Act) -> None:
    """Each request rolls, stopping at the first success. No asker learns whether there were others."""
    state, roller = act.state, act.dice("revolt", area.key)
    threshold = test_for(state, area, Instigator.INSPIRED)
    for _ in orders[: 1 if settings(state).one_revolt_test_per_area else None]:
        outcome = threshold.roll(roller)
        score = f"{outcome.face}, making {outcome.total} against {outcome.target}"
        act.record(f"A revolt test in {area.name}: {score}.", CONTROL, about=[area.subject])
        if outcome.success:
            _break_out(act, area)
            break
    told = f"{area.name} has risen." if area.in_revolt else f"Nothing came of it: {area.name} stays quiet."
    for order in orders:
        order.change(status=Order.Status.DONE, outcome=told)


def _break_out(act: Act, area: Area) -> str:
    state = act.state
    area.change(revolt_since=state.turn)
    last = f"the end of the {year(state, state.turn + 1)} turn"
    if area.holder:
        text = f"{area.name} has risen against {area.holder.name}. It pays nothing, and goes free unless the revolt "
        text += f"is put down by {last}."
    else:
        text = f"{area.name} is in turmoil. It pays no investor and will treat with no protector until {last}."
    about = [area.subject, *([area.holder.code] if area.holder else [])]
    news.bulletin(act, f"Revolt in {area.name}", text, weight=news.MOMENTOUS, about=about)
    return text


def _subside(act: Act, area: Area) -> str:
    area.change(revolt_since=None)
    text = f"The revolt in {area.name} is over."
    news.bulletin(act, f"Calm returns to {area.name}", text, about=[area.subject])
    return text


def _go_free(act: Act, area: Area) -> None:
    state, owner = act.state, area.holder
    assert owner is not None
    areas.set_holder(state, area, None, Status.INDEPENDENT)
    area.change(revolt_since=None)
    areas.set_mood(state, area, owner, Mood.HOSTILE)
    for station in board.works(state, area, WorkKind.COALING_STATION):
        station.delete()
    text = f"{area.name} has thrown off the rule of {owner.name}, whose forces leave and whose investment is lost."
    news.bulletin(act, f"{area.name} is free", text, weight=news.MOMENTOUS, about=[area.subject, owner.code])
    retreats.clear_out(act, area)
