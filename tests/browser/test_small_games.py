"""Each of the small games, played on phones from the lobby to its ending."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, PROJECTOR, agree, button, card, live, sit


def end_after_one_turn(page):
    button(page, "Pace and caretakers").click()
    card(page).get_by_label("The last turn is").fill("1")
    button(card(page).locator("#table-turns"), "Change").click()
    agree(page)
    expect(card(page).locator(".toast")).to_contain_text("The game will end with turn 1,")
    button(card(page), "Close").click()


@pytest.mark.long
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


@pytest.mark.long
@pytest.mark.parametrize("game", ["coldwar/coldwar-short"], indirect=True)
def test_a_cold_war_that_the_hawks_win(game, devices):
    game.do("control", "tracks.set", country="a", force=40, tension=30, reason="A late start")
    game.do("control", "tracks.set", country="b", force=0, reason="A late start")
    game.do("control", "caretakers.start", teams=["dove_a", "hawk_b", "dove_b"], peaceful=True)
    phone = devices.seated(game, "hawk_a", size=PHONE)
    expect(phone.locator("#country-b")).to_contain_text("hidden from you")
    phone.get_by_label("Real dice").fill("3 4")
    button(phone, "Roll for the event").click()

    button(phone, "Argue about tension").click()
    for choice in ("Bait", "Fear", "Navy", "Rivalry"):
        card(phone).get_by_label(choice).check()
    expect(card(phone).locator("#odds")).to_contain_text("67%")
    card(phone).get_by_label("In your own words").fill("Their fleet is out.")
    button(card(phone), "Argue").click()
    expect(phone.get_by_text("Their fleet is out.")).to_be_visible()
    button(phone, "Roll to bait").click()
    expect(button(phone, "Argue about force")).to_be_visible()
    button(phone, "Pass").click()

    expect(phone.locator("#provoke, #hold")).to_be_visible()
    game.do("control", "tracks.set", country="a", tension=30, reason="Whatever the doves did")
    game.do("control", "tracks.set", country="b", force=1, reason="Whatever its hawks did")
    button(phone, "Provoke a war: 100%").click()
    button(phone.locator("#nominate"), "Westmark Hawks").click()
    button(phone.locator("#tactic"), "Attack by attrition").click()
    expect(phone.locator(".verdict")).to_contain_text("The hawks of Westmark win")
    phone.get_by_role("link", name="Debrief").click()
    expect(phone.locator(".fortunes .line")).to_have_count(4)

    hall = devices.blank(PROJECTOR)
    hall.clock.install()
    sit(hall, game, "hall").get_by_label("Matrix", exact=True).check()
    hall.get_by_label("In turn").check()
    hall.clock.fast_forward("00:13")
    assert hall.locator("[data-slide].showing .fortunes .line").count() == 4


@pytest.mark.long
@pytest.mark.parametrize("game", ["coalitions/coalitions-1805"], indirect=True)
def test_two_months_in_which_france_takes_london(game, devices):
    game.do("french", "clock.turns", last_turn=2)
    french, british = (devices.seated(game, seat, size=PHONE) for seat in ("french", "british"))
    for phone in (french, british):
        button(phone, "Ready to begin").click()
    button(french, "Done with January 1805").click()
    french.get_by_role("link", name="Enter what has changed").click()
    britain = live(french).locator("#facts-britain")
    britain.get_by_label("London is held").check()
    britain.get_by_label("Other cities").fill("2")
    button(britain, "Save").click()
    expect(british.locator("#rung-british_belligerent")).to_contain_text("Falls on 10 or more: 17%")
    button(british, "Done with January 1805").click()

    british.get_by_label("Real dice").fill("4 6")
    button(british, "Roll for Britain").click()
    expect(british.locator("#rung-unaligned")).to_contain_text("Rejoins in February 1806")
    french.get_by_role("link", name="the Europe page").click()
    for phone in (live(french), british):
        button(phone, "Done with February 1805").click()
    expect(british.locator(".verdict")).to_contain_text("Master of the Seas")


@pytest.mark.long
@pytest.mark.parametrize("game", ["coalitions/coalitions-1805"], indirect=True)
def test_two_players_with_no_umpire_take_back_a_mistyped_fact(game, devices):
    for seat in ("french", "british"):
        game.do(seat, "orders.ready", ready=True)
    game.do("french", "facts.enter", london=True, britain_cities=2)
    french, british = (devices.seated(game, seat, size=PHONE) for seat in ("french", "british"))
    expect(british.locator("#rung-british_belligerent")).to_contain_text("Falls on")
    button(french, "Take back…").click()
    card(french).get_by_label("A reason").fill("I meant Lisbon")
    card(french).get_by_label("A reason").press("Enter")
    button(card(french).locator("li", has_text="London"), "Rewind to before").click()
    agree(french)
    expect(french.locator(".waiting")).to_contain_text("is waiting for")
    button(british, "Decide").click()
    expect(card(british)).to_contain_text("I meant Lisbon")
    button(card(british), "Agree").click()
    expect(british.locator("#rung-british_belligerent")).not_to_contain_text("Falls on")
    expect(button(french, "Done with January 1805")).to_be_visible()


@pytest.mark.parametrize("game", ["relations/relations-ancients"], indirect=True)
def test_a_matrix_of_any_size_fits_the_hall_display(game, devices):
    hall = devices.seated(game, "hall", size=PROJECTOR)
    board = hall.locator("[data-slide=matrix]")
    game.do("control", "hall.display", board="matrix")
    for size in (12, 14, 15, 50, 100, 3):
        game.do("control", "countries.list", names="\n".join(f"Principality {number}" for number in range(size)))
        expect(board.locator(".matrix button")).to_have_count(size * (size - 1) // 2)
        room, key = board.bounding_box(), board.locator(".scale").bounding_box()
        assert key["y"] + key["height"] <= room["y"] + room["height"], size
        spare = board.locator(".scroll").evaluate_all("boxes => boxes.map(box => box.clientWidth - box.scrollWidth)")
        assert min(spare) >= 0, size


@pytest.mark.parametrize("game", ["coalitions/coalitions-1805"], indirect=True)
def test_the_news_filter_finds_an_old_story_and_stays_live(game, devices):
    game.do("british", "news.post", headline="Nelson sails")
    for number in range(49):
        game.do("french" if number % 2 else "control", "news.post", headline=f"Bulletin {number}")
    phone = devices.seated(game, "british", "news", size=PHONE)
    headlines = phone.locator(".story h3")
    phone.get_by_label("Show").select_option("sifted-paper:team:british")
    expect(headlines).to_have_text(["Nelson sails"])
    game.do("british", "news.post", headline="Trafalgar")
    expect(headlines).to_have_text(["Trafalgar", "Nelson sails"])
    phone.route("**/panel?*", lambda route: route.abort(), times=1)
    phone.get_by_label("Show").select_option(label="From Control")
    expect(phone.get_by_label("Show")).to_have_value("sifted-paper:team:british")
    phone.get_by_label("Show").select_option(label="New since I last looked")
    expect(phone.locator("[data-panel='sifted-paper:after:0'] h3")).to_have_count(48)
    phone.get_by_label("Show").select_option(label="All the news")
    expect(phone.locator(".panel-paper")).to_be_visible()
    expect(headlines).to_have_count(48)
