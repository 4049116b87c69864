"""What is printed, and the way back from play by hand."""

import re

import pytest
from django.http import QueryDict

from engine.core import gateway
from engine.core.registry import game_type_of
from engine.models import Roll
from engine.refusals import Invalid, NotYours
from games.workbook.scenario.format import SCENARIO_FORMAT, SHELF
from tests.games.gunboat.paper.test_paper import words
from tests.games.workbook import playing
from tests.games.workbook.workbooks import ACTIONS, RULES
from tests.secrecy import what_if

pytestmark = pytest.mark.any_database

DEEDS = f"""{ACTIONS}raid|Raid|nation|day|target: places; size: number 1 to 3||gold: size|2||sealed
    leak|Leak the plans|moles|||||||now
    plead|Plead|chief||plea: text|||||control
    bet|Bet|nation||||||D(1, 6) > 3|now"""
EFFECTS = f"""{RULES}start of day|nation||add|team.gold|2
    leak|||add|doom|1
    |||draw|pack|1|role
    fame reaches 3|||add|doom|10"""
TRACKS = """key|name|of|start|min|max|seen_by|tradable|formula
    gold|Gold|nation|5|0|||yes
    fame|Fame|nation|0||9|all
    doom|Doom|world|1
    purse|Purse|roles|2
    trust|Trust|pairs
    worth|Worth|nation||||||team.gold + WAS(doom)"""
PUBLIC = ("print-orders", "print-orders?blank=yes", "print-items?public=yes", "print-briefing")


@pytest.fixture
def game(written):
    return written(actions=DEEDS, rules=EFFECTS, tracks=TRACKS, votes="key|name|voters|secret\ntruce|Truce|nation|yes")


def asks_nothing_of_a_server(page):
    return set(re.findall(r'(?:src=|href=|url\()"(.)(?:ata:)?', page)) - {"#"} == {"d"}


def test_the_state_pack_is_enough_to_carry_on_by_hand(game):
    game["red"].do("do.raid", target="isle", size=2)
    game["red-spy"].do("do.leak")
    game["blue-chief"].do("do.plead", plea="<b>Mercy</b>")
    game["red"].do("trades.offer", to="blue", tracks=["gold=1"], for_tracks=["gold=2"])
    motion = game.control.do("votes.put", vote="truce", text="That we stop")["motion"]
    game["blue"].do("votes.cast", motion=motion, option="For")

    pack = game_type_of(game.game).state_pack(game.state)

    for fact in (
        "State pack: Turn 1, Day",
        "Gold Fame Worth worked out Red 7 0 8 Blue 7 0 8",
        "Doom The world 2",
        "Red towards Blue 0",
        "Hill Red Army (Red) Vale",
        "Sealed orders Red: Raid (target: Isle; size: 2).",
        "Chief of Blue: Plead (“<b>Mercy</b>”).",
        "Spy of Red: Leak the plans. Done, in Day.",
        "Red (1) not yet; Blue (1) “For”",
        "Red offers Gold × 1 to Blue for Gold × 2. Offered.",
        "Spy of Red: Ace.",
        "Blue: Army at Isle, Plan.",
        "Pack: Ace.",
        "Laser (any number)",
        "As this turn began Doom: The world 1.",
        "Moles: ",
        "Isle: ore 4.",
        "Every action",
    ):
        assert fact in words(pack)
    assert "<b>Mercy" not in pack
    assert asks_nothing_of_a_server(pack)
    assert game["red"].browser.get(f"{game['red'].seat.path}print-state-pack").status_code == 404


def test_no_secret_of_play_changes_a_public_printout_or_another_seats_pack(game):
    def printed():
        packs = (game_type_of(game.game).team_pack(game[seat].viewer) for seat in ("red", "red-chief", "blue"))
        return [*map(game.control.page, (*PUBLIC, "print-packs")), *packs]

    before, own = printed(), game["red-spy"].page("pack")
    game["red-spy"].do("do.leak")
    game["red"].do("do.raid", target="isle", size=2)
    game.control.do("tracks.adjust", track="purse", of="red-spy", amount=9, reason="A bribe")

    assert printed() == before
    assert game["red-spy"].page("pack") != own


def test_who_the_traitor_is_changes_no_public_printout(written):
    def printed(spy, chief):
        roles = f"key|team|title|groups|secret_briefing\nchief|red|Chief|{chief}\nspy|red|Spy|{spy}"
        game = written(actions=DEEDS, rules=EFFECTS, roles=roles)
        return [game.control.page(slug) for slug in (*PUBLIC, "print-packs")]

    one = printed("moles|Betray them", "")
    assert one == printed("", "moles|Betray them")
    assert not re.search("Leak|Betray|[Mm]oles", "".join(one))


def test_a_players_pack_has_their_secrets_figures_hand_and_actions(game):
    game["red-spy"].do("do.leak")
    spy, table = (words(game_type_of(game.game).team_pack(game[seat].viewer)) for seat in ("red-spy", "red"))
    for fact in ("Moles", "Purse 2", "Ace", "Leak the plans"):
        assert fact in spy
        assert fact in words(game.control.page("print-packs?players=yes"))
        assert fact not in table
    for fact in ("Gold 7", "You hold Hill", "Army , at Hill", "Raid"):
        assert fact in table
    assert "Doom 2" not in spy


