"""The tables in memory: live screens are drawn from them, and a page reads each only once."""

from contextlib import suppress
from dataclasses import replace

from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.audience import Role
from engine.live.press import Press
from engine.models import Entry, Team
from engine.refusals import Refusal
from engine.state import derived
from mapboard.models import Area
from mapboard.rules.topology import WorldMap
from tests.engine.busy_turn import busy_turn
from tests.secrecy import Whatever, open_page, pages_of, panel_addresses
from tests.table import Table, scenario_1876


def wanted_by(players, about):
    viewers = [player.viewer for player in players]
    return [(viewer.role, viewer.code, address) for viewer in viewers for address in panel_addresses(viewer, about)]


def assert_current(press, table, wanted, after):
    followed, fresh = press.run(wanted).panels, Press(table.game.id).run(wanted).panels
    assert followed.keys() == fresh.keys(), after
    assert [want for want in fresh if followed[want].html != fresh[want].html] == [], after


def test_a_press_that_follows_the_journal_draws_what_a_fresh_one_does(table):
    about = ["spain", "morocco", "tunis"]
    everybody = [want for want in wanted_by(table.players.values(), about) if want[2] != "gazetteer"]
    busiest = [want for want in wanted_by([table.spain, table.control], about) if want[2] != "gazetteer"]
    gazetteers = [(Role.TEAM, "spain", "gazetteer"), (Role.HALL, None, "gazetteer")]
    press = Press(table.game.id)
    press.run(everybody + gazetteers)

    for action in busy_turn(table):
        assert_current(press, table, busiest, action)
    assert_current(press, table, everybody + gazetteers, "the whole turn")


def test_a_change_redraws_only_the_panels_that_it_reaches(table):
    wanted = [(Role.TEAM, "spain", "sheet"), (Role.TEAM, "italy", "sheet"), (Role.HALL, None, "overlay")]
    press = Press(table.game.id)
    before = press.run(wanted).panels
    table.spain.do("agents.send", area="congo")
    after = press.run(wanted).panels

    assert [after[want] is before[want] for want in wanted] == [False, True, True]


def test_what_was_read_on_the_way_to_a_refusal_still_counts_as_read(table):
    @derived
    def holder_of(state, key):
        if (holder := state.index(Area, "key")[key].holder) is None:
            raise Refusal("Nobody holds it.")
        return holder.name

    @derived
    def caption(state):
        with suppress(Refusal):
            return holder_of(state, "congo")
        return "Independent"

    state = table.state
    assert caption(state) == "Independent"
    table.given(held={"congo": ("spain", "possession")})
    for change in Entry.objects.latest("number").changes:
        state.apply(change)

    assert caption(state) == "Spain"


def iberia():
    """Two powers, and a map of what they hold or are involved in."""
    whole, powers = scenario_1876(), {"spain", "portugal"}
    own = {
        name: tuple(row for row in getattr(whole, name) if row.power in powers)
        for name in ("offices", "forces", "works", "involvements")
    }
    keys = {area.key for area in whole.areas if area.holder in powers} | {"west_med"}
    keys |= {row.area for name in ("forces", "works", "involvements") for row in own[name]}
    borders = tuple(border for border in whole.map.borders if {border.a, border.b} <= keys and not border.via)
    return replace(
        whole,
        **own,
        powers=tuple(power for power in whole.powers if power.key in powers),
        areas=tuple(area for area in whole.areas if area.key in keys),
        map=WorldMap(
            whole.map.name, {key: whole.map.places[key] for key in whole.map.places if key in keys}, borders, {}
        ),
    )


def query_counts(table):
    """With every power busy: an order done, a question asked and a story posted."""
    areas = table.control.sees["areas"]
    for team in Team.objects.filter(game=table.game):
        player = table.players[team.code]
        home = next(key for key, area in areas.items() if area.get("holder") == team.code)
        player.do("investments.place", area=home)
        player.do("control.ask", question="Is it lunch?")
        player.do("news.post", headline=f"Word from {home}")
    table.spain.do("claims.protectorate", area="morocco")
    table.play_to("reaction")
    counts = {}
    for player in (table.control, table.hall, table.spain):
        for page in pages_of(player.viewer):
            with CaptureQueriesContext(connection) as queries:
                open_page(player, page, Whatever("" if page.tab else "morocco"))
            counts[player.seat.slug, page.slug] = len(queries)
        for route in ("state", "news", "journal", "orders", "matters", "actions"):
            with CaptureQueriesContext(connection) as queries:
                assert player.api("get", route).status_code == 200
                counts[player.seat.slug, f"api {route}"] = len(queries)
    return counts


def test_no_page_asks_more_queries_of_thirteen_powers_and_the_world_than_of_two_and_a_corner_of_it(table):
    small, large = query_counts(Table(iberia())), query_counts(table)

    assert min(small.values()) > 0
    assert {page: (small[page], count) for page, count in large.items() if count > small[page]} == {}
