"""Going to war: the declaration at lock C, the call to allies, and who has joined by lock D (rulebook section 10)."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from engine.choices import services as choices
from engine.choices.selectors import open_choices
from engine.core.acts import Act, LockedGame
from engine.core.audience import CONTROL
from engine.core.feature import Answer, ChoiceKind, Quote, Sheet
from engine.core.registry import game_type_of
from engine.core.waivers import forbid
from engine.matters.services import separately
from engine.models import Choice, Order, Team
from engine.news import services as news
from engine.orders.selectors import open_sheet, quote_of, team_orders, waiting_orders
from engine.orders.services import refuse, require_open, save_order
from engine.refusals import Refusal
from engine.store.state import State
from engine.wording import names_of
from finance.selectors import free_cash
from games.gunboat.claims import services as claims
from games.gunboat.diplomacy.causes import flag_unanswered, go_to_war, take_back_war
from games.gunboat.diplomacy.relations import calls_to_arms, may_declare, warning_for_war
from games.gunboat.missions import services as missions
from games.gunboat.missions import wars
from games.gunboat.missions.claims import open_claims
from games.gunboat.missions.operations import operation_cost, operation_route
from games.gunboat.missions.selectors import open_missions
from games.gunboat.missions.straits import warning_for_straits
from games.gunboat.missions.tasks import require_free
from games.gunboat.models import Belligerent, Mission, War
from games.gunboat.rulebook.reports import report
from games.gunboat.war.prospects import warnings_for
from games.gunboat.war.theatres import is_theatre, seas_of
from mapboard.models import Area, Force
from mapboard.rules.kinds import ForceKind
from mapboard.selectors import board
from teams.models import Office
from teams.rules import TeamPost
from teams.selectors import first_senior_post, signatories_of
from treaties.models import Treaty
from treaties.selectors.treaties import title_of

DECLARE, JOIN, REINFORCE = claims.DECLARE_WAR, "war.join", "war.reinforce"
ALARM = "war.invaded"


def quote_declaration(sheet: Sheet, *, enemy: Team, area: Area, forces: Sequence[Force], post: TeamPost) -> Quote:
    if sheet.others(DECLARE, enemy=enemy.code):
        raise Refusal(f"War on {enemy.in_words} is already on your sheet. To change the order, withdraw it first.")
    _require_cause(sheet, enemy, post)
    if not is_theatre(sheet.state, area, enemy):
        forbid(
            "war.wrong_theatre",
            f"The war cannot be fought in {area.in_words}. "
            f"Choose land that {enemy.in_words} holds or is involved in, or a sea beside it.",
        )
    if not forces:
        forbid("war.no_forces", f"To declare war you must commit an army or a ship that can reach {area.in_words}.")
    warning = warning_for_war(sheet.state, sheet.team, enemy)
    doing = f"Declare war on {enemy.in_words}, to be fought in {area.in_words}"
    quote = _quote(sheet, doing, area, forces, warning, enemy)
    return replace(quote, warning=" ".join([quote.warning, *warnings_for(sheet, enemy, area, forces)]).strip())


def declare(act: Act, order: Order, *, enemy: Team, area: Area, forces: Sequence[Force], post: TeamPost) -> str:
    """Two powers that declare on each other fight one war; so do several that attack one enemy in one theatre."""
    state, team = act.state, act.team
    war = wars.war_between(state, team, enemy) or next(_joinable(state, team, enemy, area), None)
    if war is None:
        theatre = _draw_theatre(act, enemy, area)
        war = War.objects.create(key=f"{state.turn}-{team.code}-{enemy.code}", turn=state.turn, theatre=theatre)
        Belligerent.objects.create(war=war, team=team, side=0)
        Belligerent.objects.create(war=war, team=enemy, side=1)
    going = [force for force in forces if _goes_instead(state, force, area, war.theatre)]
    outcome = _enter(act, order, war, enemy, going, post)
    kept_back = board.in_words(force for force in forces if force not in going)
    return f"{outcome} {act.team.at_start} holds back {kept_back}, meant for {area.in_words}." if kept_back else outcome


def quote_joining(sheet: Sheet, *, war: War, enemy: Team, forces: Sequence[Force], post: TeamPost) -> Quote:
    state = sheet.state
    require_reaction_round(sheet)
    if war not in wars.open_wars(state) or not wars.belligerent(state, war, enemy):
        raise Refusal(f"{enemy.at_start} is not fighting that war.")
    if wars.belligerent(state, war, sheet.team) or sheet.others(JOIN, war=war.key):
        raise Refusal("You are in that war already.")
    _require_cause(sheet, enemy, post)
    warning = warning_for_war(state, sheet.team, enemy)
    return _quote(
        sheet, f"Join the war against {enemy.in_words} in {war.theatre.in_words}", war.theatre, forces, warning, enemy
    )


def join(act: Act, order: Order, *, war: War, enemy: Team, forces: Sequence[Force], post: TeamPost) -> str:
    return _enter(act, order, war, enemy, forces, post)


def quote_reinforcement(sheet: Sheet, *, war: War, forces: Sequence[Force]) -> Quote:
    require_reaction_round(sheet)
    if war not in wars.open_wars(sheet.state):
        raise Refusal("That war is over.")
    if not (wars.belligerent(sheet.state, war, sheet.team) or sheet.others(JOIN, war=war.key)):
        raise Refusal(f"{sheet.team.at_start} is on neither side of that war, and must join it first.")
    if not may_reinforce(sheet, war):
        forbid("war.not_a_party", "Only a power that has been attacked, or is joining the war, may send more to it.")
    return _quote(sheet, f"Go to the war in {war.theatre.in_words}", war.theatre, forces)


def may_reinforce(sheet: Sheet, war: War) -> bool:
    """Those who began the war chose their forces at lock C."""
    own = wars.belligerent(sheet.state, war, sheet.team)
    joined = sheet.state.query(Order, team=sheet.team).filter(kind=JOIN, status=Order.Status.DONE, details__war=war.key)
    return bool(sheet.others(JOIN, war=war.key) or (own and (own.attacked or joined.exists())))


def reinforce(act: Act, order: Order, *, war: War, forces: Sequence[Force]) -> str:
    _commit(act, order, war, forces)
    return report(
        act, f"{act.team.at_start} sends {board.in_words(forces)} to the war in {war.theatre.in_words}.", war.theatre
    )


def war_cost(sheet: Sheet, force: Force, theatre: Area) -> int:
    if force.type is ForceKind.EXPEDITION:
        raise Refusal("Expeditionary Forces do not count in a Major War.")
    if force.type.is_ship and not seas_of(sheet.state, theatre):
        raise Refusal(f"Ships cannot reach {theatre.in_words}, which has no coast.")
    operation_route(sheet.state, force, theatre, turn=sheet.turn)
    return operation_cost(sheet.state, force, theatre, turn=sheet.turn)


def require_reaction_round(sheet: Sheet) -> None:
    if sheet.state.period.key != "reaction":
        forbid("war.not_reacting", "That is a reaction: it can be ordered only between locks C and D.")


def back_down(act: Act, *, war: War) -> Answer:
    """What a Poor cause has cost stands. A Strong one has scored nothing yet, and the cause counts as ignored."""
    state, team = act.state, act.team
    own = wars.belligerent(state, war, team) if war in wars.open_wars(state) else None
    if own is None or (own.attacked and not act.by_control):
        raise Refusal("Only a power that declared this war, and was not attacked, can back down from it.")
    require_open(state, "D", war.turn)
    for claim in open_claims(state):
        if claim.war == war and team in (claim.team, claim.area.holder):
            claims.drop(act, claim, f"{claim.team.at_start} gives up its attack on {claim.area.in_words}.")
    ends = wars.sides_of(state, war)[own.side] == [team]
    missions.recall(state, [each for each in open_missions(state) if each.war == war and (ends or each.team == team)])
    for enemy in wars.sides_of(state, war)[1 - own.side]:
        take_back_war(act, team, enemy)
    for choice in open_choices(state):
        about_it = team.code in (choice.details.get("friend"), choice.details.get("enemy"))
        if choice.subject == war.key and (ends or about_it):
            choice.change(answer=[])
        elif (choice.kind, choice.subject) == (ALARM, war.key) and choice.team:
            others = (each for each in wars.opponents_in(state, war, choice.team) if each != team)
            choice.change(title=alarm_title(others))
    _strike_orders(act, war, ends=ends)
    if ends:
        war.change(stage=War.Stage.OVER, terms=[f"{team.at_start} backed down before a shot was fired."])
    else:
        own.delete()
    text = f"{team.at_start} has backed down from the war in {war.theatre.in_words}."
    news.bulletin(act, f"{team.at_start} backs down", text, weight=news.NOTABLE, about=[war.theatre.subject])
    return {"message": text}


def alarm_title(enemies: Iterable[Team]) -> str:
    return f"War is declared by {names_of(enemies)}"


def call_allies(locked: LockedGame) -> None:
    for war, team, enemy, ally, treaty in list(_calls(locked.state)):
        separately(locked, "war.call", partial(_call, war, team, enemy, treaty), team=ally)


def note_silent_allies(locked: LockedGame) -> None:
    """Only those who were called are flagged, and Control decides what follows."""
    state = locked.state
    for choice in state.fetch(state.query(Choice).filter(kind=CALL_TO_ARMS.name, due_turn=state.turn)):
        ally, team, enemy = choice.team, state.teams[choice.details["friend"]], state.teams[choice.details["enemy"]]
        if ally and wars.war_between(state, team, enemy) and not wars.war_between(state, ally, enemy):
            separately(locked, "war.silence", partial(flag_unanswered, ally=ally, team=team, enemy=enemy))


def _strike_orders(act: Act, war: War, *, ends: bool) -> None:
    """Nobody's sheet goes on to speak of a war that will not be fought."""
    state, team = act.state, act.team
    enemies = [enemy.code for enemy in wars.opponents_in(state, war, team)]
    for order in team_orders(state, team, war.turn):
        if (order.kind, order.status) == (DECLARE, Order.Status.DONE) and order.details["enemy"] in enemies:
            order.change(status=Order.Status.VOID, outcome="You backed down.")
    waiting = [order for order in waiting_orders(state, war.turn) if order.details.get("war") == war.key]
    called_off = {team, *(order.team for order in waiting if order.details.get("enemy") == team.code)}
    for order in waiting:
        if ends or order.team in called_off:
            refuse(act, order, f"{team.at_start} has backed down.", tell_control=False)


