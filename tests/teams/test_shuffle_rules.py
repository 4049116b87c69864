from hypothesis import given, settings
from hypothesis import strategies as st

from teams.rules import Government, TeamPost, bribe_price, deputy_for, leading_post, recast, rotation

CROWN, PREMIER, TREASURY, WAR = TeamPost.HEAD_OF_STATE, TeamPost.HEAD_OF_GOVERNMENT, TeamPost.TREASURY, TeamPost.WAR


def test_a_bribe_is_a_tenth_rounded_up_and_never_free():
    assert [bribe_price(gross, 10) for gross in (0, 7, 10, 11, 70)] == [1, 1, 1, 2, 7]


def test_an_autocrat_governs_in_person():
    assert leading_post(Government.AUTOCRACY, list(TeamPost)) is CROWN
    assert leading_post(Government.REPUBLIC, list(TeamPost)) is PREMIER
    assert leading_post(Government.CABINET_MONARCHY, [TeamPost.FOREIGN]) is TeamPost.FOREIGN


def test_the_minister_of_war_covers_the_navy_and_the_colonies():
    assert [deputy_for(post, [PREMIER, WAR]) for post in (TeamPost.NAVY, TeamPost.COLONIAL, TREASURY)] == [
        WAR,
        WAR,
        PREMIER,
    ]
    assert deputy_for(WAR, []) is None


def test_a_rotation_brings_in_whoever_has_no_office_and_characters_go_with_their_players():
    before = {CROWN: "Ann", PREMIER: "Bob", TREASURY: "Cy", WAR: "Cy", TeamPost.NAVY: ""}
    after = rotation(before, ["Di"], staying=[CROWN])
    assert after == {CROWN: "Ann", PREMIER: "Cy", TREASURY: "Di", WAR: "Di", TeamPost.NAVY: ""}
    characters = dict(zip(before, ["Victoria", "Disraeli", "Northcote", "Hardy", "Hunt"], strict=True))
    assert list(recast(characters, before, after, [CROWN]).values()) == ["Victoria", "Northcote", "", "", "Hunt"]


@settings(max_examples=60)
@given(st.lists(st.sampled_from("ABCD"), min_size=len(TeamPost), max_size=len(TeamPost)), st.booleans())
def test_a_rotation_changes_the_premier_if_it_can_and_drops_nobody(names, monarch_stays):
    before = dict(zip(TeamPost, names, strict=True))
    after = rotation(before, [], [CROWN] if monarch_stays else [])
    assert set(after.values()) == set(names)
    assert (after[PREMIER] != before[PREMIER]) == (len(set(names[monarch_stays:])) > 1)
    assert after[CROWN] == before[CROWN] or not monarch_stays
    cast = recast({post: f"Lord {post}" for post in TeamPost}, before, after, [CROWN])
    named = [name for name in cast.values() if name]
    assert len(named) == len(set(named))
    assert cast[PREMIER] != f"Lord {PREMIER}" or after[PREMIER] == before[PREMIER]


def test_a_player_who_gains_offices_takes_over_the_characters_left_without_one():
    before = {PREMIER: "Bob", TREASURY: "Bob", WAR: "Bob", TeamPost.NAVY: "Cy"}
    characters = dict(zip(before, ["Disraeli", "Northcote", "Hardy", "Hunt"], strict=True))
    cast = recast(characters, before, rotation(before, [], staying=[]), [])
    assert list(cast.values()) == ["Hunt", "Northcote", "Hardy", "Disraeli"]
