import pytest
from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, PHONE, button, card, live, map_at_rest, tap_area


@pytest.mark.long
def test_a_treaty_from_draft_to_breach(watched_server, devices):
    game = watched_server.lay_out("gunboat", "gunboat-1876")
    france = devices.seated(game, "france", "draft-treaty")
    france.get_by_role("radio", name="Recognition of a Claim").check()
    france.get_by_role("checkbox", name="Spain").check()
    france.locator("#add-area").select_option(label="Siam")
    france.locator("game-map").scroll_into_view_if_needed()
    tap_area(france, "siam")
    expect(france.locator("#preview")).to_contain_text("Choose at least one area")
    tap_area(france, "siam")
    expect(france.locator("#preview")).to_contain_text("The claim of France to Siam is recognised.")
    button(france, "Draft it").click()
    france.wait_for_url("**/foreign-office*")
    button(live(france), "Sign").click()
    expect(france.locator(".seal:not(.blank)")).to_have_count(1)

    spain = devices.seated(game, "spain", "foreign-office", PHONE)
    spain.get_by_role("link", name="Amend").click()
    expect(button(live(spain), "Remove Siam to France")).to_be_visible()
    spain.locator("[name=turns]").select_option("3")
    button(spain, "Amend it").click()
    spain.wait_for_url("**/foreign-office*")
    expect(france.locator(".treaty")).to_contain_text("for 3 turns")
    expect(france.locator(".seal:not(.blank)")).to_have_count(0)
    for table in (live(spain), france):
        button(table, "Sign").click()
    charted = france.locator(".treaty-chart tr", has_text="Siam to France")
    expect(charted).to_contain_text("1884")

    assert "probably break" in game.do("spain", "agents.send", area="siam")["warning"]
    game.skip_to(5)
    control = devices.seated(game, "control", "diplomacy", LAPTOP)
    expect(control.locator(".panel-treaty-rulings")).to_contain_text("Spain has meddled in Siam")
    button(control, "Confirm the breach").click()
    button(control, "Strong").click()

    expect(charted).to_have_count(0)
    expect(france.locator(".panel-causes")).to_contain_text("+3 Domestic Support once you have declared war")
    expect(spain.locator(".panel-causes")).to_contain_text("Spain broke the Recognition of a Claim")
    spain.get_by_text("Past treaties").click()
    button(spain, "Read the Recognition of a Claim").click()
    expect(card(spain).locator(".signatures li", has_text="Spain")).to_contain_text("Broke it")
    assert game.get("state")["teams"]["spain"]["support"] == 3


def test_no_party_is_offered_as_the_enemy(game, devices):
    france = devices.seated(game, "france", "draft-treaty", PHONE)
    france.get_by_role("radio", name="Offensive Alliance").check()
    enemy = france.get_by_role("combobox", name="War on")
    expect(enemy.locator("option:disabled")).to_have_text(["France"])
    france.get_by_role("checkbox", name="Spain").check()
    button(france, "Draft it").click()
    expect(france.locator("#draft-treaty").get_by_text("must name the power")).to_be_visible()
    france.get_by_role("checkbox", name="Spain").uncheck()
    enemy.select_option(label="Spain")
    france.get_by_role("checkbox", name="Spain").check()
    expect(france.locator("#preview")).to_contain_text("cannot also be a party")
    enemy.select_option(label="Italy")
    expect(enemy.locator("option[hidden]:disabled")).to_have_text(["France", "Spain"])
    france.get_by_role("checkbox", name="Spain").uncheck()
    expect(enemy.locator("option:disabled")).to_have_text(["France"])


def test_a_sphere_is_drafted_with_the_wifi_down(game, devices, wifi):
    france = devices.seated(game, "france", "draft-treaty", LAPTOP, through=wifi)
    france.get_by_role("radio", name="Recognition of a Claim").check()
    map_at_rest(france)
    wifi.cut()
    france.get_by_role("checkbox", name="Spain").check()
    for area in ("congo", "morocco", "siam"):
        france.locator("#add-area").select_option(area)
    button(france, "Remove Morocco to France").click()
    france.get_by_role("radio", name="Sphere of Influence").check()
    france.locator("#claimant").select_option("spain")
    expect(france.locator("#claims button")).to_have_text(["Congo to Spain ×", "Siam to Spain ×"])
    expect(france.locator("#preview")).to_be_empty()
    button(france, "Draft it").press("Enter")
    wifi.mend()
    expect(france.locator(".panel-treaty-papers")).to_contain_text(
        "Spain is acknowledged to embrace the Congo and Siam"
    )
