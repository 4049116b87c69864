"""Finding texts by their words, whatever the case, the accents and the commonest English endings."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

_COMMON = """a about all also am an and any are as at be been but by can could did do does for from had has have how i
if in into is it its may me might must my no not of on or our please s shall should so t than that the their them then
there they this to told us was we were what when where which who why will with would yes you your"""
COMMON = frozenset(_COMMON.split())
ENDINGS = re.compile(r"(?<=\w{3})(?:(?:ie|y)|i(?:es|ed)|ing|ed|es|e|(?<!s)s)$")
# One word in common is chance, unless the question has hardly any others.
WORDS_IN_COMMON = 2


def words_in(text: str) -> list[str]:
    plain = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return re.findall(r"\w+", plain.casefold())


def holds(text: str, query: str) -> bool:
    """Whether each word of the query, which may be half typed, is in the text."""
    whole = " ".join(words_in(text))
    return all(ENDINGS.sub("", word) in whole for word in words_in(query))


def most_like(question: str, texts: Sequence[str], *, most: int) -> list[int]:
    """The places of the texts that share its words, best first. A rare word counts for more. Ties keep their order."""
    asked, known = _stems(question), [_stems(text) for text in texts]
    uses = Counter(stem for stems in known for stem in stems)
    scores = {
        place: sum(math.log(1 + len(texts) / uses[stem]) for stem in sorted(shared))
        for place, stems in enumerate(known)
        if (shared := asked & stems) and (len(shared) >= WORDS_IN_COMMON or len(asked) <= WORDS_IN_COMMON)
    }
    return sorted(scores, key=lambda place: -scores[place])[:most]


@lru_cache(maxsize=2048)
def _stems(text: str) -> frozenset[str]:
    return frozenset(ENDINGS.sub("", word) for word in words_in(text) if word not in COMMON)
