"""Every page and kind of card passes axe-core, fits its screen, breaks no word in two, and has nothing too small."""

from itertools import takewhile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from engine.core.registry import game_types
from engine.models import Role
from tests.browser.devices import LAPTOP, PHONE, PROJECTOR, TABLET, hall_url, host_path, scan_own_card, take_seat
from tests.browser.tour import cards_of, visit, whole_pages
from tests.servers import eventually

pytestmark = pytest.mark.long

FINDINGS = Path(__file__).with_name("findings.js").read_text(encoding="utf-8")
MISFITS = """() => {
  const within = document.querySelector("dialog[open] .card-body") ?? document.documentElement;
  const found = within.scrollWidth > within.clientWidth ? ["It is wider than the screen."] : [];
  const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.closest("svg, script, option, textarea")) continue;
    range.selectNodeContents(texts.currentNode);
    if (range.getClientRects().length < 2) continue;
    for (const word of texts.currentNode.data.matchAll(/\\b[A-Za-z]{4,14}\\b/g)) {
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      const [first, ...others] = range.getClientRects();
      const onTwoLines = others.some(({ top }) => top > first.top + first.height / 2);
      if (onTwoLines) return [...found, `“${word[0]}” is broken in two.`];
    }
  }
  return found;
}"""
TOO_SMALL = Path(__file__).with_name("sizes.js").read_text(encoding="utf-8")
# With a mouse, Control's pages are denser than fingers allow.
TOUCH_LAPTOP = {**LAPTOP, "has_touch": True}
# A card that a tap on the map opens has no button to be found by.
MAP_CARDS = {"gunboat": ["area?key=congo"]}
GAMES = {
    "gunboat": ("gunboat-1876", "britain"),
    "relations": ("relations-ancients", "players"),
    "coldwar": ("coldwar", "hawk_a"),
    "coalitions": ("coalitions-1805", "french"),
    "diplomacy": ("diplomacy-standard", "france"),
    "workbook": ("workbook-long-hello", "aldmark-premier"),
}


class Inspector:
    def __init__(self, page):
        self.page, self.faults = page, []
        # Sent once, for this page and all that follow it.
        page.add_init_script(loader := f"window.loadAxe = function () {{ {AXE_SCRIPT}\n}}")
        page.evaluate(f"() => {{ {loader} }}")

    def look(self, name, also_at=()):
        self.faults += [f"{name}: {fault}" for fault in self.page.evaluate(FINDINGS)]
        own = self.page.viewport_size
        for size in (*(device["viewport"] for device in also_at), own):
            if also_at:
                self.page.set_viewport_size(size)
            for check in (MISFITS, TOO_SMALL):
                self.faults += [f"{name}, {size['width']} wide: {fault}" for fault in self.page.evaluate(check)]


def own_pages(key, role):
    """The engine's own pages are the same in every game type, so each is inspected in the first that has it."""
    seen = {each.template for other in takewhile(key.__ne__, GAMES) for each in whole_pages(game_types()[other], role)}
    for each in whole_pages(game_types()[key], role):
        if not each.slug or each.template not in seen:
            yield each
        seen.add(each.template)


def after_a_turn(server, key, scenario, but_for):
    """The dice are fixed, so that every run inspects the same pages."""
    game = server.lay_out(key, scenario)
    tables = [seat for seat in game.seats if "-" not in seat]  # A player's own seat is TEAM-ROLE.
    others = [seat for seat in tables if seat not in ("control", "hall", but_for)]
    if others:
        game.do("control", "caretakers.start", teams=others)
    while game.get("state")["clock"]["turn"] == 1:
        game.do("control", "clock.next")
    if key == "gunboat":
        for kind in ("dreadnought", "submarine"):  # The military balance is widest with a column for each.
            game.do("control", "map.place", area="north_sea", team="germany", kind=kind)
    if key == "coldwar":
        game.do("control", "clock.next")  # Its largest card is offered only while arguments are heard.
    return game


def test_every_game_type_is_inspected():
    assert set(GAMES) == set(game_types())


@pytest.mark.parametrize("key", GAMES)
def test_every_page_and_card_of_every_seat(key, watched_server, devices):
    scenario, team = GAMES[key]
    game = after_a_turn(watched_server, key, scenario, but_for=team)
    faults = []
    for seat, role, size in (
        (team, Role.TEAM, PHONE),
        ("control", Role.CONTROL, TOUCH_LAPTOP),
        ("hall", Role.HALL, PROJECTOR),
    ):
        page, cards_seen = devices.seated(game, seat, size=size), set()
        inspector, home = Inspector(page), page.url
        for each in own_pages(key, role):
            if each.slug:
                visit(page, home + each.slug)
            inspector.look(f"{seat}/{each.slug}", also_at=[TABLET] if role is Role.TEAM else [])
            for address in cards_of(page, cards_seen, MAP_CARDS.get(key, []) if each.slug == "map" else []):
                inspector.look(f"{seat}/{address}")
            for board in page.locator("#slide-choices input:not([value=''])").all():
                board.evaluate("(board) => board.click()")
                inspector.look(f"{seat}, showing {board.get_attribute('value')}")
            if each.slug == "" and (rule := page.locator("button.help:visible").first).count():
                rule.click()
                page.locator("#help[open]").wait_for()
                inspector.look(f"{seat}, reading a rule")
                page.keyboard.press("Escape")
        faults += inspector.faults
        page.close()
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("game", ["relations/relations-ancients"], indirect=True)
def test_a_matrix_of_many_countries_on_a_phone(game, devices):
    game.do("control", "countries.list", names="\n".join(f"Principality {number}" for number in range(15)))
    inspector = Inspector(devices.seated(game, "players", size=PHONE))
    assert inspector.page.locator(".matrix.many, .web.many").count() == 2
    inspector.look("players/", also_at=[TABLET])
    assert not inspector.faults, "\n".join(inspector.faults)


