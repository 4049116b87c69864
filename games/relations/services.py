"""Lays out the matrix, deals its cards, and starts and ends its wars."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from django.utils.text import slugify

from engine.core.acts import Act
from engine.core.audience import EVERYONE
from engine.core.calendar import date_of
from engine.news import services as news
from engine.rules.dice import Side
from engine.store.state import State
from engine.wording import counted
from games.relations.models import Country, Round, War
from games.relations.rules import matrix as cards
from games.relations.rules.matrix import LAST_FRIENDLY, LEVELS, WAR, Matrix, Pair, Suit
from games.relations.rules.wars import Season, line_ups, opposed_in, outbreaks, peace_level
from games.relations.selectors import position
from games.relations.selectors.position import last_round, matrix_of, names, open_wars, title_of

# More stories than this from one deal or one season are printed as one.
MOST_STORIES = 4
OUTBREAK = "War: "

NewsStory = tuple[str, str]


def lay_out(act: Act, countries: Sequence[str], levels: Mapping[Pair, int], keys: Sequence[str] = ()) -> None:
    """Replaces any earlier countries. Pairs that `levels` leaves out start at a roll of the average die."""
    for row in [*act.state.rows(Country), *act.state.rows(Round), *act.state.rows(War)]:
        row.delete()
    named = zip(keys or _keys(countries), countries, strict=True)
    Country.objects.bulk_create(Country(place=place, key=key, name=name) for place, (key, name) in enumerate(named))
    matrix = cards.opening_matrix(len(countries), act.dice("opening levels", "matrix")).with_levels(levels)
    Round.objects.create(turn=0, dealt=matrix.figures, levels=matrix.figures)


def draw(act: Act, purpose: str, *, independent: bool) -> Iterator[Suit]:
    return cards.cards_from(lambda size, pack: act.pack(size, f"{purpose} {pack}"), independent=independent)


def deal(act: Act, pack: Iterator[Suit]) -> list[War]:
    """All the cards, then the wars and their allies. Returns the wars that have begun."""
    state = act.state
    matrix, drawn = cards.deal(matrix_of(state), pack)
    older = open_wars(state)
    last = len(state.rows(War))
    begun = [
        War(number=last + number, a=list(sides.a), b=list(sides.b), began=state.turn)
        for number, sides in enumerate(outbreaks(matrix, (war.sides for war in older)), start=1)
    ]
    wars = [*older, *begun]
    for war, line_up in zip(wars, line_ups(matrix, [war.sides for war in wars]), strict=True):
        before = (war.mediators, war.doubts)
        war.mediators, war.doubts = line_up.mediators, [vars(doubt) for doubt in line_up.doubts]
        _enlist(act, war, line_up.joiners)
        if war.began != state.turn and (line_up.joiners or before != (war.mediators, war.doubts)):
            war.save()
    War.objects.bulk_create(begun)
    Round.objects.create(
        turn=state.turn,
        cards="".join(card.symbol if card else "-" for card in drawn),
        dealt=matrix.figures,
        levels=_raised(matrix, wars).figures,
    )
    return begun


def deal_and_report(act: Act, pack: Iterator[Suit] | None = None) -> str:
    state = act.state
    begun = deal(act, pack or draw(act, "pack", independent=position.settings_of(state).independent_draws))
    drawn = last_round(state).cards
    text = f"{date_of(state)} is dealt: {counted(drawn.count('♠'), 'spade')} and {counted(drawn.count('♥'), 'heart')}."
    act.record(text, EVERYONE)
    stories = [outbreak_story(act, war) for war in begun]
    for war in open_wars(state):
        late = [int(place) for place, turn in war.joined.items() if turn == state.turn != war.began]
        stories += [joining_story(act, war, late)] if late else []
    _print(act, stories, "War spreads")
    if len(begun) == 1:
        return f"{text} {_outbreak(state, begun[0])}"
    return f"{text} {len(begun)} wars break out." if begun else text


def outbreak_story(act: Act, war: War) -> NewsStory:
    state = act.state
    body = [_outbreak(state, war)]
    body += [_they(state, side[1:], "joins", "join", names(state, side[:1])) for side in (war.a, war.b) if side[1:]]
    body += [_they(state, war.mediators, "tries", "try", "to make peace")] if war.mediators else []
    return f"{OUTBREAK}{title_of(state, war)}", " ".join(body)


def rule(act: Act, war: War, joining: Sequence[int]) -> str:
    """The doubtful allies that are named go in, and the rest stay out this round."""
    state = act.state
    doubtful = {doubt["country"]: Side(doubt["side"]) for doubt in war.doubts}
    _enlist(act, war, {place: doubtful[place] for place in joining})
    war.change(doubts=[])
    told = []
    if out := [place for place in doubtful if place not in joining]:
        told.append(_they(state, out, "stays", "stay", f"out of the war of {title_of(state, war)}"))
        act.record(told[0], EVERYONE)
    if joining:
        last_round(state).change(levels=_raised(matrix_of(state), [war]).figures)
        _print(act, [story := joining_story(act, war, joining)], "")
        told.insert(0, story[1])
    return " ".join(told)


def admit(act: Act, war: War, place: int, *, joins: bool) -> None:
    """Settles one doubtful ally, without a word."""
    (doubt,) = (each for each in war.doubts if each["country"] == place)
    _enlist(act, war, {place: Side(doubt["side"])} if joins else {})
    war.change(doubts=[each for each in war.doubts if each is not doubt])
    if joins:
        last_round(act.state).change(levels=_raised(matrix_of(act.state), [war]).figures)


def leave_the_doubtful_out(act: Act) -> None:
    for war in [war for war in open_wars(act.state) if war.doubts]:
        rule(act, war, [])


def end_season(act: Act, war: War, victories: Pair, suits: Sequence[Suit]) -> NewsStory:
    """Draws for peace. `settle_levels` must follow, once for any number of wars."""
    state = act.state
    seasons = (Season(victories[0], victories[1], suits[0]), Season(victories[1], victories[0], suits[1]))
    level = peace_level(*seasons)
    record = {
        "turn": state.turn,
        "victories": list(victories),
        "cards": [suit.symbol for suit in suits],
        "results": [season.result for season in seasons],
    }
    war.seasons = [*war.seasons, record]
    if level < WAR:
        war.ended, war.level = state.turn, level
    war.save()
    a, b = names(state, war.a[:1]), names(state, war.b[:1])
    (most, victor), (fewest, beaten) = sorted(zip(victories, (a, b), strict=True), key=lambda side: -side[0])
    fought = f"{victor} won {counted(most, 'battle')}" + (f" to {beaten}’s {fewest}." if fewest else ".")
    scores = (
        f"{fought if any(victories) else 'No battle was won.'} {a} draws a {suits[0]} and scores {seasons[0].result}; "
        f"{b} draws a {suits[1]} and scores {seasons[1].result}."
    )
    if level == WAR:
        return f"No peace: {title_of(state, war)}", f"{scores} The war goes on after the winter's recruiting."
    suers = [side[0] for side, each in zip((war.a, war.b), seasons, strict=True) if each.result < WAR]
    turned = " The beaten side becomes its conqueror's ally." if level <= LAST_FRIENDLY else ""
    headline = f"{names(state, suers)} {'sues' if len(suers) == 1 else 'sue'} for peace"
    return headline, f"{scores} The two sides stand at {level}, {LEVELS[level]}.{turned}"


def peace_cards(act: Act, war: War, *, independent: bool) -> list[Suit]:
    pack = draw(act, f"peace {war.number}", independent=independent)
    return [next(pack), next(pack)]


def report(act: Act, reports: Sequence[tuple[War, Pair, Sequence[Suit | None]]]) -> list[NewsStory]:
    """Each war with its victories and any real cards."""
    independent = position.settings_of(act.state).independent_draws
    stories = []
    for war, victories, real in reports:
        drawn = peace_cards(act, war, independent=independent)
        stories.append(end_season(act, war, victories, [own or card for own, card in zip(real, drawn, strict=True)]))
    settle_levels(act, wars := [war for war, _, _ in reports])
    stories = [(head, body + _exceptions(act.state, war)) for (head, body), war in zip(stories, wars, strict=True)]
    _print(act, stories, "The season ends")
    return stories


def report_the_rest(act: Act) -> None:
    report(act, [(war, (0, 0), (None, None)) for war in position.unreported(act.state)])


def impose_peace(act: Act, war: War, level: int) -> None:
    war.change(ended=act.state.turn, level=level, doubts=[])
    settle_levels(act, [war])
    body = f"The war is ended by a ruling. The two sides stand at {level}, {LEVELS[level]}."
    body += _exceptions(act.state, war)
    news.bulletin(act, f"Peace: {title_of(act.state, war)}", body, weight=news.NOTABLE)


def settle_levels(act: Act, wars: Sequence[War]) -> None:
    """A pair stays at 7 while any war still opposes it."""
    state = act.state
    levels = {pair: war.level for war in wars if war.level is not None for pair in war.sides.opposed}
    if levels:
        last_round(state).change(levels=_raised(matrix_of(state).with_levels(levels), open_wars(state)).figures)


def _exceptions(state: State, war: War) -> str:
    """To follow the level of a peace."""
    pairs = position.still_opposed(state, war) if war.ended else []
    return f" Another war keeps these at 7: {'; '.join(names(state, pair) for pair in pairs)}." if pairs else ""


def _enlist(act: Act, war: War, joiners: dict[int, Side]) -> None:
    sides = war.sides.joined_by(joiners)
    war.a, war.b = list(sides.a), list(sides.b)
    war.joined = war.joined | {str(place): act.state.turn for place in joiners}


def _raised(matrix: Matrix, wars: Sequence[War]) -> Matrix:
    return matrix.with_levels(dict.fromkeys(opposed_in(war.sides for war in wars), WAR))


def joining_story(act: Act, war: War, places: Sequence[int]) -> NewsStory:
    state = act.state
    parts = [(side[0], [place for place in places if place in side]) for side in (war.a, war.b)]
    body = " ".join(_they(state, new, "joins", "join", names(state, [first])) for first, new in parts if new)
    return f"The war widens: {title_of(state, war)}", body


def _outbreak(state: State, war: War) -> str:
    return f"{names(state, (war.a[0], war.b[0]))} go to war."


def _they(state: State, places: Sequence[int], does: str, do: str, what: str) -> str:
    return f"{names(state, places)} {does if len(places) == 1 else do} {what}."


def _print(act: Act, stories: Sequence[NewsStory], together: str) -> None:
    if len(stories) > MOST_STORIES:
        stories = [(together, "\n".join(f"{headline}. {body}" for headline, body in stories))]
    for headline, body in stories:
        # An outbreak's first sentence says all that its headline does.
        told = body if headline.startswith(OUTBREAK) else f"{headline}. {body}"
        news.bulletin(act, headline, body, weight=news.NOTABLE, journal=told)


def _keys(countries: Sequence[str]) -> list[str]:
    keys: list[str] = []
    for name in countries:
        stem = slugify(name)[:40] or "country"
        keys.append(next(key for n in count(1) if (key := stem if n == 1 else f"{stem}-{n}") not in keys))
    return keys
