"""Broken treaties (rulebook sections 12 and 13). The app flags a likely breach; only Control confirms one."""

from engine.choices import services as choices
from engine.choices.selectors import open_choices
from engine.core.acts import Act
from engine.core.audience import CONTROL
from engine.core.feature import ChoiceKind
from engine.models import Choice, Team
from engine.news import services as news
from engine.wording import names_of, sentence, signed
from games.gunboat.diplomacy.quarrels import credit_fighting
from games.gunboat.rulebook.selectors import settings
from teams.services.support import change_support
from treaties.models import Party, Treaty
from treaties.rules import Form, Ground
from treaties.selectors.treaties import parties_of, title_of
from treaties.services import causes
from treaties.services.drafts import END_OF_TURN, report, tell
from treaties.services.endings import bound_party, leave


def flag(act: Act, treaty: Treaty, team: Team, deed: str) -> None:
    """Put a likely breach before Control, who is asked once about each deed and about one at a time."""
    state, subject = act.state, _subject(treaty, team)
    asked = (c for c in state.where(Choice, kind=BREACH.name) if c.subject == subject and c.due_turn >= state.turn)
    if any(choice.answer is None or choice.details["deed"] == deed for choice in asked):
        return
    cost = signed(settings(state).support_broken_treaty)
    price = f"{cost} Support and a casus belli{', but only once the treaty is public' * treaty.secret}"
    question = f"{deed} Does that break the {title_of(state, treaty)}? A breach means {price}."
    options = {"confirm": "Confirm the breach", "dismiss": "No breach"}
    title = f"Likely breach by {team.in_words}"
    choices.ask(
        act, BREACH, None, title, question, options, default="dismiss", due=END_OF_TURN, subject=subject, deed=deed
    )
    act.record(f"{title} of the {title_of(state, treaty)}.", CONTROL, about=[team.code])


def unflag(act: Act, deed: str) -> None:
    """A deed that is taken back needs no ruling. One that Control has made stands."""
    for choice in open_choices(act.state):
        if choice.kind == BREACH.name and choice.details["deed"] == deed:
            choices.cancel(act, BREACH, choice.subject)


def break_treaty(act: Act, treaty: Treaty, team: Team, deed: str, *, verb: str = "broken") -> None:
    """The breaker leaves the treaty. While it is secret nothing more follows, or the public charts would betray it."""
    state = act.state
    choices.cancel(act, BREACH, _subject(treaty, team))
    party = bound_party(state, treaty, team)
    end = leave(act, party, Party.Standing.BROKE)
    text = f"{team.at_start} has {verb} the {title_of(state, treaty)}. {sentence(deed)} {end}".strip()
    report(act, treaty, f"Treaty {verb} by {team.in_words}", text, news.MOMENTOUS)
    if treaty.secret:
        tell(act, treaty, f"{team.at_start} pays for it only if the treaty is made public, as any party may do.")
    else:
        _punish(act, treaty, party)


def publish(act: Act, treaty: Treaty, how: str) -> None:
    """`how` ends the sentence "It is made public …"."""
    state = act.state
    treaty.change(secret=False)
    breakers = [party for party in parties_of(state, treaty) if party.standing == Party.Standing.BROKE]
    text = f"The {title_of(state, treaty)}, until now secret, is made public {how}."
    if breakers:
        text += f" It has been broken by {names_of(party.team for party in breakers)}."
    report(act, treaty, "Secret alliance revealed", text, news.MOMENTOUS)
    for party in breakers:
        _punish(act, treaty, party)


def _punish(act: Act, treaty: Treaty, breaker: Party) -> None:
    """In a peace only the other side is wronged."""
    state, team = act.state, breaker.team
    title = title_of(state, treaty)
    if cost := settings(state).support_broken_treaty:
        change_support(act, team, cost, f"Broke the {title}")
    for party in parties_of(state, treaty):
        if party.standing == Party.Standing.BOUND and (treaty.form != Form.PEACE or party.side != breaker.side):
            cause = causes.grant(act, party.team, team, Ground.BREACH, f"{team.at_start} broke the {title}")
            credit_fighting(state, cause)


def _subject(treaty: Treaty, team: Team) -> str:
    return f"{treaty.key} {team.code}"


def _settle(act: Act, choice: Choice, picked: list[str]) -> None:
    key, code = choice.subject.split()
    treaty, team = act.state.index(Treaty, "key")[key], act.state.teams[code]
    if picked == ["confirm"]:
        break_treaty(act, treaty, team, choice.details["deed"])


BREACH = ChoiceKind("treaties.breach", _settle)
