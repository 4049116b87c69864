"""Drafting, signing and leaving treaties (rulebook section 12)."""

from typing import Any

from engine.acts import Act
from engine.forms import ActionForm, Text, Word
from engine.gametype import Action, Answer, Who
from engine.refusals import Invalid
from games.gunboat.selectors.rulebook import settings
from teams.models import Office
from teams.rules import Post
from teams.selectors import signatories_of
from treaties.actions.terms import TermsForm, read_terms
from treaties.models import Treaty
from treaties.selectors.treaties import teams_of
from treaties.services import drafts

SENIOR_POSTS = [post for post in Post if post.signs_treaties]


class TreatyForm(ActionForm):
    treaty = Text(50)


class SignForm(TreatyForm):
    post = Word(SENIOR_POSTS, help_text="The office of whoever is signing.")


def draft(act: Act, *, turns: int | None, **fields: Any) -> Answer:
    terms = read_terms(act.state, act.team, turns=turns or settings(act.state).treaty_turns, **fields)
    treaty = drafts.draft(act, terms, None)
    return {"message": "Drafted. It comes into force when every party has signed.", "treaty": treaty.key}


def sign(act: Act, *, treaty: str, post: Post) -> Answer:
    drafts.sign(act, _own_treaty(act, treaty), _office(act, post))
    return {"message": "Signed."}


def drop(act: Act, *, treaty: str) -> Answer:
    drafts.drop(act, _own_treaty(act, treaty))
    return {"message": "The draft is dropped."}


def _own_treaty(act: Act, key: str) -> Treaty:
    """Somebody else's draft gets the same answer as none at all."""
    treaty = act.state.index(Treaty, "key").get(key)
    if treaty is None or act.team not in teams_of(act.state, treaty):
        raise Invalid.field("treaty", f"{act.team.name} is party to no such treaty.")
    return treaty


def _office(act: Act, post: Post) -> Office:
    for office in signatories_of(act.state, act.team):
        if office.post == post:
            return office
    raise Invalid.field("post", f"{act.team.name} has no {post.label}.")


ACTIONS = (
    Action("treaties.draft", "Draft a treaty", Who.TEAM, TermsForm, draft),
    Action("treaties.sign", "Sign a treaty", Who.TEAM, SignForm, sign),
    Action("treaties.drop", "Drop a draft", Who.TEAM, TreatyForm, drop),
)
