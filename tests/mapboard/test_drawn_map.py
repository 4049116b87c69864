"""<game-map> in a real browser, under a strict content security policy."""

import copy
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

STATIC = Path(__file__).parents[2] / "static"
PAGE = b"""<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<link rel="icon" href="/flags/japan.svg"><link rel="stylesheet" href="/mapboard/map.css">
<body style="margin: 0; height: 100vh">
<game-map data-geometry="/mapboard/maps/world-1876.json" data-draggable></game-map>"""
POLICY = "default-src 'self'; style-src-attr 'unsafe-inline'"

HOMES = {
    "britain": ["great_britain", "ireland"],
    "france": ["north_france", "south_france"],
    "germany": ["prussia", "south_germany"],
    "belgium": ["belgium"],
    "netherlands": ["netherlands"],
    "austria_hungary": ["austria", "hungary"],
    "italy": ["north_italy", "south_italy"],
    "ottoman": ["thrace"],
}
EUROPE = ["ireland", "spain", "thrace", "denmark", "malta"]
OVERLAY = {
    "powers": {key: {"name": key.title(), "colour": "#d9827f", "flag": f"/flags/{key}.svg"} for key in HOMES},
    "areas": {
        **{
            area: {"holder": power, "status": "home", "works": {"shipyard": 2, "railway": 1}}
            for power, areas in HOMES.items()
            for area in areas
        },
        "bosnia": {"holder": "ottoman", "status": "possession", "revolt": True},
        "egypt": {"holder": "ottoman", "status": "protectorate"},
        "congo": {"involved": ["france"], "investments": {"france": 2}, "unexplored": True, "claimed": ["belgium"]},
    },
    "pieces": [
        {"id": f"{area}-{kind}-{number}", "power": power, "kind": kind, "at": at, "name": f"No. {number}"}
        for power, areas in HOMES.items()
        for area in areas
        for kind, at in (("army", area), ("expedition", area))
        for number in (1, 2)
    ]
    + [{"id": power, "power": power, "kind": "cruiser", "at": "north_sea"} for power in ("britain", "germany")],
}

# The corners of every name and counter on show, in window pixels. Lettering is trimmed to its ink.
SHOWN = """() => [...document.querySelectorAll('.gm-marks [data-for]:not([display]) > :not([data-marker=station])')]
  .map((node) => {
    const {x, y, width, height} = node.getBBox(), trim = node.matches('text') ? node.getAttribute('font-size') / 5 : 0;
    const corners = [[x, y + trim], [x + width, y + trim], [x + width, y + height - trim], [x, y + height - trim]]
      .map((corner) => new DOMPoint(...corner).matrixTransform(node.getScreenCTM()));
    return {area: node.parentNode.dataset.for, name: node.matches('text'), corners: corners.map((p) => [p.x, p.y])};
  })"""


