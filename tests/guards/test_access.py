"""Who is let in where. A route is the host's alone unless it is a seat's, the API's, or named in `OPEN`."""

import json
import re
import socket as sockets
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import quote, urlencode

import httpx
import pytest
from django.db import connection
from django.test import Client, RequestFactory
from django.urls import resolve
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from engine.core.feature import Who
from engine.core.registry import game_types
from engine.live.endpoint import NO_SEAT
from engine.models import Role, Seat
from engine.refusals import NotFound, Refusal
from engine.seats.admissions import Arrival, admit
from engine.seats.selectors import COOKIE
from engine.web.panels import render_panel
from tests.guards.capped import new_game
from tests.guards.routes import all_routes
from tests.guards.strictness import assert_strict
from tests.secrecy import read_once, what_if
from tests.servers import PATIENCE
from tests.table import Table, shipped_opening
from umpire.lobby import HOST_COOKIE, host_token

PATIENTLY = {"open_timeout": PATIENCE, "close_timeout": 0}
# These need no seat. The ones with a secret in their address are asked with a wrong one.
OPEN = {
    "": 200,
    "healthz": 200,
    "join": 200,
    "calculators": 200,
    "calculators/<str:name>": 404,
    "rules/<slug:key>": 200,
    "test/<slug:game>": 200,
    "host/<str:token>": 404,
    "join/<str:token>": 404,
    "take-home/<slug:game>/<slug:token>": 404,
    "maps/<slug:digest>/<str:file>": 404,
}
# All else under a seat's address is Control's.
ANY_SEATS = {
    "g/<slug:game>/<slug:seat>/",
    "g/<slug:game>/<slug:seat>/<slug:slug>",
    "g/<slug:game>/<slug:seat>/do/<str:action>",
    "g/<slug:game>/<slug:seat>/pictures/<slug:digest>",
}
OUTSIDERS = {"nobody", "a replaced card", "another game's Control"}
TURNED_AWAY = {401, 403, 405}
NEWS = {"headline": "An intruder", "body": "", "acting": "on"}


@dataclass(frozen=True)
class Caller:
    """It shows its token in every way at once. `seat` is the one that the token is good for."""

    token: str
    seat: Seat | None = None

    def ask(self, client, method, address, body=NEWS):
        client.cookies = SimpleCookie(dict.fromkeys([COOKIE, HOST_COOKIE], self.token) if self.token else {})
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if method == "GET":
            return client.get(address, headers=headers)
        if address.startswith("/api/"):
            return client.post(address, body, "application/json", headers=headers)
        return client.post(address, urlencode(body), "application/x-www-form-urlencoded", headers=headers)

    def post_to_view(self, address, body):
        """Thousands of these are sent, so they go round the middleware."""
        view = resolve(address)
        return view.func(self.ask(RequestFactory(), "POST", address, body), **view.kwargs).status_code


def table_of(kind):
    """Gunboat's smaller scenario, since nothing here depends on the map."""
    return Table.of(game_types()[kind], shipped_opening(kind, "gunboat-africa") if kind == "gunboat" else None)


def callers_at(table):
    """Each kind of seat, and each kind of token that is no good here."""
    team = next(iter(table.state.teams))

    def added(name, role, **fields):
        table.control.do("seats.add", name=name, role=role, **fields)
        return table.game.seats.get(name=name)

    seats = {
        "Control": table.control.seat,
        "an added umpire": added("Anna", "control"),
        "the hall": table.hall.seat,
        "a team": table.players[team].seat,
        "a player": added("Ben", "team", team=team),
    }
    callers = {name: Caller(seat.token, seat) for name, seat in seats.items()}
    replaced, removed = added("Cleo", "control"), added("Dan", "control")
    _, orphan = admit(replaced, Arrival("one", "Phone", "127.0.0.1"))
    device, lost = admit(table.control.seat, Arrival("two", "Phone", "127.0.0.1"))
    table.control.do("seats.replace", seat=replaced.slug)
    table.control.do("seats.remove", seat=removed.slug)
    table.control.do("devices.remove", seat="control", device=device.number)
    strangers = {
        "nobody": "",
        "a guess": "x" * 24,
        "a replaced card": replaced.token,
        "a device of a replaced card": orphan,
        "a removed seat": removed.token,
        "a removed device": lost,
        "a card's code": table.control.seat.code,
        "another game's Control": table_of("coldwar").control.seat.token,
    }
    return callers | {name: Caller(token) for name, token in strangers.items()}


