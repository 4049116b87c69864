"""The prices and settings that Control may change in play, each with its range."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields

from engine.core import limits
from engine.store.state import State
from finance.wording import money
from games.gunboat.rulebook.selectors import prices, settings

# These shaped the game when it was laid out, or belong to the clock.
FIXED = (
    "first_year",
    "years_per_turn",
    "turns",
    "grace_seconds",
    "warning_seconds",
    "starting_support",
    "submarine_range",
)
RATES = {"build": "price", "upkeep": "upkeep", "home": "home operation", "overseas": "overseas operation"}


@dataclass(frozen=True)
class RuleFigure:
    path: str
    label: str
    value: int
    least: int
    most: int
    is_switch: bool = False

    @property
    def shown(self) -> str:
        return self.spelt(self.value)

    def spelt(self, value: int) -> str:
        if self.is_switch:
            return "on" if value else "off"
        return money(value) if self.path.startswith("prices") else str(value)


def figures_of(state: State) -> dict[str, RuleFigure]:
    return {figure.path: figure for figure in (*_prices(state), *_settings(state))}


def _prices(state: State) -> Iterator[RuleFigure]:
    for item, price in asdict(prices(state)).items():
        for rate, value in price.items() if isinstance(price, dict) else [("", price)]:
            label = f"{_words(item)}: {RATES.get(rate, 'price')}"
            yield RuleFigure(f"prices.{item}.{rate}".rstrip("."), label, value, 0, limits.AMOUNT)


def _settings(state: State) -> Iterator[RuleFigure]:
    for field in fields(settings(state)):
        value, bounds = getattr(settings(state), field.name), field.metadata
        if isinstance(value, int) and field.name not in FIXED:
            least, most = bounds.get("least", 0), bounds.get("most", 1)
            yield RuleFigure(
                f"settings.{field.name}", _words(field.name), int(value), least, most, isinstance(value, bool)
            )


def _words(name: str) -> str:
    return name.replace("_", " ").capitalize()
