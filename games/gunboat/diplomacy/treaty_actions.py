"""Drafting, signing and leaving treaties (rulebook section 12)."""

from typing import Any

from engine.core.acts import Act
from engine.core.feature import Action, Answer, Who
from engine.core.forms import ActionForm, Flag, Serial, Text, Word, team_field
from engine.models import Team
from engine.refusals import Clash, Invalid, Refusal
from engine.store.state import State
from engine.wording import capital, names_of
from games.gunboat.diplomacy import breaches
from games.gunboat.rulebook.selectors import settings
from mapboard.fields import land_field
from mapboard.models import Area
from teams.models import Office
from teams.rules import SENIOR_POSTS, TeamPost
from teams.selectors import signatories_of
from treaties.actions.meetings import sitting
from treaties.actions.terms import TermsForm, read_terms
from treaties.models import Meeting, Treaty
from treaties.rules import Form
from treaties.selectors.spheres import verdicts_of
from treaties.selectors.treaties import attending, teams_of
from treaties.services import drafts, endings

REVISION = "The text that was read. If the draft has been amended since, the action is refused."


class TreatyForm(ActionForm):
    treaty = Text(50)


class DraftForm(TermsForm):
    meeting = Serial(required=False, help_text="The summit or congress at which it is drafted.")


class AmendForm(TermsForm, TreatyForm):
    revision = Serial(required=False, help_text=REVISION)


class SeniorForm(TreatyForm):
    post = Word(SENIOR_POSTS, help_text="The office of whoever is signing.")


class SignForm(SeniorForm):
    revision = Serial(required=False, help_text=REVISION)


class DissolveForm(SeniorForm):
    withdraw = Flag(help_text="Take back your own consent, before the last party has given its.")


class BreachForm(TreatyForm):
    party = team_field()
    reason = Text(help_text="All who know of the treaty can read this.")


class AnnulForm(BreachForm):
    party = team_field(required=False, help_text="Release only this party.")


class RulingForm(TreatyForm):
    binding = Flag()
    area = land_field(required=False, help_text="Rule on this area alone, and not on the whole sphere.")


def terms_given(state: State, author: Team, *, turns: int | None, **fields: Any) -> drafts.Terms:
    return read_terms(state, author, turns=turns or settings(state).treaty_turns, **fields)


def draft(act: Act, *, meeting: int | None, **fields: Any) -> Answer:
    terms, at = terms_given(act.state, act.team, **fields), None if meeting is None else sitting(act.state, meeting)
    _require_present(act.state, at, terms)
    treaty = drafts.draft(act, terms, at)
    tabled = treaty.stage == Treaty.Stage.TABLED
    sequel = "Send it home once it is agreed." if tabled else "It comes into force when every party has signed."
    return {"message": f"Drafted. {sequel}", "treaty": treaty.key}


def amend(act: Act, *, treaty: str, revision: int | None, **fields: Any) -> Answer:
    found, terms = _as_read(_own_treaty(act, treaty), revision), terms_given(act.state, act.team, **fields)
    _require_present(act.state, found.meeting if found.stage == Treaty.Stage.TABLED else None, terms)
    drafts.amend(act, found, terms)
    return {"message": "Amended. Every party must sign afresh.", "treaty": found.key}


def sign(act: Act, *, treaty: str, post: TeamPost, revision: int | None) -> Answer:
    drafts.sign(act, found := _as_read(_own_treaty(act, treaty), revision), _office(act, post))
    return {"message": "Signed. It awaits the other parties." if found.is_draft else "Signed. It is now in force."}


def send_home(act: Act, *, treaty: str) -> Answer:
    drafts.send_home(act, _own_treaty(act, treaty))
    return {"message": "Sent home. It comes into force when every party has ratified it."}


def drop(act: Act, *, treaty: str) -> Answer:
    drafts.drop(act, _own_treaty(act, treaty))
    return {"message": "The draft is dropped."}


def renounce(act: Act, *, treaty: str, post: TeamPost) -> Answer:
    """To walk out of a treaty is to break it, and needs no ruling."""
    found, office = _own_treaty(act, treaty), _office(act, post)
    endings.require_in_force(act.state, found)
    if teams_of(act.state, found) == [act.team]:
        raise Refusal("Nobody else is party to that. Give it up by consent, which costs nothing.")
    breaches.break_treaty(act, found, act.team, f"The word was given by {office.in_words}", verb="renounced")
    return {"message": "Renounced."}


def dissolve(act: Act, *, treaty: str, post: TeamPost, withdraw: bool) -> Answer:
    found = _own_treaty(act, treaty)
    _office(act, post)
    endings.require_in_force(act.state, found)
    return {"message": endings.agree_to_dissolve(act, found, act.team, agrees=not withdraw)}