@contextmanager
def writes_noted():
    def note(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *rest)

    writes = []
    with connection.execute_wrapper(note):
        yield writes


@pytest.mark.long
def test_every_route_turns_away_all_who_have_no_right_to_it_and_changes_nothing(host, client, unhurried, settings):
    table = table_of("gunboat")
    callers, routes = callers_at(table), list(all_routes())
    assert OPEN.keys() | ANY_SEATS <= {route.pattern for route in routes}
    team = callers["a team"].seat.slug
    let_in, files = [], sorted(settings.DATA_DIR.rglob("*"))

    with read_once(table), writes_noted() as writes:
        for route in (route for route in routes if route.pattern not in OPEN):
            for seat in ["control", "cleo", team] if route.is_a_seats else ["control"]:
                address = route.address(table, seat, name="news.post" if route.is_api else "gunboat-africa")
                assert resolve(address).route == route.pattern
                for name, caller in callers.items():
                    own = caller.seat and caller.seat.slug == seat and route.is_a_seats
                    if (route.is_api and caller.seat) or (own and (seat == "control" or route.pattern in ANY_SEATS)):
                        continue
                    for method in ("GET", "POST"):
                        answer = caller.ask(client, method, address)
                        assert_strict(answer)
                        # Looking over a shoulder does not exist for one who is no umpire.
                        refusals = TURNED_AWAY | ({404} if own and "/as/" in address else set())
                        if answer.status_code not in refusals or table.game.title in answer.text:
                            let_in.append(f"{name}: {method} {address} {answer.status_code}")

    assert let_in == []
    assert writes == []
    assert sorted(settings.DATA_DIR.rglob("*")) == files


@pytest.mark.long
def test_every_route_lets_its_owner_in_and_answers_with_a_strict_policy(host, unhurried):
    table = table_of("gunboat")
    control = table.control.seat
    host.defaults["HTTP_AUTHORIZATION"] = f"Bearer {control.token}"
    for route in all_routes():
        host.cookies[COOKIE] = control.token
        address = route.address(table, name="news.post" if route.is_api else "gunboat-africa")
        if route.pattern in OPEN:
            answer = Client().get(route.address(table))
            assert answer.status_code == OPEN[route.pattern], address
            assert not {COOKIE, HOST_COOKIE} & answer.cookies.keys()
        else:
            with what_if(table):
                if (answer := host.get(address)).status_code == 405:
                    answer = host.post(address, NEWS)
            is_only_looking = "/as/" in address and ("/do/" in address or address.endswith("/pictures/new"))
            assert answer.status_code not in TURNED_AWAY or is_only_looking, address
        assert_strict(answer)


def test_no_route_but_the_api_takes_a_post_from_another_site(host):
    table = table_of("coldwar")
    victim = Client(enforce_csrf_checks=True)
    victim.cookies.load({COOKIE: table.control.seat.token, HOST_COOKIE: host_token()})
    for route in all_routes():
        answer = victim.post(route.address(table), NEWS, headers={"Origin": "http://elsewhere.test"})
        assert answer.status_code == (401 if route.is_api else 403), route


@pytest.mark.long
@pytest.mark.parametrize("kind", game_types())
@pytest.mark.any_database
def test_every_action_is_refused_to_all_whose_it_is_not_by_page_and_by_api(db, unhurried, kind):
    """The fields are wrong on purpose: one who may act is told so, and one who may not never gets that far."""
    table = table_of(kind)
    callers, state = callers_at(table), table.state
    callers = {name: each for name, each in callers.items() if each.seat or name in OUTSIDERS}
    wrong = []
    for action in game_types()[kind].actions:
        for_teams = action.who in (Who.TEAM, Who.EITHER) or (action.without_umpire and not state.calendar.umpired)
        for_teams = for_teams or (action.who is Who.PRESS and not action.name.startswith("press."))
        for name, caller in callers.items():
            role = caller.seat and caller.seat.role
            may = role == Role.CONTROL or (role == Role.TEAM and for_teams)
            expected = {400, 409} if may else {403} if role else {401}
            addresses = [f"/api/v1/games/{table.game.slug}/actions/{action.name}"]
            addresses += [] if may else [f"{(caller.seat or table.control.seat).path}do/{action.name}"]
            wrong += [(name, each) for each in addresses if caller.post_to_view(each, {"no": "such"}) not in expected]
    assert wrong == []
    assert table.state.game.head == state.game.head