def _quote(
    sheet: Sheet, doing: str, theatre: Area, forces: Sequence[Force], warning: str = "", enemy: Team | None = None
) -> Quote:
    require_free(sheet, forces)
    cost = sum(war_cost(sheet, force, theatre) for force in forces)
    warnings = (warning, warning_for_straits(sheet, forces, theatre, enemy))
    return Quote(f"{doing}, with {board.in_words(forces) or 'no forces'}", cost, " ".join(filter(None, warnings)))


def _require_cause(sheet: Sheet, enemy: Team, post: TeamPost) -> None:
    if enemy == sheet.team:
        raise Refusal("A power cannot declare war on itself.")
    if not may_declare(sheet.state, sheet.team, enemy, turn=sheet.turn):
        forbid("war.no_cause", f"You have no casus belli against {enemy.in_words}. Control may grant one.")
    _signatory(sheet.state, sheet.team, post)


def _signatory(state: State, team: Team, post: TeamPost) -> Office:
    for office in signatories_of(state, team):
        if office.post == post:
            return office
    raise Refusal(f"{team.at_start} has no {post.label} to declare war.")


def _joinable(state: State, team: Team, enemy: Team, theatre: Area) -> Iterator[War]:
    for war in wars.open_wars(state):
        if war.theatre == theatre and wars.belligerent(state, war, enemy) and not wars.belligerent(state, war, team):
            yield war


