"""Every route that the URL resolver knows, with its blanks filled in for one game."""

import re
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver

BLANK = re.compile(r"<(?:(\w+):)?(\w+)>")


@dataclass(frozen=True)
class Route:
    pattern: str

    @property
    def is_a_seats(self):
        return self.pattern.startswith("g/")

    @property
    def is_api(self):
        return self.pattern.startswith("api/")

    def address(self, table, seat="control", **known):
        """A blank with a name that is new to this function gets any value of its type."""
        game = table.game
        usual = {
            "game": game.slug,
            "seat": seat,
            "key": game.type,
            "team": next(iter(table.state.teams)),
            "looking_at": next(iter(table.state.teams)),
            "action": "news.post",
            "slug": "news",
            "table": "settings",
        }
        values = usual | known
        return "/" + BLANK.sub(lambda blank: values.get(blank[2], "1" if blank[1] == "int" else "x"), self.pattern)


def all_routes(resolver=None, prefix=""):
    for each in (resolver or get_resolver()).url_patterns:
        if isinstance(each, URLResolver):
            yield from all_routes(each, prefix + str(each.pattern))
        else:
            yield Route(prefix + str(each.pattern))
