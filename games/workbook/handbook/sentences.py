"""A workbook's rows as sentences, for one seat."""

import re
from dataclasses import replace

from engine.wording import capital, length_of_time, listed, sentence
from games.workbook.formulas.english import (
    amount_of,
    in_english,
    is_a_condition,
    joined,
    named,
    part_in_english,
    text_in_english,
    times_a_turn,
)
from games.workbook.formulas.glossary import PAIRS, WORLD, Audience, Track
from games.workbook.formulas.parsing import Formula, FormulaText
from games.workbook.formulas.tree import Chain, Node, Signed
from games.workbook.formulas.world import Sort
from games.workbook.handbook.knowledge import SeatKnowledge, names_in
from games.workbook.scenario.records import Ask, Asking, Block, Do, RuleStep, Settled, Trigger, Vote, WorkbookAction

_EVERYDAY = {"all": "everybody", "control": "Control", "owner": "its owner", "teams": "every team"}
_EVERYDAY |= {"roles": "every player"}
_SETTLING = {
    Settled.NOW: "It happens at once.",
    Settled.SEALED: "It is sealed until the phase ends, and paid for then.",
    Settled.CONTROL: "It goes to Control, who may allow, amend or decline it.",
}


def spaced(key: str) -> str:
    return key.replace("_", " ")


def _without_its_minus(amount: Node) -> Node | None:
    if isinstance(amount, Chain) and amount.rest[0][0] in "*/" and (first := _without_its_minus(amount.first)):
        return replace(amount, first=first)
    return amount.operand if isinstance(amount, Signed) and amount.sign < 0 else None


