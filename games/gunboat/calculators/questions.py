"""The questions that `umpire resolve` answers for Send Another Gunboat, at the rulebook's own prices and factors."""

from collections.abc import Mapping

from engine.rules.calculators import Labelled
from engine.rules.dice import RuleError
from engine.rules.questions import Answer, Question, Rule, contest_answer, opposed_odds_answer, threshold_answer
from games.gunboat.claims.rules import Bid, Invasion, possession_test, protectorate_test
from games.gunboat.income.rules.proforma import Assets, Holding, Item, income_statement
from games.gunboat.revolts.rules import Instigator, Unrest, revolt_test
from games.gunboat.rulebook.strength import Battle, is_sufficient_force
from games.gunboat.war.rules.clashes import ColonialClash, Column, clash_test, fight_clash
from games.gunboat.war.rules.major_wars import Belligerent, War, fight_major_war, major_war_test
from games.gunboat.war.rules.sea_battles import fight_sea_battle, sea_battle_test
from mapboard.rules.kinds import ForceKind, Mood, Status

HOLDING_FIELDS = {"home": Status.HOME, "protectorates": Status.PROTECTORATE, "possessions": Status.POSSESSION}


def income(question: Question) -> Answer:
    assets = Assets(
        holdings=[
            Holding(status.label, status, value)
            for name, status in HOLDING_FIELDS.items()
            for value in question.numbers(name)
        ],
        investments=[Item("Investment units", question.count("investments"))],
        forces=question.counts("forces", ForceKind),
        shipyards={"all areas": question.count("shipyards")},
        coaling_stations={"all areas": question.count("coaling_stations")},
    )
    statement = income_statement(assets)
    return {
        "gross": statement.gross,
        "upkeep": statement.upkeep,
        "net": statement.net,
        "bribe": statement.bribe,
        "lines": [{"label": line.heading.label, "amount": line.amount} for line in statement.lines],
    }


def protectorate(question: Question) -> Answer:
    bid = Bid(
        political=question.number("political", least=0),
        investments=question.count("investments"),
        adjacent_unit=question.flag("adjacent_unit"),
        mood=question.word("mood", Mood, default=Mood.NEUTRAL),
    )
    return threshold_answer(protectorate_test(bid), question.dice())


def possession(question: Question) -> Answer:
    invasion = Invasion(
        defence=question.number("defence", least=0),
        forces=question.counts("forces", ForceKind),
        mood=question.word("mood", Mood, default=Mood.NEUTRAL),
        beaten=question.flag("beaten"),
    )
    roller = question.dice()
    # A misspelt kind of force is the likelier mistake, so it is named first.
    question.refuse_unknown_fields()
    if not is_sufficient_force(invasion.forces):
        raise RuleError("A Possession needs an army, an expedition or a cruiser among its forces.")
    return threshold_answer(possession_test(invasion), roller)


def revolt(question: Question) -> Answer:
    instigator = question.word("test", Instigator)
    unrest = Unrest(
        instigator=instigator,
        political=question.number("political", least=0, default=0 if instigator is Instigator.INSPIRED else None),
        land_units=question.count("land_units"),
        invested=question.flag("invested"),
    )
    return threshold_answer(revolt_test(unrest), question.dice(), verdict="revolt")


def clash(question: Question) -> Answer:
    a, b = (
        Column(side.counts("forces", ForceKind), own_area=side.flag("own_area"), cut_off=side.flag("cut_off"))
        for side in _sides(question)
    )
    meeting = ColonialClash(a, b, coastal=question.flag("coastal"))
    roller = question.dice()
    return _battle_answer(fight_clash(meeting, roller)) if roller else opposed_odds_answer(clash_test(meeting))


def sea_battle(question: Question) -> Answer:
    a, b = (side.counts("forces", ForceKind) for side in _sides(question))
    roller = question.dice()
    return _battle_answer(fight_sea_battle(a, b, roller)) if roller else opposed_odds_answer(sea_battle_test(a, b))


def major_war(question: Question) -> Answer:
    a, b = (Belligerent(side.count("armies"), side.flag("home"), side.flag("sea_control")) for side in _sides(question))
    roller = question.dice()
    question.refuse_unknown_fields()
    if roller is None:
        return opposed_odds_answer(major_war_test(War(a, b)))
    peace = fight_major_war(War(a, b), roller)
    return {
        **contest_answer(peace.contest),
        "losses": dict(peace.losses),
        "indemnity": peace.terms.indemnity,
        "colonies": peace.terms.colonies,
        "home_areas": peace.terms.home_areas,
    }


def _sides(question: Question) -> tuple[Question, Question]:
    return question.part("a"), question.part("b")


def _battle_answer(battle: Battle) -> Answer:
    return {**contest_answer(battle.contest), "losses": dict(battle.losses)}


LABELS = {
    "political": "Political value",
    "defence": "Defence value",
    "investments": "Investment units",
    "adjacent_unit": "A force next door",
    "beaten": "Beaten last turn and not reinforced",
    "test": "Kind of test",
    "land_units": "Land units in garrison",
    "invested": "Any investment there",
    "own_area": "Holds the area",
    "coastal": "On a coast",
    "armies": "Continental Armies",
    "sea_control": "Controls the local seas",
}
VALUES = {"home": "Home areas' values", "protectorates": "Protectorates' values", "possessions": "Possessions' values"}

RULES: Mapping[str, Rule] = {
    "gunboat.income": Labelled(income, LABELS | VALUES),
    "gunboat.protectorate": Labelled(protectorate, LABELS),
    "gunboat.possession": Labelled(possession, LABELS | {"submarine": ""}),
    "gunboat.revolt": Labelled(revolt, LABELS),
    "gunboat.clash": Labelled(clash, LABELS | {"submarine": ""}),
    "gunboat.sea_battle": Labelled(sea_battle, LABELS | {"army": "", "expedition": ""}),
    "gunboat.major_war": Labelled(major_war, LABELS | {"home": "Fighting at home"}),
}
