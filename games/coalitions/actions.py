from typing import Any

from django import forms

from engine.choices.selectors import open_choices
from engine.core.acts import Act
from engine.core.audience import EVERYONE
from engine.core.calendar import during, while_in_play
from engine.core.feature import Action, Answer, Who
from engine.core.forms import ActionForm, Flag, NoInput, Serial, Text, Whole, Word
from engine.core.versions import require_version
from engine.dice.real_dice import Faces, require_each, rolling
from engine.refusals import Invalid, Refusal
from engine.rules.dice import D6
from engine.store.state import State
from engine.wording import sentence, signed
from games.coalitions import selectors, services
from games.coalitions.models import Attempt, Effect, PeaceOffer, Report
from games.coalitions.rules.facts import FACTS, Poland
from games.coalitions.rules.powers import COURTED, OWE_PASSAGE, Allegiance, Nation, Player, may_stand
from games.coalitions.selectors import ladder, player_of


class PowerForm(ActionForm):
    power = Word(Nation)


class RollForm(PowerForm):
    dice = Faces()


class AllianceForm(RollForm):
    power = Word(COURTED)


class MoveForm(PowerForm):
    status = Word(Allegiance)
    reason = Text(help_text="The scripted event, the attack or the special rule.")


class ExpeditionForm(ActionForm):
    power = Word(OWE_PASSAGE)


class OfferForm(PowerForm):
    text = Text(2000)
    effect = Word(Effect)


class AcceptForm(PowerForm):
    version = Serial(required=False, help_text="Refused if the terms have changed since this version.")


class FactsForm(ActionForm):
    partial = True
    version = Serial(required=False, help_text="That of the one power's facts that are being changed.")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for name, fact in FACTS.items():
            options: dict[str, Any] = {"help_text": fact.metadata["label"]}
            field: forms.Field
            if fact.type is bool:
                field = Flag(**options)
            elif fact.type is int:
                field = Whole(0, fact.metadata["most"], required=False, **options)
            else:
                field = Word(Poland, required=False, **options)
            self.fields[name] = field


def roll_conquest(act: Act, *, power: Nation, dice: str) -> Answer:
    state = act.state
    if (test := selectors.conquest_tests(state).get(power)) is None:
        raise Refusal(f"{power.at_start} has no conquest test to take. If the board has changed, enter that first.")
    if not test.odds:
        raise Refusal(f"{power.at_start} cannot fall: at {signed(test.bonus)}, two dice cannot reach 12.")
    if power not in selectors.untested(state):
        raise Refusal(f"{power.at_start} has already tested this month.")
    if act.for_team and act.team != player_of(state, power):
        raise Refusal(f"{player_of(state, power).name} play {power.in_words}, and roll for it.")
    require_each(dice, 2)
    return {"message": services.roll_conquest(act, power, dice)}


def roll_alliance(act: Act, *, power: Nation, dice: str) -> Answer:
    return {"message": services.court(act, _in_turn(act), power, dice)}


def pass_alliance(act: Act) -> Answer:
    Attempt.objects.create(turn=act.state.turn, player=_in_turn(act))
    act.record(f"{act.team.name} make no further alliance roll this month.", EVERYONE)
    return {"message": "Passed."}


def move_power(act: Act, *, power: Nation, status: Allegiance, reason: str) -> None:
    if not may_stand(power, status):
        raise Invalid.field("status", f"{power.at_start} is either at war on its own side, or unaligned.")
    if ladder(act.state)[power] is status:
        raise Invalid.field("status", f"{power.at_start} already stands there.")
    headline = f"{power.label} {'goes to war' if status.is_belligerent else 'shifts its ground'}"
    services.move(act, power, status, headline, f"{_who(act)}, by hand: {sentence(reason)}")


def enter_facts(act: Act, *, version: int | None = None, **given: Any) -> Answer:
    for section in {FACTS[name].metadata["section"] for name in given}:
        require_version(act.state, act.state.index(Report, "section")[section], version)
    facts = {name: FACTS[name].default if fact is None else fact for name, fact in given.items()}
    return {"message": "Saved." if services.enter_facts(act, _who(act), facts) else "Nothing has changed."}


