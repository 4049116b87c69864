"""The test of a secret: play one game twice, differing in that secret alone, and compare all that outsiders are sent.

    assert_secret(table, lambda: table.france.do("agents.send", area="congo"), about=["congo", "france"])

Pages, panels, pushes and API routes come from the game type's own lists, so a new one is covered without being named.
"""

import difflib
import json
import re
from contextlib import contextmanager
from unittest.mock import patch

from django.db import transaction
from django.http import QueryDict
from django.test import RequestFactory

from engine.core.registry import game_type_of
from engine.refusals import NotFound, Refusal
from engine.seats import pages
from engine.seats.selectors import COOKIE
from engine.store import state_pool
from engine.urls import api_patterns
from engine.web.panels import render_panel
from mapboard.views import LENSES
from tests.screens import Tab

# These change from one request to the next, whatever the game holds.
PASSING = re.compile(r'data-now="\d+"|"X-CSRFToken": "\w+"|(?<="running": true)(.*?)"seconds_left": [\d.]+')


def assert_secret(table, one_way, other_way=lambda: None, *, about=(), outsiders=("germany", "hall"), then=None):
    """`about` holds the keys of the areas and teams concerned, for the cards and panels that take one.

    `then` is played after either way. What it returns, such as an outsider's `answer_to` an action, is compared too.
    """
    found = leaks(table, one_way, other_way, about=about, outsiders=outsiders, then=then)
    assert not found, "\n\n".join(f"{place}\n{difference}" for place, difference in found.items())


def leaks(table, one_way, other_way=lambda: None, *, about=(), outsiders=("germany", "hall"), then=None):
    """Each place where an outsider could tell the two games apart, with the difference."""
    known, seen = [], []
    with read_once(table):
        at_first = {slug: _open_tab(table.players[slug]) for slug in outsiders}
    for way in (one_way, other_way):
        with what_if(table):
            way()
            sights = {"answers": repr(then())} if then else {}
            with read_once(table):
                for slug in outsiders:
                    shown = all_shown(table.players[slug], about)
                    shown["push"] = _pushed(at_first[slug], table.players[slug])
                    sights |= {f"{slug} {place}": sight for place, sight in shown.items()}
            seen.append(sights)
            known.append((table.control.journal, table.control.sees))
    assert known[0] != known[1], "Not even Control can tell the two games apart, so there is no secret to test."
    first, second = seen
    return {
        place: _difference(first.get(place, ""), second.get(place, ""))
        for place in first | second
        if first.get(place) != second.get(place)
    }


@contextmanager
def what_if(table):
    """Whatever is played inside is forgotten, so the same game, with the same seats and dice, can go another way."""
    now = table.now
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    table.now = now


@contextmanager
def read_once(table):
    """While nothing changes, every page and route can share one reading of the game, as the live screens do."""
    state = table.state
    follower = state_pool.Follower(state)
    with (
        patch.object(state_pool.for_readers, "_take", lambda game: follower),
        patch.object(type(table), "state", state),
    ):
        yield


def answer_to(player, action, /, **fields):
    """What a seat is told, whether or not it is refused."""
    try:
        return player.do(action, **fields)
    except Refusal as refusal:
        return refusal.to_json()


def all_shown(player, about=()):
    viewer = player.viewer
    shown = {f"page {address}": text for address, text in pages_shown(player, about).items()}
    on_pages = [address for text in shown.values() for address in re.findall(r'data-panel="([^"]+)"', text)]
    for address in dict.fromkeys([*panel_addresses(viewer, about), *on_pages]):
        try:
            shown[f"panel {address}"] = render_panel(viewer, address).html
        except NotFound as refusal:
            shown[f"panel {address}"] = refusal.message
    for route in (str(pattern.pattern) for pattern in api_patterns):
        if "<" not in route:
            shown[f"api {route}"] = _settled(player.api("get", route))
    return shown


def pages_of(viewer):
    return [page for page in game_type_of(viewer.state.game).pages if viewer.role in page.roles]


def pages_shown(player, about=()):
    """A page that reads its query is asked for again about each subject."""
    shown = {}
    for page in pages_of(player.viewer):
        query = Whatever("")
        shown[page.slug] = _settled(open_page(player, page, query))
        for subject in about if query.was_read else ():
            shown[f"{page.slug}?{subject}"] = _settled(open_page(player, page, Whatever(subject)))
    return shown


def open_page(player, page, query):
    seat = player.seat
    request = RequestFactory().get(seat.path + page.slug)
    request.COOKIES[COOKIE], request.GET = seat.token, query
    response = pages.page(request, seat.game.slug, seat.slug, page.slug)
    assert response.status_code == 200 or not page.tab, page.slug
    return response


def panel_addresses(viewer, about=()):
    subjects = [*about, *LENSES, "0:", *(f"{kind}:{key}" for key in about for kind in ("coal", "0", "0:area"))]
    return [
        address
        for panel in game_type_of(viewer.state.game).panels
        if viewer.role in panel.roles
        for address in ([f"{panel.name}:{subject}" for subject in subjects] if panel.has_subject else [panel.name])
    ]


class Whatever(QueryDict):
    """A query string that gives one answer to any name, so a card is opened without knowing what it calls its key."""

    def __init__(self, answer):
        super().__init__()
        self.answer, self.was_read = answer, False

    def __getitem__(self, name):
        self.was_read = True
        return self.answer or super().__getitem__(name)

    def getlist(self, name, default=None):
        self.was_read = True
        return [self.answer] if self.answer else []


def _open_tab(player):
    tab = Tab(player.seat, [address for address in panel_addresses(player.viewer) if ":" not in address])
    tab.offer_afresh(player.viewer)
    tab.screen.take_changes()
    return tab


def _pushed(at_first, player):
    """The very bytes, and so their number, that a screen which was open beforehand is sent."""
    tab = Tab(player.seat, at_first.addresses)
    tab.screen.on_show = dict(at_first.screen.on_show)
    tab.offer_afresh(player.viewer)
    push = tab.take()
    return f"{len(push)} bytes\n{push.hex()}"


def _settled(response):
    text = PASSING.sub(lambda passing: passing[1] or "", response.content.decode())
    return f"{response.status_code} {json.dumps(sorted(response.headers))}\n{text}"


def _difference(one, other):
    lines = [text.replace(", ", ",\n").splitlines() for text in (one, other)]
    return "\n".join(line[:300] for line in list(difflib.unified_diff(*lines, lineterm="", n=1))[2:22])
