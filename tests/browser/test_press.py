"""A scoop with a photograph, from a journalist's phone to the hall display."""

import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, PHONE, PROJECTOR, button, card, hall_url, live, take_seat
from tests.features.press.photographs import BLUE, RED, from_a_phone


def test_a_scoop_with_a_photograph_reaches_the_hall_display(game, devices, tmp_path):
    def as_a_file(name, data):
        """Playwright takes many seconds to hand over a large one that is not on disk."""
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    control = devices.seated(game, "control", "press", LAPTOP)
    control.get_by_label("Name", exact=True).fill("The Times")
    control.get_by_label("Control passes its stories first").check()
    button(control, "Found it").click()
    link = re.search(r"/join/\w+", card(control).locator("a[href*='/join/']").get_attribute("href"))[0]
    phone = live(take_seat(devices.blank(PHONE), hall_url(game.server) + link))
    hall = devices.seated(game, "hall", size=PROJECTOR)
    game.do("control", "hall.display", board="press")

    form, chooser = phone.locator("#new-story"), phone.locator("#new-story [type=file]")
    form.get_by_label("Headline").fill("Gunboat seen off Agadir")
    form.get_by_label("Story").fill("Our correspondent counted the guns himself.")
    chooser.set_input_files(as_a_file("notes.pdf", b"%PDF-1.7" + bytes(500_000)))
    expect(form).to_contain_text("That file is not a picture.")
    chooser.set_input_files(as_a_file("film.mov", bytes(21 * 1024**2)))
    expect(form).to_contain_text("at most 20 MB")

    # One that is stuck on its way can be given up.
    phone.route("**/pictures/new*", lambda route: None, times=1)
    with phone.expect_request("**/pictures/new*"):
        chooser.set_input_files(as_a_file("small.jpg", from_a_phone((80, 60))))
    expect(form.locator(".photograph")).to_have_css("pointer-events", "auto")
    button(form, "Go without").click()
    expect(form.locator(".photograph [role=status]")).to_be_empty()

    # The wi-fi drops while the photograph is on its way, and the story is sent all the same.
    photograph = as_a_file("IMG_0001.JPG", from_a_phone((4032, 3024), quality=100) + bytes(3_000_000))
    phone.route("**/pictures/new*", lambda route: route.abort())
    chooser.set_input_files(photograph)
    expect(form).to_contain_text("has not got through yet")
    form.get_by_label("Caption").fill("The Panther at anchor")
    # The phone closes the page, too.
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.reload()
    expect(form).to_contain_text("has not got through yet")
    button(form, "Send it to be passed").click()
    # Whatever is touched meanwhile, it is the button that was pressed that counts.
    form.get_by_label("Caption").focus()
    phone.unroute("**/pictures/new*")
    expect(phone.locator("#draft-1")).to_contain_text("With Control")
    expect(form.get_by_label("Headline")).to_have_value("")
    expect(form.locator(".photograph img")).to_be_hidden()
    expect(button(form, "Go without")).to_be_hidden()
    expect(hall.locator("[data-slide=press]")).not_to_contain_text("Agadir")

    control.goto(control.url.removesuffix("press"))
    control.locator("#story-the-times-1 summary").click()
    button(control, "Pass it").click()
    slide = hall.locator("[data-slide=press].showing")
    expect(slide).to_contain_text(re.compile("The Times.*Gunboat seen off Agadir.*The Panther at anchor", re.S))
    expect(slide.locator("img")).to_be_in_viewport(ratio=1)
    expect(slide.locator("img")).to_have_js_property("naturalHeight", 1280)
    with hall.expect_response("**/pictures/*") as fetched:
        hall.evaluate("address => fetch(address)", slide.locator("img").get_attribute("src"))
    shown = Image.open(BytesIO(fetched.value.body()))
    for place, colour in (((480, 100), RED), ((480, 1180), BLUE)):
        assert all(abs(one - other) < 12 for one, other in zip(shown.getpixel(place), colour, strict=True))
