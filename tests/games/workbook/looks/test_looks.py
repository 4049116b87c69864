"""A game's own look, name and words, on every page."""

import re
from html import unescape
from pathlib import Path

import pytest
from django.test import Client

from engine.core.audience import Viewer
from engine.desk.search import everything
from engine.models import Role
from engine.refusals import Refusal
from features.packs.views import team_pack
from tests.games.workbook import playing
from tests.secrecy import pages_shown

pytestmark = pytest.mark.any_database

STATIC = Path(__file__).parents[4] / "static"
GUNBOATS = re.compile(
    r"£|\b(gunboat|powers?|chart room|off the chart|proforma|penny|gazette|correspondent|volume|admiralty|empire"
    r"|britain|treat(y|ies)|areas?|steps?|lock [a-e]|domestic support|at the map|18\d\d)\b",
    re.IGNORECASE,
)
# Text on its ground.
PAIRS = [
    *((text, ground) for text in ("ink", "faded", "sea-ink", "red", "green") for ground in ("paper", "sheet", "shade")),
    *((text, ground) for text in ("ink", "faded", "sea-ink") for ground in ("sea", "blush", "field")),
    *[("red", "blush"), ("ink", "mark"), ("on-bar", "bar"), ("on-bar-faded", "bar")],
    *[("on-red", "red"), ("on-accent", "sea-ink")],
]


def words_in(page):
    """All that is read or heard."""
    page = re.sub(r"<(script|style).*?</\1>|<svg.*?</svg>", " ", page, flags=re.DOTALL)
    spoken = re.findall(r'(?:aria-label|title|placeholder|alt|hx-confirm)="([^"]*)"', page)
    return unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *spoken]))


def gunboats_words(pages):
    words = {place: words_in(page) for place, page in pages.items()}
    found = ((place, each) for place, text in words.items() for each in GUNBOATS.finditer(text))
    return {" ".join(each.string[max(0, each.start() - 30) : each.end() + 30].split()): place for place, each in found}


@pytest.mark.parametrize("seat", ["control", "hall", "red", "red-spy", "echo"])
def test_every_page_has_the_games_look_and_none_of_gunboats_words(written, seat):
    game = written(settings="setting|value\ntitle|Moon Base\nlook|console\nmessages|players")
    game.control.do("news.post", headline="Something stirs")
    game.next_phase()
    pages = {slug: page.split("\n", 1)[1] for slug, page in pages_shown(game[seat], ["red", "hill"]).items()}
    whole = {slug: page for slug, page in pages.items() if "<html" in page}
    assert len(whole) > 3
    assert [slug for slug, page in whole.items() if 'data-look="console"' not in page or "emblem.svg" in page] == []
    assert gunboats_words(pages) == {}


def test_so_have_the_ways_in_and_only_a_card_tells_the_games_name(written):
    game = written(settings="setting|value\ntitle|Moon Base\nlook|console")
    stranger, seat = Client(), game["red-spy"].seat
    pages = {path: stranger.get(path).content.decode() for path in ("/join", seat.path, seat.join_path)}
    assert gunboats_words(pages) == {}
    assert all('data-look="console"' in page for page in pages.values())
    assert ["Moon Base" in page for page in pages.values()] == [False, False, True]


def test_a_flag_is_a_sign_or_a_picture_and_the_logo_is_served(verified):
    game = playing.shipped("workbook-long-hello")
    cards = game.control.page("cards")
    assert 'data-sign="AL" data-style="background:#4e79a7;--on:#000' in cards
    for kind in ("logo", "flag own"):
        address = re.search(f'class="{kind}" src="([^"]+)"', cards)[1]
        assert Client().get(address)["Content-Type"] == "image/png"


def test_a_saved_pack_has_its_teams_sign_or_picture(verified):
    state = playing.shipped("workbook-long-hello").state
    packs = {team.flag[:1]: team_pack(Viewer(state, Role.TEAM, code)) for code, team in state.teams.items()}
    assert re.search(r'<header class="title">\s*<span class="flag" data-sign="[^"]+"', packs["="])
    assert re.search(r'\.flag-\w+\{background:url\("data:image/(png|jpeg);base64,', packs["/"])


def tokens(look):
    rules = re.findall(r":root \{(.*?)\}", (STATIC / "engine/base.css").read_text(), re.DOTALL)
    rules += re.findall(
        rf':root\[data-look="{look}"\] \{{(.*?)\}}', (STATIC / "engine/looks.css").read_text(), re.DOTALL
    )
    return dict(re.findall(r"--([\w-]+): #(\w+);", " ".join(rules)))


def contrast(one, other):
    def luminance(colour):
        shares = [each / 255 for each in bytes.fromhex(colour if len(colour) == 6 else "".join(c * 2 for c in colour))]
        linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("look", ["chart room", "plain", "console"])
def test_each_look_has_the_contrast_of_wcag_aa(look):
    colours = tokens(look)
    assert [pair for pair in PAIRS if contrast(colours[pair[0]], colours[pair[1]]) < 4.5] == []
    assert min(contrast(colours["edge"], colours[ground]) for ground in ("field", "sheet", "paper")) >= 3


def test_refusals_and_the_command_box_say_phase(written):
    game = written(settings="setting|value\ntitle|Moon Base")
    with pytest.raises(Refusal, match="That phase has already begun"):
        game.control.do("news.schedule", headline="Late", turn=1, step=1)
    pages = {slug: game.control.page(slug) for slug in ("commands?words=end", "action?name=clock.next")}
    assert all("End this phase now" in page for page in pages.values())
    assert not any(re.search(r"\bsteps?\b", words_in(page)) for page in pages.values())
    assert not any(re.search(r"\bsteps?\b", each.name) for each in everything(game.control.viewer))
