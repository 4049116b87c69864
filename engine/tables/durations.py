"""Lengths of time, written as minutes and seconds.

A spreadsheet takes 4:00 for four o'clock and saves 04:00:00 or 4:00:00 AM. So 00:30:00 may be its version of half a
minute, or somebody's half an hour, and only the rest of the column can say which.
"""

import re
from collections.abc import Iterable
from enum import Enum, auto

from engine.tables.problems import Unreadable, shortened

_CLOCK = re.compile(r"([0-9]{1,3}):([0-5][0-9])(?::([0-5][0-9])(?:\.0+)?)? ?(?:([ap])\.?m\.?)?", re.IGNORECASE)
_WORDS = re.compile(
    r"(?:([0-9]{1,4}) ?(?:m|mins?|minutes?))? ?(?:([0-9]{1,5}) ?(?:s|secs?|seconds?))?",
    re.IGNORECASE,
)


class ClockStyle(Enum):
    """What a column means by a time in three parts."""

    MINUTES_FIRST = auto()
    HOURS_FIRST = auto()
    UNCLEAR = auto()


def clock_style(column: Iterable[str]) -> ClockStyle:
    """A spreadsheet's doing always ends in :00, and a true h:mm:ss for a step starts with 0."""
    times = [parts for parts in map(_clock_parts, column) if parts and len(parts) == 3]
    uses_first = any(parts[0] for parts in times)
    uses_last = any(parts[2] for parts in times)
    if uses_first == uses_last:
        return ClockStyle.UNCLEAR
    return ClockStyle.MINUTES_FIRST if uses_first else ClockStyle.HOURS_FIRST


def seconds(text: str, style: ClockStyle) -> int:
    if text and (words := _WORDS.fullmatch(text)):
        return int(words[1] or 0) * 60 + int(words[2] or 0)
    parts = _clock_parts(text)
    if parts is None:
        raise Unreadable(f'{shortened(text)} is not a length of time. Write minutes and seconds: 4:00, or "4 min".')
    if len(parts) == 2 or style is ClockStyle.MINUTES_FIRST:
        return parts[0] * 60 + parts[1]
    if style is ClockStyle.HOURS_FIRST:
        return parts[1] * 60 + parts[2]
    raise Unreadable(f'{text} could start with hours or with minutes. Write it in words, as in "4 min" or "30 s".')


def _clock_parts(text: str) -> tuple[int, ...] | None:
    match = _CLOCK.fullmatch(text)
    if match is None:
        return None
    first, *rest = (int(part) for part in match.groups()[:3] if part)
    if half := match[4]:
        if first > 12:
            return None
        first = first % 12 + (12 if half.lower() == "p" else 0)
    return (first, *rest)
