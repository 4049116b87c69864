"""A seat learns what its orders will cost, what came of them and what it has been given, and nobody else does."""

import re

import pytest

from games.workbook.notices.selectors import alerts, own_alerts
from tests.games.workbook.paper.test_paper import TRACKS
from tests.games.workbook.workbooks import ACTIONS
from tests.secrecy import assert_secret

DEEDS = f"""{ACTIONS}build|Build|nation||||gold: 2|||sealed
    plot|Plot|moles||||gold: 1; purse: 1||D(1, 6) > 6|sealed
    wave|Wave|nation"""
SEATS = ("red", "red-chief", "red-spy", "blue", "control")


@pytest.fixture
def game(written):
    return written(actions=DEEDS, tracks=TRACKS.replace("roles|2", "roles|2||||yes"))


def left(player):
    return re.findall(r'class="committed">([^<]*)', player.page())


def banners(player):
    return [text for _, text in (*alerts(player.viewer.table), *own_alerts(player.viewer))]


def test_a_tile_shows_what_is_left_after_the_sealed_orders_that_the_seat_knows_of(game):
    game["red-chief"].do("do.build")
    game["red-spy"].do("do.plot")
    after = [f"{figure} after sealed orders" for figure in (3, 1, 4)]
    assert [left(game[seat]) for seat in SEATS] == [after[:1], after[:1], after[1:], [], []]
    game.red.do("do.build")
    order = game.red.do("do.build")["order"]
    assert left(game.red) == ["1 short for sealed orders"]
    game.red.do("orders.take_back", order=order)
    assert left(game.red) == ["1 after sealed orders"]
    game.next_phase()
    assert left(game.red) == []


def test_a_sealed_order_is_a_secret_from_those_who_share_its_purse(game):
    assert_secret(game, lambda: game["red-spy"].do("do.plot"), outsiders=["red", "red-chief", "blue"])
    assert_secret(game, lambda: game["red-chief"].do("do.build"), outsiders=["red-spy"])


def test_one_banner_gives_the_results_of_a_phases_sealed_orders(game):
    for seat, action in (("red-chief", "build"), ("red", "build"), ("red-spy", "plot"), ("blue", "wave")):
        game[seat].do(f"do.{action}")
    assert banners(game.red) == []
    game.next_phase()
    told = [f"Sealed in Turn 1, Day. {text}" for text in ("Build: done. Build: done.", "Build: done.", "Plot: failed.")]
    assert [banners(game[seat]) for seat in SEATS] == [told[:1], told[1:2], told[2:], [], []]
    assert told[2] in game["red-spy"].page("standings")
    for _ in range(3):
        game.next_phase()
    assert banners(game.red) == []


def test_one_banner_tells_of_gifts_and_only_those_who_get_them(game):
    game.blue.do("trades.give", to="red", tracks=["gold=1"])
    first = dict(alerts(game.red.viewer))
    game.blue.do("trades.lend", to="red", tracks=["gold=2"])
    game["blue-chief"].do("trades.give", to="red-spy", tracks=["purse=1"])
    loan = "Blue lends Gold × 2 to Red. The Trades tab has 1 more."
    gift = "Chief of Blue gives Purse × 1 to Spy of Red."
    assert list(first.values()) == ["Blue gives Gold × 1 to Red."]
    assert first.keys().isdisjoint(dict(alerts(game.red.viewer)))
    assert [banners(game[seat]) for seat in SEATS] == [[loan], [loan], [loan, gift], [], []]
    assert_secret(
        game,
        lambda: game["blue-chief"].do("trades.give", to="red-spy", tracks=["purse=1"]),
        outsiders=["red", "red-chief", "blue"],
    )
