"""Each of the small games, played on phones from the lobby to its ending."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, button, card


def end_after_one_turn(page):
    button(page, "Pace and caretakers").click()
    card(page).get_by_label("The last turn is").fill("1")
    button(card(page).locator("#table-turns"), "Change").click()
    expect(card(page).locator(".toast")).to_have_text("Saved.")
    button(card(page), "Close").click()


@pytest.mark.parametrize("game", ["relations/relations-ancients"], indirect=True)
def test_a_campaign_of_relations_with_one_war(game, devices):
    phone = devices.seated(game, "players", size=PHONE)
    end_after_one_turn(phone)
    button(phone, "Name your own countries").click()
    card(phone).get_by_label("One on each line").fill("Athens\nSparta")
    button(card(phone), "Save").click()

    phone.get_by_title("Athens and Sparta").click()
    card(phone).get_by_title("provocative").click()
    expect(card(phone)).to_contain_text("Provocative")
    button(card(phone), "Close").click()

    button(phone, "Use real cards").click()
    card(phone).get_by_label("The suit of each").fill("S")
    button(card(phone), "Deal").click()
    phone.get_by_label("Battles won by Sparta").fill("3")
    phone.get_by_label("Card for Athens").select_option("club")
    button(phone, "Draw for peace").click()
    expect(phone.locator("#war-1")).to_contain_text("Peace at 4")
    expect(phone.locator(".verdict")).to_contain_text("The game is over")
