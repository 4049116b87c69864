from games.coldwar.gametype import COLDWAR
from tests.games.coldwar.moves import FACTIONS, OUTSIDERS, REASONS, debate, event, skip, tracks, words
from tests.games.refusals import refused
from tests.secrecy import answer_to, assert_secret
from tests.table import Table


def test_strength_and_the_matrix_need_everyone_or_the_umpire_or_an_event(table):
    event(table, 1, 1, 2)
    table.dove_a.do("matrix.add", name="<Jazz>")
    table.hawk_a.do("arguments.make", tactic="strain", reasons=["jazz", "fear", "fear"])
    assert "&lt;Jazz&gt;" in table.dove_a.page()
    assert "67%" in table.dove_a.page(
        "odds?tactic=strain&reasons=love&reasons=hate&reasons=fear&answers=hawk_a&counter=yes_and"
    )

    def needs():
        return table.hall.sees["arguments"][0]["needs"]

    for faction in FACTIONS:
        assert needs() == 2
        table.players[faction].do("arguments.rate", speaker="hawk_a", strength="strong")
    table.hawk_b.do("matrix.remove", element="fear")
    for faction in ("hawk_a", "dove_a", "dove_b"):
        assert needs() == 3
        table.players[faction].do("matrix.vote", proposal="fear", agree=True)
    assert needs() == 2
    table.control.do("arguments.rate", speaker="hawk_a", strength="weak")
    assert needs() == 0

    refused(table.hawk_a, "Control has ruled", "arguments.rate", speaker="hawk_a", strength="strong")
    refused(table.hawk_b, "not your turn: Westmark Doves speak next", "arguments.pass")
    refused(table.hawk_a, "once everyone has spoken", "arguments.roll")
    refused(table.dove_a, "this phase is about tension", "arguments.make", tactic="build")
    refused(table.dove_a, "same way as Strain", "arguments.make", tactic="warm", answers="hawk_a", counter="yes_and")
    refused(table.dove_a, "at most three", "arguments.make", tactic="warm", reasons=["love", "hate", "navy", "army"])
    refused(table.dove_a, "already has “Law and order”", "matrix.add", name="law & order")
    refused(table.hawk_a, "after the tracks have moved", "war.provoke")
    skip(table, 2)
    refused(table.hawk_a, "Yours is 10", "war.provoke")
    refused(table.dove_a, "Only hawks", "war.hold")


def test_isolated_arguments_cannot_be_told_from_a_pass(table):
    event(table, 2, 2, 1, 4, 2)

    def pry_and_roll():
        table.dove_a.do("arguments.pass")
        told = [
            answer_to(table.hawk_b, "arguments.rate", speaker="hawk_a", strength="weak"),
            answer_to(table.hawk_b, "arguments.make", tactic="warm", answers="hawk_a", counter="no_actually"),
        ]
        table.hawk_b.do("arguments.pass")
        table.dove_b.do("arguments.pass")
        told.append(table.hawk_b.sees)
        for faction in FACTIONS:
            table.players[faction].do("arguments.roll", dice=[1, 6])
        return told

    assert_secret(
        table,
        lambda: table.hawk_a.do("arguments.make", tactic="provoke", reasons=REASONS, words="They mean to attack"),
        lambda: table.hawk_a.do("arguments.pass"),
        outsiders=OUTSIDERS,
        then=pry_and_roll,
    )


def test_the_short_games_working_adds_up_and_each_tactic_shows_its_chance(db):
    table = Table.of(COLDWAR, COLDWAR.read_scenario("coldwar-short"))
    event(table, 5, 5, 1, 1)
    offered = words(table.hawk_a, "argue")
    assert "Westmark’s tension is 10" in offered
    assert "Provoke Up d6 67% Bait Up d3 83% Strain Up 1 100% Pacify Down 2d6 67%" in offered
    table.hawk_a.do("arguments.make", tactic="bait", reasons=REASONS)
    assert "Reasons +3; Bait −1; Change of government +1; Short game +2: needs 5 or less." in words(table.hawk_a)


def test_a_success_is_shown_before_its_track_moves_and_makes_a_headline(table):
    event(table, 3, 4)
    debate(table, hawk_a=("strain", [1]), dove_a=("pacify", [1, 2, 3]))
    assert table.news[-1].splitlines() == [
        "Westmark Doves pacify the nation",
        "Westmark Doves pacify the nation, citing Fear, Army and Patriotism.",
        "Westmark Hawks strain relations, citing Fear, Army and Patriotism.",
    ]
    assert "will move tension by −4" in words(table.hawk_a)
    assert "will move tension" not in words(table.hawk_b)
    debate(table)
    assert (tracks(table)[2], "will move tension" in words(table.hawk_a)) == (6, False)


def test_the_tension_that_is_due_stops_at_the_end_of_its_track(table):
    event(table, 3, 4)
    table.control.do("tracks.set", country="a", tension=29, reason="For the test")
    debate(table, hawk_a=("bait", [1, 3]))
    assert "will move tension by +1," in table.hawk_a.page()
