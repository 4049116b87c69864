from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.tables.problems import ScenarioError
from engine.tables.sources import CsvFiles
from features.cast.reading import CastPart, Company, as_text, cast_in, deal, listing_in
from games.gunboat.packs.cast import BUSIEST, GOES_WITH, LABELS
from teams.rules import TeamPost


def power(code, name, adjective, titles, leader):
    return Company(code, name, adjective, titles, LABELS, (leader, *BUSIEST), GOES_WITH)


BRITAIN = power(
    "britain",
    "Britain",
    "British",
    {post: post.label for post in TeamPost} | {TeamPost.HEAD_OF_STATE: "Queen"},
    TeamPost.HEAD_OF_GOVERNMENT,
)
AUSTRIA = power(
    "austria_hungary",
    "Austria-Hungary",
    "Austrian",
    {TeamPost.HEAD_OF_STATE: "Emperor and King", TeamPost.TREASURY: "Minister of Finance"},
    TeamPost.HEAD_OF_STATE,
)


def read_cast(source, companies, share_out=False):
    return cast_in(source, listing_in(source, companies), companies, share_out=share_out)


def read(text, **options):
    return read_cast(CsvFiles({"cast.csv": text.encode()}), [BRITAIN, AUSTRIA], **options)


def people(text, **options):
    return {code: [part.name for part in parts] for code, parts in read(text, **options).items()}


def problems(text, **options):
    with pytest.raises(ScenarioError) as refusal:
        read(text, **options)
    return [(problem.row, problem.message) for problem in refusal.value.problems]


@pytest.mark.parametrize("delimiter", [",", ", ", "\t", ";"])
@pytest.mark.parametrize(
    "header", ["", "# Saturday\n", "Name|Team|Office\n", "Saturday's cast\n\nPLAYER|Country|Role|E-mail\n"]
)
def test_one_list_previews_the_same_people_with_commas_tabs_or_semicolons(delimiter, header):
    name = "Lee, Ann" if "," not in delimiter else '"Lee, Ann"'
    typed = f"{header}{name}|Britain|Queen\nZoë O'Hara|Austria-Hungary|Emperor and King\nRaj|Britain\n"
    cast = read(typed.replace("|", delimiter))
    assert [(code, part.name, part.posts[0]) for code, parts in cast.items() for part in parts] == [
        ("britain", "Lee, Ann", TeamPost.HEAD_OF_STATE),
        ("britain", "Raj", TeamPost.HEAD_OF_GOVERNMENT),
        ("austria_hungary", "Zoë O'Hara", TeamPost.HEAD_OF_STATE),
    ]


def test_padded_names_and_mixed_case_match_their_teams():
    typed = "  Ann   Lee ,\u00a0BRITAIN ,\n,,\nRaj,austria hungary, \nBo,british"
    assert people(typed) == {"britain": ["Ann Lee", "Bo"], "austria_hungary": ["Raj"]}
    assert (
        people("Britain\tAnn Lee") == people("First name;Last name;Power\nAnn;Lee;britain") == {"britain": ["Ann Lee"]}
    )


def test_every_empty_cell_and_stranger_is_named_by_its_row():
    assert problems("Ann,Britain,queen\n\nRaj,\n,Britain\nBo,Britian\nCy,Britain,Head of State\nDi,Britain,Quene") == [
        (3, "Raj has no team."),
        (4, "This cell must be filled in."),
        (5, "Britian: did you mean Britain?"),
        (6, "Row 1 has the Queen of Britain already."),
        (7, "Quene: did you mean Queen?"),
    ]


def test_an_unknown_office_is_answered_with_the_titles_that_there_are():
    assert problems("Ann,Austria-Hungary,Shogun") == [
        (1, "Shogun is not an office of Austria-Hungary. Choose from Emperor and King, Minister of Finance.")
    ]


def test_two_rows_with_one_name_are_reported():
    [(row, message)] = problems("name,team\nAnn Lee,Britain\n ann  LEE,Austria-Hungary")
    assert (row, message.split(".")[0]) == (3, "ann LEE is in row 2 too")


def test_those_with_no_team_can_be_shared_out_by_the_number_of_offices():
    cast = people("\n".join(f"Player {number}" for number in range(10)), share_out=True)
    assert {code: len(names) for code, names in cast.items()} == {"britain": 8, "austria_hungary": 2}


@settings(max_examples=60)
@given(st.sets(st.sampled_from(TeamPost), min_size=1), st.integers(1, 10))
def test_every_office_is_dealt_once_and_evenly_and_reads_back_the_same(posts, size):
    company = power("x", "X", "Xish", {post: post.label for post in sorted(posts)}, min(posts))
    parts = deal(company, [CastPart(f"=Player, {number}") for number in range(size)])
    loads = [len(part.posts) for part in parts]
    assert sorted(post for part in parts for post in part.posts) == sorted(posts)
    assert min(posts) in parts[0].posts
    assert max(loads) - min(loads) <= 2
    assert loads.count(0) == max(0, size - len(posts))
    assert read_cast(CsvFiles({"cast.csv": as_text({"x": parts}).encode()}), [company]) == {"x": parts}
    assert read_cast(CsvFiles({"cast.csv": as_text({"x": parts}, [company]).encode()}), [company]) == {"x": parts}


def test_a_team_that_is_listed_as_it_stands_keeps_its_empty_office():
    now = [CastPart("Ann", (TeamPost.HEAD_OF_STATE,)), CastPart("Bo")]
    company = replace(AUSTRIA, now=now)
    assert deal(company, now) == now
    assert deal(company, [now[0], CastPart("Cy")])[1].posts == (TeamPost.TREASURY,)


@pytest.mark.parametrize(
    "typed",
    [
        "Timestamp,Your name,Preference\n1/2/26,Ann Lee,UK\n1/2/26,Bo Ek,Austria",
        "Players\n\nName,Wish\nAnn Lee,the United Kingdom\nBo Ek,Austria",
        "ID,Username,Your first name,Your last name,Country,First choice\n1,al,Ann,Lee,UK,GB\n2,be,Bo,Ek,UK,Austria",
        "Zeitstempel;E-Mail;Wie heißt du?;Welches Land?\n1.2.26;a@b.de;Ann Lee;England\n1.2.26;c@d.de;Bo Ek;Austria",
        'Name (first and last name),Team,Comments\nAnn Lee,Britain,"Hi; there,\nall"\nBo Ek,Austrian,',
    ],
)
@pytest.mark.parametrize("share_out", [False, True])
def test_the_columns_of_a_form_are_found_by_what_they_ask_and_hold(typed, share_out):
    assert people(typed, share_out=share_out) == {"britain": ["Ann Lee"], "austria_hungary": ["Bo Ek"]}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Name,Team,Second choice\nAnn,Britain,\nBo,,Austria", "Bo has no team, but Austria is under “Second choice”"),
        ("Ann Lee - Britain\nBo Ek - Austria", "seems to hold a team as well"),
        ('Ann,"Britain\nBo,Austria', "quotation mark"),
        ("Name,Which country?\nAnn,Britian", "did you mean Britain?"),
    ],
)
def test_sharing_out_never_passes_over_a_team_in_silence(typed, cause):
    [(_, message)] = problems(typed, share_out=True)
    assert cause in message


def test_a_country_that_is_not_playing_is_not_taken_for_a_slip():
    assert problems("Ann,Russia")[0][1].startswith("Russia is not a team.")
    assert people("Name,Team\nAnn,No preference", share_out=True) == {"britain": ["Ann"]}
