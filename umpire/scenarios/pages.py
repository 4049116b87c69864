"""The host's pages for scenarios: download one, upload one, read the findings, see the map, start a game."""

from io import BytesIO
from pathlib import PurePath
from typing import Any

from django import forms
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST, require_safe

from engine.core.forms import Text
from engine.core.registry import game_type_of
from engine.models import Game, Role
from engine.seats.join import for_the_host, seated
from engine.setup.services import create_once
from engine.store.state import State
from engine.store.transactions import snapshot
from engine.tables.opening import open_upload, recoded
from engine.tables.problems import ScenarioError, refusal
from engine.tables.scenario_format import Findings
from engine.tables.sources import WORKBOOK_SUFFIXES, Enclosing, Source, in_hand, suffix_of
from engine.tables.writing import csv_files, workbook, zipped
from engine.tables.zips import MAX_BYTES
from engine.web.uploads import Upload, question, received
from mapboard.rules.pictures import media_type
from mapboard.rules.plates import PLATE
from teams.files import served_at
from umpire.scenarios import library
from umpire.scenarios.library import LibraryEntry

NOTICES = {
    "read": "It has no mistakes, and is ready to play.",
    "restored": "The last change is taken back.",
    "saved": (
        "The game's map, forces, cash, offices, treaties and spheres are saved as this scenario. Wars and their peace "
        "terms, revolts, moods, lasting effects, grants of access and Support start afresh."
    ),
}


class StartForm(forms.Form):
    title = Text(200, required=False)
    games_seen = forms.IntegerField(required=False, min_value=0, max_value=10**9)


