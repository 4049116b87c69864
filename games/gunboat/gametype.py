"""Send Another Gunboat, as the engine sees it."""

from engine.actions import ENGINE_ACTIONS
from engine.actions.orders import action_for
from engine.gametype import GameType
from engine.views.screens import ENGINE_PANELS
from finance.actions import FINANCE_ACTIONS
from finance.invariants import FINANCE_INVARIANTS
from games.gunboat.actions import ACTIONS, ORDERS
from games.gunboat.invariants import INVARIANTS
from games.gunboat.rules.questions import RULES
from games.gunboat.scenario import bundled_scenarios
from games.gunboat.selectors.describe import describe
from games.gunboat.selectors.rulebook import year
from games.gunboat.services.setup import read_opening
from games.gunboat.turn import STEPS
from games.gunboat.views import PAGES, PANELS
from mapboard.actions import MAP_ACTIONS
from mapboard.invariants import MAP_INVARIANTS
from mapboard.views import MAP_PANELS
from teams.actions import TEAM_ACTIONS
from treaties.actions import TREATY_ACTIONS
from treaties.views import TREATY_PANELS

MAIN_SCENARIO = "gunboat-1876"

GUNBOAT = GameType(
    key="gunboat",
    name="Send Another Gunboat",
    blurb="Thirteen great powers carve up the world from 1876. About sixty players, and a whole day.",
    stylesheet="gunboat/gunboat.css",
    scenarios=tuple(sorted(bundled_scenarios(), key=lambda name: name != MAIN_SCENARIO)),
    read_scenario=read_opening,
    date=year,
    describe=describe,
    actions=(
        *ENGINE_ACTIONS,
        *TEAM_ACTIONS,
        *MAP_ACTIONS,
        *FINANCE_ACTIONS,
        *TREATY_ACTIONS,
        *map(action_for, ORDERS),
        *ACTIONS,
    ),
    orders=ORDERS,
    steps=STEPS,
    invariants=(*MAP_INVARIANTS, *FINANCE_INVARIANTS, *INVARIANTS),
    panels=(*ENGINE_PANELS, *MAP_PANELS, *TREATY_PANELS, *PANELS),
    pages=PAGES,
    rules=RULES,
)
