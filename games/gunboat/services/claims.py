"""Steps 9 and 10: Protectorates and Possessions (rulebook section 6)."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from engine.acts import Act, Stage
from engine.audience import CONTROL
from engine.gametype import Answer, Quote, Sheet
from engine.models import Order
from engine.refusals import Invalid, Refusal
from engine.rules.dice import D10, DiceError, Outcome
from engine.selectors.clock import has_reached
from engine.services import matters, news
from engine.services.orders import require_open
from engine.state import State
from engine.wording import listed
from finance import services as finance
from games.gunboat.models import Claim
from games.gunboat.rules.colonies import is_sufficient_force
from games.gunboat.selectors.claims import claim_test, forces_sent, is_contested, open_claims, outcome_of, test_of
from games.gunboat.selectors.operations import operation_cost
from games.gunboat.selectors.rulebook import prices, year
from games.gunboat.services.reports import report
from mapboard.models import Area, Force
from mapboard.rules.kinds import ForceKind, Mood, Status
from mapboard.selectors import board
from mapboard.services import areas
from teams.selectors import adjective_of
from teams.services import change_support

KINDS = {Status.PROTECTORATE: "claims.protectorate", Status.POSSESSION: "claims.possession"}
NEW_COLONY, DEFEAT_ABROAD = 1, -2


def require_standing(sheet: Sheet, area: Area, aim: Status) -> None:
    state, team = sheet.state, sheet.team
    if sheet.others(*KINDS.values(), area=area.key):
        raise Refusal(f"A claim to {area.name} is already on your sheet.")
    if area.holder == team and (area.status, aim) == (Status.PROTECTORATE, Status.POSSESSION):
        return
    if area.holder:
        raise Refusal(f"{area.name} is already held by {area.holder.name}.")
    if (involvement := board.involvement(state, area, team)) is None:
        raise Refusal(f"You need an Involvement in {area.name} from an earlier turn.")
    if involvement.turn >= sheet.turn:
        raise Refusal(
            f"Your Involvement is too new: you can claim {area.name} from {year(state, involvement.turn + 1)}."
        )
    if area.in_revolt and aim is Status.PROTECTORATE:
        raise Refusal(f"{area.name} is in revolt, and has no government to treat with.")


def quote_protectorate(sheet: Sheet, *, area: Area) -> Quote:
    require_standing(sheet, area, Status.PROTECTORATE)
    ordered = len(sheet.others("investments.place", area=area.key))
    test = claim_test(sheet.state, sheet.team, area, Status.PROTECTORATE, more_units=ordered)
    return Quote(f"Seek a Protectorate over {area.name}", prices(sheet.state).protectorate.build, test=test)


def quote_possession(sheet: Sheet, *, area: Area, forces: Sequence[Force]) -> Quote:
    state = sheet.state
    require_standing(sheet, area, Status.POSSESSION)
    free = free_forces(sheet, area)
    for force in forces:
        if force not in free:
            raise Refusal(f"The {force.name} cannot go to {area.name}: it is not yours to send, or has another task.")
    if not is_sufficient_force(board.tally(forces)):
        raise Refusal("A Possession needs troops, or a Cruiser Squadron on a coast.")
    cost = prices(state).possession.build + sum(operation_cost(state, force, area) for force in forces)
    return Quote(
        f"Take Possession of {area.name} with {board.in_words(forces)}",
        cost,
        test=claim_test(state, sheet.team, area, Status.POSSESSION, forces),
    )


def free_forces(sheet: Sheet, area: Area) -> list[Force]:
    """A unit takes part in one action a turn, and ships can help only on a coast."""
    state = sheet.state
    busy = {key for order in sheet.others(KINDS[Status.POSSESSION]) for key in order.details["forces"]}
    busy |= {key for claim in open_claims(state) if claim.turn == sheet.turn for key in claim.forces}
    coastal = bool(board.seas_beside(state, area))
    return [
        force
        for force in board.forces_of(state, sheet.team, building_too=True)
        if force.key not in busy
        and force.ready_turn <= sheet.turn
        and force.type is not ForceKind.SUBMARINE
        and (coastal or not force.type.is_ship)
    ]


def declare(aim: Status, act: Act, order: Order, *, area: Area, forces: Sequence[Force] = ()) -> str:
    """The money is set aside now, and spent only if the claim goes ahead."""
    keys = [force.key for force in forces]
    claim = Claim.objects.create(area=area, team=act.team, turn=order.turn, order=order, aim=aim, forces=keys)
    finance.reserve(act, act.team, order.cost, _purpose(claim))
    order.status = Order.Status.UNDER_WAY
    doing = f"sends {board.in_words(forces)} against" if forces else "seeks a Protectorate over"
    return report(act, f"{act.team.name} {doing} {area.name}.", area)


def back_down(act: Act, *, area: Area) -> Answer:
    claim = _open_claim(act, area)
    if not act.by_control:
        require_open(act.state, "D", claim.turn)
    return {"message": _drop(act, claim, f"{act.team.name} backs down over {area.name}.")}


def roll(act: Act, *, area: Area, face: int | None = None) -> Answer:
    state, claim = act.state, _open_claim(act, area)
    if face is not None and not act.by_control:
        raise Invalid.field("face", "Only Control can enter a real die.")
    if not has_reached(state, "claims"):
        raise Refusal("Claims are rolled at step 10.")
    if is_contested(state, claim):
        raise Refusal(f"Another power also claims {area.name}.")
    if claim.stage != Claim.Stage.DECLARED:
        raise Refusal("That claim has already been rolled.")
    outcome = _throw(act, claim, face)
    for force in forces_sent(state, claim):
        finance.charge(act, claim.team, operation_cost(state, force, area), f"The {force.name} in {area.name}")
    finance.release(state, claim.team, _purpose(claim))
    areas.chart(area)
    claim.change(stage=Claim.Stage.ROLLED, result={**asdict(outcome), "modifiers": [*map(asdict, outcome.modifiers)]})
    verdict = "it succeeds" if outcome.success else "it fails"
    score = f"making {outcome.total} against {outcome.target}"
    text = f"{claim.team.name} rolls {outcome.face} for {area.name}, {score}: {verdict}."
    return {"message": report(act, text, area), "face": outcome.face, "success": outcome.success}


def apply(act: Act, *, area: Area) -> Answer:
    claim = _open_claim(act, area)
    if (outcome := outcome_of(claim)) is None:
        raise Refusal("That claim has not been rolled yet.")
    if area.holder not in (None, claim.team):
        return {"message": _drop(act, claim, f"The claim of {claim.team.name} lapses: {area.name} is no longer free.")}
    text = _succeed(act, claim) if outcome.success else _fail(act, claim)
    claim.change(stage=Claim.Stage.SETTLED)
    claim.order.change(status=Order.Status.DONE, outcome=f"Rolled {outcome.face}. {text}")
    return {"message": text}


def settle_the_rest(stage: Stage) -> None:
    """The step's deadline rolls and applies whatever is left."""
    for claim in open_claims(stage.state):
        if is_contested(stage.state, claim):
            continue
        if claim.stage == Claim.Stage.DECLARED:
            matters.separately(stage, "claims.roll", partial(roll, area=claim.area), team=claim.team)
        matters.separately(stage, "claims.apply", partial(apply, area=claim.area), team=claim.team)