@for_the_host
@require_http_methods(["GET", "POST"])
def shelf(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return _shelf(request)
    upload = Upload({})
    try:
        source = opened(upload := received(request, "files"))
        game_type = library.type_of(source)
        if (findings := library.format_of(game_type).examine(source)).errors:
            return _shelf(request, findings, upload)
        wholes = (PurePath(name).stem for name in upload.files if suffix_of(name) in (*WORKBOOK_SUFFIXES, ".zip"))
        whole = next(wholes, "my scenario")
        entry = library.add(game_type, library.format_of(game_type).draft(source), request.POST.get("name") or whole)
    except ScenarioError as error:
        return _shelf(request, Findings(error.problems), upload)
    return after_upload(request, entry, source)


@for_the_host
@require_POST
def blank(request: HttpRequest, key: str) -> HttpResponse | FileResponse:
    make = next((library.format_of(each).blank for each in library.with_scenario_formats() if each.key == key), None)
    if make is None:
        raise Http404
    upload = Upload({})
    try:
        upload = received(request, "map")
        draft = make(recoded({name: in_hand(data) for name, data in upload.files.items()}, upload.encoding))
    except ScenarioError as error:
        return _shelf(request, Findings(error.problems), upload)
    return attachment(f"{PurePath(next(iter(upload.files), 'my-map')).stem}.xlsx", workbook(draft))


@for_the_host
@require_http_methods(["GET", "POST"])
def scenario(request: HttpRequest, key: str, name: str) -> HttpResponse:
    """A new version keeps the old one's map file, unless it brings its own."""
    entry = entry_at(key, name)
    if request.method == "GET":
        return _scenario(request, entry, notice=NOTICES.get(request.GET.get("done", "")))
    upload = Upload({})
    try:
        source = Enclosing(opened(upload := received(request, "files")), entry.open().enclosures)
        if (findings := entry.scenario_format.examine(source)).errors:
            asked = question(request, upload, findings.errors)
            return _scenario(request, entry, status=400, refused=findings, question=asked)
        if entry.is_bundled:
            entry = library.add(entry.game_type, entry.scenario_format.draft(source), f"my {entry.name}")
        else:
            library.replace(entry, entry.scenario_format.draft(source))
    except ScenarioError as error:
        asked = question(request, upload, error.problems)
        return _scenario(request, entry, status=400, refused=Findings(error.problems), question=asked)
    return after_upload(request, entry, source)


@for_the_host
@require_GET
def download(request: HttpRequest, key: str, name: str, form: str) -> FileResponse:
    """A workbook cannot hold a map file. A scenario that can no longer be read still comes as it was stored."""
    entry = entry_at(key, name)
    try:
        draft = entry.scenario_format.draft(entry.open())
    except ScenarioError:
        return attachment(entry.file.name, entry.file.read_bytes())
    data = entry.scenario_format.as_workbook(draft) if form == "xlsx" else zipped(csv_files(draft))
    return attachment(f"{name}.{form}", data)


@for_the_host
@require_POST
def start(request: HttpRequest, key: str, name: str) -> HttpResponse:
    entry, form = entry_at(key, name), StartForm(request.POST)
    if not form.is_valid() or entry.findings().errors:
        return _scenario(request, entry, status=400, form=form)
    opening = entry.game_type.read_scenario(entry.locator)
    game = create_once(entry.game_type, opening, made_from=entry.name, **form.cleaned_data)
    control = game.seats.get(slug=Role.CONTROL)
    return seated(request, control, f"{control.path}cards", as_host=True)


@for_the_host
@require_POST
def take_back(request: HttpRequest, key: str, name: str) -> HttpResponse:
    library.take_back(entry := entry_at(key, name))
    return HttpResponseRedirect(f"{entry.address}?done=restored")


@for_the_host
@require_POST
def delete(request: HttpRequest, key: str, name: str) -> HttpResponse:
    if entry := library.named(name, key):
        library.remove(entry)
    return HttpResponseRedirect("/scenarios")


@for_the_host
@require_POST
def save_game(request: HttpRequest, game: str) -> HttpResponse:
    try:
        with snapshot():
            state = State(get_object_or_404(Game, slug=game))
            game_type = game_type_of(state.game)
            if (from_game := (scenario_format := library.format_of(game_type)).from_game) is None:
                raise refusal(f"A game of {game_type.name} cannot be saved as a scenario.")
            draft, title = from_game(state), f"{state.game.slug[:30]} turn {state.turn}"
        entry = library.add(game_type, scenario_format.draft(draft), title)
    except ScenarioError as error:
        return _shelf(request, Findings(error.problems))
    return HttpResponseRedirect(f"{entry.address}?done=saved")


@for_the_host
@require_GET
def preview_file(request: HttpRequest, key: str, name: str, file: str) -> HttpResponse:
    entry = entry_at(key, name)
    read = entry.findings().scenario
    return _map_file(
        file, entry.scenario_format.preview(read).files.get(file) if entry.scenario_format.preview and read else None
    )


@require_safe
def map_file(request: HttpRequest, digest: str, file: str) -> HttpResponse:
    """A game's own map. It holds no secret, and only the game's pages know its address."""
    response = _map_file(file, served_at(f"{digest}/{file}"))
    response["Cache-Control"] = "private, max-age=31536000, immutable"
    return response


def entry_at(key: str, name: str) -> LibraryEntry:
    if (entry := library.named(name, key)) is None:
        raise Http404
    return entry


def attachment(name: str, data: bytes) -> FileResponse:
    return FileResponse(BytesIO(data), as_attachment=True, filename=name)


def _map_file(name: str, data: bytes | None) -> HttpResponse:
    """Whatever an upload or an archive put in it, a browser takes it for a picture or for data, and runs nothing."""
    if data is None:
        raise Http404
    headers = {"Content-Security-Policy": "sandbox; default-src 'none'", "X-Content-Type-Options": "nosniff"}
    return HttpResponse(data, "application/json" if name == PLATE else media_type(data), headers=headers)


def opened(upload: Upload) -> Source:
    if not upload.files:
        raise refusal("Choose a workbook, a zip, or all the CSV files of a folder.")
    return open_upload(upload.files, upload.encoding)


def after_upload(request: HttpRequest, entry: LibraryEntry, source: Source) -> HttpResponse:
    """A sheet or a cell that was passed over is not stored, so this is the one chance to say so."""
    if strays := [*entry.scenario_format.strays(source), *entry.scenario_format.unheaded(source)]:
        return _scenario(request, entry, notice=NOTICES["read"], strays=strays)
    return HttpResponseRedirect(f"{entry.address}?done=read")


def _shelf(request: HttpRequest, refused: Findings[Any] | None = None, upload: Upload | None = None) -> HttpResponse:
    context = {
        "entries": library.entries(),
        "games": [game for game in Game.objects.order_by("-created") if _can_be_saved(game)],
        "refused": refused,
        "question": refused and upload and question(request, upload, refused.errors),
        "blanks": [game_type for game_type in library.with_scenario_formats() if library.format_of(game_type).blank],
        "name": request.POST.get("name", ""),
        "most_bytes": MAX_BYTES,
    }
    return render(request, "umpire/scenarios/shelf.html", context, status=400 if refused else 200)


def _can_be_saved(game: Game) -> bool:
    scenario_format = game_type_of(game).scenario_format
    return bool(scenario_format and scenario_format.from_game)


def _scenario(request: HttpRequest, entry: LibraryEntry, *, status: int = 200, **more: Any) -> HttpResponse:
    findings = entry.findings()
    context = {"entry": entry, "findings": findings, "games_seen": Game.objects.count(), "most_bytes": MAX_BYTES}
    if findings.scenario is not None:
        opening = entry.game_type.read_scenario(entry.locator)
        context |= {"opening": opening, "turn_seconds": opening.timetable.of_turn(opening.turns).turn_seconds}
        context |= {"edits": entry.scenario_format.edits_of(findings.scenario)}
        if entry.scenario_format.preview:
            preview = entry.scenario_format.preview(findings.scenario)
            context |= {**preview.context, "preview": preview.template, "has_map_file": bool(preview.files)}
    return render(request, "umpire/scenarios/scenario.html", context | more, status=status)
