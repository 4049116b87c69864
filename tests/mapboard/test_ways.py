from random import Random

import pytest

from mapboard.rules.ways import LONG_VOYAGE, Going, Way, Ways


def every_way(going, places, passages=()):
    """Each path that visits no place twice, weighed from scratch."""
    passed = places[1:-1]
    yield Way(
        gaps=sum(place not in going.open for place in passed),
        forced=sum(via in going.closed for via in passages),
        voyage=min(LONG_VOYAGE, sum(place in going.voyages for place in places[1:])),
        length=len(places) - 1 - sum(place in going.free for place in passed),
        places=places,
        passages=passages,
    )
    if len(places) == 1 or places[-1] in going.open | going.gaps:
        for there, via in going.links[places[-1]]:
            if there not in places:
                yield from every_way(going, (*places, there), (*passages, via) if via else passages)


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_as_good_a_way_as_trying_them_all_in_whatever_order_it_is_asked(seed):
    luck, places = Random(seed), list("abcdefgh")

    def some(share):
        return frozenset(place for place in places if luck.random() < share)

    for _ in range(100):
        borders = {tuple(sorted(luck.sample(places, 2))): luck.choice(["", "", "", "strait"]) for _ in range(12)}
        links = {
            place: tuple((b if a == place else a, via) for (a, b), via in borders.items() if place in (a, b))
            for place in places
        }
        going = Going(links, some(0.6), frozenset(["strait"]), gaps=some(0.2), free=some(0.2), voyages=some(0.3))
        ways, all_ways = Ways(going, ["a"]), list(every_way(going, ("a",)))
        for place in luck.choices(places, k=16):
            best, found = min((way for way in all_ways if way.places[-1] == place), default=None), ways.get(place)
            assert (found and found[:4]) == (best and best[:4])
            assert found is None or found in all_ways
