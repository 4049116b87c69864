import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, button, live, map_at_rest, tap_area

AFTER_THE_MAP_HAS_FLOWN = "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); }"


@pytest.mark.long
def test_a_fleet_is_moved_in_three_taps_on_a_phone(game, devices):
    page = devices.seated(game, "britain", "forces", PHONE)
    page.get_by_role("link", name="Move the 1st Warship Fleet").click()
    bar = live(page).locator("#move-bar")
    expect(page.locator("[data-area=red_sea]")).to_have_attribute("data-lit", "")
    expect(page.locator("[data-area=adriatic]")).not_to_have_attribute("data-lit", "")

    page.evaluate(AFTER_THE_MAP_HAS_FLOWN)
    map_at_rest(page).evaluate("(map) => map.show(['plate_sea', 'west_indian'])")
    tap_area(page, "plate_sea")
    expect(bar).to_contain_text("no coal in the")
    expect(button(bar, "Ask Control")).to_be_visible()

    tap_area(page, "cape_waters")
    expect(bar).to_contain_text("By Canary Sea")
    expect(page.locator(".gm-route")).to_be_attached()
    button(bar, "Confirm").click()
    expect(bar).to_be_hidden()
    expect(page.locator("[data-lit]")).to_have_count(0)

    page.get_by_role("link", name="Forces").click()
    fleet = page.locator("#force-britain-warship-1")
    expect(fleet).to_contain_text("Move the 1st Warship Fleet to the Cape Waters")
    expect(fleet.get_by_role("link")).to_have_count(0)


def test_a_price_that_was_never_brought_up_to_date_cannot_be_agreed_to(game, devices, wifi):
    page = devices.seated(game, "britain", "map", PHONE, through=wifi)
    page.evaluate("location.hash = 'move=britain-warship-1'")
    bar, company = page.locator("#move-bar"), page.locator("#move-bar .company")
    bar.get_by_label("Where to").select_option("cape_waters")
    expect(button(bar, "Confirm")).to_be_visible()
    wifi.cut()
    company.get_by_role("checkbox").last.check()
    expect(button(bar, "Ask for the price again")).to_be_visible()
    expect(button(bar, "Confirm")).to_be_hidden()
    scrolled = company.evaluate("(row) => row.scrollLeft")
    toast = page.locator(".toast", has_text="not answering").bounding_box()
    assert toast["y"] + toast["height"] <= bar.bounding_box()["y"]

    wifi.mend()
    page.route("**/move?*", lambda route: route.fulfill(body="<h1>Welcome to the hall's wi-fi</h1>"), times=1)
    with page.expect_response("**/move?*"):
        button(bar, "Ask for the price again").click()
    button(bar, "Ask for the price again").click()
    expect(bar.locator("h2")).to_contain_text("2 units")
    expect(button(bar, "Confirm")).to_be_visible()
    assert company.evaluate("(row) => row.scrollLeft") == scrolled > 0
    button(bar, "Cancel").click()
    expect(page.locator("[data-lit]")).to_have_count(0)