def _draw_theatre(act: Act, enemy: Team, area: Area) -> Area:
    """Where the enemy's own declaration is still to be read and names another theatre, the two draw lots."""
    state, team = act.state, act.team
    for order in team_orders(state, enemy, state.turn):
        if (order.status, order.kind, order.details.get("enemy")) == (Order.Status.SAVED, DECLARE, team.code):
            other = board.areas(state)[order.details["area"]]
            if other != area and _is_sound(state, order):
                area = act.shuffled([area, other], f"theatre {team.code} {enemy.code}", lambda each: each.key)[0]
                text = f"{team.at_start} and {enemy.in_words} declare war on each other, and draw lots for the theatre"
                report(act, f"{text}: it is {area.in_words}.", area)
    return area


def _is_sound(state: State, order: Order) -> bool:
    with suppress(Refusal):
        return quote_of(Sheet(state, order.team, order.turn), order).cost <= free_cash(state, order.team)
    return False


def _goes_instead(state: State, force: Force, meant: Area, theatre: Area) -> bool:
    """A unit goes to another theatre than it was meant for only if it can, and at no greater cost."""
    if meant == theatre:
        return True
    with suppress(Refusal):
        cost = war_cost(Sheet(state, force.team, state.turn), force, theatre)
        return cost <= operation_cost(state, force, meant)
    return False


