"""The card that Control's command box opens for any action."""

import re
from dataclasses import dataclass

from django import forms
from django.http import HttpRequest

from engine.core.audience import Audience, Viewer
from engine.core.audience_field import AudienceField
from engine.core.calendar import step_word
from engine.core.feature import CONTROL_ONLY, Context, Page
from engine.core.forms import KeyField, KeysField, Shares, Word, Words
from engine.core.gateway import form_for
from engine.core.registry import game_type_of
from engine.core.time_fields import PeriodKey, period_names
from engine.models import GameRow, Role, Team
from engine.seats.selectors import all_seats
from engine.wording import capital

NAMING = ("name", "headline", "title", "summary", "text")
LONG_TEXT = 1000
CONTROLS = (
    (Shares, "shares"),
    (KeysField, "several"),
    (Words, "words"),
    (forms.BooleanField, "tick"),
    (forms.IntegerField, "figure"),
)


@dataclass(frozen=True)
class CommandField:
    """One field of an action's form, ready to draw."""

    name: str
    label: str
    control: str
    required: bool
    hint: str
    options: list[tuple[str, str]] | None


def action_card(viewer: Viewer, request: HttpRequest) -> Context:
    """Any action's own form, drawn from its fields."""
    action = game_type_of(viewer.state.game).action(request.GET.get("name", ""))
    form = form_for(action, Role.CONTROL, viewer.state)
    # A form that is not drawn from a row has no version of it to clash with.
    fields = {name: field for name, field in form.fields.items() if name != "version" or field.required}
    # The reason for a waiver is asked for only if the rules refuse.
    fields.pop("waiver", None)
    blanks = [_blank(viewer, name, field) for name, field in fields.items()]
    return {
        "action": action,
        "title": worded(viewer, action.title),
        "partial": form.partial,
        "blanks": sorted(blanks, key=lambda each: each.name != "team"),
    }


def worded(viewer: Viewer, text: str) -> str:
    """An action is described once for every game type, and each has its own word for a step."""
    word = step_word(viewer.state)
    return re.sub(r"\b([Ss])tep(?=s?\b)", lambda found: word if found[1] == "s" else capital(word), text)


def _blank(viewer: Viewer, name: str, field: forms.Field) -> CommandField:
    options = _options(viewer, name, field)
    usual = "prose" if (getattr(field, "max_length", 0) or 0) > LONG_TEXT else "line" if options is None else "one"
    control = next((control for kind, control in CONTROLS if isinstance(field, kind)), usual)
    label = str(field.label or name.replace("_", " ").capitalize())
    hint = str(field.help_text).replace("`", "")
    return CommandField(name, worded(viewer, label), control, field.required, worded(viewer, hint), options)


def _options(viewer: Viewer, name: str, field: forms.Field) -> list[tuple[str, str]] | None:
    if isinstance(field, Word):
        return [(key, getattr(word, "label", key.replace("_", " ").capitalize())) for key, word in field.words.items()]
    if isinstance(field, AudienceField):
        return [(key, capital(Audience.from_keys([key]).in_words(viewer.state))) for key in field.keys_taken()]
    if isinstance(field, KeyField):
        return sorted(((str(key), _name_of(row, key)) for key, row in field.rows().items()), key=lambda pair: pair[1])
    if isinstance(field, PeriodKey):
        return list(period_names(viewer.state).items())
    if name == "seat":
        return [(slug, seat.name) for slug, seat in all_seats(viewer.state).items()]
    if name == "board":
        return [(slide.key, slide.title) for slide in game_type_of(viewer.state.game).slides]
    return None


def _name_of(row: GameRow, key: object) -> str:
    name = next((str(words)[:90] for each in NAMING if (words := getattr(row, each, ""))), str(key))
    owner = getattr(row, "team", None)
    return f"{owner.name}: {name}" if isinstance(owner, Team) else name


PAGES = (Page("action", "engine/desk/action.html", CONTROL_ONLY, context=action_card),)