def publish(act: Act, *, treaty: str) -> Answer:
    breaches.publish(act, _secret(_own_treaty(act, treaty)), f"by {act.team.in_words}")
    return {"message": "It is public."}


def leak(act: Act, *, treaty: str) -> Answer:
    breaches.publish(act, _secret(_any_treaty(act, treaty)), "by a leak to the newspapers")
    return {"message": "It is public."}


def find_breach(act: Act, *, treaty: str, party: Team, reason: str) -> Answer:
    """Control may find a breach that the app did not flag, even in a treaty that has since expired."""
    found = _any_treaty(act, treaty)
    if found.first_turn is None:
        raise Refusal("That treaty was never signed.")
    breaches.break_treaty(act, found, party, reason)
    return {"message": f"{party.at_start} has broken the treaty."}


def annul(act: Act, *, treaty: str, party: Team | None, reason: str) -> Answer:
    endings.require_in_force(act.state, found := _any_treaty(act, treaty))
    return {"message": endings.annul(act, found, party, reason)}


def rule_on_sphere(act: Act, *, treaty: str, binding: bool, area: Area | None) -> Answer:
    endings.require_in_force(act.state, found := _any_treaty(act, treaty))
    if found.form != Form.SPHERE:
        raise Invalid.field("treaty", "That treaty is not a sphere of influence.")
    areas = list(verdicts_of(act.state, found))
    if area and area not in areas:
        raise Invalid.field("area", f"{area.does('is')} not in that sphere.")
    return {"message": drafts.rule_on_sphere(act, found, [area] if area else areas, binding)}


def _any_treaty(act: Act, key: str) -> Treaty:
    if (treaty := act.state.index(Treaty, "key").get(key)) is None:
        raise Invalid.field("treaty", "There is no such treaty.")
    return treaty


def _own_treaty(act: Act, key: str) -> Treaty:
    """Somebody else's draft gets the same answer as none at all."""
    treaty = act.state.index(Treaty, "key").get(key)
    if treaty is None or act.team not in teams_of(act.state, treaty):
        raise Invalid.field("treaty", f"{act.team.at_start} is party to no such treaty.")
    return treaty


def _as_read(treaty: Treaty, revision: int | None) -> Treaty:
    if revision not in (None, treaty.revision):
        raise Clash("The draft has been amended since you read it. Read it again.")
    return treaty


def _secret(treaty: Treaty) -> Treaty:
    if treaty.first_turn is None:
        raise Refusal("A draft cannot be published. It must first be signed by every party.")
    if not treaty.secret:
        raise Refusal("That treaty is already public.")
    return treaty


def _require_present(state: State, meeting: Meeting | None, terms: drafts.Terms) -> None:
    if meeting is None:
        return
    if absent := [team for team in terms.parties if team not in attending(state, meeting)]:
        raise Invalid.field("parties", f"{capital(names_of(absent))} must first take a seat at the {meeting.name}.")
    if terms.secret:
        raise Invalid.field("secret", "Nothing stays secret at a summit or a congress. Draft it in private.")


def _office(act: Act, post: TeamPost) -> Office:
    for office in signatories_of(act.state, act.team):
        if office.post == post:
            return office
    raise Invalid.field("post", f"{act.team.at_start} has no {post.label}.")


ACTIONS = (
    Action("treaties.draft", "Draft a treaty", Who.TEAM, DraftForm, draft),
    Action("treaties.amend", "Amend a draft, clearing its signatures", Who.TEAM, AmendForm, amend),
    Action("treaties.sign", "Sign or ratify a treaty", Who.TEAM, SignForm, sign),
    Action("treaties.send_home", "Send a congress's draft home to be ratified", Who.TEAM, TreatyForm, send_home),
    Action("treaties.drop", "Drop a draft", Who.TEAM, TreatyForm, drop),
    Action("treaties.renounce", "Renounce a treaty, which breaks it", Who.TEAM, SeniorForm, renounce),
    Action("treaties.dissolve", "Agree to end a treaty by common consent", Who.TEAM, DissolveForm, dissolve),
    Action("treaties.publish", "Publish a secret alliance", Who.TEAM, TreatyForm, publish),
    Action("treaties.leak", "Leak a secret alliance", Who.CONTROL, TreatyForm, leak),
    Action("treaties.breach", "Rule that a power has broken a treaty", Who.CONTROL, BreachForm, find_breach),
    Action("treaties.annul", "Annul a treaty, or release one party", Who.CONTROL, AnnulForm, annul),
    Action("treaties.rule_sphere", "Rule whether a sphere is binding", Who.CONTROL, RulingForm, rule_on_sphere),
)
