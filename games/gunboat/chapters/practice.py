"""Untimed play, as in a practice game: it stops only where a team has something to do."""

from collections.abc import Iterable

from engine.gametype import TEAMS_ONLY, Panel
from engine.models import Team
from engine.state import State
from engine.views.pace import waiting
from games.gunboat.chapter import Chapter
from games.gunboat.selectors.claims import open_claims
from games.gunboat.selectors.tasks import is_still_fighting

PRACTICE = Chapter(panels=(Panel("move-on", "gunboat/panels/move_on.html", waiting, TEAMS_ONLY),))


def concerned(state: State) -> Iterable[Team]:
    """Everyone at a lock, and at steps 10 and 11 those with dice to roll."""
    teams = state.teams.values()
    if state.period.key == "claims":
        return dict.fromkeys(claim.team for claim in open_claims(state))
    if state.period.key == "wars":
        return [team for team in teams if is_still_fighting(state, team)]
    return teams if state.period.lock else ()
