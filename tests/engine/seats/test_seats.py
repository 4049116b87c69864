"""Seats, devices and announcements, through the addresses that a phone really opens."""

import re

import pytest

from engine.clock.outage import Lookout
from engine.core import gateway
from engine.desk.search import everything
from engine.live.renderer import Renderer
from engine.models import Device, Entry, Role, Seat
from engine.refusals import Invalid, NoSeat, NotYours
from engine.seats.selectors import COOKIE
from tests.phones import ANDROID, Phone, shown
from tests.secrecy import answer_to, assert_secret
from tests.table import Player


def test_a_visitor_who_photographs_a_card_is_seen_removed_and_kept_out(table):
    card, ours, visitor = table.france.seat, Phone(), Phone(ANDROID)
    ours.scans(card)
    visitor.scans(card)
    table.control.do("clock.start")
    table.france.do("devices.name", seat="france", device=1, name="Ada's phone")

    assert re.search(r"Ada&#x27;s phone .* Android phone", shown(table.france, "devices"))
    assert "Android phone" in shown(table.france, "notices")
    assert shown(table.control, "notices") == ""

    table.france.do("devices.remove", seat="france", device=2, close=True)

    assert (ours.is_seated, visitor.is_seated) == (True, False)
    assert visitor.post(f"{card.path}do/news.post", {"headline": "Ha"}).status_code == 401
    assert visitor.scans(card).is_waiting
    assert visitor.post("/join", {"code": card.code}, follow=True).status_code == 403
    # Nothing on the card is good as a cookie, or for the API.
    visitor.cookies[COOKIE] = card.card_key
    assert not visitor.is_seated
    assert table.france.api("get", "state", Authorization=f"Bearer {card.card_key}").status_code == 401
    assert card.token not in table.control.page("cards")
    assert ours.scans(card).is_seated
    assert Device.objects.filter(removed=False, waiting=False).count() == 1

    Phone(ANDROID).post(card.host_path)
    assert re.search(r"Newly joined: Android phone at France \(\S+ See who", shown(table.control, "notices"))


def test_a_new_card_ends_every_device_that_joined_with_the_old(table):
    card = table.spain.seat
    phones = [Phone().scans(card), Phone().scans(card)]

    table.control.do("seats.replace", seat="spain")

    assert [phone.is_seated for phone in phones] == [False, False]
    assert phones[0].scans(card).answer.status_code == 404
    assert phones[0].scans(Seat.objects.get(id=card.id)).is_seated


def test_a_player_moves_with_a_device_or_with_a_seat_of_their_own(table):
    shared, own = Phone(), Phone()
    shared.scans(table.italy.seat)
    table.control.do("seats.add", name="Grâce O'Neill", team="italy")
    seat = Seat.objects.get(slug="grace-oneill")
    own.scans(seat)

    table.control.do("devices.move", seat="italy", device=1, to="japan")
    table.control.do("seats.move", seat=seat.slug, to="japan")

    assert shared.post(f"{table.italy.seat.path}do/news.post", {"headline": "Old"}).status_code == 401
    assert shared.get(table.italy.seat.path).url == f"{table.japan.seat.path}?moved-from=italy"
    assert shared.get(table.japan.seat.path).status_code == 200
    unsent = own.post(f"{seat.path}do/news.post", {"headline": "Old"}, headers={"Given-For": "italy"})
    assert (unsent.status_code, "moved to another table" in unsent.text) == (409, True)
    own.post(f"{seat.path}do/control.ask", {"question": "Where am I?"})
    assert table.matters[-1].team.code == "japan"
    assert "iPhone" not in shown(table.italy, "devices")
    assert shown(table.japan, "devices").count("iPhone") == 2
    with pytest.raises(NoSeat):
        gateway.perform(seat, "control.ask", {"question": "Sent before the move"})
    with pytest.raises(Invalid, match="Only a player's own seat can move"):
        table.control.do("seats.move", seat="italy", to="japan")

    table.control.do("seats.remove", seat=seat.slug)
    assert not own.is_seated


def test_entries_carry_the_name_that_the_umpire_had_then(table):
    table.control.do("seats.add", name="Hall")
    umpire = Player(table, Seat.objects.get(name="Hall"))
    umpire.do("agents.send", team="spain", area="congo", key="once")
    table.control.do("seats.rename", seat=umpire.seat.slug, name="Mr Hall")

    assert Entry.objects.values_list("actor", "actor_name").get(action="agents.send") == ("hall-2", "Hall")
    assert "Hall Control orders for Spain" in shown(table.control, "entries")
    assert "entered by Control" in table.spain.page()
    for action, fields, problem in [
        ("seats.add", {"name": "mr hall"}, "Another seat has that name"),
        ("seats.add", {"name": "Ada", "role": "team"}, "Please choose the team"),
        ("seats.rename", {"seat": "spain", "name": "Iberia"}, "the team's name"),
        ("seats.remove", {"seat": "control"}, "The game needs that seat"),
        ("seats.remove", {"seat": "hall-2"}, "your own seat"),
    ]:
        with pytest.raises(Invalid, match=problem):
            umpire.do(action, **fields)
    table.control.do("seats.remove", seat="hall-2")
    assert "Hall Control orders for Spain" in shown(table.control, "entries")


