from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.tables.names import Vocabulary
from engine.tables.problems import Unreadable
from engine.web.charts import Series, line_chart, line_ends
from games.gunboat.paper.rules.counters import Shift, shifts
from games.gunboat.paper.rules.listings import FORCES, HOLDINGS, Whereabouts, read, written
from mapboard.rules.kinds import ForceKind, Status

NAMES = {"red_sea": "Red Sea", "baltic": "Baltic", "zone": "Zone 2", "odd": "Here, there: everywhere", "ile": "Île"}
AREAS = Vocabulary("an area", NAMES)
SEEDED = settings(max_examples=40)

stacks = st.dictionaries(
    st.sampled_from(["army:spain", "army:italy", "involvement:spain", "revolt:"]), st.integers(1, 3)
)
positions = st.dictionaries(st.sampled_from("abcd"), stacks)
places = st.dictionaries(st.builds(Whereabouts, st.sampled_from(list(NAMES)), st.booleans()), st.integers(1, 9))


def test_only_a_force_is_moved_and_any_other_counter_is_taken_off_and_put_on():
    laid = {"a": {"army:spain": 3, "involvement:spain": 1}}
    wanted = {"b": {"army:spain": 2, "involvement:spain": 1}}

    assert shifts(laid, wanted) == [
        Shift("involvement:spain", 1, start="a"),
        Shift("involvement:spain", 1, end="b"),
        Shift("army:spain", 2, "a", "b"),
        Shift("army:spain", 1, start="a"),
    ]


@SEEDED
@given(positions, positions)
def test_doing_every_line_turns_one_position_into_the_other(laid, wanted):
    def flat(position):
        return Counter({(area, name): count for area, there in position.items() for name, count in there.items()})

    on_table = flat(laid)
    for shift in shifts(laid, wanted):
        on_table[shift.start, shift.counter] -= shift.count * bool(shift.start)
        on_table[shift.end, shift.counter] += shift.count * bool(shift.end)

    assert on_table == flat(wanted)


@SEEDED
@given(st.dictionaries(st.sampled_from(list(ForceKind)), places.map(Counter)))
def test_a_listing_reads_back_as_it_was_written(listing):
    text = "\n".join(f"{heading}: {rest}" for heading, rest in written(listing, FORCES, NAMES))

    assert read(text, FORCES, AREAS) == listing


@pytest.mark.parametrize(
    "typed",
    [
        "Cruisers: Red Sea ×2, Baltic (building)",
        "cruiser: 2 red sea; BALTIC building",
        " Cruiser Squadrons :Red  Sea 2,\r\n\r\nBaltic (Building),",
        "Cruisers: red_sea x2, Baltic (building), Zone 2 0",
        "Cruisers: Red Sea, Red Sea.\nCruisers: 1x Baltic (building)",
        "Cruisers: Red Sea (2), Baltic\N{NO-BREAK SPACE}(building)",
    ],
)
def test_a_listing_reads_the_same_however_it_is_typed(typed):
    assert read(typed, FORCES, AREAS) == {
        ForceKind.CRUISER: {Whereabouts("red_sea"): 2, Whereabouts("baltic", building=True): 1}
    }


def test_an_empty_line_means_none_and_what_cannot_be_read_is_named():
    assert read("Possessions: none\nProtectorate: ile", HOLDINGS, AREAS) == {
        Status.POSSESSION: {},
        Status.PROTECTORATE: {Whereabouts("ile"): 1},
    }
    for typed, complaint in {
        "Baltic": "Begin the line with a heading",
        "Zeppelins: Baltic": "Zeppelins is not one of the headings",
        "Cruisers: Baltik 2": "did you mean Baltic",
        "Cruisers: Baltic 100": "at most 99",
    }.items():
        with pytest.raises(Unreadable, match=complaint):
            read(typed, FORCES, AREAS)


def test_a_chart_goes_below_zero_passes_over_a_gap_and_keeps_its_names_apart():
    chart = line_chart("", [Series(name, "", [5, None, -5]) for name in "abc"], top=5)

    assert chart.lines[0][1] == "34.0,10.0 470.0,196.0"
    assert [value for _, value in chart.up] == [-4, -2, 0, 2, 4]
    assert [height for *_, height in line_ends(chart, 13)] == [182, 195, 208]
