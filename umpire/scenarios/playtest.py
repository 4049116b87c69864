"""The host's two ways to try a scenario with nobody else there: play against caretakers, or have them play it out."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from threading import Thread

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods, require_POST
from filelock import BaseFileLock, FileLock, Timeout

from engine.core import gateway
from engine.core.limits import whole_number
from engine.models import Role
from engine.seats.join import for_the_host, seated
from engine.setup.services import create_game, just_made
from engine.store.state import State
from engine.store.transactions import adding_a_game
from engine.web import csp
from umpire.scenarios.library import LibraryEntry
from umpire.scenarios.pages import entry_at

GAMES = {"3": 3, "10": 10, "30": 30}
REFRESH_SECONDS = 3


@for_the_host
@require_POST
def try_alone(request: HttpRequest, name: str) -> HttpResponse:
    """At a team there is no clock and no umpire. Control has both, and caretakers at every table."""
    entry, slug = entry_at("workbook", name), request.POST.get("seat", "")
    scenario = entry.findings().scenario
    if scenario is None or slug == Role.HALL or slug not in scenario.rulebook.everybody:
        return HttpResponseRedirect(entry.address)
    opening, is_control = entry.game_type.read_scenario(entry.locator), slug == Role.CONTROL
    title, made_from = f"A trial of {opening.title}"[:200], f"{entry.name}, as {slug}"
    with adding_a_game():
        if not (game := just_made(entry.game_type, made_from, title, whole_number(request.POST.get("games_seen", "")))):
            opening = replace(opening, timed=is_control, umpired=is_control)
            game = create_game(entry.game_type, opening, title=title, made_from=made_from)
            control, own = game.seats.get(slug=Role.CONTROL), game.seats.get(slug=slug).team
            gateway.perform(control, "clock.start", {})
            if others := [code for code in State(game).teams if code != own]:
                gateway.perform(control, "caretakers.start", {"teams": others})
    return seated(request, game.seats.get(slug=slug), as_host=True)


@for_the_host
@require_http_methods(["GET", "POST"])
def balance(request: HttpRequest, key: str, name: str) -> HttpResponse:
    """A run takes every core, so there is one at a time. It goes on if its page is closed."""
    entry = entry_at(key, name)
    if entry.game_type.caretaker is None:
        raise Http404
    report, lock = _report_of(entry), FileLock(_folder() / "simulation.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        is_ours = _log_of(entry).exists() and not report.exists()
        if request.method == "POST" or not report.exists():
            context = {"entry": entry, "running": is_ours, "busy": not is_ours, "refresh": is_ours and REFRESH_SECONDS}
            return render(request, "umpire/scenarios/simulating.html", context)
    else:
        if request.method == "POST":
            report.unlink(missing_ok=True)
            _log_of(entry).write_text("")
            Thread(
                target=_simulate, args=(entry, GAMES.get(request.POST.get("games", ""), 3), lock), daemon=True
            ).start()
            return HttpResponseRedirect(request.path)
        lock.release()
    if report.exists():
        # The report is a file that stands alone, and knows no address.
        back = format_html('<p class="byline"><a href="{}">Back to its page</a></p></header>', entry.address)
        page = report.read_text(encoding="utf-8").replace("</header>", back, 1)
        return HttpResponse(page, headers={csp.HEADER: csp.for_a_saved_page(page)})
    if not _log_of(entry).exists():
        return HttpResponseRedirect(entry.address)
    problem = _log_of(entry).read_text(encoding="utf-8", errors="replace")[-2000:]
    return render(request, "umpire/scenarios/simulating.html", {"entry": entry, "problem": problem})


def _simulate(entry: LibraryEntry, games: int, lock: BaseFileLock) -> None:
    """As a command of its own, so that it ends with the server's Ctrl+C and leaves no memory behind."""
    words = ["simulate", entry.game_type.key, "--scenario", entry.locator, "--games", str(games), "--keep", "0"]
    try:
        with _log_of(entry).open("wb") as log:
            command = [sys.executable, "-P", "-m", "umpire", *words, "--report", str(_report_of(entry))]
            subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=log, check=False)
    finally:
        lock.release()


def _folder() -> Path:
    (folder := Path(settings.DATA_DIR) / "reports").mkdir(exist_ok=True)
    return folder


def _report_of(entry: LibraryEntry) -> Path:
    return _folder() / f"{entry.game_type.key}.{entry.name}.html"


def _log_of(entry: LibraryEntry) -> Path:
    return _report_of(entry).with_suffix(".log")
