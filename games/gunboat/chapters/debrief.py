"""The end of the day. Each turn's snapshot is taken once every other chapter has finished with it."""

from engine import spreadsheets
from engine.gametype import CONTROL_ONLY, TEAMS_ONLY, Download, Keepsake, Page, Panel, Step
from games.gunboat.actions.debrief import ACTIONS
from games.gunboat.chapter import Chapter
from games.gunboat.selectors.ledgers import LEDGERS
from games.gunboat.services import positions
from games.gunboat.views import debrief

DEBRIEF = Chapter(
    actions=ACTIONS,
    lay_out=(positions.keep_the_opening,),
    steps={"planning": Step(end=(positions.keep_the_turn,))},
    describe=(debrief.describe,),
    panels=(
        Panel("debrief", "debrief/standing.html", debrief.standing, CONTROL_ONLY),
        Panel("secrets", "debrief/secrets.html", debrief.secret_list, CONTROL_ONLY),
        Panel("revealed", "debrief/revealed.html", debrief.told, public=True),
        Panel("debrief-wall", "debrief/wall.html", debrief.wall, public=True),
    ),
    pages=(
        Page("debrief", "debrief/tab.html", CONTROL_ONLY, "Debrief", debrief.control_tab, seldom=True),
        Page("debrief", "debrief/table.html", TEAMS_ONLY, context=debrief.team_page),
    ),
)
KEEPSAKE = Keepsake(debrief.is_given, debrief.take_home)
DOWNLOADS = (
    Download("story.html", lambda state: debrief.take_home(state).encode()),
    Download("ledgers.xlsx", spreadsheets.as_workbook(LEDGERS)),
    *(Download(f"{name}.csv", spreadsheets.as_csv(ledger)) for name, ledger in LEDGERS.items()),
)
