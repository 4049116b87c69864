"""Control's last word on orders and figures."""

from engine.gametype import CONTROL_ONLY, Page, Panel
from games.gunboat.actions.overrides import ACTIONS
from games.gunboat.chapter import Chapter
from games.gunboat.views import overrides

OVERRIDES = Chapter(
    actions=ACTIONS,
    panels=(Panel("figures", "gunboat/panels/figures.html", overrides.figures, CONTROL_ONLY),),
    pages=(
        Page("type-in", "gunboat/type_in.html", CONTROL_ONLY, context=overrides.typing_page),
        Page("read-back", "gunboat/read_back.html", CONTROL_ONLY, context=overrides.read_back),
    ),
)
