"""The host's laptop, whose networks and clock a test can change. It really listens on loopback alone.

Run as a module, this is `umpire` with the machine's list of networks and its time read from a file.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import ifaddr
from django.core.management import call_command
from django.core.signals import request_started
from django.http import HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from engine.seats import addresses
from tests.servers import PATIENCE, ROOT, ServedGame, Server
from umpire.cli import main

FILE = "laptop.json"


class Laptop(Server):
    program = __name__

    def __init__(self, folder):
        super().__init__(folder)
        self.becomes()

    def becomes(self, *, networks=None, seconds_fast=0):
        """`networks` is {adapter's name: address}."""
        draft = self.folder / "draft.json"
        draft.write_text(json.dumps({"networks": networks or {}, "seconds_fast": seconds_fast}))
        draft.replace(self.folder / FILE)

    def lay_out(self, game_type, scenario):
        """`umpire new` with fixed dice, run inside the server, which has loaded all that it needs."""
        arguments = [game_type, "--scenario", str(scenario), "--seed", "1", "--json"]
        return ServedGame(self, self.http.post("/laptop/new", json=arguments).raise_for_status().json())

    def start_game(self, scenario):
        """As the lobby's form starts one, with no page drawn. Its seats are in the order of their cards."""
        return ServedGame(self, self.http.post("/laptop/start", json=scenario).raise_for_status().json())

    def clear(self):
        """Takes away every game, backup and uploaded scenario."""
        self.http.post("/laptop/clear").raise_for_status()

    def shell(self, script):
        command = [sys.executable, "manage.py", "shell", "--no-imports", "--command", script]
        subprocess.run(command, env=self.environment, cwd=ROOT, check=True, timeout=PATIENCE)


@csrf_exempt
def _new(request):
    call_command("new", *json.loads(request.body), stdout=(response := HttpResponse()))
    return response


@csrf_exempt
def _start(request):
    from engine.seats.seating import seats_seen_by
    from engine.seats.selectors import viewer_at
    from engine.store.state import State
    from umpire import lobby

    game = lobby._start(title="", scenario=json.loads(request.body), games_seen=None)
    control = viewer_at(game.seats.get(slug="control"), State(game))
    tables = (seat for seat in seats_seen_by(control) if not seat.person)
    seats = {seat.slug: {"token": seat.token, "link": seat.join_path, "code": seat.spaced_code} for seat in tables}
    return JsonResponse({"game": game.slug, "seats": seats})


@csrf_exempt
def _clear(request):
    keeper = import_module("engine.backups.keeper")
    with keeper._turn_to_write():
        for game in keeper.Game.objects.all():
            with keeper.writing(game.id):
                keeper.erase_game(game.id)
        for folder in ("backups", "scenarios"):
            shutil.rmtree(Path(os.environ["UMPIRE_DATA"]) / folder, ignore_errors=True)
    return HttpResponse()


def _fit_out(**signal):
    """These modules can be imported only once Django is set up."""
    request_started.disconnect(_fit_out)
    import_module("umpire.urls").urlpatterns += [
        path("laptop/new", _new),
        path("laptop/start", _start),
        path("laptop/clear", _clear),
    ]
    # A game made in the lobby rolls the same in every run.
    import_module("engine.setup.services").secrets = SimpleNamespace(token_hex=str)


def _pretend():
    file, true_time = Path(os.environ["UMPIRE_DATA"]) / FILE, time.time

    def fact(name):
        return json.loads(file.read_text())[name]

    def adapters():
        networks = {"lo": "127.0.0.1", **fact("networks")}
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in networks.items()]

    request_started.connect(_fit_out)
    ifaddr.get_adapters = adapters
    addresses.EVERY_INTERFACE += ("127.0.0.1",)
    time.time = lambda: true_time() + fact("seconds_fast")
    timezone.now = lambda: datetime.fromtimestamp(time.time(), UTC)


if __name__ == "__main__":
    _pretend()
    main()
