from collections.abc import Iterator

from django.http import HttpRequest

from engine.core.audience import Viewer
from engine.core.audience_field import audience_choices
from engine.core.calendar import turns_to_come
from engine.core.feature import CONTROL_ONLY, Answer, Context, Page, Panel
from engine.core.queue import Case, Desk, MatterKind, Urgency
from engine.core.running_timetable import rehearsal_of
from engine.core.time_fields import period_names
from engine.injects import selectors, services
from engine.injects.selectors import InjectStatus
from engine.refusals import NotFound
from engine.web.parameters import number_in
from engine.wording import length_of_time


def listed(viewer: Viewer) -> Context:
    found = selectors.injects(viewer)
    return {
        "to_come": [each for each in found if each.status is not InjectStatus.SENT],
        "sent": [each for each in reversed(found) if each.status is InjectStatus.SENT],
        "rehearsing": rehearsal_of(viewer.state) is not None,
    }


def card(viewer: Viewer, request: HttpRequest) -> Context:
    """For a new inject, or to change the one that is asked for."""
    state, number = viewer.state, number_in(request.GET.get("inject", ""))
    chosen = next((each for each in selectors.injects(viewer) if each.inject.number == number), None)
    if number and not chosen:
        raise NotFound("There is no such inject. Another umpire may have dropped it.")
    turns = dict(turns_to_come(state))
    if chosen and chosen.inject.turn >= state.turn:
        turns[chosen.inject.turn] = chosen.date
    return {
        "chosen": chosen,
        "turns": turns.items(),
        "periods": period_names(state).items(),
        "at_turn": chosen.inject.turn if chosen else state.turn,
        "at_step": chosen.inject.period_key if chosen else state.period.key,
        "minute": length_of_time(chosen.inject.seconds) if chosen and chosen.inject.seconds else "",
        "audiences": audience_choices(viewer),
    }


def describe(viewer: Viewer) -> Answer:
    found = {str(each.inject.number): each.to_json() for each in selectors.injects(viewer)}
    return {"injects": found} if found else {}


def _missed(viewer: Viewer) -> Iterator[Case]:
    for each in selectors.injects(viewer, InjectStatus.MISSED):
        key, template = f"inject-{each.inject.number}", "engine/injects/missed.html"
        yield Case(key, "inject", "Not sent", each.inject.text, Urgency.COMING, template, {"each": each})


PANELS = (Panel("injects", "engine/injects/injects.html", listed, CONTROL_ONLY),)
PAGES = (Page("inject", "engine/injects/card.html", CONTROL_ONLY, context=card),)
DESK = Desk(cases=(_missed,), matters=(MatterKind(services.REMINDER, "Reminder", Urgency.DEADLINE),))
