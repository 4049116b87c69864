"""A team's cards, map and treasury on a phone, and the debrief's wall."""

import re

from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, PHONE, agree, button, card, live, map_at_rest, offer


def test_a_card_shows_the_clock_and_the_ticked_forces_follows_the_sheet_and_closes_on_back(game, devices):
    game.do("control", "area.involve", area="siam", team="britain", involved=True)
    game.skip_to(12)
    page = devices.seated(game, "britain", "news", PHONE)
    page.get_by_role("link", name="Orders").click()
    button(live(page), "Siam").click()
    confirm = offer(page, "Take Possession")
    ticked = card(page).locator(".offer[open] :checked[name=forces]")
    for part in (confirm, ticked, card(page).locator("[data-countdown=lock]")):
        expect(part).to_be_in_viewport(ratio=1)
    assert ticked.bounding_box()["y"] < card(page).locator(".offer[open] .terms").bounding_box()["y"]

    card(page).locator(".offer[open] button.help").click()
    expect(page.locator("#help")).to_be_visible()
    page.go_back()
    expect(page.locator("#help")).to_be_hidden()
    expect(card(page)).to_be_visible()
    page.go_back()
    expect(card(page)).to_be_hidden()

    button(page, "Siam").click()
    expect(card(page)).to_be_visible()
    for step in (1, 12):
        game.skip_to(step)
    expect(card(page)).to_contain_text("drawn afresh")
    offer(page, "Seek a Protectorate").click()
    expect(page.locator("#sheet")).to_contain_text("% chance")
    expect(card(page)).to_be_hidden()
    page.go_back()
    page.wait_for_url("**/news")


def test_a_saved_move_stays_on_its_own_teams_map_until_it_is_withdrawn(game, devices):
    page = devices.seated(game, "britain", "map")
    move = game.do("britain", "forces.move", area="cape_waters", forces=["britain-warship-1"])
    map_at_rest(page)
    expect(page.locator(".gm-course")).to_have_count(1)
    game.do("britain", "orders.withdraw", order=move["order"])
    expect(page.locator(".gm-course")).to_have_count(0)


def test_a_proforma_that_was_left_half_typed_is_kept_out_of_the_next_ones_total(game, devices):
    page = devices.seated(game, "belgium", "treasury", PHONE)
    page.locator("#proforma-1 [name=areas]").fill("90")
    game.skip_to(2)
    expect(page.locator("#proforma-1")).to_contain_text("settled while you were typing")
    game.skip_to(1)
    form = page.locator("#proforma-2")
    areas, net = form.locator("[name=areas]"), form.locator(".line.net span").nth(1).inner_text()
    areas.fill(str(int(areas.input_value()) + 1))
    expect(form.locator(".claimed output")).to_have_text(f"£{int(net.strip('£M')) + 1}M")
    expect(page.locator("#proforma-1")).to_contain_text("Investments abroad")


def test_a_treasurer_sees_amendments_totalled_and_a_payment_is_named_to_both_sides(game, devices):
    page, french = devices.seated(game, "britain", "treasury", PHONE), devices.seated(game, "france", "news", PHONE)
    form, net = page.locator("form.proforma"), page.locator(".line.net span").nth(1).inner_text()
    expect(form.locator(".claimed")).to_be_hidden()
    navy = form.locator("[name=navy]")
    navy.fill("99")
    page.reload()
    button(form, "Discard").click()
    expect(form.locator(".claimed")).to_be_hidden()
    navy.fill(str(int(navy.input_value()) - 2))
    expect(form.locator(".amended")).to_contain_text("The audit says")
    expect(form.locator(".claimed output")).to_have_text(f"£{int(net.strip('£M')) + 2}M")
    form.locator("[name=note]").fill("Two are laid up")
    button(form, "Submit").click()
    expect(page.locator("section.proforma .amended")).to_contain_text("You claimed")

    page.locator("#transfer [name=to]").select_option("france")
    page.get_by_label("Amount in £M").fill("2")
    page.get_by_label("What for").fill("For <b>Siam</b>")
    button(page.locator("#transfer"), "Pay").click()
    expect(page.locator("#question")).to_contain_text("Pay £2M to France?")
    agree(page)
    told = french.locator(".team-alert")
    expect(told).to_be_visible()
    expect(told).to_contain_text("Received £2M from Britain: For <b>Siam</b>")
    button(told, "Noted").click()
    french.reload()
    expect(live(french).locator(".team-alert")).to_be_hidden()


def test_the_time_lapse_gives_way_to_what_control_picks(game, devices):
    for step in (2, 1):
        game.skip_to(step)
    game.do("control", "debrief.freeze")
    desk = devices.seated(game, "control", "debrief", LAPTOP)
    # It stays on its first frame, so it can only stop by giving way.
    desk.evaluate("(real => { window.setInterval = (step) => real(step, 3_600_000); })(setInterval.bind(window))")
    desk.locator("[data-play]").click()
    expect(desk.locator("[data-play]")).to_have_text("Pause")
    expect(desk.locator('[value="map:0"]')).to_have_attribute("aria-pressed", "true")
    desk.locator('[value="power:france"]').click()
    expect(desk.locator("[data-play]")).to_have_text("Play")
    expect(desk.locator('[value="power:france"]')).to_have_attribute("aria-pressed", "true")


def test_a_rule_leads_to_the_rules_that_it_names(game, devices):
    page = devices.seated(game, "britain", "treasury", PHONE)
    page.locator(".proforma button.help").click()
    page.locator("#help").get_by_role("link", name="forces").click()
    expect(page.locator("#help h2")).to_have_text("Forces")
    assert page.url.endswith("/treasury")
    page.go_back()
    expect(page.locator("#help")).to_be_hidden()


def test_a_replacement_phone_folds_old_notices_away_and_still_shows_new_ones(game, devices):
    game.do("control", "finance.adjust", team="france", amount=2, reason="A legacy")
    phone = devices.seated(game, "france", size=PHONE)
    fold, told = phone.locator("#earlier-notices"), phone.locator(".team-alert:visible")
    expect(fold).to_be_visible()
    expect(told).to_have_count(0)
    game.do("control", "finance.adjust", team="france", amount=3, reason="A windfall")
    expect(told).to_contain_text(["A windfall"])
    button(told, "Noted").click()
    phone.reload()
    button(live(phone), "Read them").click()
    expect(told).to_have_text([re.compile("A legacy")])
    expect(fold).to_be_hidden()

    other = devices.seated(game, "france", size=PHONE)
    button(other, "Put them away").click()
    other.reload()
    expect(live(other).locator("#earlier-notices:visible, .team-alert:visible")).to_have_count(0)