class Sentences:
    """`mentioned` gathers the names in every formula that has been put into words."""

    def __init__(self, known: SeatKnowledge) -> None:
        self._known, self._book, self._glossary = known, known.book, known.book.glossary
        self.mentioned: set[str] = set()

    def track(self, track: Track) -> list[str]:
        whose = {WORLD: "There is one for the whole game", PAIRS: "Each team has one towards each other team"}
        whose_here = whose.get(track.of) or f"{capital(self._each(track.of))} has one"
        said = [f"{whose_here}{f', counted in {track.unit}' * bool(track.unit)}."]
        if track.formula and self._known.knows(track.formula):
            said.append(f"It is {self._formula(track.formula)}.")
        if track.min is not None and track.max is not None:
            said.append(f"It runs from {track.min} to {track.max}.")
        elif track.min or track.max is not None:
            said.append(f"It is never below {track.min}." if track.min else f"It is never above {track.max}.")
        seen_by = tuple(part for part in track.seen_by if part != "owner" or track.of != WORLD)
        said.append(f"It is seen by {self._audience(seen_by if 'all' in seen_by else (*seen_by, 'control'))}.")
        return said + ["It can be given, lent or swapped."] * track.tradable

    def action(self, action: WorkbookAction) -> list[str]:
        phases = dict.fromkeys(phase.name for phase in self._book.phases if phase.key in action.phases)
        when = f"in {joined(phases, 'or')}" if phases else "at any time"
        often = "" if action.limit is None else f", {times_a_turn(action.limit)}"
        said = [f"For {self._audience(action.who)}, {when}{often}."]
        if action.asks:
            verb = "write" if all(ask.kind is Asking.TEXT for ask in action.asks) else "choose"
            said.append(f"You {verb} {'; '.join(map(self._ask, action.asks))}.")
        if action.needs:
            said.append(f"It is allowed only if {self._formula(action.needs)}.")
        if action.cost:
            prices = (self._price(each.amount, self._book.track[each.track].name) for each in action.cost)
            said.append(f"It costs {listed(prices)}.")
        if action.succeeds and self._known.knows(action.succeeds):
            said.append(f"It succeeds if {self._formula(action.succeeds)}.")
        elif action.succeeds:
            said.append("It may fail, and you will not be told the odds.")
        return [*said, _SETTLING[action.settled]]

    def vote(self, vote: Vote) -> list[str]:
        said = [f"There is a {'secret' if vote.secret else 'public'} ballot for {self._audience(vote.voters)}."]
        if vote.weight:
            weight = self._formula(vote.weight) if self._known.knows(vote.weight) else "a figure that you may not know"
            said.append(f"Each counts for {weight}.")
        said.append(f"A motion needs {f'at least {vote.passes}' if vote.passes else 'over half'} of the votes cast.")
        if veto := self._known.nameable(vote.veto):
            said.append(f"It can be vetoed by {self._audience(veto, 'or')}.")
        if chair := self._known.nameable(vote.chair):
            said.append(f"Motions are put, and ties broken, by {self._audience(chair, 'or')}.")
        return said

    def occasion(self, block: Block) -> str:
        when = block.when
        if when.event in (Trigger.REACHES, Trigger.FALLS):
            return f"When {self._book.track[when.key].name} {when.event} {when.figure}"
        if when.event in (Trigger.PASSES, Trigger.FAILS):
            return f"If it {when.event}"
        name = next((phase.name for phase in self._book.phases if phase.key == when.key), when.key)
        return (
            f"{length_of_time(when.figure)} into {name}"
            if when.event is Trigger.INTO
            else f"At the {when.event} {name}"
        )

    def steps(self, block: Block) -> list[str]:
        """Rows that follow one another under one condition make one sentence."""
        runs: list[tuple[str, list[str]]] = []
        for step in (steps := self._known.steps_of(block)):
            guard = self._formula(step.guard) if step.guard else ""
            if not (guard and runs and runs[-1][0] == guard):
                runs.append((guard, []))
            runs[-1][1].append(self._step(step))
        lines = (f"{f'if {guard}, ' * bool(guard)}{'; '.join(doings)}" for guard, doings in runs)
        if lets := "|".join(spaced(step.name) for step in steps if step.do is Do.LET):
            lines = (re.sub(rf"\bthe ({lets})\b", r"“\1”", line) for line in list(lines))
        return [capital(line if line.endswith(".”") else sentence(line)) for line in lines]

    def repeating(self, block: Block) -> str:
        return f"For {self._each(block.for_each)}" if block.for_each else ""

    def text(self, text: FormulaText | None) -> str:
        """A formula in it stands as its words, or as a gap if it reads a secret."""
        parts = text.parts if text else ()
        if text and all(isinstance(part, str) or self._known.knows(part) for part in parts):
            return text_in_english(self._glossary, text)
        return "".join(part if isinstance(part, str) else "…" for part in parts)

    def _formula(self, formula: Formula | None) -> str:
        self.mentioned |= names_in(formula)
        return in_english(self._glossary, formula) if formula and formula.text else "nobody"

    def _price(self, amount: Formula, track: str) -> str:
        words = self._formula(amount)
        return amount_of(track, words) if words.isdecimal() else f"{track} equal to {words}"

    def _ask(self, ask: Ask) -> str:
        name = named(ask.name)
        if ask.kind is Asking.NUMBER:
            return f"{name}, from {self._formula(ask.least)} to {self._formula(ask.most)}"
        if ask.kind is Asking.TEXT:
            return f"{name}, in your own words"
        if ask.kind is Asking.CHOICE:
            return f"{name}: {joined((f'“{each}”' for each in ask.choices), 'or')}"
        where = f" where {self._formula(ask.where).replace('each one’s', 'its').replace('each one', 'it')}"
        return f"{name}, which is {self._each(ask.among, 'any')}{where * bool(ask.where)}"

    def _each(self, key: str, word: str = "each") -> str:
        if key in self._book.action:
            return f"{word} order to {self._book.action[key].name}"
        if key in ("teams", "roles", "places", "items"):
            return f"{word} {'player' if key == 'roles' else key[:-1]}"
        if key in self._glossary.groups:
            return f"{word} member of the {spaced(key)}"
        if (thing := self._glossary.things.get(key)) and thing.sort is not Sort.ITEM:
            return self._glossary.name(thing)
        title = next((role.title for role in self._book.roles if role.key == key), "")
        return f"{word} {self._book.item[key].name if key in self._book.item else title or spaced(key)}"

    def _audience(self, audience: Audience, last_by: str = "and") -> str:
        def words(part: str) -> str:
            if part in _EVERYDAY:
                return _EVERYDAY[part]
            return self._each(part) if part in self._glossary.sets else self._formula(Formula(part))

        return joined(dict.fromkeys(map(words, self._known.nameable(audience))), last_by)

    def _step(self, step: RuleStep) -> str:
        what, value, to = self._formula(step.what), self._formula(step.value), self._audience(step.to)
        words = f": “{self.text(step.text)}”" if step.text and self._known.is_control else ""
        if step.do is Do.ADD and step.value and (loss := _without_its_minus(step.value.tree)):
            return f"{what} falls by {part_in_english(self._glossary, loss)}"
        is_yes_or_no = bool(step.value and step.value.text and is_a_condition(step.value.tree))
        if is_yes_or_no and step.do is not Do.LET:
            value = f"1 if {value}, and otherwise 0"
        headline = f" under “{self.text(step.headline)}”" * self._known.is_control
        return {
            Do.LET: f"“{spaced(step.name)}” {'means that' if is_yes_or_no else 'stands for'} {value}",
            Do.ADD: f"{what} {'rises by' if value.isdecimal() else 'changes by'} {value}",
            Do.SET: f"{what} becomes {value}",
            Do.GIVE: f"{to} gets {what}",
            Do.TAKE: f"{to} loses {what}",
            Do.DRAW: f"{to} draws {value if step.value else 1} from the {spaced(step.name)} deck",
            Do.MOVE: f"{what} moves to {value}",
            Do.REVEAL: f"{what} is shown to {to}",
            Do.TELL: f"a message goes to {to}{words}",
            Do.ALARM: f"an alarm goes to {to}{words}",
            Do.NEWS: f"it makes the news{headline}{words}",
            Do.ASK: f"Control is asked to rule{words}",
            Do.END: f"the game ends{words}",
        }[step.do]
