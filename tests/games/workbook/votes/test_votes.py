import pytest

from engine.refusals import Invalid, NotYours, Refusal
from tests.games.workbook.workbooks import RULES
from tests.secrecy import assert_secret

VOTES = """key|name|voters|weight|passes|secret|veto|chair
    council|The Council|nation|team.size|||echo|red-chief
    senate|The Senate|roles||2/3|yes
    moot|The Moot|nation|||||echo
    cabal|The Cabal|moles|||||moles"""
FOLLOWING = """council passes|||add|doom|1
    council fails|||add|doom|10
    moot passes|||news|The Moot chooses {option}
    cabal passes|||add|doom|1"""


@pytest.fixture
def game(written):
    return written(votes=VOTES, rules=RULES + FOLLOWING)


def ballot(game, vote, options=(), **cast):
    key = game.control.do("votes.put", vote=vote, text="That it be so", options=list(options))["motion"]
    for seat, option in cast.items():
        game[seat.replace("_", "-")].do("votes.cast", motion=key, option=option)
    return key


def test_the_chair_puts_a_weighted_motion_and_its_rules_follow(game):
    with pytest.raises(NotYours):
        game.red.do("votes.put", vote="council", text="War")
    key = game["red-chief"].do("votes.put", vote="council", text="Peace")["motion"]
    game["red-spy"].do("votes.cast", motion=key, option="against")
    game.red.do("votes.cast", motion=key, option="For")
    game.control.do("votes.cast", motion=key, voter="blue", option="Against")
    with pytest.raises(NotYours):
        game.echo.do("votes.cast", motion=key, option="For")
    with pytest.raises(Invalid):
        game.blue.do("votes.cast", motion=key, option="Perhaps")
    with pytest.raises(NotYours):
        game.blue.do("votes.close", motion=key)
    assert game.hall.sees["motions"][0]["totals"] == {"For": "3", "Against": "2"}
    assert "2 of 2 have voted" in game.hall.page()
    assert game["red-chief"].do("votes.close", motion=key)["status"] == "passed"
    assert (game.track("doom"), game.news) == (2, ["The Council: a motion passes\nPeace. For 3, Against 2."])
    with pytest.raises(Refusal, match="passed"):
        game.blue.do("votes.cast", motion=key, option="For")


def test_a_veto_fails_a_motion_unless_it_is_lifted_and_the_phase_ends_a_ballot(game):
    vetoed, lifted = ballot(game, "council", red="For"), ballot(game, "council", red="For")
    with pytest.raises(NotYours):
        game.blue.do("votes.veto", motion=vetoed)
    for key in (vetoed, lifted):
        game.echo.do("votes.veto", motion=key)
    game.echo.do("votes.veto", motion=lifted, lift=True)
    game.next_phase()
    assert [motion["status"] for motion in game.hall.sees["motions"]] == ["failed", "passed"]
    assert game.track("doom") == 12


def test_a_tie_waits_for_the_casting_vote_until_a_phase_ends(game):
    first, second = (ballot(game, "moot", ["Hill", "Vale", "Isle"], red="Hill", blue="Vale") for _ in range(2))
    game.next_phase()
    assert "Your casting vote" in game.echo.page()
    with pytest.raises(Invalid, match="Hill, Vale"):
        game.echo.do("votes.decide", motion=first, option="Isle")
    game.echo.do("votes.decide", motion=first, option="Vale")
    assert game.news[-1] == "The Moot chooses Vale\n"
    game.next_phase()
    assert {each["key"]: each["status"] for each in game.hall.sees["motions"]} == {first: "passed", second: "failed"}


def test_a_share_must_be_reached(game):
    for against, status in (("Against", "passed"), ("For", "passed")):
        key = ballot(game, "senate", red_chief="For", red_spy="For", blue_chief=against)
        assert game.control.do("votes.close", motion=key)["status"] == status
    key = ballot(game, "senate", ["A", "B"], red_chief="A", blue_chief="B")
    assert game.control.do("votes.close", motion=key)["status"] == "failed"


def test_a_secret_ballot_gives_only_its_totals(game):
    assert_secret(
        game,
        lambda: ballot(game, "senate", red_chief="For", red_spy="Against"),
        lambda: ballot(game, "senate", red_chief="Against", red_spy="For"),
        outsiders=["red", "blue-chief", "hall"],
        then=game.next_phase,
    )


def test_a_groups_motion_is_known_only_to_the_group(game):
    def plot():
        key = game["red-spy"].do("votes.put", vote="cabal", text="Treason")["motion"]
        game["red-spy"].do("votes.cast", motion=key, option="For")
        game["red-spy"].do("votes.close", motion=key)

    assert_secret(game, plot, outsiders=["red", "red-chief", "hall"])


def test_a_chair_cannot_count_before_the_others_have_had_their_say(game):
    key = game["red-chief"].do("votes.put", vote="council", text="All for me")["motion"]
    game["red-chief"].do("votes.cast", motion=key, option="For")
    with pytest.raises(Refusal, match="over half"):
        game["red-chief"].do("votes.close", motion=key)
    assert game.control.do("votes.close", motion=key)["status"] == "passed"


def test_a_veto_in_a_secret_ballot_is_secret_too(written):
    game = written(votes="key|name|voters|secret|veto\nsenate|The Senate|nation|yes|nation")
    key = ballot(game, "senate")
    red, blue = (lambda team=team: game[team].do("votes.veto", motion=key) for team in ("red", "blue"))
    assert_secret(game, red, blue, outsiders=["echo", "hall"], then=game.next_phase)


def test_a_motion_that_the_chair_slips_in_as_the_phase_ends_waits_for_the_others(game):
    def put(text):
        key = game["red-chief"].do("votes.put", vote="council", text=text)["motion"]
        game["red-chief"].do("votes.cast", motion=key, option="For")

    put("In good time")
    game.wait(595)
    put("All for me")
    for statuses in (["passed", "open"], ["passed", "passed"]):
        game.next_phase()
        assert [motion["status"] for motion in game.hall.sees["motions"]] == statuses