def _enter(act: Act, order: Order, war: War, enemy: Team, forces: Sequence[Force], post: TeamPost) -> str:
    state, team, theatre = act.state, act.team, war.theatre
    target = next(each for each in wars.belligerents(state, war) if each.team == enemy)
    if not wars.belligerent(state, war, team):
        Belligerent.objects.create(war=war, team=team, side=1 - target.side)
    if order.kind == DECLARE:
        target.change(attacked=True)
    _commit(act, order, war, forces)
    sent = f" {team.at_start} sends {board.in_words(forces)}." if forces else ""
    speaker = _signatory(state, team, post).at_start
    text = f"{speaker} has announced that {team.in_words} is at war with {enemy.in_words} in {theatre.in_words}.{sent}"
    headline = f"{team.at_start} declares war on {enemy.in_words}"
    news.bulletin(act, headline, text, weight=news.MOMENTOUS, about=[theatre.subject, enemy.code])
    go_to_war(act, team, enemy)
    return f"War is declared.{sent}"


def _commit(act: Act, order: Order, war: War, forces: Sequence[Force]) -> None:
    """Armies go to the theatre, and ships to a sea beside it."""
    for force in forces:
        route, cost = operation_route(act.state, force, war.theatre), operation_cost(act.state, force, war.theatre)
        task = Mission.Task.SEA if force.type.is_ship else Mission.Task.WAR
        missions.send(act, force, task, route.end, route, cost, order, war)


def _calls(state: State) -> Iterator[tuple[War, Team, Team, Team, Treaty]]:
    """A power allied to both sides is called by both, and must choose."""
    called = set()
    for war in wars.open_wars(state):
        for own in wars.belligerents(state, war):
            for enemy in wars.sides_of(state, war)[1 - own.side]:
                for ally, treaty in calls_to_arms(state, own.team, enemy, attacked=own.attacked):
                    if not wars.belligerent(state, war, ally) and (war, ally, enemy) not in called:
                        called.add((war, ally, enemy))
                        yield war, own.team, enemy, ally, treaty


def _call(war: War, friend: Team, enemy: Team, treaty: Treaty, act: Act) -> None:
    choices.ask(
        act,
        CALL_TO_ARMS,
        act.team,
        f"{friend.at_start} calls you to arms",
        f"{friend.at_start} is at war with {enemy.in_words}, "
        f"and the {title_of(act.state, treaty)} binds you to join it.",
        {
            "march": f"Declare war on {enemy.in_words}, then choose forces",
            "refuse": "Stay out, and risk breaking the treaty",
        },
        default="refuse",
        due="reaction",
        public=not treaty.secret,
        subject=war.key,
        friend=friend.code,
        enemy=enemy.code,
    )
    act.record(f"{act.team.at_start} is called to join {friend.in_words} against {enemy.in_words}.", CONTROL)


def _answer_call(act: Act, choice: Choice, picked: list[str]) -> None:
    state = act.state
    if picked == ["march"] and not open_sheet(state, act.team).others(JOIN, war=choice.subject):
        war, enemy = state.index(War, "key")[choice.subject], state.teams[choice.details["enemy"]]
        post = first_senior_post(state, act.team)
        kind = game_type_of(state.game).order_kinds[JOIN]
        save_order(act, kind, None, {"war": war, "enemy": enemy, "forces": [], "post": post})


CALL_TO_ARMS = ChoiceKind("war.call", _answer_call, leads_to=("march", "react"))