def test_a_pack_carries_its_pictures_with_it(verified):
    logo = SCENARIO_FORMAT.read(SHELF.open("workbook-marigold")).files["logo.png"]
    game = playing.written(items="key|name|holder|picture\nseal|Seal|red|seal.png", enclosed={"seal.png": logo})
    pack = game_type_of(game.game).team_pack(game["red"].viewer)
    assert 'src="data:image/png;base64,' in pack
    assert asks_nothing_of_a_server(pack)
    (address,) = re.findall(r'<img src="(/maps/[^"]+)"', game.control.page("print-items"))
    assert game.control.browser.get(address).status_code == 200


def test_there_is_a_card_for_each_copy_and_a_form_for_each_seat(game):
    def cards(query):
        return re.findall("<h2>(.*?)</h2>", game.control.page(f"print-items{query}"))

    assert cards("") == ["Laser"] * 3 + ["Army"] * 2 + ["Ace"] * 2 + ["Plan"]
    assert cards("?public=yes") == ["Army"] * 2
    assert cards("?held=yes") == ["Army", "Plan", "Army"]
    forms = game.control.page("print-orders")
    assert re.findall("<h1>(.*?)</h1>", forms) == ["Red", "Chief of Red", "Spy of Red", "Blue", "Chief of Blue"]
    assert re.search(
        "Raid Day · Costs Gold: .*? · Twice a turn · Sealed Target Hill Vale Isle Size 1 to 3", words(forms)
    )
    assert "act-for?for_seat=red-spy" in game.control.page("paper")


def test_catching_up_enters_the_paper_position_and_runs_no_rule(game):
    game["red"].do("do.raid", target="isle", size=2)
    game["red"].do("do.bet", roll_later=True)
    game.control.do("votes.put", vote="truce", text="That we stop")
    before, entry = game.control.sees, game.state.game.head
    typed = "turn=3&tracks.gold.red=11&tracks.fame.blue=4&tracks.trust.red blue=-2&tracks.doom.=5&places.hill="
    typed += "&places.vale= chief of BLUE &holders.ace-1=Spy of Red&at.army-1=vale&new.laser=Red%3B blue"

    answer = gateway.perform(game.control.seat, "paper.catch_up", QueryDict(typed), now=game.now)
    game.control.do("clock.start")

    assert answer["message"].endswith("Turn 3, Day. Closed with no result: 2 orders and 1 motion.")
    assert (game.position, game.track("gold", "red"), game.track("gold", "blue")) == ((3, "day"), 11, 7)
    seen = game.control.sees
    assert (game.track("doom"), game.track("worth", "red"), Roll.objects.count()) == (5, 16, 0)
    assert seen["tracks"]["pairs"]["red"]["blue"]["trust"] == -2
    assert [place["holder"] for place in seen["places"].values()] == [None, "blue-chief", "blue"]
    assert (game.hand("red-spy"), game.hand("blue")) == (["ace"], ["laser", "army", "plan"])
    assert not re.search(r"Ace|Gold \(Red", " ".join(game["blue"].journal))
    game.next_phase()
    assert game.track("gold", "red") == 11

    game.control.do("journal.rewind", entry=entry)
    assert game.control.sees == before


def test_the_app_can_run_the_start_of_the_phase_that_paper_has_reached(game):
    game.control.do("paper.catch_up", turn=2, phase="day", run_start=True, tracks=["gold.red=1"])
    assert (game.track("gold", "red"), game.track("gold", "blue")) == (3, 9)


def test_a_slip_in_catching_up_is_pointed_at_and_nothing_is_entered(game):
    game.next_phase()
    before = game.control.sees
    for fields, field, problem in [
        ({"tracks": ["fame.red=10"]}, "tracks.fame.red", "Fame (Red): give a whole number"),
        ({"tracks": ["gold.red="]}, "tracks.gold.red", "give a whole number"),
        ({"tracks": ["worth.red=1"]}, "tracks.worth.red", "worked out"),
        ({"tracks": ["gold.echo=1"]}, "tracks.gold.echo", "no track"),
        ({"holders": ["plan-1=Bleu"]}, "holders.plan-1", "Did you mean Blue?"),
        ({"new": ["plan=red"]}, "new", "no endless supply"),
        ({"phase": "dusk"}, "phase", "has only Day and Night"),
        ({"turn": 1, "phase": "day"}, "phase", "To go back, rewind"),
    ]:
        with what_if(game):
            with pytest.raises(Invalid, match=re.escape(problem)) as refused:
                game.control.do("paper.catch_up", **{"turn": 2, "places": ["vale=red"]} | fields)
            assert (list(refused.value.fields), game.control.sees) == ([field], before)
    with pytest.raises(NotYours):
        game["red"].do("paper.catch_up", turn=2)
