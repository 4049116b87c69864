"""The hall display, announcements to the tables, and the test of the hall's network."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from engine.choices.selectors import publicly_wanted
from engine.core.audience import Viewer
from engine.core.audience_field import audience_choices
from engine.core.feature import CONTROL_ONLY, PLAYERS, SEATED, Context, Page, Panel
from engine.core.registry import game_type_of
from engine.hall import selectors
from engine.matters.selectors import answer_alerts
from engine.models import Game
from engine.refusals import NotFound
from engine.seats import admission_rules, seating
from engine.seats.addresses import is_this_machine
from engine.seats.join import kind_of_device
from engine.seats.selectors import hall_of, live_screens
from engine.seats.services import note_arrival
from engine.seats.views import doors, network, teams_page
from engine.store.transactions import writing
from engine.web.parameters import made_in

ANNOUNCEMENTS_SHOWN = 20
NEWCOMERS_SHOWN = 8
APPLICANTS_SHOWN = 2


def notices(viewer: Viewer) -> Context:
    """Control expects devices to join before play begins, so it is told only of later ones."""
    devices = [each for each in seating.devices_seen_by(viewer) if each.joined_in_play or not viewer.is_control]
    hall = doors(viewer)
    own = [applicant for door in hall["doors"] for applicant in door.applicants]
    applicants = admission_rules.for_the_desk(viewer) if viewer.is_control else own
    return hall | {
        "announcements": selectors.unseen_announcements(viewer),
        "alerts": list(game_type_of(viewer.state.game).alerts(viewer)),
        "newcomers": devices[-NEWCOMERS_SHOWN:],
        "applicants": applicants[:APPLICANTS_SHOWN],
        "is_crowded": len(applicants) > APPLICANTS_SHOWN,
    }


def own_notices(viewer: Viewer) -> Context:
    """A team's shared seat has the rest among its table's notices."""
    alerts = [*game_type_of(viewer.state.game).own_alerts(viewer), *answer_alerts(viewer)]
    if not viewer.person_key:
        return {"alerts": alerts, "is_shared": True}
    own = [door for door in admission_rules.doors(viewer) if door.seat.person]
    applicants = [applicant for door in own for applicant in door.applicants]
    return {
        "announcements": selectors.unseen_in_private(viewer),
        "applicants": applicants[:APPLICANTS_SHOWN],
        "alerts": alerts,
        "is_own_seat": True,
    }


def hall_page(viewer: Viewer, request: HttpRequest) -> Context:
    return teams_page(viewer, request) | {"audiences": audience_choices(viewer)}


def announcements(viewer: Viewer, newest: str = "") -> Context:
    """One page, from that announcement back."""
    found = [each for each in selectors.announced(viewer) if not newest or each.announcement.made <= made_in(newest)]
    older = found[ANNOUNCEMENTS_SHOWN].announcement.made if len(found) > ANNOUNCEMENTS_SHOWN else None
    return {"announced": found[:ANNOUNCEMENTS_SHOWN], "older": older, "newest": newest}


def display(viewer: Viewer) -> Context:
    state = viewer.state
    shown = sum(live_screens(viewer)[seat.slug] for seat in seating.seats_seen_by(viewer) if seat.role == "hall")
    return {"slides": game_type_of(state.game).slides, "pinned": hall_of(state).board, "displays": shown}


def calls(viewer: Viewer) -> Context:
    state = viewer.state
    wanted: dict[str, list[object]] = {}
    for team, title in dict.fromkeys(publicly_wanted(state)):
        wanted.setdefault(title, []).append(team)
    return {"calls": list(wanted.items()), "announcement": selectors.in_the_hall(state)}


def slide_choices(viewer: Viewer) -> Context:
    state = viewer.state
    game_type = game_type_of(state.game)
    timely = (slide.key for slide in game_type.slides if slide.during == state.period.key)
    pinned = hall_of(state).board or next(timely, "") or game_type.slide_now(state)
    return {"slides": game_type.slides, "pinned": pinned}


def hall_test(viewer: Viewer, request: HttpRequest) -> Context:
    context = network(viewer, request)
    subject = f"{round(timezone.now().timestamp() * 1000)}@{context['base']}"
    return context | {"link": f"{context['base']}/test/{viewer.state.game.slug}", "subject": subject}


def test_result(viewer: Viewer, subject: str) -> Context:
    """Only a device that arrives after the page was opened counts."""
    since, _, base = subject.partition("@")
    if not (since.isascii() and since.isdigit()):
        raise NotFound("There is no such test.")
    last = hall_of(viewer.state).last_test
    return {"arrival": last if last and last["at"] >= int(since) else None, "base": base}


@require_GET
def arrive(request: HttpRequest, game: str) -> HttpResponse:
    """What a phone opens to test the hall. It needs no seat, and gives none."""
    arrival = {
        "at": round(timezone.now().timestamp() * 1000),
        "name": kind_of_device(request),
        "by": f"{request.scheme}://{request.get_host()}",
        "is_the_server": is_this_machine(request.META.get("REMOTE_ADDR", "")),
    }
    with writing(get_object_or_404(Game, slug=game).id) as state:
        note_arrival(state.game, last_test=arrival)
    return render(request, "engine/hall/arrived.html", arrival | {"livery": game_type_of(state.game).livery})


PANELS = (
    Panel("hall-calls", "engine/hall/calls.html", calls, public=True),
    Panel("slide-choices", "engine/hall/slide_choices.html", slide_choices, public=True),
    Panel("notices", "engine/hall/notices.html", notices, PLAYERS),
    Panel("own-notices", "engine/hall/own_notices.html", own_notices, SEATED, personal=True),
    Panel("display", "engine/hall/display.html", display, CONTROL_ONLY),
    Panel("announcements", "engine/hall/announcements.html", announcements, CONTROL_ONLY),
    Panel("older-announcements", "engine/hall/announcements.html", announcements, CONTROL_ONLY, has_subject=True),
    Panel("hall-test", "engine/hall/test_result.html", test_result, CONTROL_ONLY, has_subject=True),
)
PAGES = (
    Page("hall", "engine/hall/hall.html", CONTROL_ONLY, "Hall", hall_page),
    Page("test-the-hall", "engine/hall/test.html", CONTROL_ONLY, context=hall_test),
)
