import pytest

from engine.refusals import Invalid, Refusal
from tests.games.gunboat.war_table import factors, units
from tests.waivers import breaks

pytestmark = pytest.mark.any_database

FRENCH, PORTUGUESE = units("france", expedition=[1, 2]), units("portugal", expedition=[1])


@pytest.fixture
def congo(small):
    """Turn 2, step 9, with all four powers involved in Congo."""
    small.given(involved={"congo": ["britain", "france", "japan"]})
    small.play_to("income")
    small.play_to("military")
    return small


def has_cause(table, holder, against):
    return any(f"{holder} has a casus belli against {against}" in line for line in table.control.journal)


def test_the_greatest_margin_wins_a_protectorate_and_only_a_refusal_breeds_hostility(congo):
    for power in ("britain", "france", "portugal", "japan"):
        congo.players[power].do("claims.protectorate", area="congo")
    congo.play_to("claims")
    cash = {power: congo.players[power].cash for power in ("britain", "france", "japan")}
    congo.play_to("wars")

    # Britain and France tie on 8 and roll again. Portugal's 4, with a force next door, is accepted but outdone.
    sheet = congo.fights("bids", "8 8 4 0 1 2")

    (thrown,) = [line for line in congo.hall.journal if "the dice show" in line]
    assert "show 8 for Britain; 8 for France; 4 for Portugal, making 5; 0 for Japan. The tie" in thrown
    assert thrown.endswith("is thrown again: Britain 1; France 2.")
    assert sheet["consequences"] == ["The Congo accepts the protection of France.", "It is now Hostile to Japan."]
    assert (congo.holder("congo"), congo.area("congo")["moods"]) == ("france", {"japan": "hostile"})
    assert {power: congo.players[power].cash - before for power, before in cash.items()} == {
        "britain": 0,
        "france": -2,
        "japan": 0,
    }


@pytest.mark.parametrize("press_on", [False, True])
def test_a_force_that_finds_a_new_protectorate_stands_down_unless_it_was_told_to_attack(congo, press_on):
    congo.britain.do("claims.protectorate", area="congo")
    congo.france.do("claims.possession", area="congo", forces=FRENCH, press_on=press_on)
    congo.play_to("wars")
    cash = congo.france.cash
    with pytest.raises(Refusal, match="Protectorate are settled first"):
        congo.france.do("claims.roll", area="congo")
    congo.rolls("britain", "congo", 9)
    congo.play_to("teams", dice=[9])

    if press_on:
        assert (congo.holder("congo"), congo.france.cash) == ("france", cash - 3)
        assert has_cause(congo, "Britain", "France")
    else:
        assert (congo.holder("congo"), congo.france.cash) == ("britain", cash)
        assert congo.where(*FRENCH) == ["senegal", "senegal"]
        assert has_cause(congo, "France", "Britain")


def test_three_expeditions_roll_together_and_the_highest_beats_both(congo):
    congo.britain.do("claims.possession", area="congo", forces=units("britain", expedition=[2]))
    congo.france.do("claims.possession", area="congo", forces=FRENCH)
    congo.portugal.do("claims.possession", area="congo", forces=PORTUGUESE)
    congo.play_to("wars")
    assert sum(side["odds"] for side in congo.fight("clash")["sides"]) == pytest.approx(1)

    with pytest.raises(Invalid, match="More dice"):
        congo.fights("clash", "6 5 1")
    sheet = congo.fights("clash", "6 5 1, 2 4 3")

    assert sheet["winner"] == 1
    assert congo.where("britain-expedition-2", *PORTUGUESE, *FRENCH) == [None, None, "congo", "congo"]
    assert (congo.britain.support, congo.france.support, congo.portugal.support) == (3, 6, 3)


def test_backing_down_costs_nothing_and_leaves_the_rival_a_plain_claim(congo):
    congo.france.do("claims.possession", area="congo", forces=FRENCH)
    congo.portugal.do("claims.possession", area="congo", forces=PORTUGUESE)
    cash = congo.portugal.cash
    congo.play_to("reaction")
    congo.portugal.chooses("Rivals in the Congo", "yield")
    congo.play_to("claims")
    with breaks("orders.late", naming="lock D"):
        congo.france.do("claims.back_down", area="congo")

    assert congo.france.do("claims.roll", area="congo", dice=[1])["success"]
    assert (congo.portugal.cash, congo.where(*PORTUGUESE)) == (cash, ["angola"])


