"""Named effects: what one can bear on, and how it reads."""

from enum import StrEnum

from engine.wording import signed, signed_money

MOST_TURNS = 20
LARGEST_MODIFIER = 9
LARGEST_INCOME = 1000
NAME_LENGTH = 60


class Bearing(StrEnum):
    INCOME = "income"
    CLAIMS = "claims"
    REVOLTS = "revolts"
    CLASHES = "clashes"
    SEA_BATTLES = "sea_battles"
    MAJOR_WARS = "major_wars"

    @property
    def label(self) -> str:
        return {Bearing.REVOLTS: "Revolt tests", Bearing.MAJOR_WARS: "Major Wars"}.get(
            self, self.replace("_", " ").capitalize()
        )

    @property
    def takes_sides(self) -> bool:
        return self in (Bearing.CLASHES, Bearing.SEA_BATTLES, Bearing.MAJOR_WARS)

    def in_words(self, amount: int) -> str:
        if self is Bearing.INCOME:
            return f"{signed_money(amount)} of income a turn"
        if self is Bearing.REVOLTS:
            return f"{signed(amount)} in revolt tests, making a rising {'less' if amount > 0 else 'more'} likely"
        return f"{signed(amount)} in {self.label if self is Bearing.MAJOR_WARS else self.label.lower()}"


def fault_in_amount(bearing: Bearing, amount: int) -> str:
    """Empty if an effect may have this amount."""
    if not amount:
        return "An effect of 0 would change nothing."
    if bearing is not Bearing.INCOME and abs(amount) > LARGEST_MODIFIER:
        return f"A modifier to a die is from {signed(-LARGEST_MODIFIER)} to {signed(LARGEST_MODIFIER)}."
    return ""
