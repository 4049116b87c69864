"""The map of a game from a workbook, on Control's laptop, a phone and the projector."""

from itertools import product

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, PHONE, PROJECTOR, button, map_at_rest, point_of
from tests.games.workbook.looks.test_looks import contrast

INKS = """async (colours) => {
  const seat = document.querySelector('[src*="/seat.js"]').src;
  const { legibleOn } = await import(new URL("../mapboard/colours.js", seat));
  return colours.map(legibleOn);
}"""


def test_control_edits_a_place_and_drags_a_token_while_a_phone_and_the_hall_follow(watched_server, devices):
    game = watched_server.lay_out("workbook", "workbook-long-hello")
    game.do("control", "clock.start")
    hall = devices.seated(game, "hall", size=PROJECTOR)
    panic = game.get("state")["tracks"]["world"]["panic"]
    fear = game.get("state")["tracks"]["places"]["old_basin"]["fear"]
    expect(hall.locator(".showing #gauge-panic b")).to_have_text(str(panic))
    phone = devices.seated(game, "aldmark-premier", "map", size=PHONE)
    desk = devices.seated(game, "control", "map", size=LAPTOP)
    expect(phone.locator(".lenses button")).to_have_text(["Holders", "Fear"])

    desk.mouse.click(**point_of(desk, "old_basin"))
    desk.locator("#edit-old_basin").get_by_label("Holder").select_option("aldmark")
    desk.get_by_label("Fear").fill("5")
    button(desk, "Save").click()
    expect(phone.locator("#row-old_basin")).to_contain_text("Aldmark")
    expect(hall.locator("#gauge-panic b")).to_have_text(str(panic - fear + 5))
    desk.locator("#lens-fear").click()
    expect(desk.locator("[data-for=old_basin] [data-lens]")).to_have_text("5")

    desk.locator("[data-for=northmark] .gm-counter").hover()
    desk.mouse.down()
    desk.mouse.move(**point_of(desk, "old_basin"), steps=4)
    desk.mouse.up()
    phone.locator("#row-old_basin button").click()
    expect(phone.locator(".place")).to_contain_text("Squadron")

    for _ in range(2):
        game.do("control", "clock.next")
    expect(hall.locator("[data-slide=map]")).to_have_class("showing")
    expect(map_at_rest(hall).locator("[data-for=old_basin] .gm-counter")).to_be_visible()
    expect(hall.locator("[data-label]")).to_have_count(12)

    for page in (phone, desk):
        results = Axe().run(page, options={"runOnly": ["wcag2a", "wcag2aa"], "preload": False})
        assert results.violations_count == 0, results.generate_report()
    desk.emulate_media(media="print")
    expect(desk.locator("html")).to_have_css("color", "rgb(51, 40, 28)")
    expect(desk.locator("html")).to_have_css("background-color", "rgb(255, 255, 255)")

    colours = [f"#{r:02x}{g:02x}{b:02x}" for r, g, b in product(range(0, 256, 51), repeat=3)]
    inks = desk.evaluate(INKS, colours)
    assert [colour for colour, ink in zip(colours, inks, strict=True) if contrast(colour[1:], ink[1:]) < 4.5] == []
