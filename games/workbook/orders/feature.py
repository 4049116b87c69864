from engine.core.caps import Cap, Open
from engine.core.feature import Feature
from engine.core.queue import Desk, MatterKind, Urgency
from games.workbook.models import GivenOrder
from games.workbook.orders import actions, selectors, services, views
from games.workbook.scenario.records import Asking, Settled, WorkbookAction
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.store.play import RULING
from games.workbook.store.standing import Status

MOST_A_TURN = 150
MOST_ASKED = 10

ORDERS = Feature(
    actions=actions.ACTIONS,
    rolls=(services.THROW,),
    describe=selectors.describe,
    panels=views.PANELS,
    pages=views.PAGES,
    desk=Desk(cases=(views.cases,), matters=(MatterKind(RULING, "For you to judge", Urgency.PLAYERS_WAIT),)),
)


def actions_of(book: Rulebook) -> Feature:
    return Feature(
        actions=tuple(actions.action_for(book, action) for action in book.actions),
        caps=tuple(_cap_on(action) for action in book.actions if _reaches_others(action)),
    )


def _reaches_others(action: WorkbookAction) -> bool:
    """It lands on Control's desk, or carries the player's own words."""
    return action.settled is Settled.CONTROL or any(ask.kind is Asking.TEXT for ask in action.asks)


def _cap_on(action: WorkbookAction) -> Cap:
    """A workbook's own limit is a rule of its game, and stands."""
    waiting = Open(
        max(MOST_ASKED, action.limit or 0),
        f"orders to “{action.name}” on Control's desk",
        "Wait for an answer, or withdraw one.",
        lambda state, team: state.where(GivenOrder, status=Status.ASKED.value),
    )
    most, opens = max(MOST_A_TURN, (action.limit or 0) + 1), (waiting,) * (action.settled is Settled.CONTROL)
    return Cap(f"do.{action.key}", most, f"orders to “{action.name}”", opens, each_seat=True)
