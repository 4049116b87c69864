"""Casus belli, treaties and congresses (rulebook sections 10 and 12)."""

from engine.gametype import TEAMS_ONLY, Page, Step
from games.gunboat.actions import causes, treaties
from games.gunboat.chapter import Chapter
from games.gunboat.services.breaches import BREACH
from games.gunboat.services.causes import INTRUSION, let_lapse
from games.gunboat.views import table
from treaties.selectors.documents import documents
from treaties.services.drafts import SPHERE_RULING
from treaties.views import TREATY_PANELS

DIPLOMACY = Chapter(
    actions=(*treaties.ACTIONS, *causes.ACTIONS),
    choices=(BREACH, INTRUSION, SPHERE_RULING),
    steps={"wars": Step(end=(let_lapse,))},
    panels=TREATY_PANELS,
    pages=(Page("foreign-office", "gunboat/foreign_office.html", TEAMS_ONLY, "Foreign Office", table.other_powers),),
    describe=(lambda viewer: {"treaties": [paper.to_json() for paper in documents(viewer)]},),
)
