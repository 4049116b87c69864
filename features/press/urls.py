"""Pictures go to and from the server by themselves, so a story's own request stays small enough for the outbox."""

import re
from collections.abc import Callable
from io import BytesIO

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap, trigger_client_event

from engine.api.views import route
from engine.core import limits
from engine.core.audience import Viewer
from engine.core.feature import Answer
from engine.models import Seat
from engine.refusals import NoSeat, NotFound, NotYours, Refusal, TooFast, Unavailable
from engine.seats.join import sitter_of
from engine.seats.pages import LOST_SEAT
from engine.seats.selectors import viewer_at
from engine.store.transactions import reading, writing
from engine.web.parameters import number_in
from features.press import darkroom, pictures, selectors
from features.press.actions import own_outlet
from features.press.models import Outlet

TAKING_A_PICTURE = re.compile(r"/(?:g/[\w-]+|api/v1/games)/[\w-]+(?:/as/[\w-]+)?/pictures/new", re.ASCII)
# Its address is its digest, so it never changes. It may be a draft's, so no proxy is to keep it.
KEPT_BY_THE_BROWSER = {"Cache-Control": "private, max-age=31536000, immutable"}
STORIES_A_PAGE = 100


@require_POST
def take(request: HttpRequest, game: str, seat: str, looking_at: str = "") -> HttpResponse:
    """The page goes on sending a picture until it hears one of these two events."""
    try:
        taker = _seat_at(request, game, seat)
        if looking_at:
            raise NotYours("You are only looking. Write for them from the Press page.")
        taken = _keep(request, taker, request.FILES.get("file", BytesIO()).read)
    except (TooFast, Unavailable) as passing:
        return HttpResponse(status=passing.status)
    except Refusal as refusal:
        told = render(
            request, "features/press/picture_refused.html", {"message": refusal.message}, status=refusal.status
        )
        return trigger_client_event(reswap(told, "outerHTML"), "picture:refused")
    return trigger_client_event(HttpResponse(), "picture:taken", {"picture": taken["picture"]})


@require_safe
def show(request: HttpRequest, game: str, seat: str, digest: str, looking_at: str = "") -> HttpResponse:
    try:
        return _show(request, _seat_at(request, game, seat, looking_at), digest)
    except Refusal as refusal:
        return JsonResponse(refusal.to_json(), status=refusal.status)


def _take(request: HttpRequest, seat: Seat) -> Answer:
    """The body is the file itself."""
    return _keep(request, seat, request.read)


def _keep(request: HttpRequest, seat: Seat, read: Callable[[int], bytes]) -> Answer:
    """The game is not locked while the picture is being developed."""
    limits.writes.spend(seat.id)
    with reading(seat.game_id) as state:
        _outlet(request, viewer_at(seat, state))
    developed = darkroom.develop(read(darkroom.MOST_BYTES_SENT + 1))
    with writing(seat.game_id) as state:
        digest = pictures.keep(state, _outlet(request, viewer_at(seat, state)), developed)
    return {"picture": digest, "width": developed.width, "height": developed.height}


def _show(request: HttpRequest, seat: Seat, digest: str) -> HttpResponse:
    with reading(seat.game_id) as state:
        data = pictures.seen_by(viewer_at(seat, state), digest, small="small" in request.GET)
    return HttpResponse(data, content_type="image/jpeg", headers=KEPT_BY_THE_BROWSER)


def _run(request: HttpRequest, seat: Seat, outlet: str) -> Answer:
    with reading(seat.game_id) as state:
        if (found := state.index(Outlet, "key").get(outlet)) is None:
            raise NotFound("There is no such newspaper.")
        run = selectors.run_of(state, found, before=number_in(request.GET.get("before", "")), most=STORIES_A_PAGE + 1)
        is_own = found in selectors.outlets_written_by(viewer_at(seat, state))
    items = [selectors.as_printed(story) | ({"story": story.number} if is_own else {}) for story in run]
    more = f"{request.path}?before={items[-2]['printed']}" if len(items) > STORIES_A_PAGE else None
    return {"items": items[:STORIES_A_PAGE], "next": more and request.build_absolute_uri(more)}


def _outlet(request: HttpRequest, viewer: Viewer) -> Outlet:
    return own_outlet(viewer, viewer.state.index(Outlet, "key").get(request.GET.get("outlet", "")))


def _seat_at(request: HttpRequest, game: str, seat: str, looking_at: str = "") -> Seat:
    if (sitter := sitter_of(request, game, seat, looking_at)) is None:
        raise NoSeat(LOST_SEAT)
    return sitter.shown


urlpatterns = [
    path("g/<slug:game>/<slug:seat>/pictures/new", take),
    path("g/<slug:game>/<slug:seat>/as/<slug:looking_at>/pictures/new", take),
    path("g/<slug:game>/<slug:seat>/pictures/<slug:digest>", show),
    path("g/<slug:game>/<slug:seat>/as/<slug:looking_at>/pictures/<slug:digest>", show),
    path("api/v1/games/<slug:game>/pictures/new", route("POST")(_take)),
    path("api/v1/games/<slug:game>/pictures/<slug:digest>", route("GET")(_show)),
    path("api/v1/games/<slug:game>/press/<slug:outlet>", route("GET")(_run)),
]
