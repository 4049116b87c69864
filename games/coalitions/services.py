"""Moves the powers along their ladder: by a roll, by conquest, by terms or by the players' word."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.choices import services as choices
from engine.clock import services as clock
from engine.core.acts import Act
from engine.core.audience import EVERYONE
from engine.core.feature import ChoiceKind
from engine.dice.real_dice import rolling
from engine.models import Choice
from engine.news import services as news
from engine.refusals import Invalid, Refusal
from engine.wording import sentence
from games.coalitions import selectors
from games.coalitions.models import Attempt, Effect, Milestone, Option, PeaceOffer, Report, Standing
from games.coalitions.rules.conquest import WarVerdict
from games.coalitions.rules.facts import CAPITAL_NAMES, EUROPE, FACTS, SECTIONS, Poland
from games.coalitions.rules.powers import (
    OPTION_MONTHS,
    OWE_PASSAGE,
    PRINCIPALS,
    Allegiance,
    Nation,
    Player,
    controller,
)
from games.coalitions.selectors import VERDICTS, date, facts_of, ladder, standing


def lay_out(powers: Mapping[Nation, Allegiance]) -> None:
    Standing.objects.bulk_create(Standing(power=power, status=status) for power, status in powers.items())
    Milestone.objects.bulk_create(Milestone(turn=0, power=power, status=status) for power, status in powers.items())
    Report.objects.bulk_create(Report(section=section) for section in SECTIONS)


def move(act: Act, power: Nation, status: Allegiance, headline: str, why: str) -> None:
    """A change of status ends whatever an attack had allowed, and any terms for leaving a war that is over."""
    state = act.state
    standing(state, power).change(status=status)
    if facts_of(state).of(power, "attacked"):
        _store(act, {f"{power}_attacked": False})
    if not status.is_belligerent and (terms := state.index(PeaceOffer, "power").get(power)):
        terms.delete()
    body = f"{why} {power.at_start} is now {_in_words(status)}, played by the {controller(power, status).title()}."
    Milestone.objects.create(turn=state.turn, power=power, status=status, text=body)
    news.bulletin(act, headline, body, weight=news.MOMENTOUS if status.is_belligerent else news.NOTABLE)


def expire(act: Act) -> None:
    state = act.state
    for option in [option for option in state.rows(Option) if option.last_month < state.turn]:
        option.delete()
        _note(act, Nation.FRANCE, f"France's option from the conquest of {Nation(option.power).in_words} has lapsed.")
    for power, status in PRINCIPALS.items():
        if (month := selectors.rejoins_in(state, power)) and month <= state.turn:
            move(act, power, status, f"{power.label} returns to the war", "Twelve months have passed.")


def roll_conquest(act: Act, power: Nation, dice: str = "") -> str:
    test = selectors.conquest_tests(act.state)[power]
    with rolling(act, "conquest", power, dice) as roller:
        thrown, falls = test.roll(roller)
    standing(act.state, power).change(tested_in=act.state.turn)
    rolled = f"{power.at_start} would fall on {test.needs} or more. It rolls {thrown}"
    if falls:
        conquer(act, power, text := f"{rolled}, and is conquered.")
    else:
        act.record(text := f"{rolled}, and fights on.", EVERYONE)
    return text


def roll_the_rest(act: Act) -> None:
    for power in selectors.untested(act.state):
        if not act.state.calendar.finished:
            roll_conquest(act, power)


def conquer(act: Act, power: Nation, why: str) -> None:
    state = act.state
    row, by_france = standing(state, power), ladder(state)[power] is Allegiance.BRITISH_BELLIGERENT
    row.change(
        conquered_in=state.turn,
        conquests=row.conquests + 1,
        defeats=row.defeats + by_france,
        expeditions=row.expeditions + (by_france and power in OWE_PASSAGE),
    )
    if by_france and power is not Nation.BRITAIN:
        option = Option.objects.create(power=power, last_month=state.turn + OPTION_MONTHS)
        why += f" France has an alliance roll, good through {date(state, option.last_month)}."
    move(act, power, Allegiance.UNALIGNED, f"{power.label} is conquered", why)
    if power is Nation.FRANCE and row.conquests > 1:
        clock.finish(act, VERDICTS[WarVerdict.DECISIVE_BRITISH_VICTORY])


def court(act: Act, player: Player, power: Nation, dice: str) -> str:
    state = act.state
    prospect = selectors.prospects(state, player)[power]
    if prospect.test is None:
        raise Refusal(f"{power.label}: {prospect.barred}")
    if not prospect.odds:
        raise Refusal(f"{power.at_start} cannot be moved: as things stand, no roll will do.")
    earlier = state.query(Attempt).filter(turn=state.turn, player=player).count()
    with rolling(act, f"alliance {earlier}", player, dice) as roller:
        outcome = prospect.test.roll(roller)
    Attempt.objects.create(turn=state.turn, player=player, power=power)
    if player is Player.FRENCH:
        state.rows(Option)[0].delete()
    text = f"{act.team.name} can win {power.in_words} over on {prospect.needs}. They roll {outcome.face}: "
    act.record(text := text + ("success." if outcome.success else "failure."), EVERYONE)
    if outcome.success:
        was = ladder(state)[power]
        options = {"accept": f"Make it {_in_words(was.towards(player))}", "decline": "Decline, and lose the roll"}
        title = f"{power.label} is won over"
        choices.ask(act, ALLIANCE, act.team, title, text, options, default="accept", due=player, subject=power, was=was)
    return text


def _take_the_step(act: Act, choice: Choice, picked: list[str]) -> None:
    power, player = Nation(choice.subject), Player(act.team.code)
    if picked == ["decline"]:
        act.record(f"{act.team.name} leave {power.in_words} as it is.", EVERYONE)
    elif ladder(act.state)[power] != choice.details["was"]:
        act.record(f"{power.at_start} has moved since the roll, so the roll does nothing.", EVERYONE)
    else:
        status = ladder(act.state)[power].towards(player)
        headline = f"{power.label} {'goes to war' if status.is_belligerent else 'shifts its ground'}"
        move(act, power, status, headline, f"{act.team.name} have won an alliance roll.")


ALLIANCE = ChoiceKind("coalitions.alliance", _take_the_step, known=True)


def enter_facts(act: Act, who: str, given: Mapping[str, Any]) -> bool:
    """Whether anything changed."""
    state, before = act.state, facts_of(act.state)
    changed = {name: fact for name, fact in given.items() if fact != getattr(before, name)}
    hostile = {"moscow": Nation.RUSSIA, "petersburg": Nation.RUSSIA, "madrid": Nation.SPAIN}
    entered = any(
        changed.get(city) and ladder(state)[hostile[city]] is Allegiance.BRITISH_BELLIGERENT for city in hostile
    )
    if entered and not before.entered_capital:
        changed["entered_capital"] = True
    if contradiction := replace(before, **changed).contradiction():
        raise Invalid.field(*contradiction)
    _store(act, changed)
    for name, fact in changed.items():
        act.record(f"{who} {_entering(name, fact)}.", EVERYONE)
    for power in Nation:
        if facts_of(state).has_fallen(power) != before.has_fallen(power):
            _count_the_fall(act, power)
    return bool(changed)


def _count_the_fall(act: Act, power: Nation) -> None:
    """A fall that is struck out in the month it was entered is taken for a slip, and spends no first-fall bonus."""
    state, row = act.state, standing(act.state, power)
    if facts_of(state).has_fallen(power):
        row.change(falls=row.falls + 1, fell_in=state.turn)
        _note(act, power, f"{power.at_start} has lost {CAPITAL_NAMES[power]}.")
    else:
        row.change(falls=row.falls - (row.fell_in == state.turn), fell_in=None)
        _note(act, power, f"The enemy no longer holds {CAPITAL_NAMES[power]}.")


def settle_terms(act: Act, terms: PeaceOffer, winner: Player, how: str, *, agreed: bool) -> str:
    """A surrender counts as a conquest only if both players say so."""
    power, proposal = Nation(terms.power), terms.proposals[winner]
    effect = Effect(proposal["effect"])
    if effect is Effect.CONQUEST and not agreed and terms.proposals[winner.other]["effect"] != Effect.CONQUEST:
        effect = Effect.PEACE
    terms.delete()
    text = f"Terms for {power.in_words}, {how}: {sentence(proposal['text'])}"
    if effect is Effect.CONQUEST:
        conquer(act, power, text)
    elif effect is Effect.PEACE:
        move(act, power, Allegiance.UNALIGNED, f"{power.label} makes peace", text)
    else:
        Milestone.objects.create(turn=act.state.turn, power=power, text=text)
        news.bulletin(act, f"Terms for {power.label}", text)
    return text


def call_expedition(act: Act, power: Nation) -> None:
    row = standing(act.state, power)
    row.change(expeditions=row.expeditions - 1)
    _note(act, power, f"France calls in an expedition from {power.in_words}.")


def give_verdict(act: Act) -> None:
    clock.finish(act, VERDICTS[selectors.verdict_now(act.state)])


def _store(act: Act, facts: Mapping[str, object]) -> None:
    for report in act.state.rows(Report):
        if own := {name: fact for name, fact in facts.items() if FACTS[name].metadata["section"] == report.section}:
            report.change(facts=report.facts | own)


def _note(act: Act, power: Nation, text: str) -> None:
    Milestone.objects.create(turn=act.state.turn, power=power, text=text)
    act.record(text, EVERYONE)


def _entering(name: str, fact: object) -> str:
    about = FACTS[name].metadata
    what = f"“{about['label']}”"
    if about["section"] != EUROPE:
        what += f" for {Nation(about['section']).in_words}"
    if isinstance(fact, bool):
        return f"{'ticked' if fact else 'cleared'} {what}"
    return f"set {what} to {fact.label.lower() if isinstance(fact, Poland) else fact}"


def _in_words(status: Allegiance) -> str:
    words = status.label[0].lower() + status.label[1:]
    return words if status.is_belligerent else f"{'a' if status is Allegiance.FRENCH_NEUTRAL else 'an'} {words}"
