"""Governments, shuffles, Domestic Support and world events (rulebook sections 2, 3, 13 and 14)."""

from engine.gametype import TEAMS_ONLY, Page, Panel
from games.gunboat.chapter import Chapter
from games.gunboat.views import politics
from teams.actions import TEAM_ACTIONS

POLITICS = Chapter(
    actions=TEAM_ACTIONS,
    panels=(Panel("cabinet", "teams/panels/cabinet.html", politics.cabinet, TEAMS_ONLY),),
    pages=(Page("cabinet", "gunboat/cabinet.html", TEAMS_ONLY, "Cabinet"),),
)
