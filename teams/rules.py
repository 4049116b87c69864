"""Kinds of government, the posts in a team, and how they change hands (rulebook sections 2, 3, 13 and 14)."""

from collections.abc import Callable, Collection, Iterable, Mapping
from enum import StrEnum

SUPPORT = "support"


class SupportKind(StrEnum):
    """The changes of Domestic Support that a rule looks back for."""

    BRIBE = "bribe"
    DISPLEASURE = "displeasure"
    FRESH_START = "fresh_start"


class Government(StrEnum):
    CABINET_MONARCHY = "cabinet_monarchy"
    REPUBLIC = "republic"
    AUTOCRACY = "autocracy"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()

    @property
    def is_crowned(self) -> bool:
        return self is not Government.REPUBLIC

    @property
    def ruler(self) -> str:
        """The title of a Head of State who owes the place to a change of government."""
        return {Government.REPUBLIC: "President", Government.AUTOCRACY: "Supreme Ruler"}.get(self, "Sovereign")

    @property
    def overthrown_by(self) -> "Government":
        return Government.REPUBLIC if self.is_crowned else Government.AUTOCRACY


class TeamPost(StrEnum):
    HEAD_OF_STATE = "head_of_state"
    HEAD_OF_GOVERNMENT = "head_of_government"
    TREASURY = "treasury"
    COLONIAL = "colonial"
    WAR = "war"
    NAVY = "navy"
    FOREIGN = "foreign"
    AMBASSADOR = "ambassador"

    @property
    def label(self) -> str:
        return _POST_LABELS[self]

    @property
    def duty(self) -> str:
        return _DUTIES[self]

    @property
    def is_a_head(self) -> bool:
        return self in (TeamPost.HEAD_OF_STATE, TeamPost.HEAD_OF_GOVERNMENT)

    @property
    def signs_treaties(self) -> bool:
        return self in (TeamPost.HEAD_OF_STATE, TeamPost.HEAD_OF_GOVERNMENT, TeamPost.FOREIGN)


_POST_LABELS = {
    TeamPost.HEAD_OF_STATE: "Head of State",
    TeamPost.HEAD_OF_GOVERNMENT: "Head of Government",
    TeamPost.TREASURY: "Head of the Treasury",
    TeamPost.COLONIAL: "Head of the Colonial Office",
    TeamPost.WAR: "Minister of War",
    TeamPost.NAVY: "Minister of the Navy",
    TeamPost.FOREIGN: "Head of the Foreign Office",
    TeamPost.AMBASSADOR: "Ambassador",
}
_DUTIES = {
    TeamPost.HEAD_OF_STATE: "Speaks for the nation, and may sign treaties",
    TeamPost.HEAD_OF_GOVERNMENT: "Chairs the ministers, and may sign treaties",
    TeamPost.TREASURY: "Submits the proforma and guards the purse",
    TeamPost.COLONIAL: "Orders Agents, investments and claims; attends the map",
    TeamPost.WAR: "Raises and moves the armies",
    TeamPost.NAVY: "Builds and moves the fleets",
    TeamPost.FOREIGN: "Leads diplomacy, and may sign treaties",
    TeamPost.AMBASSADOR: "Carries proposals and ultimatums to other tables",
}


def leading_post(government: Government, posts: Collection[TeamPost]) -> TeamPost:
    """Who governs. An autocrat does so in person, and the premier beside the throne is only a First Minister."""
    order: list[TeamPost] = (
        [*TeamPost] if government is Government.AUTOCRACY else [TeamPost.HEAD_OF_GOVERNMENT, *TeamPost]
    )
    return next(post for post in order if post in posts)


def deputy_for(post: TeamPost, filled: Collection[TeamPost]) -> TeamPost | None:
    """Who does the work of an office that has no player: the Minister of War has the navy and the colonies."""
    order = (
        [TeamPost.WAR]
        if post in (TeamPost.NAVY, TeamPost.COLONIAL)
        else [TeamPost.FOREIGN]
        if post is TeamPost.AMBASSADOR
        else []
    )
    return next((deputy for deputy in [*order, TeamPost.HEAD_OF_GOVERNMENT, *TeamPost] if deputy in filled), None)


def rotation(
    holders: Mapping[TeamPost, str], spare: Iterable[str], staying: Collection[TeamPost]
) -> dict[TeamPost, str]:
    """Rulebook section 13: everyone takes over from the next above, and the most senior goes to the foot.

    An empty holder is a vacant office, which stays vacant. `spare` are those who hold no office.
    """
    moving = [post for post in TeamPost if holders.get(post) and post not in staying]
    circle = list(dict.fromkeys([*(holders[post] for post in moving), *spare]))
    heirs = dict(zip(circle, circle[1:] + circle[:1], strict=True))
    return {post: heirs[holder] if post in moving else holder for post, holder in holders.items()}


def recast(
    characters: Mapping[TeamPost, str],
    before: Mapping[TeamPost, str],
    after: Mapping[TeamPost, str],
    fixed: Collection[TeamPost],
) -> dict[TeamPost, str]:
    """A character goes to its holder's new office. Those in `fixed` posts, such as a crown, stay where they are.

    No character gains a second office. A player with more offices than before takes over the characters of one who
    has fewer, and a newcomer to the government brings none.
    """
    free = [post for post in characters if post not in fixed]
    moved = [post for post in free if after[post] != before[post]]
    unplaced = [post for post in moved if characters[post]]
    serving = {before[post] for post in free} & {after[post] for post in free} - {""}
    claims: tuple[Callable[[TeamPost, TeamPost], bool], ...] = (
        lambda old, new: before[old] == after[new],
        lambda old, new: old == new and not new.is_a_head,
        lambda old, new: old != new,
    )
    came_from: dict[TeamPost, TeamPost] = {}
    for claim in claims:
        for new in (post for post in moved if after[post] in serving and post not in came_from):
            if old := next((old for old in unplaced if before[old] in serving and claim(old, new)), None):
                came_from[new] = old
                unplaced.remove(old)
    return {**characters, **dict.fromkeys(moved, ""), **{new: characters[old] for new, old in came_from.items()}}


def bribe_price(gross_income: int, percent: int) -> int:
    """Rulebook section 14: a share of the income, rounded up, and never nothing."""
    return max(1, -(-gross_income * percent // 100))


def support_after_fall(usual: int, opening: int) -> int:
    """A new government has no more than the old one began the turn with, so it never pays to sink below zero."""
    return max(0, min(usual, opening))


SENIOR_POSTS = [post for post in TeamPost if post.signs_treaties]
