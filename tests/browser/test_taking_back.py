"""An umpire recovers from a slip, a bad turn and a dead laptop."""

import os
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, button, card, hall_url, host_path


@pytest.mark.long
def test_control_reverses_rewinds_and_undoes_and_the_host_deletes_the_game_and_has_it_back(server, game, devices):
    game.do("control", "finance.adjust", team="spain", amount=10, reason="Meant for Italy")
    game.do("spain", "forces.buy", kind="army", area="spain")
    desk, spain = devices.seated(game, "control", size=LAPTOP), devices.seated(game, "spain", "journal")

    button(desk.locator(".entries li", has_text="Meant for Italy"), "Reverse").click()
    expect(card(desk).get_by_role("row", name="Spain: cash")).to_contain_text("£10M£0M")
    button(card(desk), "Take it back").click()
    expect(spain.locator(".struck")).to_contain_text("Meant for Italy")

    game.skip_to(4)
    desk.get_by_role("link", name="Journal").click()
    button(desk, "Rewind to a step").click()
    button(card(desk), "Works").click()
    expect(card(desk).get_by_role("row", name="Spain: cash")).to_contain_text("£1M£4M")
    card(desk).get_by_role("button", name="Rewind", exact=True).click()
    expect(spain.locator(".clock")).to_contain_text("Works")
    button(desk, "Undo this rewind").click()
    button(card(desk), "Undo the rewind").click()
    expect(spain.locator(".clock")).to_contain_text("Placement")

    button(desk.locator(".ticker"), "Back").click()
    with desk.expect_download() as download:
        card(desk).get_by_role("link", name="Download the game").click()
    # An archive may be larger than any other request.
    with zipfile.ZipFile(download.value.path(), "a") as archive:
        archive.writestr("padding", os.urandom(2 * 1024**2))

    desk.goto(hall_url(server) + host_path(server))
    desk.locator(f'a[href="/archives/{game.slug}/delete"]').click()
    desk.get_by_label("type the game's name").fill("Send Another Gunboat")
    button(desk, "Delete the game").click()
    expect(spain.get_by_label("code")).to_be_visible()

    desk.get_by_label("From a memory stick").set_input_files(download.value.path())
    button(desk, "Open the archive").click()
    expect(desk.get_by_role("status")).to_contain_text("The codes on its printed cards still work.")
    spain.get_by_label("code").fill(game.seats["spain"]["code"])
    spain.keyboard.press("Enter")
    expect(spain.locator(".clock")).to_contain_text("Placement")
