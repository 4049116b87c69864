"""Before the day: the cast list, and each team's pack."""

from engine.gametype import TEAMS_ONLY, Page
from games.gunboat.chapter import Chapter
from games.gunboat.views.packs import pack_page
from teams import casting

PACKS = Chapter(actions=(casting.LOAD,), pages=(Page("pack", "gunboat/pack.html", TEAMS_ONLY, context=pack_page),))
