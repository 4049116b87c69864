import pytest

from engine.rules.likeness import holds, most_like

BOOK = [
    "May a fleet coal in a neutral port? Only with a grant of access.",
    "May we sell a colony? Yes, by cession.",
    "Can an army cross Türkiye by railway? With consent.",
    "Does a fleet in port pay upkeep? Yes.",
]


@pytest.mark.parametrize(
    ("question", "found"),
    [
        ("Can our FLEETS use neutral ports for coaling?", [0, 3]),
        ("selling colonies", [1]),
        ("Are armies allowed to cross turkiye?", [2]),
        ("Can our fleet bombard the capital at night?", []),
        ("May we? Can we?", []),
    ],
)
def test_like_texts_share_words_that_matter(question, found):
    assert most_like(question, BOOK, most=3) == found


def test_a_search_wants_every_word_even_half_typed():
    assert [holds(BOOK[0], query) for query in ("neut PORTS", "coaling", "neutral army")] == [True, True, False]
    assert holds("May 日本 buy ships?", "日本")