def test_another_tables_devices_and_announcements_are_secret_and_out_of_reach(table):
    def goings_on():
        Phone().scans(table.france.seat)
        table.control.do("seats.add", name="Ada", team="france")
        table.france.do("seats.close", seat="france")
        table.control.do("announcements.post", text="Come to the desk", teams=["france"])

    assert_secret(
        table,
        goings_on,
        then=lambda: [
            table.control.do("announcements.post", text="Tea", teams=["germany"]),
            answer_to(table.germany, "announcements.seen", announcement=2),
            answer_to(table.germany, "devices.remove", seat="france", device=1),
            answer_to(table.germany, "seats.open", seat="ada"),
        ],
    )
    with pytest.raises(Invalid, match="no such seat at your table"):
        table.germany.do("seats.close", seat="control")
    with pytest.raises(NotYours):
        table.germany.do("seats.add", name="Umpire")


def test_an_announcement_stays_until_it_is_seen_or_taken_down(table):
    table.control.do("announcements.post", text="Lunch <now>", teams=["spain", "italy"])
    table.spain.do("announcements.seen", announcement=1)

    assert [shown(table.spain, "notices"), shown(table.hall, "hall-calls")] == ["", ""]
    assert "From Control: Lunch &lt;now&gt;" in shown(table.italy, "notices")
    assert "Not seen Italy Seen Spain" in shown(table.control, "announcements")
    assert "Italy" not in table.spain.journal[-1]
    with pytest.raises(Invalid, match="Everybody can read the hall display"):
        table.control.do("announcements.post", text="Psst", teams=["spain"], in_hall=True)

    (lunch,) = re.findall(r'name="announcement" value="([^"]+)"', table.control.page("hall"))
    table.control.do("announcements.take_down", announcement=lunch)
    assert shown(table.italy, "notices") == ""


def test_only_control_looks_over_a_shoulder_and_it_sees_the_same_panels(table):
    table.france.do("agents.send", area="congo")
    over = f"{table.control.seat.path}as/france/"

    for slug in ("", "treasury", "map", "journal"):
        panels = re.compile(r'data-panel="([^"]+)" data-digest="(\w+)"')
        assert panels.findall(table.control.page(f"as/france/{slug}")) == panels.findall(table.france.page(slug)) != []
    assert table.control.browser.get(f"{over}cards").status_code == 404
    assert table.control.browser.post(f"{over}do/orders.withdraw", {"order": 1}).status_code == 403
    assert table.germany.browser.get(f"{table.germany.seat.path}as/france/").status_code == 404
    assert table.germany.browser.get(over).status_code == 401


def test_the_hall_passes_its_test_only_when_another_device_arrives_by_the_cards_address(table):
    address = f"/test/{table.game.slug}"
    Phone(REMOTE_ADDR="192.0.2.9").get(address)
    (panel,) = re.findall(r'data-panel="(hall-test:[^"]+)"', table.control.page("test-the-hall"))
    assert re.search("Waiting for another device.*firewall", shown(table.control, panel))

    Phone(REMOTE_ADDR="127.0.0.1").get(address)
    assert "That was this computer itself" in shown(table.control, panel)

    Phone(REMOTE_ADDR="192.0.2.9").get(address, headers={"Host": "other.test"})
    assert "A device arrived by http://other.test , but" in shown(table.control, panel)

    Phone(REMOTE_ADDR="192.0.2.9").get(address)
    assert "The hall works Another device (iPhone)" in shown(table.control, panel)


def test_live_screens_follow_the_seating_without_redrawing_it_for_every_entry(table):
    renderer, wanted = Renderer(table.game.id), (Role.TEAM, "france", "notices", None)

    def edition():
        return renderer.run([wanted])

    assert edition().panels[wanted].html == ""
    Phone().scans(table.france.seat)
    joined, own_pass = edition(), (str(Device.objects.get().id), "france", "france", False)
    assert "iPhone" in joined.panels[wanted].html
    assert own_pass in joined.passes

    table.spain.do("news.post", headline="Nothing to do with seats")
    assert edition().panels[wanted] is joined.panels[wanted]

    table.france.do("devices.name", seat="france", device=1, name="Ada")
    assert "Ada" in edition().panels[wanted].html
    table.france.do("devices.remove", seat="france", device=1)
    assert own_pass not in edition().passes


def test_every_action_has_a_form_in_the_command_box(table):
    listed = [each.address for each in everything(table.control.viewer) if each.kind == "Action"]
    described = {each["name"]: each["schema"] for each in table.control.api("get", "actions").json()["items"]}

    assert [address.partition("=")[2] for address in listed] == list(described)
    for name in ("area.edit", "investments.split", "announcements.post", "choices.answer", "control.answer"):
        drawn = set(
            re.findall(r'<(?:input|select|textarea)[^>]* name="(\w+)', table.control.page(f"action?name={name}"))
        )
        assert drawn == described[name]["properties"].keys() - {"version", "waiver"}


@pytest.mark.parametrize(
    ("connected", "outages"),
    [
        pytest.param({0: "abc", 1: "", 4: "", 60: ""}, [4], id="all at once, and said only once"),
        pytest.param({0: "abc", 3: "ab", 6: "a", 7: "", 10: ""}, [10], id="pings time out one after another"),
        pytest.param({0: "abc", 1: "", 3: "a", 6: "abc"}, [], id="a blink"),
        pytest.param({0: "abc", 60: "ab", 120: "a", 130: ""}, [], id="tablets doze off one by one"),
        pytest.param({0: "ab", 10: ""}, [], id="a rehearsal with two tabs"),
        pytest.param({0: "abc", 5: "a", 60: "a"}, [], id="one table is still connected"),
    ],
)
def test_an_outage_is_every_team_dropping_together(connected, outages):
    lookout = Lookout()

    assert [second for second, teams in connected.items() if lookout.sees_outage(teams, 13, second)] == outages
