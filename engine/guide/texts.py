"""A game type's rules text, `docs/rules/TYPE.md`: one source for the manual, the briefing and every "?".

A `##` heading is a chapter and a `###` heading a topic, whose key is its heading in lower case with hyphens. A figure
that a scenario may change is followed by a comment naming it, as in `$2M<!--prices.agent-->`; a game shows its own.
A chapter holding `<!--for Control-->` is in Control's briefing alone, and one holding `<!--manual only-->` in nobody's.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt

from engine.rules.currency_signs import CURRENCY_SIGN
from engine.web.assets import asset
from engine.wording import MINUS, signed

FIGURE = re.compile(
    rf"(?P<usual>[+−]?(?P<currency>{CURRENCY_SIGN})?\d+(?P<scale>M?)|\bon|\boff)<!--(?P<name>[\w.]+)-->"
)
FOR_CONTROL, MANUAL_ONLY = "<!--for Control-->", "<!--manual only-->"
# A numbered list under this heading gives Control a prompt for each step.
PROMPTS = "step-by-step"

_markdown = MarkdownIt("commonmark").enable("table")


@dataclass(frozen=True)
class Topic:
    key: str
    title: str
    html: SafeString

    @property
    def unlinked(self) -> SafeString:
        """For a page that holds no other topic."""
        return mark_safe(re.sub(r'<a href="#[^"]*">(.*?)</a>', r"\1", self.html))

    @property
    def in_a_card(self) -> SafeString:
        """A link to another topic loads that in its place."""
        link = r'<a href="#" hx-get="help?topic=\1" hx-target="#help-body">'
        return mark_safe(re.sub(r'<a href="#([^"]*)">', link, self.html))


@dataclass(frozen=True)
class GuideChapter:
    """A chapter. `opening` is its heading, with whatever comes before its first topic."""

    opening: Topic
    topics: tuple[Topic, ...]
    for_control: bool


@dataclass(frozen=True)
class Guide:
    title: str
    preface: SafeString
    parts: tuple[GuideChapter, ...]
    departs: bool

    def topic(self, key: str) -> Topic | None:
        found = (topic for part in self.parts for topic in (*part.topics, part.opening))
        return next((topic for topic in found if topic.key == key and topic.html), None)


@cache
def source_of(name: str) -> str:
    """Empty for a game type that has no rules text."""
    path = asset(f"docs/rules/{name}.md")
    return path.read_text(encoding="utf-8") if path.is_file() else ""


def guides_for(names: Iterable[str], rulebook: Mapping[str, Any]) -> list[Guide]:
    guides = []
    for name in dict.fromkeys(names):
        if source_of(name):
            guides.append(_guide(name, tuple(figure_in(rulebook, each) for each in _figures_of(name))))
    return guides


@cache
def _figures_of(name: str) -> tuple[re.Match[str], ...]:
    return tuple(FIGURE.finditer(source_of(name)))


def figure_in(rulebook: Mapping[str, Any], written: re.Match[str]) -> str | None:
    """The game's own figure, spelt as the text spells it; None if it has none of that name."""
    path, usual = written["name"].split("."), written["usual"]
    value: Any = rulebook if path[0] in rulebook else rulebook.get("settings", {})
    for step in path:
        value = value.get(step) if isinstance(value, Mapping) else None
    if isinstance(value, bool):
        return "on" if value else "off"
    if not isinstance(value, int):
        return None
    if written["currency"]:
        return f"{MINUS * (value < 0)}{written['currency']}{abs(value):,}{written['scale']}"
    return signed(value) if usual[0] in f"+{MINUS}" else f"{value}".replace("-", MINUS)


def prompt_for(guides: Iterable[Guide], step: int) -> SafeString | None:
    lists = (topic.html for guide in guides if (topic := guide.topic(PROMPTS)))
    prompts = re.findall(r"<li>(.*?)</li>", next(lists, ""), flags=re.DOTALL)
    return mark_safe(prompts[step - 1]) if step <= len(prompts) else None


@lru_cache(maxsize=32)
def _guide(name: str, figures: tuple[str | None, ...]) -> Guide:
    own = iter(figures)

    def in_force(written: re.Match[str]) -> str:
        figure, usual = next(own), written["usual"]
        return usual if figure in (None, usual) else f'<mark title="Usually {usual}">{figure}</mark>'

    # Split after rendering, since a line of a code block may look like a heading.
    html = _markdown.render(FIGURE.sub(in_force, source_of(name)))
    html = html.replace("<p><strong>Ruling.</strong>", '<p class="ruling"><strong>Ruling.</strong>')
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace("</table>", "</table></div>")
    # The manual's other pages are not served.
    html = re.sub(r'<a href="(?!#|https?:)[^"]*">(.*?)</a>', r"\1", html)
    head, *chapters = html.split("<h2>")
    title, _, preface = head.removeprefix("<h1>").partition("</h1>")
    parts = tuple(_part(chapter) for chapter in chapters if MANUAL_ONLY not in chapter)
    return Guide(mark_safe(title), mark_safe(preface.strip()), parts, departs="<mark" in html)


def _part(html: str) -> GuideChapter:
    opening, *topics = html.replace(FOR_CONTROL, "").split("<h3>")
    return GuideChapter(
        _topic(opening, "</h2>"), tuple(_topic(topic, "</h3>") for topic in topics), FOR_CONTROL in html
    )


def _topic(html: str, end_of_heading: str) -> Topic:
    title, _, body = html.partition(end_of_heading)
    return Topic(slugify(re.sub(r"<[^>]*>|&\w+;", "", title)), mark_safe(title), mark_safe(body.strip()))
