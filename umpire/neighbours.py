"""The relations matrix inside Send Another Gunboat: chosen independent areas fall out, and Control hears of it."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace

from engine.choices import services as choices
from engine.choices.selectors import open_choices
from engine.core.acts import Act
from engine.core.audience import CONTROL, Viewer
from engine.core.calendar import while_in_play
from engine.core.feature import (
    CONTROL_ONLY,
    Action,
    Answer,
    ChoiceKind,
    Context,
    Feature,
    Invariant,
    Page,
    Panel,
    Step,
    Who,
)
from engine.core.forms import ActionForm, KeysField
from engine.matters.services import part_of_step
from engine.models import Choice
from engine.refusals import Invalid
from engine.rules.dice import D10, Modifier, Opposed, Side
from engine.store.state import State
from engine.wording import listed, names_of
from features.events import services as events
from features.events.models import WorldEvent
from games.gunboat.politics.world_events import DECK
from games.gunboat.scenario.contents import Scenario
from games.gunboat.scenario.politics import Effects
from games.relations import actions, services, views
from games.relations.models import Country, Round, War
from games.relations.rules.matrix import LAST_NEUTRAL, MOST_COUNTRIES, WAR
from games.relations.selectors import position
from games.relations.selectors.position import countries, last_round, matrix_of, names, open_wars
from mapboard.models import Area
from mapboard.rules.kinds import Mood
from mapboard.selectors import board

WITH_MOODS, NEWS_ONLY, NO_WAR = "moods", "news", "drop"
JOINS, STAYS_OUT = "join", "out"


class AreasForm(ActionForm):
    areas = KeysField(Area, "area", listed=True, required=False, help_text="None turns it off.")


def choose(act: Act, *, areas: Sequence[Area]) -> Answer:
    """Starts afresh, with new levels and no wars."""
    state = act.state
    if stranger := next((area for area in areas if area.is_sea or area.holder), None):
        raise Invalid.field("areas", f"{stranger.does('is')} not an independent land.")
    if areas and not 2 <= len(areas) <= MOST_COUNTRIES:
        raise Invalid.field("areas", f"Choose from 2 to {MOST_COUNTRIES} areas, or none.")
    for kind in (PROPOSAL, DOUBT):
        for subject in {choice.subject for choice in open_choices(state) if choice.kind == kind.name}:
            choices.cancel(act, kind, subject)
    services.lay_out(act, [area.name for area in areas], {}, [area.key for area in areas])
    text = f"The neighbours are {names_of(areas)}." if areas else "No neighbours are in play."
    act.record(text, CONTROL)
    return {"message": text}


def lay_out(act: Act, scenario: Scenario) -> None:
    named = (board.areas(act.state)[key] for key in scenario.politics.neighbours)
    if len(free := [area for area in named if not area.holder]) > 1:
        choose(act, areas=free)


def set_level(act: Act, *, country: Country, other: Country, level: int) -> Answer:
    return actions.set_level(act, country=country, other=other, level=level, audience=CONTROL)


def play_round(act: Act) -> None:
    """The season of last turn's wars, and then this turn's cards."""
    state = act.state
    _retire_the_colonised(act)
    fought = open_wars(state)
    for war in fought:
        services.end_season(act, war, _battle(act, war), services.peace_cards(act, war, independent=False))
    services.settle_levels(act, fought)
    for war in (war for war in fought if war.ended):
        story = f"The war between {names(state, (war.a[0], war.b[0]))} is over."
        _propose(act, war, f"Peace: {position.title_of(state, war)}", story, (Mood.NEUTRAL, Mood.NEUTRAL))
    for war in services.deal(act, services.draw(act, "pack", independent=False)):
        a, b = (_area(state, side[0]).defence for side in (war.a, war.b))
        moods = (Mood.FRIENDLY, Mood.HOSTILE) if a < b else (Mood.HOSTILE, Mood.FRIENDLY)
        _propose(act, war, *services.outbreak_story(act, war), moods)
    for war in (war for war in open_wars(state) if war.began != state.turn):
        _put_doubts(act, war)
    act.record("The neighbours' cards are dealt.", CONTROL)


def _retire_the_colonised(act: Act) -> None:
    """From the top of the neutral band one card can make neither a friend nor a war."""
    state = act.state
    gone = {country.place for country in countries(state) if _area(state, country.place).holder}
    if not gone:
        return
    touched = [war for war in open_wars(state) if gone.intersection(war.a + war.b)]
    for war in touched:
        if gone.intersection((war.a[0], war.b[0])):
            war.change(ended=state.turn, level=WAR - 1)
        else:
            war.change(a=[each for each in war.a if each not in gone], b=[each for each in war.b if each not in gone])
    services.settle_levels(act, touched)
    matrix = matrix_of(state)
    quiet = dict.fromkeys((pair for pair in matrix.pairs if gone.intersection(pair)), LAST_NEUTRAL)
    last_round(state).change(levels=matrix.with_levels(quiet).figures)


def _battle(act: Act, war: War) -> tuple[int, int]:
    a, b = ((Modifier("Defence", sum(_area(act.state, each).defence for each in side)),) for side in (war.a, war.b))
    winner = Opposed(D10, a, b, draws_stand=True).roll(act.dice("local battle", str(war.number))).winner
    return int(winner is Side.A), int(winner is Side.B)


def _propose(act: Act, war: War, headline: str, story: str, moods: tuple[Mood, Mood]) -> None:
    areas = [_area(act.state, side[0]) for side in (war.a, war.b)]
    turning = listed(f"{area.name} {area.verb('turns')} {mood.label}" for area, mood in zip(areas, moods, strict=True))
    options = {WITH_MOODS: f"Announce it: {turning}", NEWS_ONLY: "Announce it, and leave the moods"}
    options |= {} if war.ended else {NO_WAR: "There is no war"}
    wanted = {area.key: mood.value for area, mood in zip(areas, moods, strict=True)}
    subject = str(war.number)
    choices.ask(
        act, PROPOSAL, None, headline, story, options, default=WITH_MOODS, due="events", subject=subject, moods=wanted
    )


def _settle(act: Act, choice: Choice, picked: list[str]) -> None:
    state = act.state
    begun = _still_fought(state, choice)
    if picked == [NO_WAR]:
        for war in begun:
            war.change(ended=state.turn, level=WAR - 1, doubts=[])
        return services.settle_levels(act, begun)
    _announce(act, choice.title, choice.question, Effects())
    for key, mood in choice.details["moods"].items() if picked == [WITH_MOODS] else ():
        area = board.areas(state)[key]
        _announce(act, f"{area.name} {area.verb('turns')} {Mood(mood).label}", "", Effects(area=key, mood=Mood(mood)))
    for war in begun:
        _put_doubts(act, war)


def _put_doubts(act: Act, war: War) -> None:
    """A new war's doubtful allies are asked about only once it is announced."""
    state, options = act.state, {JOINS: "It joins the war", STAYS_OUT: "It stays out"}
    for doubt in war.doubts:
        place = doubt["country"]
        who, ally, other = (names(state, [each]) for each in (place, getattr(war, doubt["side"])[0], doubt["other"]))
        why = f"fight its friend {other}" if doubt["is_friend"] else f"be both with and against {other}"
        title = f"Does {who} join the war of {position.title_of(state, war)}?"
        question, subject = f"{who} is an ally of {ally}, but would {why}.", str(war.number)
        choices.ask(
            act, DOUBT, None, title, question, options, default=STAYS_OUT, due="events", subject=subject, place=place
        )


