from engine.acts import Act
from engine.forms import ActionForm, Text, Whole, team_field
from engine.gametype import Action, Who
from engine.models import Team
from teams.services import change_support


class SupportForm(ActionForm):
    team = team_field()
    amount = Whole(-100, 100)
    reason = Text()


def adjust_support(act: Act, *, team: Team, amount: int, reason: str) -> None:
    change_support(act, team, amount, reason)


TEAM_ACTIONS = (
    Action("support.adjust", "Change a power's Domestic Support", Who.CONTROL, SupportForm, adjust_support),
)
