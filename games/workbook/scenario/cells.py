"""The kinds of cell that are a workbook's own: keys, lists, decimals, turns, shares and long lengths of time."""

import re
from collections.abc import Sequence
from fractions import Fraction

from engine.tables import durations
from engine.tables.cells import LONGEST_KEY, whole_number
from engine.tables.problems import Unreadable, shortened
from engine.timetable import span_of
from games.workbook.formulas.limits import LARGEST_TRACK

MOST_TURNS = 500
LONGEST_LIST = 5_000
LONGEST_PHASE_WEEKS = 52
KEY = re.compile(rf"[a-z0-9_]{{1,{LONGEST_KEY}}}")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]{0,12}\.[0-9]{1,15}|[0-9]{1,12}(?:,[0-9]{1,2})?)")


def as_key(text: str) -> str:
    return "_".join(text.lower().split())


def key(text: str) -> str:
    if KEY.fullmatch(text.lower()):
        return text.lower()
    guess = "_".join(re.findall(r"[a-z0-9]+", text[:LONGEST_KEY].lower()))
    advice = f" Try {guess}." if guess else ""
    raise Unreadable(f"{shortened(text)} cannot be a key, which is up to {LONGEST_KEY} letters, digits or _.{advice}")


def word(text: str) -> str:
    """A kind, a group or a deck, in which a space serves for an underscore."""
    return key(as_key(text))


def parts(text: str, between: str = ",;") -> list[str]:
    """Split, but never inside quotation marks."""
    if len(text) > LONGEST_LIST:
        raise Unreadable(f"This is longer than the limit of {LONGEST_LIST:,} characters.")
    found = re.findall(rf'(?:["“][^"”]*+["”]|[^{between}])++', text)
    return [part.strip() for part in found if part.strip()]


def whole(text: str) -> int:
    if abs(number := whole_number(text)) > LARGEST_TRACK:
        raise Unreadable(f"{shortened(text)} is beyond the limit of {LARGEST_TRACK:,}.")
    return number


def exact(text: str) -> Fraction:
    figures = text.replace("−", "-").removesuffix("%").strip()
    number = Fraction(figures.replace(",", ".")) if _DECIMAL.fullmatch(figures) else None
    if number is None:
        try:
            number = Fraction(whole_number(figures))
        except Unreadable as error:
            raise Unreadable(str(error).replace("a whole number.", "a number.")) from None
    return number / 100 if text.endswith("%") else number


def share(text: str) -> Fraction:
    found = re.fullmatch(r"([0-9]{1,4}) ?/ ?([1-9][0-9]{0,3})", text)
    if found or _DECIMAL.fullmatch(text.removesuffix("%").strip()):
        number = Fraction(int(found[1]), int(found[2])) if found else exact(text)
        # A spreadsheet's 0.666666666666667 is two thirds, which two votes in three must reach.
        if 0 < number <= 1:
            return number.limit_denominator(10_000)
    raise Unreadable(f"{shortened(text)} is not a share. Write it as 2/3 or 60%, in a cell that is formatted as text.")


def turns(text: str) -> tuple[int, ...]:
    found: set[int] = set()
    for part in parts(text):
        first, last = span_of(part, open_end=MOST_TURNS) or (0, 0)
        if not 1 <= first <= last <= MOST_TURNS:
            raise Unreadable(f"{shortened(part)} is not a turn from 1 to {MOST_TURNS}. Write 1, 2-8 or 2 to 8.")
        found.update(range(first, last + 1))
    return tuple(sorted(found))


def seconds(text: str, column: Sequence[str] = ()) -> int:
    """10:00 is ten minutes. A spreadsheet saves that as 10:00:00, so three parts are judged by the whole column."""
    if (clock := re.fullmatch(r"(1?[0-9]|2[0-3]|0[0-9]):([0-5][0-9]):([0-5][0-9])", text)) and (
        clock[3] != "00" or any(other.count(":") == 1 for other in column)
    ):
        length = int(clock[1]) * 3_600 + int(clock[2]) * 60 + int(clock[3])
    else:
        length = durations.seconds(text, durations.clock_style(column or [text]))
    if not 1 <= length <= LONGEST_PHASE_WEEKS * 7 * 86_400:
        raise Unreadable(f"{shortened(text)} is out of range. It must be from a second to {LONGEST_PHASE_WEEKS} weeks.")
    return length


def colour(text: str) -> str:
    from PIL import ImageColor

    try:
        return "#" + bytes(ImageColor.getrgb(text[:40].replace(" ", ""))[:3]).hex()
    except ValueError:
        advice = "Try a plainer name, such as dark red or sky blue, or a code such as #7c9cc9."
        raise Unreadable(f"{shortened(text)} is not a colour that the app knows. {advice}") from None