def _settle_doubt(act: Act, choice: Choice, picked: list[str]) -> None:
    place = choice.details["place"]
    for war in _still_fought(act.state, choice):
        services.admit(act, war, place, joins=picked == [JOINS])
        if picked == [JOINS]:
            _announce(act, *services.joining_story(act, war, [place]), Effects())


def _still_fought(state: State, choice: Choice) -> list[War]:
    return [war for war in open_wars(state) if str(war.number) == choice.subject]


def _announce(act: Act, headline: str, story: str, effects: Effects) -> None:
    key, stored = f"neighbours-{len(act.state.rows(WorldEvent))}", asdict(effects) | {"powers": []}
    event = WorldEvent.objects.create(key=key, headline=headline, story=story, earliest=0, latest=0, effects=stored)
    events.announce(DECK, act, event=event)


def _area(state: State, place: int) -> Area:
    return board.areas(state)[countries(state)[place].key]


def _is_due(state: State) -> bool:
    return bool(countries(state)) and not position.is_dealt(state)


def _choosing(viewer: Viewer) -> Context:
    state = viewer.state
    chosen = state.index(Country, "key")
    free = sorted((area for area in board.lands(state) if not area.holder), key=lambda area: area.name)
    return {"areas": [(area, area.key in chosen) for area in free], "chosen": len(chosen)}


def _borrowed(name: str, new_name: str, **changes: object) -> Panel:
    """One of the matrix's own panels, for Control alone, and empty while the switch is off."""
    (panel,) = (panel for panel in views.PANELS if panel.name == name)
    shown: Callable[..., Context] = panel.context

    def context(viewer: Viewer, *subject: str) -> Context:
        if subject or countries(viewer.state):
            return shown(viewer, *subject) | {"part": panel.template, "borrowed": True, **changes}
        return {}

    return replace(
        panel, name=new_name, template="umpire/neighbours/part.html", context=context, roles=CONTROL_ONLY, public=False
    )


PROPOSAL = ChoiceKind("neighbours.proposal", _settle)
DOUBT = ChoiceKind("neighbours.doubt", _settle_doubt)
NEIGHBOURS = Feature(
    actions=(
        Action("neighbours.choose", "Choose the areas that may quarrel", Who.CONTROL, AreasForm, choose, while_in_play),
        Action("relations.set", "Set two neighbours' level", Who.CONTROL, actions.LevelForm, set_level, while_in_play),
    ),
    choices=(PROPOSAL, DOUBT),
    lay_out=(lay_out,),
    steps={"events": Step(begin=(part_of_step("neighbours.deal", play_round, _is_due),))},
    invariants=(Invariant((Country, Round, War), lambda state: position.faults(state) if countries(state) else ()),),
    panels=(
        Panel("neighbours", "umpire/neighbours/choose.html", _choosing, CONTROL_ONLY),
        _borrowed("grid", "neighbours-grid"),
        _borrowed("web", "neighbours-web"),
        _borrowed("wars", "neighbours-wars", may_rule=False),
        _borrowed("pair", "pair"),
    ),
    pages=(Page("neighbours", "umpire/neighbours/page.html", CONTROL_ONLY, "Neighbours", seldom=True),),
)
