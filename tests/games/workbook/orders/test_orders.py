import pytest

from engine.desk.selectors import waiting_cases
from engine.models import Entry
from engine.refusals import Invalid, NotYours, Refusal
from games.workbook.orders.selectors import opportunities
from tests.games.workbook.workbooks import ACTIONS, RULES
from tests.secrecy import what_if
from tests.waivers import breaks

RAID = {
    "actions": ACTIONS + "raid|Raid|nation|||team.fame < 9|gold: 1||D(2, 6) + team.size >= 10",
    "rules": RULES + "raid||success|add|team.fame|1",
}
PLEA = {
    "actions": ACTIONS + "hire|Hire|chief||n: number 1 to 4; why: text||gold: 2 * n|1||control",
    "rules": RULES + "hire|||add|team.fame|n",
}
GRAB = {
    "actions": ACTIONS + "grab|Grab|nation||where: places||gold: 3|||sealed",
    "rules": RULES + "grab|||set|where.holder|team",
}


def last(game, action):
    return Entry.objects.filter(game=game.game, action=action).latest("number").number


def statuses(player):
    return [order["status"] for order in player.sees["orders"]]


def test_an_action_shows_its_cost_and_exact_odds_and_is_thrown_at_once(written):
    game = written(**RAID)
    card = game.red.page("act?which=raid")
    assert "Gold × 1" in card
    assert "58%" in card
    assert game.red.do("do.raid", dice=[3, 4])["success"] is True
    assert game.red.do("do.raid", dice=[3, 3])["success"] is False
    assert (game.track("gold", "red"), game.track("fame", "red")) == (3, 1)


def test_the_same_action_throws_afresh_each_time_and_no_rival_shifts_its_dice(written):
    game = written(actions=ACTIONS + "spin|Spin|nation", rules=RULES + "spin|||set|team.gold|D(1, 1000)")

    def spins(rival):
        with what_if(game):
            return [(rival(), game.red.do("do.spin"), game.track("gold", "red"))[2] for _ in range(4)]

    alone = spins(lambda: None)
    assert len(set(alone)) == 4
    assert spins(lambda: game.blue.do("do.spin")) == alone


def test_a_roll_may_wait_for_a_tap_for_real_dice_or_for_the_end_of_the_phase(written):
    game = written(**RAID)
    orders = [game.red.do("do.raid", roll_later=True)["order"] for _ in range(3)]
    assert (game.track("gold", "red"), statuses(game.red)) == (2, ["rolling"] * 3)
    with pytest.raises(Invalid, match="Only Control"):
        game.red.do("orders.roll", order=orders[0], real_dice="6 6")
    with pytest.raises(Refusal, match="no such order"):
        game.blue.do("orders.roll", order=orders[0])
    assert game.red.do("orders.roll", order=orders[0], dice=[6, 6])["success"]
    with pytest.raises(Invalid, match="More dice"):
        game.control.do("orders.roll", order=orders[1], real_dice="1")
    assert not game.control.do("orders.roll", order=orders[1], real_dice="1 2")["success"]
    game.next_phase(dice=[5, 5])
    assert (game.track("fame", "red"), statuses(game.red)) == (2, ["done", "failed", "done"])


def test_control_acts_for_a_seat_with_real_dice_and_may_waive_the_rules(written):
    game = written(**RAID)
    game.control.do("tracks.adjust", track="gold", of="red", amount=-5, reason="Theft")
    with breaks("action.beyond_means", naming="only 0"):
        game.control.do("do.raid", team="red")
    game.control.do("do.raid", person="red-chief", real_dice="6 1", waiver="They paid in biscuits")
    assert (game.track("gold", "red"), game.track("fame", "red")) == (0, 1)
    with pytest.raises(NotYours):
        game.control.do("do.raid", team="echo")


