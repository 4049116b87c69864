"""Control and the hall: cards, devices, announcements, the display, the command box and an outage."""

import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect

from tests.browser.devices import (
    LAPTOP,
    PHONE,
    PROJECTOR,
    agree,
    button,
    card,
    hall_url,
    live,
    sit,
)

COUNT_THE_TONES = """window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.tones += 1; return start.call(this, at); };"""
ASK_TWO_TEAMS = """
from django.utils import timezone
from engine.core.acts import LockedGame
from engine.models import Game
from engine.choices.services import ask
from engine.store.transactions import writing
from games.gunboat.war.declarations import CALL_TO_ARMS

with writing(Game.objects.get(slug={slug!r}).id) as state, LockedGame(state, timezone.now()).entry("test.ask") as act:
    for code, title, public in [("italy", "Retreat from Tunis", True), ("spain", "Honour a secret pact", False)]:
        options = dict(yes="Yes", no="No")
        ask(act, CALL_TO_ARMS, state.teams[code], title, "Well?", options, default="no", due="works", public=public)
"""


def sheets_of(page, paper):
    return pypdfium2.PdfDocument(page.pdf(format=paper, margin=dict.fromkeys(["top", "bottom"], "0.5in")))


def printed(page, paper):
    """Each sheet's text, and what its QR codes say."""
    sheets = sheets_of(page, paper)
    pictures = (pixels(sheet.render(scale=1.2, grayscale=True)) for sheet in sheets)
    scans = ({code.text for code in zxingcpp.read_barcodes(picture, zxingcpp.QRCode)} for picture in pictures)
    return [
        ("".join(sheet.get_textpage().get_text_range().split()), scan)
        for sheet, scan in zip(sheets, scans, strict=True)
    ]


def pixels(bitmap):
    return memoryview(bytes(bitmap.buffer)).cast("B", (bitmap.height, bitmap.stride))


def command(page, words):
    page.keyboard.press("Control+k")
    page.keyboard.type(words)
    page.keyboard.press("Enter")


def test_the_command_box_goes_by_all_that_was_typed_though_the_answer_is_late_or_lost(game, devices):
    def answer_after_the_keys(route):
        desk.keyboard.press("ArrowDown")
        desk.keyboard.press("Enter")
        expect(desk.locator("#found")).to_have_css("opacity", "0.4")
        route.continue_()

    desk = devices.seated(game, "control", size=LAPTOP)
    desk.keyboard.press("/")
    desk.keyboard.type("j")
    expect(desk.locator("#found:not(.stale) [aria-selected]")).to_contain_text("J")
    desk.route("**/commands?words=ja", lambda route: route.abort(), times=1)
    desk.route("**/commands?words=jap", lambda route: route.fulfill(body="<h1>Welcome to the hall's wi-fi</h1>"))
    desk.route("**/commands?words=japan", answer_after_the_keys)

    desk.keyboard.type("a")
    expect(desk.locator(".toast")).to_contain_text("not answering")
    with desk.expect_request("**/commands?words=ja"):
        desk.keyboard.press("ArrowDown")
    with desk.expect_response("**/commands?words=jap"):
        desk.keyboard.type("p")
    with desk.expect_response("**/commands?words=jap"):
        expect(desk.locator("#commands .htmx-request")).to_have_count(0)
        desk.keyboard.press("Enter")
    expect(desk.locator("#commands .htmx-request")).to_have_count(0)
    expect(desk.locator("#found.stale [aria-selected]")).to_be_visible()
    desk.keyboard.type("an")

    expect(button(card(desk), "Mute")).to_be_visible()
    expect(card(desk).locator("h2")).to_have_text("The seat of Japan")

    desk.keyboard.press("Control+k")
    with desk.expect_response("**/commands?words=x*") as searched:
        desk.keyboard.insert_text("x" * 70_000)
    assert searched.value.ok


@pytest.mark.long
def test_each_card_is_printed_on_a_sheet_of_its_own_with_codes_that_scan(game, devices):
    game.do("control", "hall.network", wifi_name="Café; 1876", wifi_password="dread:nought")
    page = devices.seated(game, "control", "cards", LAPTOP)
    page.evaluate("window.print = () => {}")
    codes = {seat: facts["code"].replace(" ", "") for seat, facts in game.seats.items()}

    def sheets_for(*seats):
        wifi = r"WIFI:T:WPA;S:Café\; 1876;P:dread\:nought;;"
        plain = hall_url(game.server)
        bases = {seat: plain.replace("http", "https") if seat == "control" else plain for seat in seats}
        return [([seat], {wifi, bases[seat] + game.seats[seat]["link"]}) for seat in seats]

    def found(sheets):
        return [([seat for seat, code in codes.items() if code in text], scan) for text, scan in sheets]

    button(page, "Print all the cards").click()
    for paper in ("A4", "Letter"):
        sheets = printed(page, paper)
        assert len(sheets) == 15
        assert found(sheets) == sheets_for(*game.seats)
        assert all("Turnmobiledataoff" in text and "£" not in text for text, _ in sheets)

    button(page.locator("#card-japan"), "Print").click()
    assert found(printed(page, "A4")) == sheets_for("japan")


