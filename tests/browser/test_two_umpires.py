"""Two umpires rule on one case, or edit one area, at once: one is applied, and the other is shown what happened."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, agree, button, hall_url, live, take_seat


def umpire(game, devices, name):
    page = devices.blank(LAPTOP)
    take_seat(page, f"{hall_url(game.server)}/join/{game.do('control', 'seats.add', name=name)['token']}")
    return live(page)


@pytest.mark.long
def test_two_umpires_at_one_case_and_then_at_one_area(game, devices):
    game.do("france", "control.ask", question="May a fleet coal in a neutral port?")
    game.do("spain", "proforma.submit", areas=40, note="We counted twice")
    # Ann has a seat of her own. Bob sits at Control's common one, and goes by the name of his laptop.
    ann, bob = umpire(game, devices, "Ann"), devices.seated(game, "control", size=LAPTOP)
    number = int(bob.locator("body").get_attribute("data-device").split("/")[1])
    game.do("control", "devices.name", seat="control", device=number, name="Bob")
    hers, his = (page.locator(".case", has_text="neutral port") for page in (ann, bob))

    button(ann.locator(".posts"), "Finance").click()
    expect(ann.locator(".case:visible .kind")).to_have_text(["Proforma"])
    expect(ann.locator(".cases > .band:visible")).to_have_count(1)
    expect(ann.locator(".none-shown")).to_be_hidden()
    button(ann.locator(".posts"), "Mine").click()
    expect(ann.locator(".cases > :visible")).to_have_count(0)
    expect(ann.locator(".none-shown")).to_be_visible()
    button(ann.locator(".posts"), "All").click()

    button(hers, "Take").click()
    expect(button(hers, "Yours")).to_be_visible()
    button(his, "Take over from Ann").click()
    agree(bob)
    expect(button(hers, "Take over from Bob")).to_be_visible()
    expect(button(his, "Yours")).to_be_visible()

    his.locator("summary").click()
    his.get_by_label("Answer").fill("Certainly not.")
    hers.get_by_label("Answer").fill("With a grant of access.")
    button(hers, "Answer and keep").click()

    expect(hers).to_have_count(0)
    expect(his.locator(".overtaken")).to_contain_text("Ann to France: With a grant of access.")
    expect(his.get_by_label("Answer")).to_have_value("Certainly not.")
    button(his, "Answer").click()
    expect(his.get_by_role("alert")).to_contain_text("Ann answered: With a grant of access.")
    assert [matter["answer"] for matter in game.get("matters", "france")["items"]] == ["With a grant of access."]

    game.do("japan", "control.ask", question="Can our fleets use neutral ports?")
    next_one = bob.locator(".case", has_text="Can our fleets")
    next_one.locator("summary").click()
    button(next_one, "Use this").click()
    expect(next_one.get_by_label("Answer")).to_have_value("With a grant of access.")

    for page, defence in ((ann, "7"), (bob, "2")):
        page.goto(f"{page.url}map#congo")
        live(page).get_by_label("Defence").fill(defence)
    button(ann.locator("#edit-area"), "Save").click()
    expect(ann.locator(".toast")).to_be_visible()
    button(bob.locator("#edit-area"), "Save").click()

    clash = bob.locator("#edit-area").get_by_role("alert")
    expect(clash).to_contain_text("Somebody changed this while you were editing")
    expect(clash).to_contain_text("to 7")
    expect(bob.get_by_label("Defence")).to_have_value("2")
    assert game.get("state")["areas"]["congo"]["defence"] == 7
