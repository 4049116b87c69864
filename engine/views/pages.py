"""A seat's pages, and the address that their forms post to."""

import time

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from engine import gateway, limits
from engine.gametype import game_type_of
from engine.models import Seat
from engine.refusals import NoSeat, NotFound, Refusal
from engine.selectors.seats import COOKIE, seat_at, viewer_at
from engine.state import State
from engine.transactions import snapshot
from engine.views.errors import error_page
from engine.views.join import join_box

NEVER_SEATED = "This browser has not joined yet. Enter the code to go on to your page."
CARD_REPLACED = "The card that this screen joined with is no longer good. Ask Control for the new code."


@require_safe
def page(request: HttpRequest, game: str, seat: str, slug: str = "") -> HttpResponse:
    with snapshot():
        if (seated := _seat(request, game, seat)) is None:
            note = CARD_REPLACED if COOKIE in request.COOKIES else NEVER_SEATED
            box = join_box(request, back_to=request.get_full_path(), note=note, status=401)
            box["HX-Refresh"] = "true"
            return box
        try:
            return _render_page(request, seated, slug)
        except Refusal as refusal:
            return error_page(request, refusal.status, refusal.message, home=seated.path)


@require_POST
def do(request: HttpRequest, game: str, seat: str, action: str) -> HttpResponse:
    """The page keeps its own form and places the answer beside it, so nothing typed is ever redrawn or lost."""
    try:
        if (seated := _seat(request, game, seat)) is None:
            raise NoSeat("This screen has lost its seat. Reload the page and enter your code.")
        limits.writes.spend(seated.id)
        return JsonResponse(
            gateway.perform(seated, action, _typed(request), key=request.headers.get("Idempotency-Key"))
        )
    except Refusal as refusal:
        return JsonResponse(refusal.to_json(), status=refusal.status)


def _seat(request: HttpRequest, game: str, seat: str) -> Seat | None:
    return seat_at(game, seat, request.COOKIES.get(COOKIE, ""))


def _render_page(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    viewer = viewer_at(seat, State(seat.game))
    game_type = game_type_of(seat.game)
    pages = [page for page in game_type.pages if viewer.role in page.roles]
    if (shown := next((page for page in pages if page.slug == slug), None)) is None:
        raise NotFound("This seat has no such page.")
    context = {
        "viewer": viewer,
        "is_control": viewer.is_control,
        "team": viewer.team,
        "seat_name": seat.name,
        "game_title": seat.game.title,
        "stylesheet": game_type.stylesheet,
        "now_ms": round(time.time() * 1000),
        "page": shown,
        "tabs": [page for page in pages if page.tab],
    }
    return render(request, shown.template, context | (shown.context(viewer, request) if shown.context else {}))


def _typed(request: HttpRequest) -> QueryDict:
    try:
        typed = request.POST.copy()
    except RequestDataTooBig:
        raise limits.request_too_large() from None
    for name, values in list(typed.lists()):
        typed.setlist(name, [value.replace("\r\n", "\n") for value in values])
    return typed
