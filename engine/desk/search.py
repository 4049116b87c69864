"""Control's command box: finds any page, team, seat or action, and whatever else the game type can find."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from django.http import HttpRequest

from engine.core.audience import Viewer
from engine.core.feature import CONTROL_ONLY, Context, Page, SearchResult
from engine.core.registry import game_type_of
from engine.desk.commands import worded
from engine.rules.likeness import words_in
from engine.seats.seating import seats_seen_by

MOST_SHOWN = 40
LONGEST_SEARCH = 200


def everything(viewer: Viewer) -> Iterator[SearchResult]:
    game_type = game_type_of(viewer.state.game)
    for page in game_type.pages:
        if page.tab and viewer.role in page.roles:
            yield SearchResult(page.tab, "Page", page.slug or "./")
    yield SearchResult("Test the hall", "Page", "test-the-hall", also_called="wi-fi network")
    yield SearchResult("Book of rulings", "Page", "rulings", is_card=True, also_called="precedents")
    for finder in game_type.finders:
        yield from finder(viewer)
    for seat in seats_seen_by(viewer):
        yield SearchResult(f"{seat.name}: devices and card", "Seat", f"panel?at=seat:{seat.slug}", is_card=True)
        if not seat.is_control:
            yield SearchResult(f"{seat.name}: see its screen", "Seat", f"as/{seat.slug}/", also_called="view as")
    for each in game_type.actions:
        yield SearchResult(worded(viewer, each.title), "Action", f"action?name={each.name}", True, each.name)


def best_matches(results: Iterable[SearchResult], typed: str) -> list[SearchResult]:
    """The very name first, then names that begin so, then words that begin so, then words that hold what was typed."""
    wanted = _plain(typed[:LONGEST_SEARCH])
    parts = wanted.split()

    def rank(result: SearchResult) -> tuple[bool, ...]:
        name = _plain(result.name)
        return name != wanted, not name.startswith(wanted), not all(f" {part}" in _words(result) for part in parts)

    return sorted((each for each in results if all(part in _words(each) for part in parts)), key=rank)[:MOST_SHOWN]


def found(viewer: Viewer, request: HttpRequest) -> Context:
    return {"found": best_matches(everything(viewer), request.GET.get("words", ""))}


def _words(result: SearchResult) -> str:
    return " " + _plain(f"{result.name} {result.also_called} {result.kind}")


@lru_cache(maxsize=8192)
def _plain(text: str) -> str:
    """Accents, case and punctuation make no difference. Each keystroke looks at the same few hundred names."""
    return " ".join(words_in(text.replace("_", " ")))


PAGES = (Page("commands", "engine/desk/commands.html", CONTROL_ONLY, context=found),)
