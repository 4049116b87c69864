"""Casus belli and the standard treaties (rulebook sections 10 and 12). Players may not word their own."""

from collections.abc import Collection, Set
from dataclasses import dataclass
from enum import StrEnum

# A cause that arises from this step on comes too late for the turn's orders, so it lasts through the next turn.
FIRST_LATE_STEP = 8
LONGEST_TERM = 100


class Form(StrEnum):
    NON_AGGRESSION = "non_aggression"
    CLAIM = "claim"
    SPHERE = "sphere"
    DEFENSIVE = "defensive"
    OFFENSIVE = "offensive"
    NEUTRALITY = "neutrality"
    FRIENDSHIP = "friendship"
    PEACE = "peace"

    @property
    def label(self) -> str:
        return _FORMS[self][0]

    @property
    def gist(self) -> str:
        return _FORMS[self][1]

    @property
    def is_alliance(self) -> bool:
        return self in (Form.DEFENSIVE, Form.OFFENSIVE)

    @property
    def names_areas(self) -> bool:
        return self in (Form.CLAIM, Form.SPHERE)

    @property
    def needs_target(self) -> bool:
        return self in (Form.OFFENSIVE, Form.NEUTRALITY)

    @property
    def takes_target(self) -> bool:
        return self.needs_target or self is Form.DEFENSIVE

    @property
    def terms_lacked(self) -> list[str]:
        offensive = self is Form.OFFENSIVE
        has = {"claims": self.names_areas, "target": self.takes_target, "war_turn": offensive, "secret": offensive}
        return [term for term in has if not has[term]]


_FORMS = {
    Form.NON_AGGRESSION: ("Non-Aggression Treaty", "No party attacks another without a casus belli."),
    Form.CLAIM: ("Recognition of a Claim", "The others keep out of the areas that a party claims."),
    Form.SPHERE: (
        "Recognition of a Sphere of Influence",
        "Binds every power, wherever most neighbours sign.",
    ),
    Form.DEFENSIVE: ("Defensive Alliance", "An attack on one is an attack on all."),
    Form.OFFENSIVE: ("Offensive Alliance", "War on a named power in a named year. It may be secret."),
    Form.NEUTRALITY: ("Treaty of Neutrality", "Each of two powers stays out of the other's war with a third."),
    Form.FRIENDSHIP: ("Treaty of Friendship", "Makes an unwitting offence easier to smooth over."),
    Form.PEACE: ("Peace", "The outcome of a war, which has the force of a treaty."),
}

# Nobody drafts a peace: it is what a war leaves behind.
STANDARD_FORMS = tuple(form for form in Form if form is not Form.PEACE)


class Ground(StrEnum):
    UMPIRE = "umpire"
    EVICTION = "eviction"
    TREATY_DUTY = "treaty_duty"
    BREACH = "breach"
    SPHERE = "sphere"
    INVOLVEMENT = "involvement"
    STRAIT = "strait"
    ATTACKED = "attacked"

    @property
    def label(self) -> str:
        return _GROUNDS[self]


_GROUNDS = {
    Ground.UMPIRE: "Allowed by Control",
    Ground.EVICTION: "Loss of status in an area",
    Ground.TREATY_DUTY: "Duty under a treaty",
    Ground.BREACH: "A broken treaty",
    Ground.SPHERE: "Intrusion into a sphere",
    Ground.INVOLVEMENT: "Defence of an Involvement",
    Ground.STRAIT: "Shut out of a strait or canal",
    Ground.ATTACKED: "Attacked",
}


class Grade(StrEnum):
    STRONG = "strong"
    ORDINARY = "ordinary"
    POOR = "poor"

    @property
    def label(self) -> str:
        return self.capitalize()


class Gathering(StrEnum):
    SUMMIT = "summit"
    CONGRESS = "congress"

    @property
    def label(self) -> str:
        return self.capitalize()


@dataclass(frozen=True)
class Verdict:
    """Whether a sphere binds every power in one of its areas. `binds` is None until Control has ruled.

    `bordering` counts the powers with land next to the area, and `signing` those of them that are parties. `involved`
    are the powers that had an Involvement there as it was signed; None where that is not known.
    """

    binds: bool | None
    signing: int = 0
    bordering: int = 0
    ruled: bool = False
    involved: list[str] | None = None

    @classmethod
    def of(cls, claimant: str, parties: Set[str], bordering: Set[str]) -> "Verdict":
        """It takes more than half. A claimant is no majority by itself, so with no other neighbour Control rules."""
        signing = len(parties & bordering)
        return cls(2 * signing > len(bordering) if bordering - {claimant} else None, signing, len(bordering))


def fault_in_terms(
    form: Form, parties: Collection[str], target: str | None, war_turn: int | None, secret: bool
) -> tuple[str, str] | None:
    """The first term that this form of treaty does not allow, and why."""
    offensive = form is Form.OFFENSIVE
    faults = (
        (len(parties) < 2, "parties", "A treaty needs at least two powers."),
        (form is Form.NEUTRALITY and len(parties) > 2, "parties", "A Treaty of Neutrality is between just two powers."),
        (form.needs_target and not target, "target", f"The {form.label} must name the power that it concerns."),
        (target and not form.takes_target, "target", f"A {form.label} names no third power."),
        (target in parties, "target", "The power named cannot also be a party."),
        (offensive and not war_turn, "war_turn", "An Offensive Alliance must name the time of its war."),
        (war_turn and not offensive, "war_turn", "Only an Offensive Alliance names a time for war."),
        (secret and not offensive, "secret", "Only an Offensive Alliance may be secret."),
    )
    return next(((term, why) for found, term, why in faults if found), None)


def last_turn_of_cause(turn: int, step: int) -> int:
    """The turn after whose wars a cause lapses. Each gets one proper chance to be acted on."""
    return turn + (step >= FIRST_LATE_STEP)
