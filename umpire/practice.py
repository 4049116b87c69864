"""The host's two ways to try a game before the day: practice against caretakers, and a rehearsal at speed."""

from dataclasses import replace

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods

from engine.core import gateway
from engine.core.calendar import clock_face
from engine.core.registry import game_type_of
from engine.core.running_timetable import RESET, SPEED
from engine.models import Game, Role
from engine.refusals import Refusal
from engine.rehearsal.actions import REHEARSE, why_no_rehearsal
from engine.seats.join import for_the_host, seated
from engine.setup.services import create_game, just_made
from engine.store.state import State
from engine.store.transactions import adding_a_game
from games.gunboat.gametype import GUNBOAT
from games.gunboat.scenario.reader import read_scenario
from games.gunboat.setup.services import opening_of
from umpire.scenarios import library


class PracticeForm(forms.Form):
    scenario = forms.ChoiceField(choices=lambda: [(each.name, each.name) for each in library.playable(GUNBOAT)])
    power = forms.CharField()
    peaceful = forms.BooleanField(required=False)
    games_seen = forms.IntegerField(required=False, min_value=0, max_value=1_000_000)


@for_the_host
@require_http_methods(["GET", "POST"])
def practice(request: HttpRequest) -> HttpResponse:
    form = PracticeForm(request.POST or None)
    if form.is_valid() and (game := _start(**form.cleaned_data)):
        return seated(request, game.seats.get(team=form.cleaned_data["power"]), as_host=True)
    context = {
        "scenarios": [(each, read_scenario(each.locator)) for each in library.playable(GUNBOAT)],
        "games_seen": Game.objects.count(),
        "problem": "Please choose one of these powers." if request.method == "POST" else "",
    }
    return render(request, "umpire/practice.html", context, status=400 if context["problem"] else 200)


@for_the_host
@require_http_methods(["GET", "POST"])
def rehearsal(request: HttpRequest, game: str) -> HttpResponse:
    found, problem, status = get_object_or_404(Game, slug=game), "", 200
    control = found.seats.get(slug=Role.CONTROL)
    if request.method == "POST":
        try:
            if "reset" in request.POST:
                gateway.perform(control, RESET, {}, key=request.POST.get("key"))
                return HttpResponseRedirect(f"{request.path}?reset")
            fields = {"teams": request.POST.getlist("caretakers")}
            gateway.perform(control, REHEARSE, fields, key=request.POST.get("key"))
            return seated(request, control, as_host=True)
        except Refusal as refusal:
            problem, status = refusal.message, refusal.status
    state = State(found)
    context = {
        "game": found,
        "control": control,
        "clock": clock_face(state),
        "step_word": game_type_of(found).livery.step,
        "why_not": why_no_rehearsal(state),
        "teams": state.teams.values() if game_type_of(found).caretaker else (),
        "turn_seconds": state.timetable.turn_seconds // SPEED,
        "was_reset": "reset" in request.GET,
        "problem": problem,
    }
    return render(request, "umpire/rehearsal.html", context, status=status)


def _start(*, scenario: str, power: str, peaceful: bool, games_seen: int | None) -> Game | None:
    read = read_scenario(library.LibraryEntry(GUNBOAT, scenario).locator)
    names = {each.key: each.name for each in read.powers}
    if power not in names:
        return None
    title = f"Practice as {names.pop(power)}: {read.title}"
    made_from = f"{scenario}, a quiet world" if peaceful else scenario
    with adding_a_game():
        if twin := just_made(GUNBOAT, made_from, title, games_seen):
            return twin
        opening = replace(opening_of(read), timed=False, umpired=False)
        game = create_game(GUNBOAT, opening, title=title, made_from=made_from)
        control = game.seats.get(slug=Role.CONTROL)
        gateway.perform(control, "clock.start", {})
        gateway.perform(control, "caretakers.start", {"teams": list(names), "peaceful": peaceful})
    return game
