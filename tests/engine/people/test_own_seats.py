from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import pytest
from django.test import Client

from engine.core.registry import game_type_of
from engine.live.renderer import Renderer
from engine.models import Role
from engine.refusals import Clash, Invalid, Refusal
from engine.seats.admissions import Arrival, admit
from engine.web import panels
from engine.web.panels import render_panel
from games.gunboat.scenario.records import Briefing
from teams.rules import TeamPost
from tests.engine.people.conftest import CAST
from tests.table import Table, scenario_1876


def shown(player, address):
    return render_panel(player.viewer, address).html


def secret_of(table, key):
    return table.players[key].sees["people"][key]["secret_briefing"]


def knock(player, browser):
    return admit(player.seat, Arrival(browser, "A phone", "127.0.0.1"))[0]


def test_a_card_opens_on_its_office_and_follows_a_shuffle(cast):
    phone = Client()
    assert phone.post(cast.ann.seat.join_path, follow=True).status_code == 403
    cast.control.do("devices.let_in_all")
    assert phone.get(cast.ann.seat.home, follow=True).redirect_chain[-1][0] == "./treasury"
    before = shown(cast.ann, "own-heading")
    cast.control.do("shuffles.call", team="france")
    cast.control.do("shuffles.amend", team="france", at_once=True)
    office = cast.control.sees["people"]["france-ann"]["office"]
    assert "<b>Ann</b>" in before
    assert office not in before
    assert office in shown(cast.ann, "own-heading")
    assert phone.get(cast.ann.seat.home, follow=True).redirect_chain[-1][0] != "./treasury"


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("people.move", {"person": "france-ann", "to": "spain"}),
        ("players.move", {"team": "france", "player": "Ann", "to": "spain"}),
        ("cast.load", {"cast": "Bob,France\nAnn,Spain\nCy,Spain"}),
    ],
)
def test_a_player_takes_their_card_and_their_secrets_to_another_team(cast, action, fields):
    cast.control.do("people.brief", person="france-ann", secret_briefing="Spy.")
    cast.ann.do("control.ask", question="Am I suspected?")
    number = cast.ann.do("ideas.propose", text="Defect")["idea"]
    cast.control.do(action, **fields)
    ann = cast.players["france-ann"]
    assert (ann.seat.team, ann.seat.token, secret_of(cast, "france-ann")) == ("spain", cast.ann.seat.token, "Spy.")
    assert "Am I suspected?" in shown(ann, "correspondence")
    assert "suspected" not in shown(cast.cy, "correspondence")
    assert "Ann" not in str(cast.control.sees["teams"]["france"])
    ann.do("ideas.withdraw", idea=number)


def test_a_namesake_inherits_nothing_from_a_player_who_went_home(cast):
    cast.ann.do("control.ask", question="Am I suspected?")
    cast.control.do("people.remove", person="france-ann")
    assert cast.ann.api("get", "state").status_code == 401
    other = cast.players[cast.control.do("people.add", name="Ann", team="france")["seat"]]
    assert "suspected" not in str(other.journal)


def test_a_rewind_past_the_cast_spoils_no_printed_card(cast):
    cast.control.do("journal.rewind", entry=1)
    assert cast.ann.page()
    assert cast.ann.page("me")
    assert "me" not in cast.ann.sees
    cast.control.do("cast.load", cast=CAST)
    assert cast.ann.api("get", "state").json()["me"] == "france-ann"


def test_only_control_or_the_player_lets_a_second_device_in(cast):
    assert knock(cast.ann, "her phone").waiting
    cast.control.do("devices.let_in_all")
    assert knock(cast.ann, "a snoop").waiting
    assert knock(cast.ann, "her tablet").waiting
    for outsider in (cast.france, cast.bob):
        for action, fields in [
            ("devices.let_in", {"device": 2}),
            ("devices.remove", {"device": 1}),
            ("seats.close", {}),
        ]:
            with pytest.raises(Invalid, match="no such seat"):
                outsider.do(action, seat="france-ann", **fields)
    with pytest.raises(Refusal, match="warning"):
        cast.control.do("devices.let_in_all")
    assert "no. 2" in shown(cast.ann, "own-notices")
    cast.ann.do("devices.let_in", seat="france-ann", device=3)
    cast.control.do("devices.turn_away", seat="france-ann", device=2)
    cast.control.do("clock.start")
    assert knock(cast.bob, "late").waiting


