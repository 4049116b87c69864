import pytest

from engine.core.verify import problems_of
from engine.refusals import Invalid, Refusal
from engine.simulation.self_play import play_game
from examples.salvage.gametype import SALVAGE, read_scenario
from tests.conftest import django_db_setup, no_swallowed_fault  # noqa: F401
from tests.engine.likeness import archive_of, likeness, load
from tests.secrecy import assert_secret
from tests.table import Table


@pytest.fixture
def table(db):
    table = Table.of(SALVAGE)
    yield table
    assert problems_of(table.game.id) == []


def bids(table, dice=None, **amounts):
    for firm, amount in amounts.items():
        table.players[firm].do("salvage.bid", amount=amount, dice=dice)


def test_the_highest_bidder_pays_and_raises_every_hold(table):
    bids(table, deal=0, dover=0, margate=0, ramsgate=0, dice=[9, 1, 0, 2])
    bids(table, deal=21, dover=12, margate=10, ramsgate=0, dice=[5, 5, 5, 5])
    assert table.hall.sees["teams"]["deal"]["cash"] == 40 - 21 + 12
    assert "The Second Thought: Deal pays £21 and raises £12" in table.dover.page()


def test_a_bid_is_a_secret(table):
    outsiders = ["dover", "hall"]
    assert_secret(table, lambda: bids(table, deal=5), lambda: bids(table, deal=30), outsiders=outsiders)


def test_a_hold_is_a_secret(table):
    def deal_finds(worth):
        return lambda: bids(table, deal=0, dover=0, margate=0, ramsgate=0, dice=[worth, 4, 4, 4])

    assert_secret(table, deal_finds(0), deal_finds(9), outsiders=["dover", "hall"])


def test_nobody_bids_more_than_they_have(table):
    with pytest.raises(Invalid, match="You have only £40"):
        bids(table, deal=41)


def test_the_richest_firm_wins_and_then_the_saleroom_is_shut(table):
    table.control.do("clock.turns", last_turn=2)
    bids(table, deal=0, dover=0, margate=0, ramsgate=0, dice=[5, 5, 5, 5])
    bids(table, deal=0, dover=1, margate=0, ramsgate=0)
    with pytest.raises(Refusal, match="Won by Dover, with £59"):
        bids(table, deal=1)


def test_an_archive_carries_a_sealed_bid(table):
    bids(table, deal=17)
    copy = Table.at(load(archive_of(table)).game)
    assert likeness(copy) == likeness(table)
    assert copy.deal.sees["teams"]["deal"]["bid"] == 17


def test_caretakers_play_a_whole_game(db):
    played = play_game(SALVAGE, read_scenario("salvage-goodwins"), seed=1)
    assert (played.faults, played.actions) == ([], {"salvage.bid": 4 * 6})
    assert played.verdict.startswith("Won by")
