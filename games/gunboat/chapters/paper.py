"""The way round the app: a physical map's counters, things to print, and catching up from paper."""

from engine.gametype import CONTROL_ONLY, Page, Panel
from games.gunboat.actions.paper import ACTIONS
from games.gunboat.chapter import Chapter
from games.gunboat.views import counters, paper, state_pack

PRINTED = {
    "badges": ("paper/badges.html", paper.badges),
    "briefing": ("paper/briefing.html", paper.briefing),
    "prices": ("paper/prices.html", paper.price_list),
    "orders": ("paper/orders.html", paper.order_forms),
    "battles": ("paper/battles.html", paper.battle_sheets),
    "map": ("paper/map.html", paper.map_sheets),
    "counters": ("paper/counters.html", counters.counter_list),
    "state-pack": ("paper/state_pack.html", state_pack.page),
}

PAPER = Chapter(
    actions=ACTIONS,
    panels=(Panel("counters", "paper/to_move.html", counters.counters_to_move, CONTROL_ONLY),),
    pages=(
        Page("paper", "paper/tab.html", CONTROL_ONLY, "Paper", paper.paper_tab, seldom=True),
        Page("catch-up", "paper/catch_up.html", CONTROL_ONLY, context=paper.catch_up),
        *(Page(f"print-{name}", html, CONTROL_ONLY, context=context) for name, (html, context) in PRINTED.items()),
    ),
)