def test_one_tap_seats_the_hall_but_not_a_phone_that_has_scanned_two_cards(cast):
    for player, phone in [(cast.ann, "Bob's"), (cast.bob, "Bob's"), (cast.cy, "Cy's")]:
        assert knock(player, phone).waiting
    assert cast.control.do("devices.let_in_all")["message"] == "You have let in 1 device. 2 with a warning still wait."


@pytest.mark.parametrize("umpired", [True, False])
def test_a_snoop_who_got_in_first_and_left_is_noticed(cast, umpired):
    cast.control.do("clock.pace", timed=True, umpired=umpired)
    assert knock(cast.ann, "a snoop").waiting is umpired
    if umpired:
        cast.control.do("devices.let_in_all")
    cast.ann.do("devices.remove", seat="france-ann", device=1)

    assert "This seat has been opened before" in Client().post(cast.ann.seat.join_path, follow=True).text
    assert "another device has been in it" in shown(cast.control, "notices")


def test_a_card_that_outlasts_a_rewind_opens_nobody_elses_seat(table):
    table.control.do("cast.load", cast="Иван,France\nОльга,France")
    before = {person["name"]: key for key, person in table.control.sees["people"].items()}
    table.control.do("journal.rewind", entry=1)
    table.control.do("cast.load", cast="Юрий,France\nОльга,France\nИван,France")
    assert before.items() < {person["name"]: key for key, person in table.control.sees["people"].items()}.items()


def test_a_new_group_reads_nothing_of_one_that_was_rewound_away(cast):
    head = cast.state.game.head
    cast.control.do("messages.allow", reach="players")
    key = cast.control.do("groups.set", name="Заговор", members=["france-ann"])["group"]
    cast.ann.do("messages.send", to=f"group:{key}", text="At dawn")
    cast.control.do("journal.rewind", entry=head)
    cast.control.do("groups.set", name="Охранка", members=["france-bob"])
    assert cast.bob.sees["messages"]["latest"] == []


def test_a_private_question_that_arrives_after_a_rewind_past_the_cast_does_not_go_to_the_table(cast):
    cast.control.do("journal.rewind", entry=1)
    with pytest.raises(Refusal, match="not in the cast"):
        cast.ann.do("control.ask", question="May I defect?")


def test_a_player_cannot_take_a_team_mates_name_and_so_their_post(cast):
    cast.bob.do("players.rename", player="Ann", name="Anne")
    with pytest.raises(Invalid, match="Only Control can pass a name on"):
        cast.bob.do("players.rename", player="Bob", name="ann")
    cast.ann.do("players.rename", player="Anne", name="Ann")


def test_the_state_pack_has_each_players_secrets(cast):
    cast.control.do("people.brief", person="france-ann", secret_briefing="Spy.")
    cast.control.do("groups.set", name="The Plot", members=["france-ann", "spain-cy"])
    cast.ann.do("control.ask", question="Well?")
    pack = game_type_of(cast.game).state_pack(cast.state)
    for line in ("Ann of France: Spy.", "The Plot: Ann of France and Cy of Spain.", "France, in private: Well?"):
        assert line in pack


def test_a_player_lets_a_device_in_at_the_shared_table(cast):
    cast.control.do("clock.start")
    cast.ann.do("devices.let_in", seat="france", device=knock(cast.france, "the tablet").number)


