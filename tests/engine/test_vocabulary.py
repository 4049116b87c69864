import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OF_ONE_GAME = re.compile(
    r"£|(?<![a-z])(pounds?|cash|years?|powers?|gunboat|debrief|type-in|proforma|step \d+)(?![a-z])", re.IGNORECASE
)
# The product's name, the documented filter `power` with its markup, and a noun that takes "the" in a name.
ALLOWED = re.compile(
    r'gunboat[ -]umpire|\|power|(def|import|return) power|`power|[."]power\b|peninsula powers',
    re.IGNORECASE,
)
# They must name what older releases stored.
HISTORY = ("engine/migrations", "engine/archive/upgrades.py", "engine/archive/waived_sentences.py")


@pytest.mark.parametrize("folder", ["engine", "templates/engine", "static/engine"])
def test_the_engine_knows_no_currency_year_or_power(folder):
    files = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".html", ".js", ".css")]
    found = [
        f"{name}:{number}: {word[0]}"
        for path in files
        if not (name := path.relative_to(ROOT).as_posix()).startswith(HISTORY)
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if (word := OF_ONE_GAME.search(ALLOWED.sub("", line)))
    ]
    assert files
    assert found == []
