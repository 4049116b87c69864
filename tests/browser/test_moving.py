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