def call_expedition(act: Act, *, power: Nation) -> None:
    if act.team.code != Player.FRENCH:
        raise Refusal("Expeditions are owed to France.")
    if not selectors.owes_passage(act.state, power) or not selectors.standing(act.state, power).expeditions:
        raise Refusal(f"{power.at_start} owes no expedition. A beaten neutral owes one a defeat, through January 1813.")
    services.call_expedition(act, power)


def offer_terms(act: Act, *, power: Nation, text: str, effect: Effect) -> Answer:
    if not ladder(act.state)[power].is_belligerent:
        raise Invalid.field("power", f"{power.at_start} is not at war.")
    terms = act.state.index(PeaceOffer, "power").get(power) or PeaceOffer(power=power, proposals={})
    terms.change(proposals=terms.proposals | {act.team.code: {"text": text, "effect": effect.value}})
    act.record(f"{act.team.name} offer terms for {power.in_words}: {sentence(text)} {effect.label}.", EVERYONE)
    return {"message": "Your terms are on the table."}


def accept_terms(act: Act, *, power: Nation, version: int | None) -> Answer:
    terms, other = _terms(act.state, power), Player(act.team.code).other
    if other not in terms.proposals:
        raise Refusal("Those are your own terms. The other player has yet to answer.")
    require_version(act.state, terms, version)
    return {"message": services.settle_terms(act, terms, other, "agreed", agreed=True)}


def roll_terms(act: Act, *, power: Nation, dice: str) -> Answer:
    terms = _terms(act.state, power)
    if len(terms.proposals) < len(Player):
        raise Refusal("A die settles terms only once both players have offered their own.")
    # Terms may be disputed more than once in a month, and the second roll must not be known from the first.
    with rolling(act, f"terms {terms.made}", power, dice) as roller:
        face = roller(D6)
    winner = Player.FRENCH if face <= 3 else Player.BRITISH
    how = f"the {winner.title()} ones, on a roll of {face}"
    return {"message": services.settle_terms(act, terms, winner, how, agreed=False)}


def drop_terms(act: Act, *, power: Nation) -> None:
    _terms(act.state, power).delete()
    act.record(f"{act.team.name} break off the talks about {power.in_words}.", EVERYONE)


def _in_turn(act: Act) -> Player:
    state, player = act.state, Player(act.team.code)
    if state.period.key != player:
        raise Refusal(f"It is not your roll. The game is at step {state.period.step}: {state.period.name}.")
    if why := selectors.why_no_roll(state, player):
        raise Refusal(why)
    undecided = next((each for each in open_choices(state) if each.team == act.team), None)
    if undecided:
        raise Refusal(f"{undecided.title}: decide that first.")
    return player


def _terms(state: State, power: Nation) -> PeaceOffer:
    if (terms := state.index(PeaceOffer, "power").get(power)) is None:
        raise Refusal(f"No terms for {power.in_words} are on the table.")
    return terms


def _who(act: Act) -> str:
    return act.for_team.name if act.for_team else "Control"


TESTING = during("Conquest is tested at the start of a month.", "conquest")

ACTIONS = (
    Action("facts.enter", "Enter facts about the board", Who.EITHER, FactsForm, enter_facts, while_in_play),
    Action("conquest.roll", "Roll a power's conquest test", Who.EITHER, RollForm, roll_conquest, TESTING),
    Action("alliance.roll", "Make an alliance roll", Who.TEAM, AllianceForm, roll_alliance, while_in_play),
    Action("alliance.pass", "Make no more alliance rolls this month", Who.TEAM, NoInput, pass_alliance, while_in_play),
    Action("powers.move", "Change a power's status by hand", Who.EITHER, MoveForm, move_power, while_in_play),
    Action("duties.expedition", "Call in an expedition", Who.TEAM, ExpeditionForm, call_expedition, while_in_play),
    Action("terms.offer", "Offer terms", Who.TEAM, OfferForm, offer_terms, while_in_play),
    Action("terms.accept", "Accept the other player's terms", Who.TEAM, AcceptForm, accept_terms, while_in_play),
    Action("terms.roll", "Settle disputed terms by a die", Who.TEAM, RollForm, roll_terms, while_in_play),
    Action("terms.drop", "Break off the talks", Who.TEAM, PowerForm, drop_terms, while_in_play),
)
