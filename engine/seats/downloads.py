"""Files to carry away: a game type's own for Control, and the page that players take home."""

import hashlib
import threading
import uuid
from functools import lru_cache
from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.utils.text import slugify
from django.views.decorators.http import require_GET

from engine.core.registry import game_type_of
from engine.models import Game
from engine.refusals import NotFound, Refusal
from engine.seats.pages import control_at
from engine.store.state import State
from engine.store.transactions import snapshot
from engine.web import csp
from engine.web.errors import error_page

# A whole hall scans the code at once, and the page is written once for all of them.
_writing = threading.Lock()


def take_home_path(game: Game) -> str:
    return f"/take-home/{game.slug}/{_token(game)}"


@require_GET
def download(request: HttpRequest, game: str, seat: str, name: str) -> HttpResponseBase:
    try:
        with snapshot():
            state = State(control_at(request, game, seat).game)
            game_type = game_type_of(state.game)
            filename = f"{slugify(game_type.livery.name) or game}-{name}"
            for each in game_type.downloads:
                if each.name == name:
                    return FileResponse(BytesIO(each.make(state)), as_attachment=True, filename=filename)
        raise NotFound("This game has no such file.")
    except Refusal as refusal:
        return error_page(request, refusal.status, refusal.message)


@require_GET
def take_home(request: HttpRequest, game: str, token: str) -> HttpResponseBase:
    """It needs no seat, and gives none."""
    with snapshot():
        found = Game.objects.filter(slug=game).first()
        offered = game_type_of(found).take_home if found else None
        if not (found and offered and constant_time_compare(token, _token(found)) and offered.is_given(State(found))):
            return error_page(request, 404, "There is nothing to take home here. Ask Control to show the code.")
        if request.GET.keys().isdisjoint(["save", "read"]):
            return render(
                request, "engine/seats/take_home.html", {"title": found.title, "livery": game_type_of(found).livery}
            )
        with _writing:
            page = _written(found.id, found.head)
    if "save" in request.GET:
        return FileResponse(BytesIO(page), as_attachment=True, filename=f"{game}.html")
    return HttpResponse(page, headers={csp.HEADER: csp.for_a_saved_page(page.decode())})


@lru_cache(maxsize=2)
def _written(game_id: uuid.UUID, head: int) -> bytes:
    state = State(Game.objects.get(id=game_id))
    offered = game_type_of(state.game).take_home
    return offered.write(state).encode() if offered else b""


def _token(game: Game) -> str:
    return hashlib.blake2s(game.id.bytes, digest_size=5, person=b"keepsake").hexdigest()
