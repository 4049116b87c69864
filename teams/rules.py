"""Kinds of government and the posts in a team (rulebook sections 2 and 3)."""

from enum import StrEnum


class Government(StrEnum):
    CABINET_MONARCHY = "cabinet_monarchy"
    REPUBLIC = "republic"
    AUTOCRACY = "autocracy"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Post(StrEnum):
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
    def signs_treaties(self) -> bool:
        return self in (Post.HEAD_OF_STATE, Post.HEAD_OF_GOVERNMENT, Post.FOREIGN)


_POST_LABELS = {
    Post.HEAD_OF_STATE: "Head of State",
    Post.HEAD_OF_GOVERNMENT: "Head of Government",
    Post.TREASURY: "Head of the Treasury",
    Post.COLONIAL: "Head of the Colonial Office",
    Post.WAR: "Minister of War",
    Post.NAVY: "Minister of the Navy",
    Post.FOREIGN: "Head of the Foreign Office",
    Post.AMBASSADOR: "Ambassador",
}