def refer_rivals(stage: Stage) -> None:
    """Rival claims cost nothing and change nothing: Control settles them on the master map."""
    for area in dict.fromkeys(claim.area for claim in open_claims(stage.state)):
        with stage.entry("claims.refer") as act:
            rivals = [claim for claim in open_claims(act.state) if claim.area == area]
            text = f"{listed(claim.team.name for claim in rivals)} contest {area.name}. Control will settle it."
            for claim in rivals:
                _drop(act, claim, text)
            matters.open_matter(act, matters.LOOSE_END, text)
            act.record(text, CONTROL)


def _throw(act: Act, claim: Claim, face: int | None) -> Outcome:
    test, subject = test_of(act.state, claim), f"{claim.area.key} {claim.team.code}"
    if face is None:
        return test.roll(act.dice("claim", subject))
    try:
        outcome = test.judge(face)
    except DiceError as error:
        raise Invalid.field("face", str(error)) from None
    act.note_roll("claim", subject, D10, face, real=True)
    return outcome


def _succeed(act: Act, claim: Claim) -> str:
    state, team, area, aim = act.state, claim.team, claim.area, claim.status
    is_new = area.holder != team
    finance.charge(act, team, prices(state).colony(aim).build, f"Setting up the {aim.label} of {area.name}")
    evicted = areas.set_holder(state, area, team, aim)
    for force in forces_sent(state, claim):
        force.change(area=_station(state, force, area))
    if aim is Status.PROTECTORATE:
        headline, text = (
            f"{area.name} accepts {adjective_of(state, team)} protection",
            f"{area.name} is now a Protectorate of {team.name}.",
        )
    else:
        headline, text = f"{team.name} annexes {area.name}", f"{area.name} is now a Possession of {team.name}."
    if evicted:
        text += f" {listed(other.name for other in evicted)} must leave, and any investment there is lost."
    news.bulletin(act, headline, text, weight=news.MOMENTOUS, about=[area.subject, *(other.code for other in evicted)])
    if is_new:
        change_support(act, team, NEW_COLONY, f"{area.name} becomes a {aim.label}")
    return text


def _fail(act: Act, claim: Claim) -> str:
    team, area, adjective = claim.team, claim.area, adjective_of(act.state, claim.team)
    areas.set_mood(act.state, area, team, Mood.HOSTILE)
    by_force = claim.status is Status.POSSESSION
    headline = f"{adjective} forces repulsed in {area.name}" if by_force else f"{area.name} spurns {team.name}"
    text = f"{area.name} has {'beaten off' if by_force else 'refused'} {team.name}, and is now Hostile to it."
    news.bulletin(act, headline, text, weight=news.NOTABLE, about=[area.subject])
    if by_force:
        change_support(act, team, DEFEAT_ABROAD, f"Defeat in {area.name}")
    return text


def _station(state: State, force: Force, area: Area) -> Area:
    seas = board.seas_beside(state, area)
    return area if not force.type.is_ship else force.area if force.area in seas else seas[0]


def _drop(act: Act, claim: Claim, text: str) -> str:
    finance.release(act.state, claim.team, _purpose(claim))
    claim.change(stage=Claim.Stage.DROPPED)
    claim.order.change(status=Order.Status.VOID, outcome=text)
    return report(act, text, claim.area)


def _open_claim(act: Act, area: Area) -> Claim:
    for claim in open_claims(act.state):
        if (claim.area, claim.team) == (area, act.team):
            return claim
    raise Refusal(f"{act.team.name} has no claim to {area.name} that is still open.")


def _purpose(claim: Claim) -> str:
    return f"claim {claim.turn} {claim.area.key}"
