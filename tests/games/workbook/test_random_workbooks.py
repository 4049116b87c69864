"""What must hold of any workbook, however it is played. For a longer search: UMPIRE_TEST_SEEDS="1 2 3"."""

import os
import random
from contextlib import suppress

import pytest

from engine.core.history import rest_for
from engine.core.verify import all_rows
from engine.models import Entry, Record
from engine.refusals import Refusal
from games.workbook.caretaker.ordering import drafts
from games.workbook.models import GivenOrder
from games.workbook.rules.actions import may_do, sent
from games.workbook.scenario.records import Settled
from games.workbook.store.standing import Standing
from tests.engine.auditor import Auditor
from tests.engine.core.test_random_games import in_play, rows_after
from tests.engine.likeness import archive_of, likeness, load
from tests.games.workbook.playing import Hall
from tests.games.workbook.random_workbooks import SECRETS, random_sheets
from tests.secrecy import answer_to, assert_secret, what_if

pytestmark = pytest.mark.parametrize("seed", [int(n) for n in os.environ.get("UMPIRE_TEST_SEEDS", "1 2 3").split()])


@pytest.fixture
def game(written, seed, caplog):
    yield written(seed=seed, **random_sheets(seed))
    assert [each.message for each in caplog.get_records("call") if each.name.startswith("engine.")] == []


def hand_over(game):
    game.control.do("clock.pace", timed=True, umpired=False)
    game.control.do("caretakers.start", teams=["red", "blue", "echo"])


def random_orders(game, seat, chance, wanted=lambda action: True):
    """Their answers are on offer, but they may be out of season, or too dear."""
    world = Standing(game.state)
    actions = [action for action in world.book.actions if may_do(world.book, action, seat) and wanted(action)]
    orders = [next(drafts(world, action, seat, chance)) for action in actions]
    return [(seat, f"do.{order.action}", sent(order)) for order in chance.sample(orders, len(orders))]


def play(game, chance, phases):
    for _ in range(phases):
        for seat, action, answers in random_orders(game, chance.choice(["red-spy", "red-chief", "blue"]), chance):
            answer_to(game[seat], action, **answers)
        track, of = chance.choice([("doom", ""), ("fame", "red"), ("gold", "blue"), ("hush", "")])
        game.control.do("tracks.adjust", track=track, of=of, amount=chance.choice([-2, 1, 3]), reason="Fate")
        game.next_phase()
        yield game.state.game.head


def test_the_journal_holds_every_change_and_an_archive_is_the_same_game(game, seed):
    auditor, chance = Auditor(game), random.Random(seed)
    hand_over(game)
    for _ in play(game, chance, 3):
        auditor.check("a phase")
    reversible = Entry.objects.filter(game=game.game, reversible=True, turn=2).order_by("number")
    for entry in chance.sample(list(reversible), 3):
        with suppress(Refusal):
            game.control.do("journal.reverse", entry=entry.number)
    auditor.check("the reversals")
    copy = Hall.at(load(archive_of(game)).game)
    copy.now = game.now
    assert likeness(copy) == likeness(game)
    for each in (game, copy):
        list(play(each, random.Random(seed), 2))
    assert (copy.control.sees, copy.control.journal) == (game.control.sees, game.control.journal)


def test_a_rewind_is_exact_and_so_is_undoing_it(game, seed):
    chance = random.Random(seed)
    hand_over(game)
    shown = {}
    for head in play(game, chance, 3):
        shown[head] = game.control.sees
    end, rows = game.state.game.head, all_rows(game.state)
    for number in [*chance.sample(range(2, end // 2), 1), min(shown)]:
        rest = rest_for(game.state, number)
        game.control.do("journal.rewind", entry=number)
        assert in_play(all_rows(game.state)) == in_play(rows_after(game, rest))
    assert game.control.sees == shown[min(shown)]
    game.control.do("journal.rewind", entry=end)
    assert (all_rows(game.state), game.control.sees) == (rows, shown[end])


@pytest.mark.any_database
def test_the_order_in_which_sealed_orders_arrive_never_matters(game, seed):
    chance, outcomes = random.Random(seed), []
    sheets = [
        [order for seat in seats for order in random_orders(game, seat, chance, lambda a: a.settled is Settled.SEALED)]
        for seats in (["red-chief", "red", "red-chief"], ["blue", "blue-chief", "blue-chief"])
    ]
    arrivals = [team for team, sheet in enumerate(sheets) for _ in sheet]
    for arrival in (arrivals, arrivals[::-1], chance.sample(arrivals, len(arrivals))):
        with what_if(game):
            queues = [iter(sheet) for sheet in sheets]
            for seat, action, answers in (next(queues[team]) for team in arrival):
                answer_to(game[seat], action, **answers)
            head = game.state.game.head
            game.next_phase()
            assert GivenOrder.objects.filter(game=game.game).exists()
            sees, later = game.control.sees, Record.objects.filter(game=game.game, entry__number__gt=head)
            sees["orders"].sort(key=lambda order: order["key"])
            outcomes.append((sees, list(later.order_by("id").values_list("text", "audience"))))
    assert outcomes[0] == outcomes[1] == outcomes[2]


@pytest.mark.long
@pytest.mark.any_database
def test_a_hidden_track_changes_nothing_that_an_outsider_is_sent(game, seed):
    """The caretakers play on, so this also shows that they use only what their seats may see."""

    def shift(amount):
        for track, of in SECRETS:
            game.control.do("tracks.adjust", track=track, of=of, amount=amount, reason="Hush")

    def play_on():
        orders = random_orders(game, "red-spy", random.Random(seed))
        answers = [answer_to(game[seat], action, **fields) for seat, action, fields in orders]
        hand_over(game)
        for _ in range(3):
            game.next_phase()
        return answers

    about, outsiders = ["hush", "fame", "red", "deed0"], [("red", "red-spy", "red-chief")[seed % 3], "hall"]
    assert_secret(game, lambda: shift(-4), lambda: shift(3), about=about, outsiders=outsiders, then=play_on)
