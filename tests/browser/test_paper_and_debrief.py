import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, PHONE, PROJECTOR, agree, button, hall_url, live


@pytest.mark.long
@pytest.mark.parametrize("game", ["gunboat/gunboat-africa"], indirect=True)
def test_control_catches_up_from_paper_and_then_leads_the_debrief(game, devices, tmp_path):
    desk = devices.seated(game, "control", "catch-up", LAPTOP)
    holdings = desk.get_by_label("France: holdings")
    desk.get_by_label("Play has reached").select_option("2")
    desk.get_by_label("France: cash").fill("£31M")
    holdings.fill(holdings.input_value().replace("Possessions: ", "Possessions: Kongo, "))
    button(desk, "Catch up").click()
    agree(desk)
    expect(desk.locator(".problem")).to_contain_text("did you mean Congo?")
    holdings.fill(holdings.input_value().replace("Kongo", "Congo"))
    desk.reload()
    button(live(desk), "Catch up").click()
    agree(desk)
    expect(desk.locator("main")).to_contain_text("After playing on paper")
    assert game.get("state")["teams"]["france"]["cash"] == 31

    seat = desk.url
    desk.goto(f"{seat}print-orders?team=france")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", desk.pdf(format=paper))) == 1

    game.do("control", "debrief.freeze")
    hall = devices.seated(game, "hall", size=PROJECTOR)
    desk.goto(f"{seat}debrief")
    live(desk).get_by_label("The turn", exact=True).fill("1")
    expect(hall.locator(".wall")).to_contain_text("France gains Congo")
    button(desk, "Show its code in the hall").click()
    link = hall.locator(".wall .address").inner_text()

    phone = devices.blank(PHONE)
    phone.goto(hall_url(game.server) + link[link.index("/take-home") :])
    with phone.expect_download() as saving:
        phone.get_by_text("Save the file").click()
    saving.value.save_as(tmp_path / "game.html")
    phone.context.set_offline(True)
    phone.goto((tmp_path / "game.html").as_uri())
    congo = phone.locator('[data-turn="1"] [href="#land-congo"]')
    expect(congo).to_be_hidden()
    phone.get_by_label("The turn", exact=True).fill("1")
    expect(congo).to_be_visible()
