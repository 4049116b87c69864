"""The host's pages for a game's cast list and its team packs."""

import secrets
from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_http_methods

from engine import gateway
from engine.audience import Role, Viewer
from engine.gametype import game_type_of
from engine.models import Game
from engine.refusals import Refusal
from engine.state import State
from engine.tables.opening import open_list
from engine.tables.problems import Problem, ScenarioError
from engine.tables.sources import CsvFiles, Source
from engine.tables.writing import zipped
from engine.tables.zips import MAX_BYTES, too_large
from engine.transactions import snapshot
from teams import cast_list, casting
from teams.cast_list import Cast
from teams.selectors import offices_of, players_of
from umpire.archives import for_the_host
from umpire.scenarios.pages import attachment


@for_the_host
@require_http_methods(["GET", "POST"])
def cast(request: HttpRequest, game: str) -> HttpResponse:
    """What is saved is the preview itself, with every office spelt out, and not the list that it was made from."""
    found = _game(game)
    typed, problems, previewed = request.POST.get("list"), tuple[Problem, ...](), None
    if "previewed" in request.POST:
        try:
            control = found.seats.get(slug=Role.CONTROL)
            gateway.perform(
                control, casting.LOAD.name, {"cast": request.POST["previewed"]}, key=request.POST.get("key")
            )
            return HttpResponseRedirect(f"/games/{found.slug}/cast?saved")
        except Refusal as refusal:
            typed, problems = request.POST["previewed"], (Problem(refusal.message),)
    with snapshot():
        state = State(found)
        if request.method == "POST" and not problems:
            try:
                share_out = "share_out" in request.POST
                previewed = cast_list.read_cast(_given(request), casting.companies(state), share_out=share_out)
            except ScenarioError as error:
                problems = error.problems
        now = casting.cast_of(state)
        staying = {part.name.casefold() for parts in (previewed or {}).values() for part in parts}
        context = {
            "game": found,
            "typed": cast_list.as_text(now, casting.companies(state)) if typed is None and now else typed or "",
            "share_out": "share_out" in request.POST,
            "problems": problems,
            "previewed": previewed and cast_list.as_text(previewed),
            "teams": _teams(state, previewed or now),
            "people": sum(map(len, (previewed or now).values())),
            "leaving": [
                player.name
                for team in state.teams.values()
                for player in players_of(state, team)
                if previewed and player.name.casefold() not in staying
            ],
            "saved": "saved" in request.GET,
            "key": secrets.token_hex(16),
            "most_bytes": MAX_BYTES,
        }
        return render(request, "scenarios/cast.html", context, status=400 if problems else 200)


@for_the_host
@require_GET
def packs(request: HttpRequest, game: str, team: str = "") -> FileResponse:
    """Every team's in a zip, or one team's alone."""
    with snapshot():
        state = State(_game(game))
        write = game_type_of(state.game).team_pack
        if write is None or team not in ("", *state.teams):
            raise Http404
        codes = [team] if team else list(state.teams)
        files = {f"{code}.html": write(Viewer(state, Role.TEAM, code)).encode() for code in codes}
    return attachment(*files.popitem()) if team else attachment(f"{game}-packs.zip", zipped(files))


def _game(slug: str) -> Game:
    game = get_object_or_404(Game, slug=slug)
    if game_type_of(game).team_pack is None:
        raise Http404
    return game


def _given(request: HttpRequest) -> Source:
    if (file := request.FILES.get("file")) is None:
        return CsvFiles({"cast.csv": request.POST.get("list", "").encode()})
    if (file.size or 0) > MAX_BYTES:
        raise too_large()
    return open_list(file.name or "", file.read())


def _teams(state: State, cast: Cast) -> list[dict[str, Any]]:
    rows = []
    for code, team in state.teams.items():
        titles = {office.kind: office.title for office in offices_of(state, team)}
        parts = [(part.name, [titles[post] for post in part.posts]) for part in cast.get(code, [])]
        rows.append({"team": team, "parts": parts})
    return rows
