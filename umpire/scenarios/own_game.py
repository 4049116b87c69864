"""The host's pages for a megagame of their own: the starter workbook, its upload, and the preview of its seats."""

from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from engine.core.gametype import GameType
from engine.core.registry import game_types
from engine.seats.join import for_the_host
from engine.tables.problems import ScenarioError
from engine.tables.scenario_format import Findings
from engine.tables.zips import MAX_BYTES
from engine.web.uploads import Upload, question, received
from games.workbook.preview import views
from games.workbook.starter.files import WRITERS, starter
from umpire.scenarios import library
from umpire.scenarios.pages import after_upload, attachment, entry_at, opened

WORKBOOK = "workbook"


@for_the_host
@require_http_methods(["GET", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    """However broken the upload, it is read as a workbook, and never taken for another game's scenario."""
    game_type, upload = _game_type(), Upload({})
    if request.method == "GET":
        return _page(request)
    try:
        source = opened(upload := received(request, "files"))
        findings = library.format_of(game_type).examine(source)
        if findings.scenario is None:
            return _page(request, findings, upload)
        draft = library.format_of(game_type).draft(source)
        entry = library.add(game_type, draft, findings.scenario.rulebook.settings.title)
    except ScenarioError as error:
        return _page(request, Findings(error.problems), upload)
    return after_upload(request, entry, source)


@for_the_host
@require_GET
def download_starter(request: HttpRequest, ending: str) -> FileResponse:
    if ending not in WRITERS:
        raise Http404
    return attachment(f"our-megagame.{ending}", starter(ending))


@for_the_host
@require_GET
def preview(request: HttpRequest, name: str) -> HttpResponse:
    entry = entry_at(WORKBOOK, name)
    if (scenario := entry.findings().scenario) is None:
        return HttpResponseRedirect(entry.address)
    context = views.seat_page(scenario.rulebook, request.GET)
    return render(request, "workbook/preview/page.html", {"entry": entry, **context})


@for_the_host
@require_GET
def formula(request: HttpRequest, name: str) -> HttpResponse:
    if (scenario := entry_at(WORKBOOK, name).findings().scenario) is None:
        raise Http404
    return render(request, "workbook/preview/trial.html", views.trial(scenario.rulebook, request.GET))


def _game_type() -> GameType:
    if WORKBOOK not in game_types():
        raise Http404
    return game_types()[WORKBOOK]


def _page(request: HttpRequest, refused: Findings[Any] | None = None, upload: Upload | None = None) -> HttpResponse:
    entries = [entry for entry in library.entries() if entry.game_type.key == WORKBOOK]
    context = {
        "own": [entry for entry in entries if not entry.is_bundled],
        "examples": [entry for entry in entries if entry.is_bundled],
        "refused": refused,
        "question": refused and upload and question(request, upload, refused.errors),
        "most_bytes": MAX_BYTES,
    }
    return render(request, "umpire/scenarios/own_game.html", context, status=400 if refused else 200)
