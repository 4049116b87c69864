"""How figures, names and lists read in a sentence or an address."""

import itertools
from collections.abc import Container, Iterable
from datetime import datetime
from typing import Protocol

from django.utils import timezone
from django.utils.text import slugify

MINUS = "−"


class Named(Protocol):
    @property
    def name(self) -> str: ...


def money(amount: int) -> str:
    return f"{MINUS if amount < 0 else ''}£{abs(amount):,}M"


def signed_money(amount: int) -> str:
    return f"{'+' if amount > 0 else ''}{money(amount)}"


def signed(number: int) -> str:
    return f"{MINUS if number < 0 else '+'}{abs(number)}"


def listed(words: Iterable[str]) -> str:
    """Join as "Britain, France and Spain"."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def names_of(things: Iterable[Named]) -> str:
    return listed(thing.name for thing in things)


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count} {singular if count == 1 else plural or singular + 's'}"


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def sentence(text: str) -> str:
    """End typed text with a full stop, unless it has its own."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def minutes(seconds: float) -> str:
    whole = max(0, round(seconds))
    if whole >= 4 * 3600:
        return f"{whole // 3600} h {whole % 3600 // 60:02} min"
    return f"{whole // 60}:{whole % 60:02}"


def time_of_day(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%H:%M:%S}"


def slug_for(name: str, *, fallback: str, taken: Container[str]) -> str:
    """The name as part of an address: "saturday", or if that is taken "saturday-2"."""
    stem = slugify(name)[:40].strip("-_") or fallback
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in itertools.count(1))
    return next(slug for slug in slugs if slug not in taken)