def test_only_a_force_at_hand_can_intervene_and_it_goes_back_when_it_has_won(congo):
    congo.france.do("claims.possession", area="congo", forces=FRENCH)
    with breaks("war.not_reacting"):
        congo.portugal.do("claims.intervene", area="congo", forces=PORTUGUESE)
    congo.play_to("reaction")
    with breaks("interventions.too_far"):
        congo.britain.do("claims.intervene", area="congo", forces=units("britain", expedition=[2]))
    assert "Oppose the invasion of the Congo" in congo.portugal.page("react")
    congo.portugal.do("claims.intervene", area="congo", forces=PORTUGUESE)
    congo.play_to("wars")

    congo.fights("clash", "1 6")
    congo.play_to("planning")

    assert congo.holder("congo") is None
    assert congo.where(*FRENCH, *PORTUGUESE) == [None, "senegal", "angola"]


def test_a_beaten_force_withdraws_by_default_and_its_defeat_is_forgotten_after_a_turn_of_rest(congo):
    for rested in (False, True):
        congo.control.do("area.edit", area="congo", defence=9)
        congo.france.do("claims.possession", area="congo", forces=FRENCH)
        congo.play_to("claims")
        congo.rolls("france", "congo", 0)
        congo.play_to("planning")
        assert congo.where(*FRENCH) == ["senegal", "senegal"]
        for _ in range(0 if rested else 2):
            congo.play_to("military")


def test_reinforcing_a_force_that_stayed_lifts_the_penalty_but_not_the_second_defeat(congo):
    congo.control.do("area.edit", area="congo", defence=9)
    congo.france.do("claims.possession", area="congo", forces=FRENCH[:1])
    congo.play_to("claims")
    congo.rolls("france", "congo", 0)
    congo.france.chooses("Retreat from the Congo", "stay")
    congo.play_to("military")
    with pytest.raises(Refusal, match="already has a task"):
        congo.france.do("forces.move", area="senegal", forces=FRENCH[:1])
    congo.france.do("claims.possession", area="congo", forces=FRENCH[1:])
    congo.play_to("claims")

    congo.rolls("france", "congo", 0)

    assert factors(congo.hall.sees["claims"][0]["roll"]) == {"2 Expeditionary Forces": 2, "Hostile area": -2}
    assert congo.where(*FRENCH) == [None, "congo"]


def test_a_protectorate_becomes_a_possession_for_no_second_point_of_support(small):
    small.given(involved={"indochina": ["japan"]})
    small.play_to("military")
    small.france.do("claims.possession", area="indochina", forces=FRENCH)
    small.play_to("wars", dice=[2])

    assert (small.area("indochina")["status"], small.france.support) == ("possession", 5)
    assert has_cause(small, "Japan", "France")


def test_a_cession_takes_both_powers_and_control(small):
    small.britain.do("colonies.cede", area="cape", to="portugal")
    small.portugal.chooses("Britain offers the Cape", "yes")
    assert small.holder("cape") == "britain"
    small.control.chooses("Cession of the Cape", "yes")

    cape = small.area("cape")
    assert (cape["holder"], cape["status"], cape["works"]) == ("portugal", "possession", ["coaling_station"])
    assert small.where("britain-expedition-2") == ["india"]

    small.britain.do("colonies.cede", area="india", to="japan")
    small.japan.chooses("Britain offers India", "yes")
    small.play_to("income")
    assert small.holder("india") == "britain"
    with pytest.raises(Refusal, match="not a colony"):
        small.britain.do("colonies.cede", area="england", to="japan")


def test_a_claim_is_not_said_twice_on_the_sheet_and_its_roll_is_told_there(small):
    small.britain.do("claims.protectorate", area="egypt")
    small.play_to("claims")
    assert small.britain.orders[0].outcome not in small.britain.page("panel?at=sheet")
    small.play_to("wars", dice=[0])
    assert "Egypt has refused Britain" in small.britain.page("panel?at=sheet")
    assert "The £2M for setting up is not paid." in small.britain.page("panel?at=sheet")


@pytest.mark.parametrize(("die", "paid"), [(0, 0), (9, 2)])
def test_the_api_gives_what_a_claim_really_cost(small, die, paid):
    small.britain.do("claims.protectorate", area="egypt")
    small.play_to("claims")
    cash = small.britain.cash
    small.play_to("wars", dice=[die])
    small.control.do("rules.amend", figure="prices.protectorate.build", value=7, reason="Too cheap")

    (order,) = small.britain.api("get", "orders?turn=1").json()["items"]
    assert (order["cost"], order["costs"], cash - small.britain.cash) == (paid, {"cash": paid}, paid)