@pytest.mark.parametrize("game", ["gunboat/gunboat-africa"], indirect=True)
def test_a_player_a_journalist_and_a_walking_umpire_on_their_phones_in_a_break(game, devices):
    game.do("control", "people.add", team="britain", name="Ann")
    game.do("control", "press.found", name="The Times")
    game.do("control", "messages.allow", reach="players")
    game.do("france", "control.ask", question="May a fleet coal in a neutral port?")
    game.do("control", "timers.start", name="The Conference of Berlin", duration="30", to=["*"])
    game.do("control", "injects.set", turn=2, step="agents", text="A gunboat is off Agadir.", to=["france"])
    game.do("control", "alarms.sound", text="Everybody to their tables, at once!", to=["*"])
    game.do("control", "clock.break", name="Tea and the raffle, in the foyer", duration="30")
    umpire = devices.seated(game, "control", "cards", PHONE)
    press_card = urlsplit(umpire.locator("#card-the-times a").get_attribute("href")).path
    faults = []
    for seat, page, slugs in (
        ("britain-ann", scan_own_card(devices.blank(PHONE), game, "britain-ann"), ("me", "messages")),
        ("the-times", take_seat(devices.blank(PHONE), hall_url(game.server) + press_card), ("", "news", "messages")),
        ("control", umpire, ("", "timetable", "people", "press", "messages")),
    ):
        inspector, cards_seen = Inspector(page), set()
        for slug in slugs:
            visit(page, f"{hall_url(game.server)}/g/{game.slug}/{seat}/{slug}")
            inspector.look(f"{seat}/{slug}")
            for address in cards_of(page, cards_seen):
                inspector.look(f"{seat}/{address}")
        faults += inspector.faults
    assert not faults, "\n".join(faults)


def test_the_lobby_and_the_hosts_other_pages(game, devices):
    # The lobby folds all its games but one, and the archives list each one's backups.
    game.server.lay_out("coldwar", "coldwar-short")
    eventually(lambda: len(list(game.server.folder.glob("backups/*"))) == 2)
    inspector, url = Inspector(devices.blank(LAPTOP)), hall_url(game.server)
    inspector.page.goto(url + host_path(game.server))
    scenario, workbook = "/scenarios/gunboat/gunboat-1876/", "/scenarios/workbook/workbook-flood/"
    for path in (
        *("/", "/archives", f"/archives/{game.slug}/delete", "/practice", f"/rehearsal/{game.slug}"),
        *("/scenarios", scenario, f"{scenario}edit/powers", f"{scenario}edit/settings", f"/games/{game.slug}/cast"),
        f"/webhook/{game.slug}",
        *("/scenarios/your-own-game", workbook, f"{workbook}preview", f"{workbook}edit/phases"),
    ):
        visit(inspector.page, url + path)
        inspector.look(path)
    assert not inspector.faults, "\n".join(inspector.faults)


def test_the_pages_that_need_no_seat(game, devices):
    inspector = Inspector(devices.blank(PHONE))
    for path in (
        *(
            "/join",
            "/join/wrong",
            game.seats["britain"]["link"],
            "/nowhere",
            f"/g/{game.slug}/britain/",
            f"/test/{game.slug}",
        ),
        *("/calculators", *(f"/rules/{key}" for key in game_types() if key != "gunboat")),
    ):
        inspector.page.goto(hall_url(game.server) + path)
        inspector.look(path)
    assert not inspector.faults, "\n".join(inspector.faults)


def test_the_inspection_finds_each_kind_of_fault(devices):
    inspector = Inspector(devices.blank(PHONE))
    inspector.page.set_content(
        '<meta name="viewport" content="width=device-width"><button></button><hr style="width: 900px">'
        '<p style="width: 2em; overflow-wrap: anywhere">Protectorate</p>'
        '<p style="font-size: 11px">Small print</p><a href="/" style="display: block; height: 43px">Map</a>'
        '<ul><li>Plain</li><li>Plain too</li><li style="color: #ccc">Faint</li></ul>'
    )
    inspector.look("A bad page")
    for fault in (
        *("button-name", "landmark-one-main", "wider than the screen", "“Protectorate” is broken in two"),
        *("is lettered at 11.0 px", "by 43 px", 'color-contrast, in 1: <li style="color: #ccc">'),
    ):
        assert fault in "\n".join(inspector.faults)
