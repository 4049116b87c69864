"""What a served game's database really holds, and the ways to drive its clock."""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
from websockets.sync.client import connect

from benchmarks.hall.patches import patched
from tests.servers import PATIENCE, eventually

HALF_AN_HOUR = 1800


def entries(game):
    """Each entry's action, team, dice and input, in order."""
    environment = game.server.environment
    if url := environment.get("DATABASE_URL"):
        database = psycopg.connect(url)
    else:
        database = sqlite3.connect(Path(environment["UMPIRE_DATA"]) / "umpire.sqlite3")
    query = f"""
        SELECT action, team, CAST(dice AS TEXT), CAST(input AS TEXT) FROM engine_entry
        WHERE game_id = (SELECT id FROM engine_game WHERE slug = '{game.slug}') ORDER BY number
    """
    with closing(database):
        return [[action, team, *map(json.loads, rest)] for action, team, *rest in database.execute(query)]


def times_done(game, action):
    return [entry[0] for entry in entries(game)].count(action)


def headlines(game):
    return [given["headline"] for action, _, _, given in entries(game) if action == "news.post"]


def post(game, headline, seat="france"):
    """The headline is its own key, so posting it again is sending it again."""
    return game.request(seat, "POST", "actions/news.post", {"Idempotency-Key": headline}, json={"headline": headline})


def clock(game):
    return game.get("state")["clock"]


def leave(game, seconds):
    """Set the time left in this step."""
    game.do("control", "clock.adjust", seconds=seconds - int(clock(game)["seconds_left"]))


def step_ends_once(game):
    """Let the running clock reach the end of a step, with nobody acting after it."""
    before, position = times_done(game, "clock.step"), clock(game)["position"]
    leave(game, 1)
    eventually(lambda: clock(game)["position"] != position)
    assert times_done(game, "clock.step") == before + 1
    assert clock(game)["running"]


def assert_sound(game):
    verdict = game.server.umpire("verify", game.slug)
    assert (verdict.returncode, "is sound" in verdict.stdout) == (0, True), verdict.stderr


@contextmanager
def screen(game, seat):
    """A live socket that watches the latest headlines."""
    address = f"ws://127.0.0.1:{game.server.port}/g/{game.slug}/{seat}/live"
    cookie = {"Cookie": f"seat={game.seats[seat]['token']}"}
    with connect(address, additional_headers=cookie, proxy=None, max_queue=None, open_timeout=PATIENCE) as socket:
        socket.send(json.dumps({"watch": {"headlines": ""}}))
        hears(socket, lambda message: message["panels"])
        yield socket


def hears(socket, wanted):
    eventually(lambda: wanted(_made_whole(socket, json.loads(socket.recv(PATIENCE)))))


def _made_whole(socket, message):
    if pushed := message["panels"].get("headlines"):
        _, change, *before = pushed
        socket.headlines = message["panels"]["headlines"] = patched(socket.headlines, change) if before else change
    return message


def reaches(game, socket, headline):
    """A write is taken, as often as it has to be sent, and reaches a screen that was open all along."""
    eventually(lambda: post(game, headline).is_success)
    hears(socket, lambda message: headline in str(message["panels"]))
    assert headlines(game).count(headline) == 1
