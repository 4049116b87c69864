"""The lock benchmark: how long the game's lock is held while 100 sealed orders are carried out and committed.

It plays the 1876 scenario through the gateway in this process, on SQLite in a temporary data folder.
"""

import argparse
import gc
import os
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import zip_longest
from tempfile import TemporaryDirectory
from typing import Any

import django

Json = dict[str, Any]
Candidates = Callable[[Json, str], Iterator[tuple[str, Json]]]


def purchases(seen: Json, team: str) -> Iterator[tuple[str, Json]]:
    home = next(
        key for key, area in seen["areas"].items() if (area.get("holder"), area.get("status")) == (team, "home")
    )
    for kind in ["expedition", "army"] * 20:
        yield "forces.buy", {"kind": kind, "area": home}


def investments(seen: Json, team: str) -> Iterator[tuple[str, Json]]:
    for key, area in seen["areas"].items():
        if team == area.get("holder") or team in area.get("involved", ()):
            yield "investments.place", {"area": key}


def campaigns(seen: Json, team: str) -> Iterator[tuple[str, Json]]:
    """One declaration of war, then every claim that the power can make, and moves for the units that are left."""
    areas, teams = seen["areas"], list(seen["teams"])
    own = [key for key, force in seen["forces"].items() if force["team"] == team]
    enemy = teams[teams.index(team) - 1]
    theatre = next(key for key, area in areas.items() if area.get("holder") == enemy)
    armies = [key for key in own if "army" in key][:2]
    yield "war.declare", {"enemy": enemy, "area": theatre, "forces": armies, "post": "head_of_state"}
    open_to = [key for key, area in areas.items() if team in area.get("involved", ())]
    for area, force in zip(open_to, (key for key in own if "expedition" in key), strict=False):
        yield "claims.possession", {"area": area, "forces": [force]}
        yield "claims.protectorate", {"area": area}
    for force in own:
        for area in (key for key, area in areas.items() if area.get("holder") == team):
            yield "forces.move", {"area": area, "forces": [force]}


class Game:
    def __init__(self, seed: int) -> None:
        from engine.gametype import game_types
        from engine.services.games import create_game

        self.type = game_types()["gunboat"]
        self.game = create_game(self.type, self.type.read_scenario("gunboat-1876"), seed=seed)
        self.seats = {seat.slug: seat for seat in self.game.seats.all()}

    def do(self, seat: str, action: str, /, **fields: Any) -> None:
        from engine import gateway

        gateway.perform(self.seats[seat], action, fields)

    @property
    def state(self) -> Any:
        from engine.state import State

        self.game.refresh_from_db()
        return State(self.game)

    @property
    def seen(self) -> Json:
        from engine.selectors.seats import viewer_at

        return self.type.describe(viewer_at(self.seats["control"], self.state))

    def play_to(self, period: str) -> None:
        while self.state.period.key != period:
            self.do("control", "clock.next", to_lock=True)

    def order(self, candidates: Candidates, wanted: int) -> None:
        """The powers take turns until the sheets hold enough orders."""
        from engine.refusals import Refusal

        seen, saved = self.seen, 0
        for offers in zip_longest(*(candidates(seen, team) for team in seen["teams"])):
            for team, offer in zip(seen["teams"], offers, strict=True):
                with suppress(Refusal):
                    if offer and saved < wanted:
                        self.do(team, offer[0], **offer[1])
                        saved += 1
        if saved < wanted:
            raise SystemExit(f"Only {saved} orders could be given.")

    def time_one_step(self) -> float:
        from engine.models import Order

        began = time.perf_counter()
        self.do("control", "clock.next", to_lock=True)
        took = time.perf_counter() - began
        if refused := self.state.query(Order).filter(status=Order.Status.REFUSED, outcome__contains="fault").count():
            raise SystemExit(f"{refused} orders met a fault.")
        return took


def one_game(seed: int, orders: int) -> dict[str, float]:
    game, times = Game(seed), {}
    seen = game.seen
    teams = list(seen["teams"])
    free = [
        key for key, area in seen["areas"].items() if not area["sea"] and not area["holder"] and not area["involved"]
    ]
    for index, team in enumerate(teams):
        game.do("control", "finance.adjust", team=team, amount=500, reason="For the benchmark")
        for area in free[index * 2 : index * 2 + 4]:
            game.do("control", "area.involve", area=area, team=team, involved=True)
    game.play_to("teams")
    game.order(purchases, orders)
    game.play_to("works")
    times["Purchases, after lock A"] = game.time_one_step()
    game.play_to("investment")
    for index, team in enumerate(teams):
        game.do("control", "causes.grant", holder=team, against=teams[index - 1], why="For the benchmark")
    game.order(investments, orders)
    times["Lock B: investments"] = game.time_one_step()
    game.play_to("military")
    game.order(campaigns, orders)
    times["Lock C: moves, claims and declarations"] = game.time_one_step()
    times["Lock D: those forces arrive"] = game.time_one_step()
    game.play_to("wars")
    times["Step 11: every fight left to the app"] = game.time_one_step()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.lock", description=__doc__)
    parser.add_argument("--orders", type=int, default=100, metavar="N", help="at each lock (default: %(default)s)")
    parser.add_argument("--games", type=int, default=5, metavar="N", help="default: %(default)s")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ.update(UMPIRE_DATA=folder, DJANGO_SETTINGS_MODULE="umpire.settings")
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        django.setup()
        from engine.gametype import game_types
        from umpire.database import prepare_database

        prepare_database()
        game_types()
        # As the server does, once all is loaded.
        gc.freeze()
        gc.set_threshold(20_000)
        games = [one_game(seed, options.orders) for seed in range(max(1, options.games))]
    print(f"{options.orders} orders at each lock, {len(games)} games, in seconds")
    for name in games[0]:
        times = [game[name] for game in games]
        print(f"  {name:<42} median {statistics.median(times):.2f}  worst {max(times):.2f}")


if __name__ == "__main__":
    main()
