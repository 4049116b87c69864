import pytest

from engine.refusals import Invalid, Refusal
from tests.games.gunboat.paper.test_paper import words
from tests.games.workbook.workbooks import RULES
from tests.secrecy import answer_to, assert_secret

MARKET = {
    "tracks": """key|name|of|start|min|max|seen_by|tradable
        gold|Gold|nation|5|0|||yes
        oil|Oil|nation|2|0|4||yes
        fame|Fame|nation|1|||all
        purse|Purse|roles|2||||yes""",
    "items": """key|name|kind|copies|holder|tradable
        map|Map|card|1|red|yes
        key|Key|card|1|blue|yes
        ring|Ring|card|1|blue|yes
        crown|Crown|law|1|red""",
    "tables": None,
}


@pytest.fixture
def game(written):
    return written(**MARKET, rules=RULES + "gold falls to 0|||news|{team} is broke")


def gold(game):
    return game.track("gold", "red"), game.track("gold", "blue")


def test_a_gift_is_made_at_once_from_whoever_owns_it(game):
    game["red-spy"].do("trades.give", to="blue", tracks=["gold=5"], items=["map"])
    game["red-spy"].do("trades.give", to="blue-chief", tracks=["purse=1"])
    assert (gold(game), game.hand("blue"), game.track("purse", "blue-chief")) == ((0, 10), ["map", "key", "ring"], 3)
    assert game.news == ["Red is broke\n"]
    assert [len(game[seat].sees["trades"]) for seat in ("red", "red-spy", "blue", "blue-chief", "echo")] == [
        1,
        2,
        1,
        2,
        0,
    ]


@pytest.mark.parametrize(
    "fields",
    [
        {"tracks": ["gold=6"]},
        {"tracks": ["gold=-1"]},
        {"tracks": ["fame=1"]},
        {"tracks": ["gold=1"], "items": ["crown"]},
        {"tracks": ["gold=1"], "items": ["key"]},
        {"items": ["map", "map"]},
        {"tracks": ["gold=1"], "to": "echo"},
        {"tracks": ["gold=1"], "to": "red"},
        {"tracks": ["gold=1"], "giver": "blue"},
        {},
    ],
)
def test_what_cannot_be_given_whole_is_not_given_at_all(game, fields):
    before = game.control.sees
    with pytest.raises(Refusal):
        game.red.do("trades.give", **{"to": "blue"} | fields)
    assert game.control.sees == before


def test_a_swap_waits_to_be_accepted_and_happens_whole_or_not_at_all(game):
    key = game.red.do("trades.offer", to="blue", tracks=["gold=4"], for_tracks=["oil=1"], for_items=["card"])["trade"]
    assert "Red offers Gold × 4 to Blue for Oil × 1 and any card" in game["blue-chief"].page()
    with pytest.raises(Refusal, match="No such trade"):
        game.red.do("trades.accept", trade=key)
    game.control.do("tracks.adjust", track="gold", of="red", amount=-2, reason="Tax")
    with pytest.raises(Refusal, match="Red no longer has"):
        game.blue.do("trades.accept", trade=key)
    game.control.do("tracks.adjust", track="gold", of="red", amount=2, reason="Rebate")
    game.control.do("tracks.adjust", track="oil", of="blue", amount=-2, reason="Leak")
    with pytest.raises(Refusal, match="too little Oil"):
        game.blue.do("trades.accept", trade=key)
    assert (gold(game), game.hand("red")) == ((5, 5), ["map", "crown"])
    game.control.do("tracks.adjust", track="oil", of="blue", amount=1, reason="A find")
    game.blue.do("trades.accept", trade=key, items=["ring-1"])
    assert (gold(game), game.track("oil", "red"), game.hand("red")) == ((1, 9), 3, ["map", "ring", "crown"])
    with pytest.raises(Refusal, match="done"):
        game.blue.do("trades.accept", trade=key)


def test_a_loan_is_returned_or_called_back_and_cannot_be_passed_on(game):
    item = game.red.do("trades.lend", to="blue", items=["map"])["trade"]
    money = game.red.do("trades.lend", to="blue", tracks=["gold=2"])["trade"]
    with pytest.raises(Invalid):
        game.blue.do("trades.give", to="echo", items=["map"])
    with pytest.raises(Refusal, match="borrower to repay"):
        game.red.do("trades.recall", trade=money)
    game.red.do("trades.recall", trade=item)
    assert gold(game) == (3, 7)
    game.blue.do("trades.return", trade=money)
    assert (gold(game), game.hand("red")) == ((5, 5), ["map", "crown"])


def test_a_trade_is_known_only_to_its_two_sides(game):
    def give():
        game["red-spy"].do("trades.give", to="blue-chief", tracks=["purse=1"], note="Hush")

    assert_secret(game, give, outsiders=["red", "red-chief", "blue", "hall"])


def test_no_answer_to_a_trade_betrays_what_the_other_side_has(game):
    def probe():
        return [
            answer_to(game.red, "trades.give", to="blue", tracks=["oil=2"]),
            answer_to(game.red, "trades.offer", to="blue", tracks=["gold=1"], for_tracks=["oil=3"]),
            answer_to(game.red, "trades.offer", to="blue", tracks=["gold=1"], for_items=["ring"]),
        ]

    def fill():
        game.control.do("tracks.adjust", track="oil", of="blue", amount=2, reason="A find")
        game.blue.do("trades.give", to="echo", items=["ring"])

    assert_secret(game, fill, outsiders=["red"], then=probe)


@pytest.mark.parametrize("wants", [{"for_tracks": ["gold=9"]}, {"for_items": ["card"]}, {"for_tracks": ["oil=3"]}])
def test_one_who_cannot_pay_learns_nothing_by_trying_to_accept(game, wants):
    game.control.do("hands.take", items=["key-1", "ring-1"])
    key = game.red.do("trades.offer", to="blue", tracks=["gold=3"], **wants)["trade"]
    with pytest.raises(Refusal) as before:
        game.blue.do("trades.accept", trade=key)
    game.control.do("tracks.edit", cells="gold red: 1; oil red: 4", reason="Hush")
    with pytest.raises(Refusal) as after:
        game.blue.do("trades.accept", trade=key)
    assert str(after.value) == str(before.value)


def test_a_swap_is_dated_when_it_is_accepted_and_taking_that_back_says_that_the_offer_returns(game):
    offer = game["red"].do("trades.offer", to="blue", tracks=["gold=1"], for_tracks=["oil=1"])["trade"]
    for _ in range(2):
        game.next_phase()
    game["blue"].do("trades.accept", trade=offer)
    assert [trade["turn"] for trade in game["red"].sees["trades"]] == [2]
    shown = words(game.control.page(f"preview/reverse?entry={game.state.game.head}"))
    assert "Red offers Gold × 1 to Blue for Oil × 1 none in play" in shown
