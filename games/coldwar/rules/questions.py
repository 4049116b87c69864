"""The questions that `umpire resolve` answers for the cold war, with the rulebook's own tables."""

from collections.abc import Mapping

from engine.rules.calculators import Labelled
from engine.rules.dice import Modifier, RuleError
from engine.rules.questions import Answer, Question, Rule, odds_text, threshold_answer
from games.coldwar.rules.arguments import TACTICS, USUAL_TARGET, Counter, Strength, Tactic, case_for
from games.coldwar.rules.war import MOST_TENSION, Army, Plan, damage_dealt, provocation_test


def argument(question: Question) -> Answer:
    tactic = question.word("tactic", Tactic)
    move = TACTICS[tactic]
    case = case_for(
        tactic,
        move,
        reasons=question.count("reasons"),
        strength=question.word("strength", Strength, default=Strength.NORMAL),
        counter=question.word("counter", Counter, default=Counter.NONE),
        events=[Modifier("Events", question.number("events", default=0))],
        target=question.number("target", default=USUAL_TARGET),
    )
    modifiers = [{"label": modifier.label, "value": modifier.value} for modifier in case.modifiers]
    facts: Answer = {"total": case.total, "track": move.track, "modifiers": modifiers}
    if (roller := question.dice()) is None:
        return {"odds": odds_text(case.test.odds), **facts}
    success = case.test.roll(roller).success
    return {"success": success, "change": move.roll(roller) if success else 0, **facts}


def provoke(question: Question) -> Answer:
    test = provocation_test(question.number("tension", default=0, least=0, most=MOST_TENSION))
    return threshold_answer(test, question.dice(), verdict="war")


def combat(question: Question) -> Answer:
    sides = [(side.count("force"), side.word("tactic", Plan)) for side in (question.part("a"), question.part("b"))]
    if (roller := question.dice()) is None:
        raise RuleError("Combat needs dice: one for each 10 force, with all of side a's first.")
    a, b = (Army(force, plan, roller) for force, plan in sides)
    by_a, by_b = damage_dealt(a, b)
    return {"force": {"a": max(0, a.force - by_b), "b": max(0, b.force - by_a)}, "damage": {"a": by_a, "b": by_b}}


RULES: Mapping[str, Rule] = {
    "coldwar.argument": Labelled(
        argument, {"events": "The sum of events' modifiers", "target": "Target (5 in the short game)"}
    ),
    "coldwar.provoke": provoke,
    "coldwar.combat": Labelled(combat, {"a": "Side A, the aggressor"}),
}
