"""The tags and filters that every template has, through `TEMPLATES["OPTIONS"]["builtins"]`."""

from fractions import Fraction
from functools import cache, lru_cache

import segno
from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from engine import wording
from engine.guide.texts import source_of
from engine.models import Team
from engine.models.play import OWN_PICTURE, SIGN
from engine.web.colours import legible_on
from engine.web.panels import render_panel

register = template.Library()

register.filter("signed", wording.signed)
register.filter("figure", wording.figure)
register.filter("has_rules_text", lambda key: bool(source_of(key)))
register.filter("length_of_time", wording.length_of_time)
register.filter("listed", wording.listed)
register.filter("names_of", wording.names_of)
register.filter("possessive", wording.possessive)
register.filter("minutes", wording.minutes)


@register.simple_tag(takes_context=True)
def panel(context: template.Context, name: str, subject: str = "") -> SafeString:
    """A live panel, complete from the server. Its digest lets the socket skip what the page already has."""
    rendered = render_panel(context["viewer"], f"{name}:{subject}" if subject else name)
    wrapper = '<div class="panel-{}" data-panel="{}" data-digest="{}">{}</div>'
    return format_html(wrapper, name.partition(":")[0], rendered.address, rendered.digest, mark_safe(rendered.html))


@register.filter
def flag(team: Team) -> SafeString:
    """A flag on its own, named for those who cannot see it."""
    return _flag(team.flag, team.colour, team.name)


@register.filter
def power(team: Team) -> SafeString:
    """A team is always shown by flag and name."""
    return format_html('<span class="power">{}<span>{}</span></span>', _flag(team.flag, team.colour, ""), team.name)


@register.filter
def the(named: wording.Named | str | None) -> str:
    """A team, an area or a bare name, as it stands in a sentence. `capfirst` makes it open one."""
    return wording.in_words(named or "")


@register.filter
def does(named: wording.Named | str, verb: str) -> str:
    """Opens a sentence with a name and a verb that agrees with it: `area|does:"is"`."""
    words = wording.in_words(named)
    return f"{wording.capital(words)} {wording.agreeing(words, verb)}"


@register.filter
def the_team(team: Team, article: str = "the") -> SafeString:
    """Flag and name in a sentence. `the_team:"The"` opens one."""
    words = team.at_start if article == "The" else team.in_words
    return format_html('<span class="power">{}<span>{}</span></span>', _flag(team.flag, team.colour, ""), words)


@register.filter(name="help")
def help_button(topic: str) -> SafeString:
    """The "?" that opens our own statement of a rule."""
    opens = format_html('hx-get="help?topic={}" hx-target="#help-body"', topic)
    button = '<button type="button" class="help" {} aria-label="The rule: {}">?</button>'
    return format_html(button, opens, topic.replace("-", " "))


@register.filter
def with_turn(date: str, turn: int) -> str:
    """A game whose turns have no names of their own says the number once."""
    return date if date == f"Turn {turn}" else f"{date}, turn {turn}"


@register.filter
def percent(odds: Fraction) -> str:
    return f"{round(odds * 100)}%"


@register.filter
@lru_cache(maxsize=256)
def qr_code(link: str) -> SafeString:
    return mark_safe(segno.make(link, error="m", micro=False).svg_inline(omitsize=True, border=4, light="#fff"))


@cache
def _flag(name: str, colour: str, label: str) -> SafeString:
    if name.startswith(SIGN):
        sign = name.removeprefix(SIGN)
        style = f"background:{colour};--on:{legible_on(colour)};--fit:{min(1, 2.4 / max(1, len(sign))):.2f}"
        return format_html('<span class="flag" data-sign="{}" data-style="{}" title="{}"></span>', sign, style, label)
    if name.startswith(OWN_PICTURE):
        return format_html('<img class="flag own" src="{}" alt="{}" title="{}">', name, label, label)
    if name:
        return format_html('<img class="flag" src="{}" alt="{}" title="{}">', static(f"flags/{name}.svg"), label, label)
    return format_html('<span class="flag" data-style="background:{}" title="{}"></span>', colour, label)
