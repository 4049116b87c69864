"""The standard treaties (rulebook section 12). Players may not word their own."""

from enum import StrEnum

DEFAULT_TURNS = 2


class Form(StrEnum):
    FRIENDSHIP = "friendship"

    @property
    def label(self) -> str:
        return _WORDING[self][0]

    @property
    def article(self) -> str:
        return _WORDING[self][1]


_WORDING = {
    Form.FRIENDSHIP: (
        "Treaty of Friendship",
        "There shall be particular friendship between the parties. "
        "Should one unwittingly give another cause for war, they will seek to smooth it over.",
    ),
}
