"""Puts one seat's rules together, chapter by chapter."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from engine.wording import capital, counted, length_of_time, listed
from games.workbook.formulas.arithmetic import in_figures
from games.workbook.formulas.glossary import Band
from games.workbook.formulas.working import shown
from games.workbook.handbook.knowledge import SeatKnowledge
from games.workbook.handbook.sentences import Sentences, spaced
from games.workbook.scenario.records import Block, Phase, Trigger, When
from games.workbook.scenario.rulebook import Rulebook

# A workbook may come from anybody, so its HTML stays text; and a page in a hall loads nothing from elsewhere.
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
_markdown.add_render_rule("image", lambda self, tokens, at, *more: self.renderInline(tokens[at].children or [], *more))


@dataclass(frozen=True)
class Effects:
    heading: str
    lines: Sequence[str]


@dataclass(frozen=True)
class HandbookTopic:
    """`own_words` are the organiser's."""

    title: str
    own_words: str = ""
    sentences: Sequence[str] = ()
    effects: Sequence[Effects] = ()


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    topics: Sequence[HandbookTopic]
    opening: str = ""


@dataclass(frozen=True)
class Handbook:
    """`headings` are the preface's own, each with its anchor."""

    title: str
    preface: SafeString
    headings: Sequence[tuple[str, str]]
    chapters: Sequence[Chapter]
    is_whole: bool


def handbook_for(book: Rulebook, seat: str) -> Handbook:
    known = SeatKnowledge(book, seat)
    say, turns = Sentences(known), book.settings.turns
    length = f"The game lasts {counted(turns, 'turn')}." if turns else "The game goes on until Control ends it."
    actions = [
        HandbookTopic(
            each.name, say.text(each.text), say.action(each), _effects(book, say, When(Trigger.ACTION, each.key))
        )
        for each in known.actions
    ]
    votes = [
        HandbookTopic(
            each.name,
            "",
            say.vote(each),
            _effects(book, say, *(When(e, each.key) for e in (Trigger.PASSES, Trigger.FAILS))),
        )
        for each in known.votes
    ]
    chapters = [
        Chapter("turn", "The turn", [_phase(book, each) for each in book.phases], length),
        Chapter("actions", "Every action" if known.is_control else "What you can do", actions),
        Chapter("tracks", "What is counted", [HandbookTopic(each.name, "", say.track(each)) for each in known.tracks]),
        Chapter("rules", "What happens by itself", list(_by_itself(book, say))),
        Chapter("votes", "Votes", votes),
        Chapter(
            "items",
            "Cards and pieces",
            [
                HandbookTopic(each.name, each.text, ["It can be given, lent or swapped."] * each.tradable)
                for each in known.items
            ],
        ),
        Chapter("tables", "Tables", list(_tables(book, say.mentioned))),
        Chapter("teams", "Who is who", list(_teams(book))),
    ]
    preface, headings = _preface(book.preface)
    return Handbook(
        book.settings.title, preface, headings, [each for each in chapters if each.topics], known.is_control
    )


def _preface(text: str) -> tuple[SafeString, list[tuple[str, str]]]:
    """The page has the game's title already, so one that opens the text is left out."""
    tokens, headings = _markdown.parse(text), list[tuple[str, str]]()
    if tokens and tokens[0].tag == "h1":
        del tokens[:3]
    for token, after in zip_longest(tokens, tokens[1:]):
        if token.tag == "h1":
            token.tag = "h2"
        if token.type == "heading_open" and token.tag == "h2":
            token.attrSet("id", anchor := f"own-{len(headings) + 1}")
            headings.append((anchor, "".join(child.content for child in after.children or ())))
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace("</table>", "</table></div>")
    return mark_safe(html), headings


def _phase(book: Rulebook, phase: Phase) -> HandbookTopic:
    last, runs = book.settings.turns, []
    for _, pairs in groupby(enumerate(phase.turns), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (turn for _, turn in pairs)
        runs.append(f"{first} to {min(rest[-1], last or rest[-1])}" if rest else str(first))
    turns = f", in turn{'s' * (len(phase.turns) > 1)} {listed(runs)}" if runs else ""
    if not runs and any(each.key == phase.key and each.turns for each in book.phases):
        turns = ", in the other turns"
    return HandbookTopic(phase.name, phase.advice, [f"It lasts {length_of_time(phase.seconds)}{turns}."])


def _effects(book: Rulebook, say: Sentences, *whens: When) -> list[Effects]:
    found: list[Effects] = []
    for block in (block for when in whens for block in book.blocks_at.get(when, ())):
        if lines := say.steps(block):
            found.append(Effects(_heading(say, block), lines))
    return found


def _heading(say: Sentences, block: Block) -> str:
    each = say.repeating(block)
    if block.when.event not in (Trigger.PASSES, Trigger.FAILS):
        return each
    return f"{say.occasion(block)}{f', f{each[1:]}' * bool(each)}"


def _by_itself(book: Rulebook, say: Sentences) -> Iterator[HandbookTopic]:
    for when, blocks in book.blocks_at.items():
        if when.event not in (Trigger.ACTION, Trigger.PASSES, Trigger.FAILS) and (effects := _effects(book, say, when)):
            yield HandbookTopic(say.occasion(blocks[0]), effects=effects)


def _tables(book: Rulebook, mentioned: set[str]) -> Iterator[HandbookTopic]:
    def lines(bands: Iterable[Band]) -> list[str]:
        return [f"From {in_figures(band.least)}: {shown(book.glossary, band.value)}" for band in bands]

    def name(row: str) -> str:
        return book.glossary.name(book.glossary.things[row]) if row in book.glossary.things else capital(spaced(row))

    for key, rows in book.glossary.tables.items():
        if key in mentioned:
            yield HandbookTopic(
                capital(spaced(key)), effects=[Effects(name(row), lines(bands)) for row, bands in rows.items()]
            )


def _teams(book: Rulebook) -> Iterator[HandbookTopic]:
    titles: dict[str, list[str]] = {team.key: [] for team in book.teams}
    for role in book.roles:
        titles[role.team].append(role.title)
    for team in book.teams:
        yield HandbookTopic(team.name, "", [f"{listed(titles[team.key])}."] * bool(titles[team.key]))