def test_control_allows_amends_or_declines_from_its_queue(written):
    game = written(**PLEA)
    red, blue = (game[f"{team}-chief"].do("do.hire", n=2, why="<b>Need</b>")["order"] for team in ("red", "blue"))
    assert waiting_cases(game.control.viewer)[0].summary == "Chief: Hire (n: 2; “<b>Need</b>”)"
    assert "&lt;b&gt;Need" in game.control.page(f"amend?order={red}")
    assert game.track("gold", "red") == 5

    game.control.do("orders.decline", order=blue, reply="Not now.")
    assert game["blue-chief"].sees["notices"][-1]["text"].endswith("Not now.")
    assert game.blue.sees["notices"] == []
    with pytest.raises(Refusal, match="declined"):
        game.control.do("orders.allow", order=blue)
    again = game["blue-chief"].do("do.hire", n=1, why="Please")["order"]
    game.control.do("orders.allow", order=again)
    assert (game.track("gold", "blue"), game.track("fame", "blue")) == (3, 1)

    with pytest.raises(Refusal, match="costs Gold × 8"):
        game.control.do("orders.allow", order=red, amend=["n=4"])
    typed = {"order": red, "amend.n": "4", "amend.why": "Need", "price.gold": "1", "price.purse": "2"}
    assert game.control.browser.post(game.control.seat.path + "do/orders.allow", typed).status_code == 200
    assert [game.track("gold", "red"), game.track("purse", "red-chief"), game.track("fame", "red")] == [4, 0, 4]


def test_sealed_orders_are_paid_in_the_teams_own_order_and_the_rest_skipped(written):
    game = written(**GRAB)
    game.red.do("do.grab", where="isle")
    second = game["red-chief"].do("do.grab", where="vale")
    assert "comes to Gold × 9, and there is 5" in game.red.do("do.grab", where="hill")["message"]
    game.red.do("orders.take_back", order="red.grab.2")
    game.red.do("orders.put_first", order=second["order"])
    game.next_phase()
    assert {key: place["holder"] for key, place in game.hall.sees["places"].items()} == {
        "hill": "red",
        "vale": "red",
        "isle": "blue",
    }
    assert statuses(game.red) == ["skipped", "done", "withdrawn"]
    assert "only 2 to spend" in game.red.sees["notices"][0]["text"]


def test_the_lot_decides_between_sealed_orders_and_never_their_arrival(written):
    def winner(game, *teams):
        with what_if(game):
            for team in teams:
                game[team].do("do.grab", where="vale")
            game.next_phase()
            assert any("by lot" in line for line in game.control.journal)
            return game.hall.sees["places"]["vale"]["holder"]

    games = [written(seed=seed, **GRAB) for seed in range(4)]
    winners = [winner(game, "red", "blue") for game in games]
    assert winners == [winner(game, "blue", "red") for game in games]
    assert set(winners) == {"red", "blue"}


def test_orders_whose_results_are_taken_back_do_not_come_round_again(written):
    game = written(**GRAB)
    game.red.do("do.grab", where="vale")
    game.next_phase()
    game.control.do("journal.reverse", entry=last(game, "orders.settle"))
    game.next_phase()
    game.next_phase()
    assert (game.track("gold", "red"), game.hall.sees["places"]["vale"]["holder"]) == (5, None)
    assert statuses(game.red) == ["withdrawn"]


def test_what_has_been_spent_cannot_be_taken_back_from_under_it(written):
    game = written(**RAID)
    game.control.do("tracks.adjust", track="gold", of="red", amount=-5, reason="Theft")
    game.control.do("tracks.adjust", track="gold", of="red", amount=1, reason="A gift")
    gift = last(game, "tracks.adjust")
    game.red.do("do.raid")
    with pytest.raises(Refusal, match="beyond its limits"):
        game.control.do("journal.reverse", entry=gift)
    game.control.do("journal.reverse", entry=last(game, "do.raid"))
    game.control.do("journal.reverse", entry=gift)
    assert (game.track("gold", "red"), statuses(game.red)) == (0, [])


def test_an_action_that_is_controls_and_a_teams_too(written):
    game = written(actions=ACTIONS + "pray|Pray|control, red", rules=RULES + "pray|||add|doom|1")
    game.control.do("do.pray")
    game["red-spy"].do("do.pray")
    assert game.track("doom") == 3


def test_a_list_of_very_costly_actions_is_priced_only_as_far_as_the_limit_on_steps(written):
    game = written(actions=ACTIONS + "\n".join(f"a{n}|A{n}|red||||||D(3, 200) > {n}" for n in range(40)))
    found = [each.quote.odds is not None for each in opportunities(game.state, "red")]
    assert (len(found), found[0], sum(found) < 10) == (40, True, True)