@pytest.mark.long
def test_a_table_turns_a_visitor_out_and_control_works_from_the_keyboard(game, devices):
    desk = devices.seated(game, "control", size=LAPTOP)
    ours = devices.seated(game, "france")
    expect(ours.locator("#newcomers")).to_be_hidden()
    visitor = sit(devices.blank(PHONE, user_agent="Mozilla/5.0 (iPhone)"), game, "france")

    expect(ours.locator("#newcomers [data-joined]:visible")).to_contain_text(["iPhone"])
    expect(visitor.locator("#newcomers")).to_be_hidden()
    button(ours, "Not ours").click()
    expect(card(ours).locator("#device-france-2")).to_contain_text("Connected")
    button(card(ours), "Remove").click()
    agree(ours)
    expect(visitor.locator("main")).to_contain_text("This device was removed")
    expect(card(ours)).to_contain_text("Closed.")

    command(desk, "announce to")
    expect(card(desk).get_by_label("Text")).to_be_focused()
    desk.keyboard.type("Lunch at one")
    card(desk).get_by_label("Every table").check()
    desk.keyboard.press("Enter")
    expect(ours.locator(".announcement")).to_contain_text("From Control: Lunch at one")
    expect(card(ours).locator(".toast")).to_have_text("From Control: Lunch at one")
    ours.keyboard.press("Escape")

    command(desk, "view as fra")
    expect(desk.locator(".masthead h1")).to_have_text("France")
    button(live(desk), "Seen it").click()
    expect(desk.locator(".announcement")).to_contain_text("You are only looking")
    button(ours, "Seen it").click()
    expect(desk.locator(".announcement")).to_have_count(0)

    desk.get_by_role("link", name="Back to the desk").click()
    command(live(desk), "korea")
    expect(desk.locator("#editor h2")).to_have_text("Corea")
    command(desk, "congo")
    expect(desk.locator("#editor h2")).to_have_text("Congo")
    before = game.get("state")["areas"]["egypt"]
    command(desk, "area holder")
    expect(card(desk).get_by_label("Area")).to_be_focused()
    desk.keyboard.type("Egypt")
    card(desk).get_by_label("Defence").fill("3")
    desk.keyboard.press("Enter")
    expect(card(desk)).to_be_hidden()
    after = game.get("state")["areas"]["egypt"]
    assert {name: fact for name, fact in after.items() if fact != before[name] and name != "version"} == {"defence": 3}
    command(desk, "japan")
    expect(card(desk).locator("h2").first).to_contain_text("Japan")

    # The player's tablet follows them to another table by itself.
    game.do("control", "devices.move", seat="france", device=1, to="italy")
    expect(ours.locator(".masthead h1")).to_have_text("Italy")


@pytest.mark.long
def test_the_display_obeys_control_and_calls_teams_and_a_secret_choice_wants_a_runner(game, devices):
    hall = devices.blank(PROJECTOR)
    hall.add_init_script(COUNT_THE_TONES)
    button(sit(hall, game, "hall"), "Turn on the bell").click()
    desk = devices.seated(game, "control", "hall", LAPTOP)
    button(desk.locator("#pick-slide"), "Support").click()
    expect(hall.locator("[data-slide].showing")).to_have_attribute("data-slide", "support")
    # Whoever stands at the projector may choose another, which lasts until Control picks again.
    hall.locator("#slide-choices [value=treaties]").check()
    desk.get_by_role("link", name="Desk").click()
    tones_in_a_stroke = hall.evaluate("tones")
    expect(hall.get_by_text("Last call")).to_be_hidden()

    game.server.shell(ASK_TWO_TEAMS.format(slug=game.slug))

    expect(hall.locator(".calls li").last).to_have_text("ItalyRetreat from Tunis")
    expect(hall.locator(".calls img.flag")).to_be_visible()
    assert hall.evaluate("tones") == 3 * tones_in_a_stroke > 0
    expect(hall.locator("[data-slide].showing")).to_have_attribute("data-slide", "treaties")
    game.do("control", "hall.display", board="news")
    expect(hall.locator("[data-slide].showing")).to_have_attribute("data-slide", "news")
    assert "secret pact" not in hall.content()

    secret = live(desk).locator("#choice-spain-1")
    secret.locator("summary").click()
    button(secret, "Give longer").click()
    expect(secret).to_contain_text("the end of step 3")
    game.server.becomes(seconds_fast=31)
    expect(secret.get_by_text("Send a runner")).to_be_visible()
    game.server.becomes(seconds_fast=-60)
    expect(secret.get_by_text("Send a runner")).to_be_hidden()
    expect(desk.get_by_text("Send a runner")).to_have_count(1)
    game.do("spain", "choices.seen", choice=1)
    expect(desk.get_by_text("Send a runner")).to_have_count(0)

    game.do("control", "clock.adjust", seconds=-190)
    game.do("control", "clock.start")
    expect(hall.get_by_text("Last call")).to_be_visible()
    game.do("control", "clock.next")
    expect(hall.locator(".hall-clock h1")).to_have_text("Works")
    # One stroke to try it, two for the call, one for the warning and four for the lock.
    assert hall.evaluate("tones") == 8 * tones_in_a_stroke


@pytest.mark.long
def test_the_clock_pauses_when_the_router_dies_without_closing_anything(game, devices, wifi):
    desk, tablets = devices.seated(game, "control", size=LAPTOP), devices.blank().context
    for team in ("britain", "spain", "japan"):
        sit(tablets.new_page(), game, team, "journal", through=wifi)
    game.do("control", "clock.start")
    expect(desk.locator("#team-japan td").first).to_have_text("1")

    wifi.stall()

    expect(desk.locator(".panel-clock-controls")).to_contain_text("Every team's devices dropped at once")
    assert game.get("state")["clock"]["running"] is False
