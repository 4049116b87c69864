"""The host's own page: start a game, or open one. Anyone else is led to their seat, or to the join box."""

from typing import Any

from django import forms
from django.db import DatabaseError
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_GET, require_http_methods, require_POST, require_safe

from engine.backups.shelves import second_folder
from engine.core import gateway
from engine.core.audience import Viewer
from engine.core.calendar import clock_face
from engine.core.forms import Text
from engine.core.gametype import GameType
from engine.core.registry import game_type_of, game_types
from engine.models import Device, Entry, Game, Role
from engine.refusals import Refusal
from engine.seats.addresses import addresses_for, chosen_address
from engine.seats.admission_rules import doors
from engine.seats.host import HOST_COOKIE, host_token, is_host
from engine.seats.join import front_door, join_box, remember, seated
from engine.seats.selectors import hall_of
from engine.setup.services import create_once
from engine.store.state import State
from engine.store.together import states_of
from engine.web.errors import error_page
from features.cast.casting import Casting
from umpire.scenarios import library


class NewGameForm(forms.Form):
    title = Text(200, required=False)
    scenario = forms.ChoiceField(
        choices=lambda: [(f"{kind.key}/{each.name}", each.name) for kind, shelf in _shelves() for each in shelf]
    )
    games_seen = forms.IntegerField(required=False)


@require_GET
def become_host(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, host_token()):
        return join_box(request, problem="That is not this server's host link.", status=404)
    response = HttpResponseRedirect("/")
    remember(response, request, HOST_COOKIE, token)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: HttpRequest) -> HttpResponse:
    if not is_host(request.COOKIES):
        return join_box(request, status=403) if request.method == "POST" else front_door(request)
    form = NewGameForm(request.POST or None)
    if form.is_valid():
        control = _start(**form.cleaned_data).seats.get(slug=Role.CONTROL)
        return seated(request, control, f"{control.path}cards", as_host=True)
    addresses, copied = addresses_for(request), request.GET.get("copied")
    opened = (request.GET.get("loaded"), copied)
    games = sorted(_last_played_first(), key=lambda game: (game.simulated, game.slug not in opened))
    called_at = set(Device.objects.filter(waiting=True, removed=False).values_list("game_id", flat=True))
    context = {
        "form": form,
        "types": game_types().values(),
        "shelves": _shelves(),
        "games": [_listing(state, has_callers=state.game.id in called_at) for state in states_of(games)],
        "arrived": next((game for game in games if game.slug in opened), None),
        "is_copy": copied is not None,
        "has_second_copy": second_folder() is not None,
        "addresses": addresses,
        "chosen": chosen_address(addresses, hall_of(State(games[0])).address if games else ""),
    }
    return render(request, "umpire/lobby.html", context, status=400 if form.errors else 200)


@require_POST
def let_in(request: HttpRequest, game: str) -> HttpResponse:
    """With no umpire the host is one of the players, and should not have to open Control's desk for this."""
    if not is_host(request.COOKIES):
        return join_box(request, status=403)
    control = get_object_or_404(Game, slug=game).seats.get(slug=Role.CONTROL)
    fields = request.POST.copy()
    fields.pop("csrfmiddlewaretoken", None)
    try:
        gateway.perform(control, "devices.let_in", fields)
    except Refusal as refusal:
        return error_page(request, refusal.status, refusal.message)
    return HttpResponseRedirect("/")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Game.objects.exists()
    except DatabaseError:
        return HttpResponse("The database is out of reach.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def _last_played_first() -> list[Game]:
    """On a spare laptop, the game that was rescued is older than the demo."""
    last_played = Entry.objects.filter(game=OuterRef("pk")).order_by("-number").values("at")[:1]
    return list(Game.objects.order_by(Subquery(last_played).desc(), "-created").prefetch_related("seats"))


def _shelves() -> list[tuple[GameType, list[library.LibraryEntry]]]:
    return [(game_type, library.playable(game_type)) for game_type in game_types().values()]


def _start(*, title: str, scenario: str, games_seen: int | None) -> Game:
    key, name = scenario.split("/")
    game_type = game_types()[key]
    opening = game_type.read_scenario(library.LibraryEntry(game_type, name).locator)
    return create_once(game_type, opening, made_from=name, title=title, games_seen=games_seen)


def _scenario_of(game: Game) -> str:
    """An organiser's copy often keeps the title of what it was copied from, so it goes by its own name as well."""
    game_type = game_type_of(game)
    is_own = game.made_from and game.made_from.partition(",")[0] not in game_type.scenarios
    if not game.scenario:
        return f"{game_type.name} ({game.made_from})" if game.made_from else game_type.name
    return f"{game.scenario} ({game.made_from})" if is_own else game.scenario


def _listing(state: State, *, has_callers: bool) -> dict[str, Any]:
    game = state.game
    seats = {seat.slug: seat for seat in game.seats.all()}
    return {
        "game": game,
        "scenario": _scenario_of(game),
        "has_cast": game_type_of(game).supplies_a(Casting),
        "has_packs": game_type_of(game).team_pack is not None,
        "clock": clock_face(state),
        "doors": doors(Viewer(state, Role.CONTROL)) if has_callers and not state.calendar.umpired else [],
        "control": seats["control"],
        "hall": seats["hall"],
        "umpires": [seat for seat in seats.values() if seat.is_control and seat.is_added],
        "teams": [(team, seats[code]) for code, team in state.teams.items()],
    }
