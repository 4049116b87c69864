"""The way round the app: a physical map's counters, things to print, and catching up from paper."""

from engine.gametype import CONTROL_ONLY, Page, Panel
from games.gunboat.actions.paper import ACTIONS
from games.gunboat.chapter import Chapter
from games.gunboat.views import paper, state_pack

PRINTED = {
    "badges": paper.badges,
    "briefing": paper.briefing,
    "prices": paper.price_list,
    "orders": paper.order_forms,
    "battles": paper.battle_sheets,
    "map": paper.map_sheets,
    "counters": paper.counter_list,
    "state-pack": state_pack.page,
}

PAPER = Chapter(
    actions=ACTIONS,
    panels=(Panel("counters", "paper/to_move.html", paper.counters_to_move, CONTROL_ONLY),),
    pages=(
        Page("paper", "paper/tab.html", CONTROL_ONLY, "Paper", paper.paper_tab, seldom=True),
        Page("catch-up", "paper/catch_up.html", CONTROL_ONLY, context=paper.catch_up),
        *(
            Page(f"print-{name}", f"paper/{name.replace('-', '_')}.html", CONTROL_ONLY, context=context)
            for name, context in PRINTED.items()
        ),
    ),
)
