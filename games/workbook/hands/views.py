from dataclasses import dataclass

from engine.core.audience import Viewer
from engine.core.feature import CONTROL_ONLY, Context, Page, Panel
from games.workbook.formulas.world import Copy, Sort
from games.workbook.items.selectors import Pile, piled
from games.workbook.rules.store import Revealable
from games.workbook.scenario.records import Item
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.store.seats import book_of, name_of
from games.workbook.store.standing import Standing


@dataclass(frozen=True)
class Tick:
    """Alike copies under one tick. An endless supply has no `count`."""

    value: str
    item: Item
    count: int | None
    at: str = ""
    is_revealed: bool = False


def _seats(book: Rulebook) -> list[str]:
    return [seat for team in book.teams for seat in sorted(book.seats_of(team.key))]


def hands(viewer: Viewer) -> Context:
    state, world = viewer.state, Standing(viewer.state)
    book, held, spare = world.book, dict[str, list[Copy]](), dict[str, list[Tick]]()
    for item in book.items:
        copies = world.copies(item.key)
        for copy in (copy for copy in copies if copy.holder or copy.at):
            held.setdefault(copy.holder, []).append(copy)
        left = sum(not (copy.holder or copy.at) for copy in copies)
        ticks = spare.setdefault(item.deck, [])
        if left or item.endless:
            ticks.append(Tick(item.key, item, None if item.endless else left))

    def tick(pile: Pile) -> Tick:
        is_revealed = any(world.revealed(Revealable(copy=copy.id)) for copy in pile.copies)
        return Tick(pile.copies[0].id, pile.item, len(pile.copies), pile.at, is_revealed)

    return {
        "hands": [
            (seat, state.teams.get(seat), name_of(book, seat), [tick(pile) for pile in piled(state, held[seat])])
            for seat in (*_seats(book), "")
            if seat in held
        ],
        "decks": [
            (deck, _plain(deck), ticks, sum(each.count or 0 for each in ticks), any(not each.count for each in ticks))
            for deck, ticks in sorted(spare.items(), key=lambda each: not each[0])
            if deck or ticks
        ],
    }


def receivers(viewer: Viewer) -> Context:
    book = book_of(viewer.state)
    sets = [
        (key, {"teams": "Every team", "roles": "Every player"}.get(key, f"Every one of: {_plain(key)}"))
        for key, members in book.glossary.sets.items()
        if len(members) > 1 and members[0].sort in (Sort.TEAM, Sort.ROLE)
    ]
    decks = [(deck, _plain(deck)) for deck in book.decks]
    return {"seats": [(seat, name_of(book, seat)) for seat in _seats(book)], "sets": sets, "decks": decks}


def _plain(key: str) -> str:
    return key.replace("_", " ").capitalize()


PANELS = (
    Panel("all-hands", "workbook/hands/all.html", hands, CONTROL_ONLY),
    Panel("handling", "workbook/hands/handling.html", receivers, CONTROL_ONLY),
    Panel("dealing", "workbook/hands/dealing.html", receivers, CONTROL_ONLY),
)
PAGES = (Page("hands", "workbook/hands/page.html", CONTROL_ONLY, "Hands"),)
