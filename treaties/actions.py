from engine.acts import Act
from engine.forms import ActionForm, Text, Whole, Word, teams_field
from engine.gametype import Action, Answer, Who
from engine.models import Team
from engine.refusals import Invalid
from teams.models import Office
from teams.rules import Post
from teams.selectors import signatories_of
from treaties import services
from treaties.models import Treaty
from treaties.rules import DEFAULT_TURNS, Form
from treaties.selectors import teams_of

SENIOR_POSTS = [post for post in Post if post.signs_treaties]


class DraftForm(ActionForm):
    form = Word(Form)
    parties = teams_field(help_text="The other powers.")
    turns = Whole(1, 100, required=False, help_text=f"The term; {DEFAULT_TURNS} turns if left out.")


class TreatyForm(ActionForm):
    treaty = Text(50)


class SignForm(TreatyForm):
    post = Word(SENIOR_POSTS, help_text="The office of whoever is signing.")


def draft(act: Act, *, form: Form, parties: list[Team], turns: int | None) -> Answer:
    teams = [team for team in act.state.teams.values() if team == act.team or team in parties]
    if len(teams) < 2:
        raise Invalid.field("parties", "Choose at least one other power.")
    treaty = services.draft(act, form, teams, turns or DEFAULT_TURNS)
    return {"message": "Drafted. It comes into force when every party has signed.", "treaty": treaty.key}


def sign(act: Act, *, treaty: str, post: Post) -> Answer:
    services.sign(act, _own_treaty(act, treaty), _office(act, post))
    return {"message": "Signed."}


def drop(act: Act, *, treaty: str) -> Answer:
    services.drop(act, _own_treaty(act, treaty))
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


TREATY_ACTIONS = (
    Action("treaties.draft", "Draft a treaty", Who.TEAM, DraftForm, draft),
    Action("treaties.sign", "Sign a treaty", Who.TEAM, SignForm, sign),
    Action("treaties.drop", "Drop a draft", Who.TEAM, TreatyForm, drop),
)
