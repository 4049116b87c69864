"""Order forms. They rest on the workbook alone, and look the same whatever groups a player is in."""

from dataclasses import dataclass

from django.http import HttpRequest

from engine.core.audience import Viewer
from engine.core.feature import Context
from engine.store.state import State
from engine.wording import listed
from features.paper.views import printed
from games.workbook.formulas.english import in_english, times_a_turn
from games.workbook.formulas.world import Sort
from games.workbook.handbook.knowledge import SeatKnowledge
from games.workbook.handbook.sentences import Sentences
from games.workbook.orders.selectors import usual_cost
from games.workbook.scenario.records import Ask, Asking, Settled, WorkbookAction
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.store.seats import book_of, name_of

MOST_TICKS, MOST_LINES = 12, 4
SETTLED = {Settled.NOW: "Done at once", Settled.SEALED: "Sealed", Settled.CONTROL: "Control decides"}


@dataclass(frozen=True)
class Blank:
    """With no `ticks` it is a line to write on."""

    label: str
    ticks: tuple[str, ...] = ()
    hint: str = ""
    is_prose: bool = False


@dataclass(frozen=True)
class Slip:
    name: str
    terms: list[str]
    text: str
    blanks: list[Blank]
    uses: range


def links(state: State) -> dict[str, str]:
    return {"For every seat": "", "A blank one": "?blank=yes"}


def order_forms(viewer: Viewer, request: HttpRequest) -> Context:
    book, wanted = book_of(viewer.state), request.GET.get("team")
    seats = [seat for team in book.teams if wanted in (None, team.key) for seat in seats_at(book, team.key)]
    sheets = [(name_of(book, seat), slips) for seat in seats if (slips := _slips(book, seat))]
    return printed(viewer.state) | {
        "sheets": [("", [])] if request.GET.get("blank") or not sheets else sheets,
        "has_votes": bool(book.votes),
        "has_trades": any(each.tradable for each in book.tracks) or any(each.tradable for each in book.items),
    }


def seats_at(book: Rulebook, team: str) -> list[str]:
    return [team, *(role.seat for role in book.roles if role.team == team)]


def _slips(book: Rulebook, seat: str) -> list[Slip]:
    """A group's actions go on the line for any other, which every form has."""
    say, groups = Sentences(SeatKnowledge(book, seat)), book.glossary.groups
    return [
        Slip(
            action.name,
            _terms(book, action),
            say.text(action.text),
            [_blank(book, ask) for ask in action.asks],
            range(min(action.limit or 1, MOST_LINES)),
        )
        for action in book.actions
        if seat in book.seats_in(tuple(part for part in action.who if part not in groups))
    ]


def _terms(book: Rulebook, action: WorkbookAction) -> list[str]:
    phases = dict.fromkeys(phase.name for phase in book.phases if phase.key in action.phases)
    limit = times_a_turn(action.limit).capitalize() if action.limit else ""
    cost = f"Costs {usual_cost(book, action)}" if action.cost else ""
    return list(filter(None, [listed(phases) or "Any time", cost, limit, SETTLED[action.settled]]))


def _blank(book: Rulebook, ask: Ask) -> Blank:
    """Items and a group's members are never listed, since they may be secret."""
    glossary, label = book.glossary, ask.name.replace("_", " ").capitalize()
    if ask.least and ask.most:
        return Blank(label, hint=f"{in_english(glossary, ask.least)} to {in_english(glossary, ask.most)}")
    if ask.kind is not Asking.MEMBER:
        return Blank(label, ask.choices, is_prose=ask.kind is Asking.TEXT)
    members = glossary.sets.get(ask.among, ())
    is_listed = len(members) <= MOST_TICKS and all(each.sort in (Sort.TEAM, Sort.PLACE) for each in members)
    return Blank(label, tuple(map(glossary.name, members)) if is_listed else ())
