from collections.abc import Iterable, Iterator
from functools import partial

from engine.alarms import services as alarms
from engine.core.acts import Act, LockedGame
from engine.core.audience import CONTROL, EVERYONE, Audience
from engine.core.feature import Cue
from engine.core.history import ANNOUNCE
from engine.hall import services as hall
from engine.injects import selectors
from engine.matters import services as matters
from engine.models import Inject, InjectSent
from engine.news import services as news
from engine.store.state import State
from engine.tables.injects import InjectKind, PlannedInject

SEND = "injects.send"
REMINDER = "reminder"
# The hall display has room for no more.
LONGEST_IN_THE_HALL = 300


def lay_out(planned: Iterable[PlannedInject]) -> None:
    Inject.objects.bulk_create(_row(number, each) for number, each in enumerate(planned, start=1))


def add(state: State, planned: PlannedInject) -> Inject:
    inject = _row(max(state.index(Inject, "number"), default=0) + 1, planned)
    inject.save()
    return inject


def cues(state: State) -> Iterator[Cue]:
    for inject in selectors.in_this_period(state):
        yield Cue(selectors.cue_key(inject), inject.seconds, partial(send, inject.number))


def send(number: int, locked: LockedGame) -> None:
    """An announcement's entry is named as if Control had just typed it, so that it can be taken down like one."""
    inject = locked.state.index(Inject, "number")[number]
    with locked.entry(ANNOUNCE if inject.form == InjectKind.ANNOUNCEMENT else SEND) as act:
        InjectSent.objects.create(inject=number, turn=act.state.turn, step=act.state.period.step)
        _deliver(act, InjectKind(inject.form), inject.text, Audience.from_stored(inject.audience))


def _deliver(act: Act, form: InjectKind, text: str, audience: Audience) -> None:
    match form:
        case InjectKind.ANNOUNCEMENT:
            hall.announce(act, text, audience, in_hall=audience == EVERYONE and len(text) <= LONGEST_IN_THE_HALL)
        case InjectKind.ALARM:
            alarms.sound(act, text, audience)
        case InjectKind.NEWS:
            headline, _, story = map(str.strip, text.partition("\n"))
            news.bulletin(act, headline, story, weight=news.NOTABLE, journal=story or headline)
        case InjectKind.REMINDER:
            matters.open_matter(act, REMINDER, text)
            act.record(f"A reminder for Control: {text}", CONTROL)


def _row(number: int, planned: PlannedInject) -> Inject:
    return Inject(
        number=number,
        turn=planned.turn,
        period_key=planned.step,
        seconds=planned.seconds,
        audience=Audience.from_keys(planned.to).stored,
        form=planned.form.value,
        text=planned.text,
    )
