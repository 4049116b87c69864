import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from engine.core import gateway
from engine.core.audience import Viewer
from engine.core.feature import CONTROL_ONLY, Context, Page, Panel
from engine.core.registry import game_type_of
from engine.models import Seat
from engine.refusals import NotFound, Refusal
from engine.seats.pages import control_at
from engine.store.state import State
from engine.store.transactions import snapshot
from engine.tables.opening import open_upload
from engine.tables.problems import ScenarioError, refusal
from engine.tables.writing import csv_files, zipped
from engine.tables.zips import MAX_BYTES
from engine.web.errors import error_page
from engine.web.uploads import Upload, question, received
from games.workbook.editions import proposals
from games.workbook.editions.actions import REPLACE
from games.workbook.editions.services import InUse
from games.workbook.formulas.world import Sort
from games.workbook.models import Edition
from games.workbook.scenario.rulebook import Rulebook
from games.workbook.starter.excel import as_xlsx
from games.workbook.store.editions import digest_of, draft_in, present
from games.workbook.store.seats import book_of, name_of

NOUNS = ("track", "item", "role", "team")


def as_workbook(state: State) -> bytes:
    return as_xlsx(draft_in(state, present(state)))


def as_zip(state: State) -> bytes:
    return zipped(csv_files(draft_in(state, present(state))))


def frame(viewer: Viewer) -> Context:
    """All that a page's tabs, look and slides are made from. Every seat is sent it, so it holds no secret."""
    book, rulebook = book_of(viewer.state), viewer.state.game.rulebook
    tabs = (book.votes, book.places, *([each for each in of if each.tradable] for of in (book.tracks, book.items)))
    drawn = [book.addresses.get(book.settings.logo), book.own_map, [phase.board for phase in book.phases]]
    text = json.dumps([rulebook["settings"], [bool(each) for each in tabs], drawn], sort_keys=True)
    return {"digest": digest_of(text.encode())[:8]}


def page(viewer: Viewer, request: HttpRequest) -> Context:
    return {"most_bytes": MAX_BYTES}


def additions(viewer: Viewer) -> Context:
    added = present(viewer.state).added if viewer.state.rows(Edition) else []
    return {"added": [(each["sheet"].removesuffix("s"), each.get("name") or each["title"]) for each in added]}


def add(viewer: Viewer, request: HttpRequest) -> Context:
    if (noun := request.GET.get("what", "track")) not in NOUNS:
        raise NotFound("That cannot be added.")
    book = book_of(viewer.state)
    sets = {key: members for key, members in book.glossary.sets.items() if len(members) > 1}
    usual = ("teams", "roles", "places", "items")
    named = [
        (key, key.replace("_", " ").capitalize(), members[0].sort) for key, members in sets.items() if key not in usual
    ]
    return {
        "noun": noun,
        "book": book,
        "sets": named,
        "bodies": [(key, name) for key, name, sort in named if sort in (Sort.TEAM, Sort.ROLE)],
        "seats": [(s, name_of(book, s)) for team in book.teams for s in sorted(book.seats_of(team.key))],
        "kinds": sorted({each.kind for each in (book.teams if noun == "team" else book.items)} - {""}),
        "titles": sorted({role.title for role in book.roles}),
    }


@require_POST
def preview(request: HttpRequest, game: str, seat: str) -> HttpResponse:
    """The workbook is really applied, looked at, and rolled back, so the list cannot mislead."""
    try:
        seated = control_at(request, game, seat)
        game_type_of(seated.game).supplied(Rulebook)
        context = _tried(request, seated)
    except Refusal as refused:
        return error_page(request, refused.status, refused.message)
    return render(request, "workbook/editions/preview.html", context)


def _tried(request: HttpRequest, seat: Seat) -> Context:
    upload, keep_added = Upload({}), "forget_added" not in request.POST
    try:
        if not (upload := received(request, "files")).files:
            raise refusal("Choose a workbook, a zip, or all the CSV files of a folder.")
        with snapshot():
            source = open_upload(upload.files, upload.encoding)
            proposal = proposals.from_upload(State(seat.game), source, keep_added=keep_added)
    except ScenarioError as error:
        asked = question(request, upload, error.problems)
        return {"errors": error.problems, "question": asked, "forget_added": not keep_added}
    token, kept = proposals.set_aside(proposal), [each.get("name") or each["title"] for each in proposal.contents.added]
    with gateway.trial(seat.game_id) as locked:
        try:
            answer = gateway.perform_within(locked, seat, REPLACE.name, {"upload": token})
        except Refusal as refused:
            return {"obstacles": refused.sentences if isinstance(refused, InUse) else [refused.message]}
    return answer | {"token": token, "kept": kept, "warnings": proposal.warnings}


PANELS = (
    Panel("additions", "workbook/editions/additions.html", additions, CONTROL_ONLY),
    Panel("frame", "workbook/editions/frame.html", frame, public=True),
)
PAGES = (
    Page("workbook", "workbook/editions/page.html", CONTROL_ONLY, "Workbook", page, seldom=True),
    Page("add", "workbook/editions/add.html", CONTROL_ONLY, context=add),
)
