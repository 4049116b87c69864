"""`{% fragment A B %}...{% endfragment %}` draws a line of a long list once, however often the list is drawn.

Its arguments must be everything that the line shows: plain values, frozen records of them, and game rows.
"""

from collections.abc import Hashable

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from engine.models import GameRow

MOST_KEPT = 2000

register = template.Library()


class Fragment(template.Node):
    def __init__(self, shown: list[FilterExpression], nodelist: NodeList) -> None:
        self.shown, self.nodelist = shown, nodelist
        self.drawn: dict[Hashable, str] = {}

    def render(self, context: template.Context) -> str:
        values = (each.resolve(context) for each in self.shown)
        key = tuple((value.id, value.version) if isinstance(value, GameRow) else value for value in values)
        if (html := self.drawn.get(key)) is None:
            if len(self.drawn) >= MOST_KEPT:
                self.drawn = {}
            html = self.drawn[key] = self.nodelist.render(context)
        return html


@register.tag
def fragment(parser: Parser, token: Token) -> Fragment:
    shown = [parser.compile_filter(word) for word in token.split_contents()[1:]]
    nodelist = parser.parse(["endfragment"])
    parser.delete_first_token()
    return Fragment(shown, nodelist)
