"""Land passes from one power to another, at a peace or by consent."""

from engine.choices.selectors import open_choices
from engine.choices.services import ask
from engine.core.acts import Act
from engine.core.audience import only
from engine.core.feature import Answer, ChoiceKind
from engine.models import Choice, Team
from engine.news import services as news
from engine.refusals import Refusal
from engine.store.state import State
from engine.wording import capital
from games.gunboat.missions import retreats
from games.gunboat.missions.claims import open_claims
from games.gunboat.missions.wars import enemies_of
from games.gunboat.rulebook.selectors import settings
from mapboard.models import Area
from mapboard.rules.kinds import Status
from mapboard.selectors import board
from mapboard.services import areas
from teams.services.support import change_support


def hand_over(act: Act, area: Area, to: Team) -> str:
    """At a peace, where land that is won counts as a new colony."""
    giver, text = area.holder.in_words if area.holder else "nobody", _transfer(act, area, to)
    change_support(act, to, settings(act.state).support_new_colony, f"{area.does('is')} gained from {giver}")
    return text


def _transfer(act: Act, area: Area, to: Team) -> str:
    """Status, works and value pass with the area, at no fee. Home territory becomes a Possession."""
    state, giver = act.state, area.holder.in_words if area.holder else "nobody"
    status = area.standing if area.standing.is_colony else Status.POSSESSION
    areas.set_holder(state, area, to, status)
    retreats.clear_out(act, area)
    return f"{capital(giver)} cedes {area.in_words} to {to.in_words}."


def offer(act: Act, *, area: Area, to: Team) -> Answer:
    """It takes both powers and Control."""
    state, team = act.state, act.team
    _require_cedable(state, area, team)
    if to == team:
        raise Refusal("Choose another power.")
    if any(each.kind in (ACCEPT.name, APPROVE.name) and each.subject == area.key for each in open_choices(state)):
        raise Refusal(f"{area.does('is')} already on offer.")
    question = f"{team.at_start} offers you {area.in_words}, as a {area.standing.label}, with its works and its upkeep."
    question += " A gift wins no Domestic Support."
    options = {"yes": f"Accept {area.in_words}", "no": "Decline"}
    _ask(act, ACCEPT, to, f"{team.at_start} offers {area.in_words}", question, options, area, team, to)
    act.record(
        f"{team.at_start} offers to cede {area.in_words} to {to.in_words}.",
        only(team, to),
        about=[area.subject, to.code],
    )
    return {"message": f"Offered. {to.at_start} and then Control must agree before the turn ends."}


def _require_cedable(state: State, area: Area, team: Team) -> None:
    if area.holder != team or not area.standing.is_colony:
        raise Refusal(f"{area.does('is')} not a colony of {team.in_words}.")
    if area.in_revolt:
        raise Refusal(f"{area.at_start} cannot be ceded while in revolt.")
    if open_claims(state, area) or enemies_of(state, team):
        raise Refusal(f"{area.at_start} cannot be ceded until the fighting is over.")


def _ask(
    act: Act,
    kind: ChoiceKind,
    whom: Team | None,
    title: str,
    question: str,
    options: dict[str, str],
    area: Area,
    giver: Team,
    to: Team,
) -> None:
    parties = [giver.code, to.code]
    ask(act, kind, whom, title, question, options, default="no", due="planning", subject=area.key, parties=parties)


def _terms(state: State, choice: Choice) -> tuple[Area, Team, Team]:
    giver, to = (state.teams[code] for code in choice.details["parties"])
    return board.areas(state)[choice.subject], giver, to


def _accepted(act: Act, choice: Choice, picked: list[str]) -> None:
    area, giver, to = _terms(act.state, choice)
    if picked != ["yes"]:
        return act.record(f"{to.at_start} does not accept {area.in_words}.", only(giver, to), about=[giver.code])
    question = f"{giver.at_start} and {to.in_words} have agreed that {area.in_words} shall pass to {to.in_words}."
    _ask(
        act,
        APPROVE,
        None,
        f"Cession of {area.in_words}",
        question,
        {"yes": "Allow it", "no": "Refuse"},
        area,
        giver,
        to,
    )
    act.record(f"{to.at_start} accepts {area.in_words}, if Control agrees.", only(giver, to), about=[giver.code])


def _approved(act: Act, choice: Choice, picked: list[str]) -> None:
    area, giver, to = _terms(act.state, choice)
    if picked != ["yes"]:
        return act.record(f"Control does not allow the cession of {area.in_words}.", only(giver, to))
    _require_cedable(act.state, area, giver)
    text, about = _transfer(act, area, to), [area.subject, giver.code, to.code]
    news.bulletin(act, f"{area.at_start} ceded to {to.in_words}", text, weight=news.NOTABLE, about=about)


ACCEPT = ChoiceKind("cession.accept", _accepted)
APPROVE = ChoiceKind("cession.approve", _approved)
