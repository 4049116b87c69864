"""What Control's command box finds, and in what order."""

import re

import pytest

from engine.core.feature import SearchResult
from engine.desk.search import MOST_SHOWN, best_matches

RESULTS = (
    SearchResult("East Africa", "Area", ""),
    SearchResult("Edit a holding", "Action", "", also_called="area.set_frame"),
    SearchResult("France: see its screen", "Seat", "", also_called="view as"),
    SearchResult("France", "Team", ""),
    SearchResult("Côte d'Ivoire", "Area", ""),
    SearchResult("Afrasia", "Area", ""),
)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("france", ["France", "France: see its screen"]),
        ("fra", ["France: see its screen", "France", "Edit a holding", "Afrasia"]),
        ("afr", ["Afrasia", "East Africa"]),
        ("fra view", ["France: see its screen"]),
        ("team fra", ["France"]),
        ("  COTE d’ivo ", ["Côte d'Ivoire"]),
        ("prussia", []),
        ("?", [each.name for each in RESULTS]),
    ],
)
def test_the_best_match_comes_first_whatever_the_case_accents_and_punctuation(typed, names):
    assert [each.name for each in best_matches(RESULTS, typed)] == names


def test_a_line_leads_to_a_page_or_opens_a_card(table):
    def lines(words):
        return re.findall(r'(href|hx-get)="([^"]+)"', table.control.page(f"commands?words={words}"))

    assert lines("korea")[0] == ("href", "map#korea")
    assert lines("clock.next")[0] == ("hx-get", "action?name=clock.next")
    assert len(lines("")) == MOST_SHOWN
    assert lines("%00%3Cb%3E" + "z" * 5000) == []