class Site(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/":
            super().do_GET()
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Security-Policy", POLICY)
        self.end_headers()
        self.wfile.write(PAGE)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Site, directory=STATIC)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class Board:
    def __init__(self, page):
        self.page = page

    def run(self, script, value=None):
        return self.page.evaluate(f"(value) => {{ const map = document.querySelector('game-map'); {script} }}", value)

    def view(self):
        expect(self.page.locator(".gm[data-ready]:not([data-moving])")).to_be_attached()
        return self.run("return map.view")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.run("return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def show(self, keys):
        self.run("map.show(value)", keys)
        return self.view()

    def point(self, key):
        return tuple(self.run("return map.pointOf(value)", key).values())

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press_and_move(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)

    def touch(self, *frames):
        """Each frame lists where the fingers are."""
        session = self.page.context.new_cdp_session(self.page)
        for index, fingers in enumerate([*frames, []]):
            kind = "touchStart" if index == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def heard(self):
        return self.page.evaluate("heard")


@pytest.fixture
def board(browser, site):
    """The overlay is set before the element is defined, as an eager page would."""
    page = browser.new_page(viewport={"width": 1100, "height": 700}, has_touch=True, reduced_motion="reduce")
    troubles = []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
    page.goto(site)
    board = Board(page)
    board.run(
        """map.overlay = value;
        window.heard = [];
        for (const name of ['map:select', 'map:move']) document.addEventListener(name, (e) => heard.push(e.detail));
        import('/mapboard/map.js');
        return new Promise((ready, fail) => {
          document.addEventListener('map:ready', ready);
          setTimeout(fail, 20000);
        })""",
        OVERLAY,
    )
    yield board
    page.close()
    assert troubles == []


def overlap(one, other):
    """Two rectangles at any slant overlap unless an edge of one separates them."""
    for (ax, ay), (bx, by) in (one[:2], one[1:3], other[:2], other[1:3]):
        first, second = ([x * (bx - ax) + y * (by - ay) for x, y in shape] for shape in (one, other))
        if max(first) <= min(second) or max(second) <= min(first):
            return False
    return True


def test_it_draws_the_position_it_was_given(board):
    page = board.page
    expect(page.locator("[data-area]")).to_have_count(174)
    expect(page.locator("[data-area=egypt][data-holder=ottoman][data-status=protectorate]")).to_be_visible()
    counts = page.locator("[data-piece]").evaluate_all("(nodes) => nodes.map((node) => +node.dataset.count)")
    assert sum(counts) == len(OVERLAY["pieces"])
    board.show(["congo", "egypt"])
    for marker in ("involvement", "investment", "unexplored", "claim"):
        expect(page.locator(f"[data-for=congo] [data-marker={marker}]")).to_be_visible()
    expect(page.locator("[data-for=egypt] [data-marker=protectorate]")).to_be_visible()


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(board):
    x, y = board.point("congo")
    board.page.mouse.move(x, y)
    board.page.mouse.wheel(0, -200)
    board.page.wait_for_function("() => document.querySelector('game-map').view.zoom > 1.5")
    assert board.point("congo") == pytest.approx((x, y), abs=2)
    board.press_and_move((x, y), (x - 60, y + 40))
    board.page.mouse.up()
    board.view()
    assert board.point("congo") == pytest.approx((x - 60, y + 40), abs=2)
    assert board.heard() == []


def test_buttons_keys_and_a_double_click_move_the_view(board):
    page = board.page
    page.get_by_role("button", name="Zoom in").click()
    assert board.view()["zoom"] == pytest.approx(2)
    page.mouse.dblclick(550, 350)
    before = board.view()
    assert before["zoom"] == pytest.approx(4)
    page.keyboard.press("ArrowRight")
    assert board.view()["x"] > before["x"]
    page.keyboard.press("-")
    assert board.view()["zoom"] < 4
    page.get_by_role("button", name="Show the whole map").click()
    assert board.view()["zoom"] == pytest.approx(1)


def test_two_fingers_pinch(board):
    board.touch([(500, 350), (600, 350)], [(450, 350), (650, 350)], [(400, 350), (700, 350)])
    assert board.view()["zoom"] == pytest.approx(3, rel=0.02)
    assert board.heard() == []


def test_land_sea_station_name_and_counter_can_each_be_selected(board):
    board.show(EUROPE)
    page = board.page
    x, y = board.point("spain")
    page.mouse.click(x + 20, y + 35)
    x, y = board.point("approaches")
    page.touchscreen.tap(x, y - 40)
    page.locator("[data-for=malta] [data-marker=station]").click()
    page.locator("[data-for=prussia] [data-label]").click()
    page.locator("[data-piece=britain]").click()
    assert [event["key"] for event in board.heard()] == ["spain", "approaches", "malta", "prussia", "north_sea"]


def test_a_dragged_piece_asks_to_move_even_if_the_overlay_changes_on_the_way(board):
    before = board.show(EUROPE)
    board.press_and_move(board.middle("[data-piece=prussia-army-1]"), board.point("austria"))
    board.run("map.overlay = {...value, pieces: value.pieces.filter((p) => p.id !== 'prussia-army-2')}", OVERLAY)
    board.page.mouse.move(*board.point("poland"))
    expect(board.page.locator(".gm-carried")).to_have_text("Poland")
    board.page.mouse.up()
    assert board.heard() == [{"piece": "prussia-army-1", "to": "poland"}]
    assert board.view() == before
    expect(board.page.locator("[data-for=prussia] [data-piece=prussia-army-1]")).to_be_visible()


def test_a_finger_can_carry_a_piece(board):
    board.show(EUROPE)
    board.touch([board.middle("[data-piece=britain]")], [board.point("ireland")], [board.point("approaches")])
    assert board.heard() == [{"piece": "britain", "to": "approaches"}]


def test_escape_puts_a_piece_back_and_a_fixed_map_pans_instead(board):
    before = board.show(EUROPE)
    board.press_and_move(board.middle("[data-piece=britain]"), board.point("approaches"))
    board.page.keyboard.press("Escape")
    board.page.mouse.up()
    assert board.view() == before
    board.run("delete map.dataset.draggable")
    board.press_and_move(board.middle("[data-piece=britain]"), board.point("approaches"))
    board.page.mouse.up()
    assert board.view() != before
    assert board.heard() == []


def test_a_new_overlay_or_a_morph_keeps_the_view_and_the_selection(board):
    before = board.show("congo")
    board.run("map.selected = 'congo'; map.highlight = ['guinea_gulf']")
    board.run("map.overlay = {...value, areas: {congo: {holder: 'belgium'}}}; map.replaceChildren()", OVERLAY)
    expect(board.page.locator("[data-area=congo][data-holder=belgium][data-selected]")).to_be_visible()
    expect(board.page.locator("[data-area=guinea_gulf][data-lit]")).to_be_attached()
    assert board.view() == before


@pytest.mark.parametrize("size", [(1366, 768), (390, 844)])
def test_nothing_overlaps_in_europe(board, size):
    board.resize(*size)
    for script in ("map.showAll()", "map.show(['iceland', 'egypt'])", "map.show(value)"):
        board.run(script, EUROPE)
        shown = board.page.evaluate(SHOWN)
        assert [(a["area"], b["area"]) for a, b in combinations(shown, 2) if overlap(a["corners"], b["corners"])] == []
    assert {"prussia", "hungary", "spain", "north_france"} <= {each["area"] for each in shown if each["name"]}


@pytest.mark.parametrize("key", ["belgium", "gibraltar", "north_sea"])
def test_a_crowded_place_shows_every_counter_from_close_up(board, key):
    pieces = [
        {"id": f"{power}-{kind}", "power": power, "kind": kind, "at": key}
        for power in ("britain", "france", "germany", "italy")
        for kind in ("expedition", "cruiser")
    ]
    board.run("map.overlay = value", OVERLAY | {"pieces": pieces})
    board.show(key)
    board.page.get_by_role("button", name="Zoom in").click()
    expect(board.page.locator(f"[data-for={key}] .gm-counter:visible")).to_have_count(len(pieces))


def test_counters_keep_their_size_as_the_zoom_grows(board):
    sizes = []
    for keys in (EUROPE, "north_sea"):
        board.show(keys)
        sizes.append(board.page.locator("[data-piece=britain] > rect").bounding_box()["height"])
    assert sizes[0] == pytest.approx(sizes[1], abs=0.1)


def test_a_lens_recolours_the_map_until_it_is_lifted(board):
    congo, prussia = (board.page.locator(f"[data-area={key}]") for key in ("congo", "prussia"))
    paper, held = congo.get_attribute("fill"), prussia.get_attribute("fill")
    board.run("map.lens = {congo: {colour: '#aabbcc', label: '3/8'}}")
    expect(congo).to_have_attribute("fill", "#aabbcc")
    expect(prussia).to_have_attribute("fill", paper)
    expect(board.page.locator("[data-for=congo] [data-lens]")).to_have_text("3/8")
    board.run("map.lens = null")
    expect(prussia).to_have_attribute("fill", held)


def test_a_route_over_the_pacific_goes_round_the_back(board):
    board.run("map.route = ['west_pacific', 'north_pacific']")
    length = board.page.locator(".gm-route-line").evaluate("(path) => path.getTotalLength()")
    assert 0 < length < (board.point("west_pacific")[0] - board.point("north_pacific")[0]) / 4


def test_markup_in_names_stays_text(board):
    markup = "<b>Albion</b> & <img src=x>"
    overlay = copy.deepcopy(OVERLAY)
    overlay["powers"]["britain"]["name"] = overlay["pieces"][0]["name"] = markup
    board.show(EUROPE)
    board.run("map.overlay = value; map.lens = {spain: {label: value.powers.britain.name}}", overlay)
    board.page.get_by_text("Key", exact=True).click()
    expect(board.page.locator(".gm-key li").first).to_have_text(markup)
    expect(board.page.locator("[data-piece=great_britain-army-1] title")).to_contain_text(markup)
    expect(board.page.locator("game-map :is(b, img)")).to_have_count(0)


def test_the_hall_display_has_no_controls_and_larger_lettering(board):
    board.resize(1920, 1080)
    board.show(EUROPE)
    name = board.page.locator("[data-for=prussia] [data-label]")
    pixels = "(text) => text.getAttribute('font-size') * text.getScreenCTM().a"
    before = name.evaluate(pixels)
    board.run("map.dataset.still = ''")
    expect(board.page.get_by_role("button", name="Zoom in")).to_be_hidden()
    assert name.evaluate(pixels) > before * 1.3


def test_a_tall_box_opens_filled(board):
    board.resize(390, 844)
    assert board.page.locator(".gm-water").bounding_box()["height"] > 800
