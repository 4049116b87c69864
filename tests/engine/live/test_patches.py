"""A screen that is built from patches is the screen that a fresh page would be."""

import json
import random
from itertools import chain, islice

import pytest

from benchmarks.hall.patches import patched
from engine.core.registry import game_types
from engine.live import messages
from engine.live.patches import patch_between
from engine.live.renderer import Renderer
from engine.live.screen import LeftBehind
from engine.web.panels import Rendered, render_panel
from tests.engine.random_play import random_play
from tests.screens import Tab
from tests.secrecy import panel_addresses
from tests.table import Table

WORDS = ["<li>", "</li>", '<p class="typed">', "Türkiye", "日本", "🚢", "\\", '"', "\n", " ", "a" * 30, "£12M"]


def edited(chance, parts):
    parts = list(parts)
    for _ in range(chance.randrange(6)):
        start = chance.randint(0, len(parts))
        cut = slice(start, start + chance.choice([0, 1, 5, 80]))
        moved, parts[cut] = parts[cut], chance.choices([*WORDS, str(chance.random())], k=chance.choice([0, 1, 20]))
        if chance.random() < 0.3:
            place = chance.randint(0, len(parts))
            parts[place:place] = moved
    return parts


def test_any_text_is_rebuilt_from_any_other():
    chance, parts = random.Random(1876), []
    for _ in range(1500):
        old, parts = "".join(parts), edited(chance, parts)
        assert patched(old, json.loads(json.dumps(patch_between(old, "".join(parts))))) == "".join(parts)


def test_a_patch_is_the_size_of_the_change_and_not_of_the_list():
    def listed(numbers):
        lines = "".join(f'<li id="line-{n}"><p class="typed">Question {n * 7919}</p></li>\n' for n in numbers)
        return f"<b>{len(numbers)}</b><ul>{lines}</ul><p>{sum(numbers)}</p>"

    before = list(range(5000))
    for after in (before[1:], before[:100] + before[2000:], [9999, *before], before[2500:] + before[:2500]):
        assert len(json.dumps(patch_between(listed(before), listed(after)))) < 250


@pytest.mark.long
@pytest.mark.django_db
@pytest.mark.parametrize("kind", game_types())
@pytest.mark.any_database
def test_screens_that_lag_and_drop_still_equal_fresh_pages_through_a_random_game(kind):
    table, chance, patches = Table.of(game_types()[kind], seed=3), random.Random(3), 0
    players = [table.control, table.players["hall"], table.players[next(iter(table.state.teams))]]
    tabs = [Tab(each.seat, [at for at in panel_addresses(each.viewer) if ":" not in at]) for each in players]
    renderer = Renderer(table.game.id)
    for _ in chain(["before play"], islice(random_play(table, 3), 0, None, 4 if kind == "gunboat" else 1)):
        for tab in tabs:
            panels = renderer.run(tab.screen.wants).panels
            tab.offer(panels)
            if (fate := chance.choice(["takes it", "takes it", "lags", "loses it", "comes back"])) == "lags":
                continue
            if fate == "loses it":
                tab.take()
            if fate != "takes it":
                tab.screen.leave(tab.left_behind)
                tab.connect()
                tab.offer(panels)
            patches += len(tab.show(tab.take()))
            fresh = Renderer(table.game.id).run(tab.screen.wants).panels
            assert {want[2]: tab.texts[want[2]] for want in fresh} == {want[2]: fresh[want].swap for want in fresh}
    assert patches


def test_a_push_is_compressed_once_for_all_who_hold_the_same(table):
    tabs = [Tab(player.seat, ["headlines"]) for player in (table.france, table.spain)]
    for headline in ("Fashoda", "Agadir"):
        table.italy.do("news.post", headline=headline)
        for tab in tabs:
            tab.offer_afresh(table.italy.viewer)
        french, spanish = (tab.screen.take_frames()[0] for tab in tabs)
        assert french is spanish


def test_only_the_last_piece_of_a_long_push_is_short():
    noise = random.Random(1).randbytes(20_000).hex()
    *full, last = messages.packed_push(((None, Rendered("noise", noise)),))
    assert {len(piece) for piece in full} == {messages.PIECE_BYTES}
    assert len(last) < messages.PIECE_BYTES


def test_the_digest_of_a_rivals_panel_is_answered_as_any_wrong_one_is(table):
    left_behind = LeftBehind()
    french = Tab(table.france.seat, ["sheet"], left_behind)
    table.france.do("agents.send", area="siam")
    french.offer_afresh(table.france.viewer)
    french.show(french.take())
    french.screen.leave(left_behind)

    def answer_to(player, digest):
        tab = Tab(player.seat, ["sheet"], left_behind)
        tab.digests["sheet"] = digest
        tab.connect()
        tab.offer_afresh(player.viewer)
        return tab.take()

    guess = render_panel(table.france.viewer, "sheet").digest
    table.france.do("agents.send", area="congo")
    assert answer_to(table.germany, guess) == answer_to(table.germany, "0" * 16)
    assert answer_to(table.france, guess) != answer_to(table.france, "0" * 16)
