"""Takes one player's rolls. With no player at all there is no campaign either, so the French caretaker makes one up."""

from engine.choices.selectors import open_choices
from engine.clock.selectors import not_ready
from engine.core.caretaker import Caretaker, Hand, caretaken
from engine.models import Choice
from games.coalitions import selectors
from games.coalitions.models import Effect, PeaceOffer
from games.coalitions.rules.facts import CAPITALS, FACTS, Poland
from games.coalitions.rules.powers import Allegiance, Nation, Player
from games.coalitions.selectors import facts_of, ladder

# The chance in a month that a belligerent loses its capital, and that an occupied one gets it back.
FALL = {Nation.BRITAIN: 0.004, Nation.RUSSIA: 0.015, Nation.FRANCE: 0.004}
USUAL_FALL, RELIEF = 0.06, 0.1
THIRD_COALITION = (1805, 9)


def play(hand: Hand) -> None:
    state, me = hand.viewer.state, Player(hand.viewer.own_team.code)
    step = state.period.key
    if step == "conquest":
        for power in selectors.untested(state):
            if selectors.player_of(state, power).code == me:
                hand.do("conquest.roll", power=power.value)
    elif step == me and selectors.can_court(state, me) and not open_choices(state):
        best = max(selectors.prospects(state, me).values(), key=lambda prospect: prospect.odds)
        hand.do("alliance.roll", power=best.power.value)
    elif step == "campaign":
        _answer_terms(hand, me)
        if me is Player.FRENCH and len(caretaken(state)) == len(Player) and hand.viewer.team in not_ready(state):
            _campaign(hand)
            hand.do("orders.ready", ready=True)


def choose(hand: Hand, choice: Choice) -> list[str] | None:
    to_war = Allegiance(choice.details["was"]).towards(Player(hand.viewer.own_team.code)).is_belligerent
    return ["decline"] if hand.peaceful and to_war else None


def _answer_terms(hand: Hand, me: Player) -> None:
    """It takes any terms for the other side's powers. For its own it holds out, and leaves it to the die."""
    state = hand.viewer.state
    for terms in [terms for terms in state.rows(PeaceOffer) if me not in terms.proposals]:
        if hand.peaceful or selectors.player_of(state, Nation(terms.power)).code != me:
            hand.do("terms.accept", power=terms.power)
        else:
            hand.do(
                "terms.offer", power=terms.power, text="Each side keeps what it holds.", effect=Effect.ARMISTICE.value
            )
            hand.do("terms.roll", power=terms.power)


def _campaign(hand: Hand) -> None:
    state, luck = hand.viewer.state, hand.luck
    if selectors.year_and_month(state, state.turn) == THIRD_COALITION:
        for power in (Nation.AUSTRIA, Nation.RUSSIA):
            hand.do(
                "powers.move",
                power=power.value,
                status=Allegiance.BRITISH_BELLIGERENT.value,
                reason="The Third Coalition",
            )
    facts = facts_of(state)
    enemies = sum(status is Allegiance.BRITISH_BELLIGERENT for status in ladder(state).values())
    changes: dict[str, object] = {}
    for power, status in ladder(state).items():
        fallen, danger = (
            facts.has_fallen(power),
            FALL.get(power, USUAL_FALL) * (enemies if power is Nation.FRANCE else 1),
        )
        if fallen and (not status.is_belligerent or luck.random() < RELIEF):
            changes |= _occupation(power, 0)
        elif status.is_belligerent and luck.random() < (0.5 if fallen else danger):
            changes |= _occupation(power, luck.randint(1, 5))
            if power is not Nation.FRANCE and luck.random() < 0.1:
                hand.do("terms.offer", power=power.value, text="It cedes a province.", effect=Effect.CONQUEST.value)
        if selectors.owes_passage(state, power) and selectors.standing(state, power).expeditions:
            hand.do("duties.expedition", power=power.value)
            changes |= {f"{power}_lost_land": True}
    if selectors.standing(state, Nation.PRUSSIA).defeats and facts.poland is Poland.NONE:
        changes |= {"poland": luck.choice([Poland.PARTIAL, Poland.KINGDOM]).value, "tilsit": True}
    if changes:
        hand.do("facts.enter", **changes)


def _occupation(power: Nation, depth: int) -> dict[str, object]:
    """The facts of an invasion that has gone this deep. At 0 there is none."""
    counts = {f"{power}_cities": max(0, depth - 1), f"{power}_colonies": depth // 2}
    counts |= {"enemy_elements": 25 * depth} if power is Nation.FRANCE else {}
    return {**dict.fromkeys(CAPITALS[power], depth > 0), **{name: n for name, n in counts.items() if name in FACTS}}


CARETAKER = Caretaker(play, choose)
