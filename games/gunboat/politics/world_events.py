"""Step 13: what a world event does to powers and areas, and how that reads."""

from engine.core.acts import Act
from engine.models import Team
from engine.store.state import State
from engine.wording import capital, counted, names_of, signed
from features.effects.services import lay_on
from features.events.models import WorldEvent
from features.events.options import DeckOptions
from finance.rules import LedgerKind
from finance.services import post
from finance.wording import signed_money
from games.gunboat.effects.options import EFFECT_OPTIONS
from games.gunboat.effects.rules import Bearing
from games.gunboat.effects.selectors import amount_in_words
from games.gunboat.income.services import require_incomes_settled
from games.gunboat.rulebook.selectors import settings
from games.gunboat.scenario.politics import Effects, Lasting
from mapboard.rules.kinds import Mood
from mapboard.selectors import board
from mapboard.services.areas import set_mood
from teams.services.support import change_support


def effects_of(event: WorldEvent) -> Effects:
    stored = event.effects
    lasting = (kept := stored.get("lasting")) and Lasting(**kept | {"bears_on": Bearing(kept["bears_on"])})
    mood = stored["mood"] and Mood(stored["mood"])
    return Effects(**stored | {"powers": tuple(stored["powers"]), "mood": mood, "lasting": lasting})


def affected_by(state: State, event: WorldEvent) -> list[Team]:
    """Whose cash and Support it would change now."""
    effects = effects_of(event)
    if effects.powers or not effects.area:
        return [state.teams[code] for code in effects.powers]
    area = board.areas(state)[effects.area]
    return [area.holder] if area.holder else [each.team for each in board.involvements(state, area)]


def effects_in_words(state: State, event: WorldEvent) -> str:
    """It gives changes, never totals, since an area's values may be secret."""
    effects, affected = effects_of(event), affected_by(state, event)
    on_powers = [
        effects.cash and signed_money(effects.cash),
        effects.support and f"Support {signed(effects.support)}",
    ]
    on_area = [
        effects.value and f"value {signed_money(effects.value)}",
        effects.defence and f"defence {signed(effects.defence)}",
        effects.mood and f"{effects.mood.label} towards every power",
    ]
    if lasting := effects.lasting:
        amount = amount_in_words(lasting.bears_on, lasting.amount)
        terms = f"“{lasting.name}”, {amount}, for {counted(lasting.turns, 'turn')}"
        (on_powers if effects.powers else on_area).append(terms)
    who = "Every power" if len(affected) == len(state.teams) > 1 else names_of(affected)
    where = board.areas(state)[effects.area].in_words if effects.area else ""
    parts = ((who, on_powers), (where, on_area))
    return " ".join(
        f"{capital(name)}: {', '.join(str(w) for w in words if w)}." for name, words in parts if name and any(words)
    )


def _years(state: State) -> range:
    year_of = settings(state).year_of
    return range(year_of(state.turn), year_of(state.turn + 1))


def _about(state: State, event: WorldEvent) -> list[str]:
    key = effects_of(event).area
    return [*(team.code for team in affected_by(state, event)), *([board.areas(state)[key].subject] if key else [])]


def _carry_out(act: Act, event: WorldEvent) -> None:
    state, effects = act.state, effects_of(event)
    if effects.value or (effects.lasting and effects.lasting.bears_on is Bearing.INCOME):
        require_incomes_settled(state)
    area, teams = board.areas(state)[effects.area] if effects.area else None, affected_by(state, event)
    for team in teams:
        if effects.cash:
            post(act, team, effects.cash, LedgerKind.ADJUSTMENT, event.headline)
        if effects.support:
            change_support(act, team, effects.support, event.headline)
    if area and (effects.value or effects.defence):
        area.change(
            base=max(0, area.base + effects.value),
            maximum=max(0, area.maximum + effects.value),
            defence=max(0, area.defence + effects.defence),
        )
    if area and effects.mood:
        set_mood(state, area, None, effects.mood)
    if lasting := effects.lasting:
        bearers: list[Team | None] = [*teams] if effects.powers else [None]
        for bearer in bearers:
            where = None if bearer else area
            lay_on(EFFECT_OPTIONS, act, lasting.name, bearer, where, lasting.bears_on, lasting.amount, lasting.turns)


DECK = DeckOptions(
    cards=lambda scenario: scenario.politics.events,
    drawn_in="time_out",
    announced_in="events",
    per_turn=lambda state: settings(state).events_per_turn,
    dates=_years,
    date_noun="year",
    tab="Politics",
    effects_in_words=effects_in_words,
    about=_about,
    carry_out=_carry_out,
)
