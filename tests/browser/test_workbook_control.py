"""Control in a game from a workbook: the grid with a second umpire, a deal, an addition, and a correction at lunch."""

import io

import openpyxl
from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, PHONE, button, card, live


def test_control_edits_deals_adds_and_corrects(watched_server, devices):
    game = watched_server.lay_out("workbook", "workbook-long-hello")
    game.do("control", "clock.start")
    phone = devices.seated(game, "aldmark-premier", size=PHONE)
    desk = devices.seated(game, "control", size=LAPTOP)

    def funds():
        return [team.get("funds") for team in game.get("state")["tracks"]["teams"].values()][:3]

    before = funds()
    desk.get_by_role("link", name="Tracks").click()
    column = live(desk).locator("thead th").all_text_contents().index("Funds")
    cell = desk.locator(f"#grid-aldmark > :nth-child({column + 1})")
    cell.click(force=True)
    desk.keyboard.type("40\n")
    desk.keyboard.press("Shift+ArrowDown")
    desk.keyboard.type("+")
    game.do("control", "tracks.adjust", track="funds", of="aldmark", amount=1, reason="A second umpire")
    expect(desk.locator("#grid-clashes")).to_contain_text(f"to {before[0] + 1} since you typed 40")
    desk.keyboard.type("3")
    desk.reload()
    expect(live(desk).locator("[data-edit]")).to_have_count(3)
    desk.get_by_label("Why (each").fill("A bumper harvest")
    button(desk, "Save 3 changes").click()
    expect(desk.locator("#grid-form")).to_contain_text("Control: A second umpire")
    button(desk, "Use mine").click()
    button(desk, "Save 3 changes").click()
    expect(phone.locator("#tile-funds-aldmark b")).to_have_text("40")
    expect(desk.locator("[data-edit]")).to_have_count(0)
    assert funds() == [40, before[1] + 3, before[2] + 3]

    cell.click(force=True)
    button(desk, "Why this figure?").click()
    expect(card(desk)).to_contain_text("A second umpire")
    desk.keyboard.press("Escape")

    button(desk, "Add a track").click()
    card(desk).get_by_label("Name").fill("Nerve")
    card(desk).get_by_label("Starts at").fill("6")
    button(card(desk), "Add it").click()
    expect(desk.locator("thead")).to_contain_text("Nerve")
    expect(phone.locator("#tile-nerve-aldmark b")).to_have_text("6")

    desk.get_by_role("link", name="Hands").click()
    live(desk).locator("#dealing [name=to]").select_option("aldmark")
    button(desk, "Deal").click()
    expect(desk.locator(".toasts").first).to_contain_text("1 card dealt")
    desk.locator("#hand-of-aldmark [name=items]").first.check()
    desk.locator("#handling [name=to]").select_option("all")
    button(desk, "Reveal").click()
    expect(desk.locator("#hand-of-aldmark")).to_contain_text("Revealed")

    desk.locator(".tabs summary").click()
    desk.get_by_role("link", name="Workbook").click()
    with live(desk).expect_download() as saved:
        desk.get_by_role("link", name="Download the workbook").click()
    book = openpyxl.load_workbook(io.BytesIO(saved.value.path().read_bytes()))
    next(row for row in book["settings"].rows if row[0].value == "title")[1].value = "The Longer Hello"
    next(row for row in book["tracks"].rows if row[0].value == "nerve")[1].value = "Grit"
    book.save(corrected := io.BytesIO())
    desk.locator("[name=files]").set_input_files({"name": "ours.xlsx", "mimeType": "", "buffer": corrected.getvalue()})
    button(desk, "See what would change").click()
    expect(desk.locator("#correction")).to_contain_text("name changes from Nerve to Grit")
    button(desk, "Apply it").click()
    expect(phone).to_have_title("Play · Premier, Aldmark · The Longer Hello")
    expect(phone.locator("#tile-nerve-aldmark")).to_contain_text("Grit")