@pytest.mark.long
@pytest.mark.parametrize("kind", game_types())
@pytest.mark.any_database
def test_no_seat_has_another_roles_pages_or_panels_or_acts_for_another_team(db, unhurried, kind):
    table, game_type = table_of(kind), game_types()[kind]
    team, *rivals = table.state.teams
    with read_once(table):
        for player in (table.players[team], table.hall):
            viewer, browser = player.viewer, player.browser
            own = {page.slug for page in game_type.pages if viewer.role in page.roles}
            for slug in {page.slug for page in game_type.pages} - own:
                assert browser.get(player.seat.path + slug).status_code == 404, slug
            own = {panel.name for panel in game_type.panels if viewer.role in panel.roles}
            for panel in (panel for panel in game_type.panels if panel.name not in own):
                with pytest.raises(NotFound):
                    render_panel(viewer, f"{panel.name}:{team}" if panel.has_subject else panel.name)
    head = table.state.game.head
    for action in (action for action in game_type.actions if action.is_for_a_team):
        with pytest.raises(Refusal):
            table.players[team].do(action.name, team=rivals[0] if rivals else "another")
    assert table.state.game.head == head


@pytest.mark.long
def test_the_live_address_serves_a_seat_at_its_own_place_alone_by_socket_and_by_poll(server):
    watch = json.dumps({"watch": {"clock": ""}})

    def served(path, token, origin=None):
        cookie = {"Cookie": f"{COOKIE}={token}"} if token else {"Cookie": "other=1"}
        polled = server.http.get(f"{path}live?message={quote(watch)}", headers=cookie)
        assert_strict(polled)
        try:
            url = f"ws://127.0.0.1:{server.port}{path}live"
            with connect(url, additional_headers=cookie, origin=origin, proxy=None, **PATIENTLY) as socket:
                socket.send(watch)
                by_socket = "clock" in json.loads(socket.recv(PATIENCE))["panels"]
        except ConnectionClosed as closed:
            by_socket = closed.rcvd.code
        except InvalidStatus as refused:
            by_socket = refused.response.status_code
        return polled.status_code, by_socket

    game, other = new_game(server), new_game(server, "coldwar/coldwar-short")
    good = {seat: game.seats[seat]["token"] for seat in ("control", "hall", "france")}
    game.do("control", "seats.replace", seat="britain")
    tokens = good | {"none": "", "replaced": game.seats["britain"]["token"]}
    tokens["another game's"] = other.seats["control"]["token"]
    for seat in [*good, "britain"]:
        for place in (f"/g/{game.slug}/{seat}/", f"/g/{game.slug}/{seat}/as/germany/"):
            for holder, token in tokens.items():
                may = holder == seat and (seat == "control" or "/as/" not in place)
                assert served(place, token) == ((200, True) if may else (401, NO_SEAT)), (place, holder)
    assert served(f"/g/{game.slug}/control/", good["control"], "http://elsewhere.test")[1] == 403


@pytest.mark.long
def test_the_live_address_serves_no_device_that_waits_and_no_cookie_from_another_address(server):
    game, watch = new_game(server, "coldwar/coldwar-short"), json.dumps({"watch": {"clock": ""}})
    path = f"/g/{game.slug}/hall/live"
    card = re.search(r'id="card-hall".*?(/join/\w+)', server.http.get(f"/g/{game.slug}/control/cards").text, re.S)[1]

    def join():
        csrf = "x" * 32
        headers = {"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf}
        return httpx.post(server.url + card, headers=headers, trust_env=False).cookies[COOKIE]

    def served(token, address):
        claims = {"Cookie": f"{COOKIE}={token}", "X-Forwarded-For": "127.0.0.1", "X-Forwarded-Proto": "https"}
        with httpx.Client(transport=httpx.HTTPTransport(local_address=address), trust_env=False) as phone:
            polled = phone.get(f"{server.url}{path}?message={quote(watch)}", headers=claims, timeout=PATIENCE)
        wire = sockets.create_connection(("127.0.0.1", server.port), source_address=(address, 0))
        try:
            url = f"ws://127.0.0.1:{server.port}{path}"
            with connect(url, sock=wire, additional_headers=claims, **PATIENTLY) as socket:
                socket.send(watch)
                return polled.status_code, "clock" in json.loads(socket.recv(PATIENCE))["panels"]
        except ConnectionClosed as closed:
            return polled.status_code, closed.rcvd.code

    early = join()
    game.do("control", "clock.start")
    late = join()
    assert served(early, "127.0.0.1") == (200, True)
    assert served(early, "127.0.0.2") == served(late, "127.0.0.1") == (401, NO_SEAT)
