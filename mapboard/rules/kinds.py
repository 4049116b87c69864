"""The kinds of thing that stand on the map, and the states that an area can be in."""

from enum import StrEnum


class ForceKind(StrEnum):
    ARMY = "army"
    EXPEDITION = "expedition"
    CRUISER = "cruiser"
    WARSHIP = "warship"
    DREADNOUGHT = "dreadnought"
    SUBMARINE = "submarine"

    @property
    def label(self) -> str:
        return _FORCE_NAMES[self][0]

    @property
    def plural(self) -> str:
        return _FORCE_NAMES[self][1]

    @property
    def is_ship(self) -> bool:
        return self not in (ForceKind.ARMY, ForceKind.EXPEDITION)

    @property
    def needs_coal(self) -> bool:
        """Rulebook section 8: every ship but a cruiser."""
        return self.is_ship and self is not ForceKind.CRUISER

    @property
    def one(self) -> str:
        """As in "an Expeditionary Force"."""
        return f"{'an' if self is ForceKind.EXPEDITION else 'a'} {self.label}"

    def counted(self, count: int) -> str:
        """As in "2 Continental Armies"."""
        return f"{count} {self.label if count == 1 else self.plural}"


_FORCE_NAMES = {
    ForceKind.ARMY: ("Continental Army", "Continental Armies"),
    ForceKind.EXPEDITION: ("Expeditionary Force", "Expeditionary Forces"),
    ForceKind.CRUISER: ("Cruiser Squadron", "Cruiser Squadrons"),
    ForceKind.WARSHIP: ("Warship Fleet", "Warship Fleets"),
    ForceKind.DREADNOUGHT: ("Dreadnought Fleet", "Dreadnought Fleets"),
    ForceKind.SUBMARINE: ("Submarine Fleet", "Submarine Fleets"),
}


class WorkKind(StrEnum):
    SHIPYARD = "shipyard"
    COALING_STATION = "coaling_station"
    RAILWAY = "railway"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()

    @property
    def gives_coal(self) -> bool:
        """Rulebook section 8: a shipyard counts as a coaling station."""
        return self is not WorkKind.RAILWAY


class Status(StrEnum):
    HOME = "home"
    POSSESSION = "possession"
    PROTECTORATE = "protectorate"
    INDEPENDENT = "independent"

    @property
    def label(self) -> str:
        return "Home territory" if self is Status.HOME else self.capitalize()

    @property
    def is_colony(self) -> bool:
        return self in (Status.POSSESSION, Status.PROTECTORATE)


class Mood(StrEnum):
    FRIENDLY = "friendly"
    NEUTRAL = "neutral"
    HOSTILE = "hostile"

    @property
    def label(self) -> str:
        return self.capitalize()


class Access(StrEnum):
    """What one power may let another do in its territory."""

    COAL = "coal"
    TROOPS = "troops"
    WORKS = "works"

    @property
    def label(self) -> str:
        return _ACCESS_NAMES[self]


_ACCESS_NAMES = {
    Access.COAL: "Coal for fleets",
    Access.TROOPS: "Passage for troops",
    Access.WORKS: "Leave to build railways and canals",
}