def test_an_offices_secret_stays_with_the_player_who_was_dealt_it(db):
    table = Table(replace(scenario_1876(), briefings=(Briefing("france", TeamPost.TREASURY, "Save.", "Embezzle."),)))
    table.control.do("cast.load", cast=CAST)
    table.france.do("offices.appoint", treasury="Bob")
    table.control.do("cast.load", cast="Ann,France,war\nBob,France,treasury\nLate,Spain")
    assert (secret_of(table, "france-ann"), secret_of(table, "france-bob")) == ("Embezzle.", "")
    table.control.do("clock.start")
    table.control.do("cast.load", cast="Ann,France,war\nBob,France,treasury")
    assert "Embezzle." in table.players["france-ann"].page("pack")
    for slug in ("france", "france-bob"):
        assert "Save." in (pack := table.players[slug].page("pack"))
        assert "Embezzle" not in pack


def test_a_group_is_left_by_unticking_and_two_umpires_overwrite_nothing(cast):
    cast.control.do("groups.set", name="The Plot", members=["france-ann", "spain-cy"])
    assert cast.cy.sees["groups"]["the-plot"]["members"] == ["france-ann", "spain-cy"]
    cast.control.do("groups.set", group="the-plot", members=["france-ann"])
    cast.control.do("announcements.post", text="Cy is out.", to=["group:the-plot"])
    assert "Cy is out." in shown(cast.ann, "own-notices")
    assert cast.cy.sees["groups"] == {}
    assert "Cy is out" not in f"{cast.cy.journal} {shown(cast.cy, 'own-notices')}"
    with pytest.raises(Clash):
        cast.control.do("groups.set", group="the-plot", members=[], version=1)
    with pytest.raises(Invalid, match="Tick the tables"):
        cast.control.do("announcements.post", text="To nobody", to=[])


def test_control_asks_for_a_player_in_private(cast):
    cast.control.do("control.ask", person="france-ann", question="Her phone is flat.")
    assert "flat" in str(cast.ann.journal)
    assert "flat" not in str(cast.bob.journal)
    with pytest.raises(Invalid, match="not in Spain"):
        cast.control.do("control.ask", person="france-ann", team="spain", question="Who?")


def test_each_form_says_who_will_read_it(cast):
    for slug in ("ask", "idea"):
        assert "Only you and Control" in cast.ann.page(slug)
        assert "Your whole table" in (form := cast.france.page(slug))
        assert "Only you" not in form
    treasury = cast.france.page("treasury")
    assert "Your whole table, theirs and Control will read this." in treasury
    assert "You do this for France: your whole table and Control will see it." in treasury


def test_a_panel_with_nothing_personal_is_drawn_once_for_the_team(cast):
    addresses = ("sheet", "purse", "notices", "own-heading")
    wanted = [(Role.TEAM, "france", at, key) for at in addresses for key in (None, "france-ann", "france-bob")]
    with patch.object(panels, "Rendered", wraps=panels.Rendered) as drawn:
        assert len(Renderer(cast.game.id).run(wanted).panels) == len(wanted)
    assert Counter(call.args[0] for call in drawn.mock_calls) == {
        "sheet": 1,
        "purse": 1,
        "notices": 1,
        "own-heading": 3,
    }


def test_a_players_own_questions_use_up_none_of_the_tables(cast):
    for _ in range(10):
        cast.ann.do("control.ask", question="Well?")
    with pytest.raises(Refusal, match="10 questions"):
        cast.ann.do("control.ask", question="Well?")
    cast.france.do("control.ask", question="May we?")


def test_a_journalist_is_cast_to_a_paper_and_has_a_seat_of_their_own(cast):
    cast.control.do("press.found", name="The Morning Post")
    cast.control.do("cast.load", cast=CAST + "Di,The Morning Post,")
    (key,) = (key for key, person in cast.control.sees["people"].items() if person["name"] == "Di")
    cast.control.do("announcements.post", text="A tip.", to=[f"person:{key}"])
    di = cast.players[key]
    assert "A tip." in di.page("me")
    di.do("announcements.own.seen", announcement=1)
    assert "A tip." not in di.page()
    cast.control.do("devices.let_in", seat=key, device=knock(di, "her phone").number)
    di.do("devices.let_in", seat=key, device=knock(di, "her tablet").number)
    assert "<h2>The Morning Post</h2>" in cast.control.page("badges")
