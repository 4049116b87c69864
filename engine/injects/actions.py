from functools import partial

from engine.core.acts import Act
from engine.core.audience import CONTROL, EVERYONE, Audience
from engine.core.audience_field import AudienceField
from engine.core.calendar import date_of, seconds_left, step_word, while_in_play
from engine.core.feature import Action, Answer, Who
from engine.core.forms import ActionForm, Text, Whole, Word
from engine.core.running_timetable import SPEED, rehearsal_of
from engine.core.time_fields import Length, PeriodKey, period_in
from engine.injects import selectors, services
from engine.models import Inject
from engine.refusals import Invalid, Refusal
from engine.tables.injects import LONGEST_TEXT, MOST_INJECTS, InjectKind, PlannedInject, fault_in_text
from engine.timetable import LAST_POSSIBLE_TURN
from engine.wording import length_of_time

# One for the start of the step that has only just begun is plainly meant for now.
JUST_BEGUN_SECONDS = 5


class MomentForm(ActionForm):
    turn = Whole(1, LAST_POSSIBLE_TURN)
    step = PeriodKey()
    minute = Length(least=0, required=False, help_text='Into the step, as in "3" or "2:30". Leave out for its start.')
    text = Text(LONGEST_TEXT, help_text="For the news, the first line is the headline.")


class SetForm(MomentForm):
    sent_as = Word(InjectKind, required=False, help_text="Leave out for an announcement.")
    to = AudienceField(required=False)


class InjectForm(ActionForm):
    inject = Whole(1, 2**31 - 1, help_text="Its number, from `injects` in the state.")


class ChangeForm(InjectForm, MomentForm):
    pass


def set_inject(
    act: Act, *, turn: int, step: str, minute: int | None, text: str, sent_as: InjectKind | None, to: Audience
) -> Answer:
    form = sent_as or InjectKind.ANNOUNCEMENT
    if sum(not inject.dropped for inject in act.state.rows(Inject)) >= MOST_INJECTS:
        raise Refusal(f"A game may have at most {MOST_INJECTS:,} injects.")
    to, when = _audience_for(form, to), _checked(act, turn, step, minute or 0, form, text)
    inject = services.add(act.state, PlannedInject(turn, step, minute or 0, tuple(to.keys), form, text))
    act.record(f"An inject for {to.in_words(act.state)} is set for {when}: {text}", CONTROL, about=to.codes)
    return {"message": f"It is set for {when}.", "inject": inject.number}


def change(act: Act, *, inject: int, turn: int, step: str, minute: int | None, text: str) -> Answer:
    found = _unsent(act, inject)
    when = _checked(act, turn, step, minute or 0, InjectKind(found.form), text)
    found.change(turn=turn, period_key=step, seconds=minute or 0, text=text)
    act.record(f"An inject is now set for {when}: {text}", CONTROL)
    return {"message": f"It is set for {when}."}


def send(act: Act, *, inject: int) -> Answer:
    act.afterwards(partial(services.send, _unsent(act, inject).number))
    return {"message": "It has been sent."}


def drop(act: Act, *, inject: int) -> Answer:
    found = _unsent(act, inject)
    found.change(dropped=True)
    act.record(f"An inject is dropped: {found.text}", CONTROL)
    return {"message": "It will not be sent."}


def _unsent(act: Act, number: int) -> Inject:
    inject = act.state.index(Inject, "number").get(number)
    if inject is None or inject.dropped:
        raise Refusal("There is no such inject. Another umpire may have dropped it.")
    if selectors.is_sent(act.state, inject):
        raise Refusal("That inject has already been sent.")
    return inject


def _audience_for(form: InjectKind, ticked: Audience) -> Audience:
    if form is InjectKind.NEWS:
        if ticked not in (CONTROL, EVERYONE):
            raise Invalid.field("to", "Everybody reads the news. Untick these, or send it as an announcement.")
        return EVERYONE
    if form is InjectKind.REMINDER and ticked != CONTROL:
        raise Invalid.field("to", "A reminder is for Control alone. Untick these, or send it as an announcement.")
    if form is not InjectKind.REMINDER and ticked == CONTROL:
        raise Invalid.field("to", AudienceField.prompt)
    return ticked


def _checked(act: Act, turn: int, key: str, seconds: int, form: InjectKind, text: str) -> str:
    """Returns the moment in words. One that has passed is refused: what is sent by a slip cannot be unread."""
    state, calendar = act.state, act.state.calendar
    if fault := fault_in_text(form, text):
        raise Invalid.field("text", fault)
    if turn > calendar.last_turn:
        raise Invalid.field("turn", f"The game ends with turn {calendar.last_turn}.")
    index, period = period_in(state, turn, key)
    if (turn, index) < (state.turn, calendar.period):
        raise Invalid.field("step", f"That has passed. The game is at {date_of(state)}, {state.period.name}.")
    length = float(period.seconds)
    if (turn, index) == (state.turn, calendar.period):
        speed = SPEED if rehearsal_of(state) else 1
        run = (state.timer.played_at(act.now) - calendar.began) * speed
        if run > seconds + JUST_BEGUN_SECONDS:
            raise Invalid.field(
                "minute", f"That has passed. The {step_word(act.state)} has run for {length_of_time(run)}."
            )
        length = run + seconds_left(state.timer, act.now) * speed
    if calendar.timed and seconds > round(length):
        raise Invalid.field("minute", f"{period.name} lasts only {length_of_time(length)}.")
    return f"{date_of(state, turn)}, {f'{length_of_time(seconds)} into' if seconds else 'the start of'} {period.name}"


ACTIONS = (
    Action("injects.set", "Set an inject for a later moment", Who.CONTROL, SetForm, set_inject, while_in_play),
    Action("injects.change", "Move or reword an inject", Who.CONTROL, ChangeForm, change, while_in_play),
    Action(services.SEND, "Send an inject now", Who.CONTROL, InjectForm, send),
    Action("injects.drop", "Drop an inject", Who.CONTROL, InjectForm, drop),
)
