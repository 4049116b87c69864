"""The questions that `umpire resolve` answers for the relations matrix."""

from collections.abc import Mapping

from engine.rules.calculators import Labelled
from engine.rules.questions import Answer, Question, Rule
from games.relations.rules import matrix, wars
from games.relations.rules.matrix import WAR, Suit


def drift(question: Question) -> Answer:
    return {"level": matrix.drift(question.number("level", least=0, most=WAR), question.word("card", Suit))}


def stance(question: Question) -> Answer:
    return {"stance": wars.stance(*(question.number(name, least=0, most=WAR) for name in ("to_a", "to_b")))}


def peace(question: Question) -> Answer:
    a, b = (
        wars.Season(side.count("victories"), side.count("defeats"), side.word("card", Suit))
        for side in (question.part("a"), question.part("b"))
    )
    level = wars.peace_level(a, b)
    return {"results": {"a": a.result, "b": b.result}, "peace": level < WAR, "level": level}


RULES: Mapping[str, Rule] = {
    "relations.drift": drift,
    "relations.stance": Labelled(stance, {"to_a": "Its level with side A", "to_b": "Its level with side B"}),
    "relations.peace": peace,
}
