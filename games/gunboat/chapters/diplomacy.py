"""Casus belli, treaties and congresses (rulebook sections 10 and 12)."""

from engine.gametype import TEAMS_ONLY, Page
from games.gunboat.chapter import Chapter
from games.gunboat.views import table
from treaties.actions import TREATY_ACTIONS
from treaties.selectors import documents
from treaties.views import TREATY_PANELS

DIPLOMACY = Chapter(
    actions=TREATY_ACTIONS,
    panels=TREATY_PANELS,
    pages=(Page("foreign-office", "gunboat/foreign_office.html", TEAMS_ONLY, "Foreign Office", table.other_powers),),
    describe=(lambda viewer: {"treaties": [paper.to_json() for paper in documents(viewer)]},),
)
