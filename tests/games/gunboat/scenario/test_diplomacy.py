import pytest

from tests.games.gunboat.scenario.test_reader import Copy
from treaties.rules import Form


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


def test_parties_may_be_listed_as_people_type_them(copy):
    lists = ["United States and Spain", "spain united_states", '"Spain; united states, "', "Spain & United States"]
    for number, parties in enumerate(lists):
        copy.add("treaties", f"Pact {number},Offensive Alliance,{parties},,Japan,3,yes,")
    added = copy.read().diplomacy.treaties[-len(lists) :]
    assert {(each.form, each.parties, each.target, each.war_turn, each.secret) for each in added} == {
        (Form.OFFENSIVE, ("united_states", "spain"), "japan", 3, True)
    }


def test_each_fault_is_named_once(copy):
    copy.add("treaties", "A,friendship,spain,,,,,\nB,defensive,spain italy,,,,yes,\nC,claim,spain italy,,,,,")
    copy.add("treaties", "D,sphere,spain italy,,,,,\nE,friendship,Spain & Itally,,,,,")
    copy.add("recognised_claims", "Central Asian Understanding,japan,korea\nGuarantee of Belgium,belgium,congo")
    copy.add("spheres", "spain,ireland,,,\nfrance,annam,,,")
    assert sorted(problem.split(": ", 1)[1] for problem in copy.problems()) == [
        "A Recognition of a Claim needs its areas, as rows of recognised_claims.",
        "A sphere goes in the spheres table, with a row for each area.",
        "A treaty needs at least two powers.",
        "Guarantee of Belgium is not a Recognition of a Claim, so it names no areas.",
        "Ireland is home territory, and cannot be claimed.",
        "Itally: did you mean Italy?",
        "Japan is not a party to Central Asian Understanding.",
        "Only an Offensive Alliance may be secret.",
        "This repeats row 10. Keep one of the two.",
    ]


def test_the_game_opens_with_them_in_force(table):
    papers = {treaty["title"]: treaty for treaty in table.hall.sees["treaties"]}
    assert len(papers) == 10
    assert all(treaty["in_force"] for treaty in papers.values())
    assert papers["Anglo-Portuguese Alliance"]["last_turn"] == 4
    assert papers["Monroe Doctrine"]["articles"][-1].endswith("to the end of the game.")
    assert "in the sphere of the United States" in table.france.do("agents.send", area="mexico")["message"]
    assert (
        "break the Central Asian Understanding" in table.russia.do("investments.place", area="afghanistan")["message"]
    )
