"""The seven powers, the ladder that they stand on, and who plays each."""

from enum import StrEnum

BAR_MONTHS = 12
OPTION_MONTHS = 3
# The first year and month in which each duty is no longer owed.
PASSAGE_ENDS, TRADE_ENDS = (1813, 2), (1812, 6)


class Player(StrEnum):
    FRENCH = "french"
    BRITISH = "british"

    @property
    def other(self) -> "Player":
        return Player.BRITISH if self is Player.FRENCH else Player.FRENCH


class Nation(StrEnum):
    AUSTRIA = "austria"
    PRUSSIA = "prussia"
    RUSSIA = "russia"
    SPAIN = "spain"
    OTTOMANS = "ottomans"
    BRITAIN = "britain"
    FRANCE = "france"

    @property
    def label(self) -> str:
        return "Ottoman Empire" if self is Nation.OTTOMANS else self.title()

    @property
    def in_words(self) -> str:
        return f"the {self.label}" if self is Nation.OTTOMANS else self.label

    @property
    def at_start(self) -> str:
        return f"The {self.label}" if self is Nation.OTTOMANS else self.label


class Allegiance(StrEnum):
    """The ladder, from Britain's end to France's."""

    BRITISH_BELLIGERENT = "british_belligerent"
    BRITISH_NEUTRAL = "british_neutral"
    UNALIGNED = "unaligned"
    FRENCH_NEUTRAL = "french_neutral"
    FRENCH_BELLIGERENT = "french_belligerent"

    @property
    def label(self) -> str:
        return LABELS[self]

    @property
    def side(self) -> Player | None:
        return None if self is Allegiance.UNALIGNED else Player(self.partition("_")[0])

    @property
    def is_belligerent(self) -> bool:
        return self.endswith("belligerent")

    def towards(self, player: Player) -> "Allegiance":
        """One rung from a neutral one."""
        ladder = list(Allegiance)
        return ladder[ladder.index(self) + (1 if player is Player.FRENCH else -1)]


LABELS = {
    Allegiance.BRITISH_BELLIGERENT: "At war with France",
    Allegiance.BRITISH_NEUTRAL: "Anti-French neutral",
    Allegiance.UNALIGNED: "Unaligned neutral",
    Allegiance.FRENCH_NEUTRAL: "Pro-French neutral",
    Allegiance.FRENCH_BELLIGERENT: "At war with Britain",
}
PRINCIPALS = {Nation.BRITAIN: Allegiance.BRITISH_BELLIGERENT, Nation.FRANCE: Allegiance.FRENCH_BELLIGERENT}
COURTED = (Nation.RUSSIA, Nation.AUSTRIA, Nation.PRUSSIA, Nation.SPAIN, Nation.OTTOMANS)
OWE_PASSAGE = (Nation.AUSTRIA, Nation.PRUSSIA)
JANUARY_1805 = {
    Nation.AUSTRIA: Allegiance.BRITISH_NEUTRAL,
    Nation.PRUSSIA: Allegiance.UNALIGNED,
    Nation.RUSSIA: Allegiance.BRITISH_NEUTRAL,
    Nation.SPAIN: Allegiance.FRENCH_BELLIGERENT,
    Nation.OTTOMANS: Allegiance.UNALIGNED,
    **PRINCIPALS,
}


def controller(power: Nation, status: Allegiance) -> Player:
    return status.side or (Player.FRENCH if power in (Nation.FRANCE, Nation.OTTOMANS) else Player.BRITISH)


def may_stand(power: Nation, status: Allegiance) -> bool:
    """Britain and France are in the war, or out of it."""
    return power not in PRINCIPALS or status in (PRINCIPALS[power], Allegiance.UNALIGNED)
