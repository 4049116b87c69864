"""The paper's headline for a phase: the gravest thing that happened, with who did it and where."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.news.services import MOMENTOUS, NOTABLE, ROUTINE
from engine.wording import agreeing, capital, counted, listed, with_article
from games.diplomacy.rules.pieces import ARMY, BOMB, BUILD, DISBAND, FLEET, LAUNCH, MISSILE, MOVE, WING, Kind, Phase
from games.diplomacy.rules.position import OrderOutcome, Position, Report, Result
from games.diplomacy.rules.words import new_unit

NEAR_VICTORY = 3
MOST_NAMED = 3
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
ENTERS = {ARMY: "marches into", FLEET: "sails into", WING: "flies into"}
QUIET = {
    Phase.MOVEMENT: "All quiet on every front",
    Phase.RETREAT: "The guns fall silent",
    Phase.ADJUSTMENT: "A quiet winter in the arsenals",
}


class Headline(NamedTuple):
    text: str
    weight: int = ROUTINE


def headline(before: Position, result: Result, phase: Phase, *, to_win: int, year: int) -> Headline:
    """The year picks among wordings, so that a long war does not read the same every autumn."""
    desk = _Desk(before, result, year)
    of_the_phase = {
        Phase.MOVEMENT: (desk.battles(), desk.invasions(), desk.stand_offs(), desk.raids(), desk.advances()),
        Phase.RETREAT: (desk.retreats(),),
        Phase.ADJUSTMENT: (desk.armaments(),),
    }
    gravest_first = (desk.leader(to_win), desk.strikes(), desk.downfalls(), desk.conquests(), *of_the_phase[phase])
    text, weight = next((each for stories in gravest_first for each in stories), Headline(QUIET[phase]))
    return Headline(capital(text), weight)


def _spelt(count: int, thing: str) -> str:
    figure, words = counted(count, thing).split(" ", 1)
    return f"{NUMBERS[count] if count < len(NUMBERS) else figure} {words}"


class _Desk:
    """Each public method gives the stories of one kind, the best first."""

    def __init__(self, before: Position, result: Result, year: int) -> None:
        self.before, self.after, self.board, self.year = before, result.position, before.board, year
        self.reports = result.reports
        self.done = [each for each in result.reports if each.outcome is OrderOutcome.DONE]
        self.moves = [each for each in self.done if each.order.verb is MOVE]
        self.homes = {at: key for key, power in self.board.powers.items() for at in power.territory}
        # By who took them, and from whom. A neutral centre is taken from "".
        self.taken: dict[tuple[str, str], list[str]] = defaultdict(list)
        for at in sorted(self.after.centres):
            if (owner := self.after.owners.get(at, "")) != (loser := before.owners.get(at, "")):
                self.taken[owner, loser].append(at)

    def leader(self, to_win: int) -> Iterator[Headline]:
        power = max(self.board.powers, key=lambda each: len(self.after.centres_of(each)))
        held = len(self.after.centres_of(power))
        if held <= len(self.before.centres_of(power)):
            return
        if held >= to_win:
            yield Headline(f"{self._does(power, 'stands')} supreme with {_spelt(held, 'centre')}", MOMENTOUS)
        elif to_win - held <= NEAR_VICTORY and not any(self.strikes()) and not any(self.downfalls()):
            yield Headline(f"{self._does(power, 'is')} {_spelt(to_win - held, 'centre')} from victory", MOMENTOUS)

    def strikes(self) -> Iterator[Headline]:
        launches = [each for each in self.done if each.order.verb is LAUNCH]
        if not launches:
            return
        targets, power = [each.order.to for each in launches], launches[0].power
        ruins = [at for at in targets if at in self.before.centres]
        if len({each.power for each in launches}) > 1:
            text = f"missiles fall on {self._places(targets)}"
        elif ruins:
            by = f"{self.board.powers[power].adjective} missile{'s' * (len(launches) > 1)}"
            text = f"{self._places(ruins)} {self._either('laid waste', 'wiped off the map')} by {by}"
        elif victim := self.before.units.get(targets[0]):
            lost = f"{self._unit(victim.power, victim.kind)} in {self._place(victim.at)}"
            text = f"{self._unit(power, MISSILE)} destroys {lost}"
        else:
            text = f"{self._unit(power, MISSILE)} strikes {self._place(targets[0])}"
        yield Headline(text, MOMENTOUS)

    def downfalls(self) -> Iterator[Headline]:
        powers = self.board.powers
        fallen = [each for each in powers if self.before.is_alive(each) and not self.after.is_alive(each)]
        if len(fallen) > 1:
            yield Headline(f"{listed(map(self._power, fallen))} are no more", MOMENTOUS)
        for power in fallen:
            yield Headline(f"{self._does(power, 'is')} no more", MOMENTOUS)
        for (winner, loser), centres in self.taken.items():
            if loser and not self.after.centres_of(loser):
                last = f"the last {powers[loser].adjective} stronghold"
                yield Headline(f"{self._does(winner, 'takes')} {self._place(centres[-1])}, {last}", MOMENTOUS)

    def conquests(self) -> Iterator[Headline]:
        def gravity(pair: tuple[str, str]) -> tuple[bool, bool, int]:
            return any(self.homes.get(at) in pair for at in self.taken[pair]), bool(pair[1]), len(self.taken[pair])

        for winner, loser in sorted(self.taken, key=gravity, reverse=True):
            centres = self.taken[winner, loser]
            places, homes = self._places(centres, "centre"), {self.homes.get(at) for at in centres}
            if homes == {winner}:
                text = f"{self._does(winner, self._either('liberates', 'wins'))}{self._either('', ' back')} {places}"
            elif homes == {loser} and len(centres) == 1:
                text = f"{places} {agreeing(places, 'falls')} to {self._power(winner)}"
            elif loser:
                text = f"{self._does(winner, self._either('seizes', 'wrests'))} {places} from {self._power(loser)}"
            elif len(self.taken) > MOST_NAMED:
                text = f"scramble for the neutrals: {self._does(winner, 'takes')} {places}"
            else:
                text = f"{self._does(winner, self._either('annexes', 'occupies'))} {places}"
            yield Headline(text, NOTABLE)

    def battles(self) -> Iterator[Headline]:
        beaten = {each.order.at: each.power for each in self.reports if each.lost}
        for move in self._by_prize(each for each in self.moves if each.order.to in beaten):
            place, loser = self._place(move.order.to), beaten[move.order.to]
            if move.order.to in self.before.centres and move.order.kind is not WING:
                text = f"{self._unit(move.power, move.order.kind)} storms {place}"
            else:
                text = f"{self._does(move.power, self._either('drives', 'forces'))} {self._power(loser)} out of {place}"
            yield Headline(text, NOTABLE)

    def invasions(self) -> Iterator[Headline]:
        for move in self._by_prize(self.moves):
            order, host = move.order, self.before.owners.get(move.order.to, move.power)
            if host == move.power or order.kind not in (ARMY, FLEET) or order.to in self.board.seas:
                continue
            if order.to in self.before.centres:
                yield Headline(self._arrival(move), NOTABLE)
            elif self.homes.get(order.to) == host:
                border = f"the {self.board.powers[host].adjective} border"
                yield Headline(f"{self._does(move.power, 'crosses')} {border} into {self._place(order.to)}")

    def stand_offs(self) -> Iterator[Headline]:
        rivals: dict[str, list[str]] = defaultdict(list)
        for each in self.reports:
            if each.order.verb is MOVE and each.outcome is OrderOutcome.FAILED:
                rivals[each.order.to].append(each.power)
        for at in sorted(rivals, key=lambda at: (-len(set(rivals[at])), at not in self.before.centres, at)):
            powers, holder = list(dict.fromkeys(rivals[at])), self.after.units.get(at)
            if holder and (foes := [self._power(each) for each in powers if each != holder.power]):
                yield Headline(f"{self._does(holder.power, 'holds')} {self._place(at)} against {listed(foes)}")
            elif len(powers) > 1:
                clash = self._either("clash over", "in stand-off over")
                yield Headline(f"{listed(map(self._power, powers))} {clash} {self._place(at)}")

    def raids(self) -> Iterator[Headline]:
        for each in self.done:
            if each.order.verb is BOMB:
                yield Headline(f"{self.board.powers[each.power].adjective} bombers raid {self._place(each.order.at)}")

    def advances(self) -> Iterator[Headline]:
        return (Headline(self._arrival(each)) for each in self._by_prize(self.moves))

    def retreats(self) -> Iterator[Headline]:
        for each in self.reports:
            if each.lost:
                fate = "is scuttled" if each.order.kind is FLEET else "surrenders"
                yield Headline(f"{self._unit(each.power, each.order.kind)} {fate} in {self._place(each.order.at)}")
        for each in self._by_prize(self.moves):
            falls = self._either("falls back to", "escapes to")
            yield Headline(f"{self._unit(each.power, each.order.kind)} {falls} {self._place(each.order.to)}")

    def armaments(self) -> Iterator[Headline]:
        builds = [each for each in self.done if each.order.verb is BUILD]
        for each in builds:
            if each.order.kind is MISSILE:
                yield Headline(f"{self._does(each.power, 'arms')} a missile in {self._place(each.order.at)}", NOTABLE)
        for power, count in Counter(each.power for each in builds).most_common(1):
            own = [each.order for each in builds if each.power == power]
            kind = own[0].kind.label if len({order.kind for order in own}) == 1 else "unit"
            made = _spelt(count, f"new {kind}").replace("armys", "armies") if own[1:] else new_unit(self.board, own[0])
            race = "arms race: " if len({each.power for each in builds}) > MOST_NAMED and own[1:] else ""
            yield Headline(f"{race}{self._does(power, 'launches' if kind == FLEET.label else 'raises')} {made}")
        losses = Counter(each.power for each in self.done if each.order.verb is DISBAND)
        for power, count in losses.most_common(1):
            yield Headline(f"{self._does(power, 'disbands')} {_spelt(count, 'unit')}")

    def _by_prize(self, moves: Iterable[Report]) -> list[Report]:
        """Others' home centres come first, then their other centres, then landings from the sea."""

        def prize(move: Report) -> tuple[bool, ...]:
            at = move.order.to
            is_prize = at in self.before.centres and self.before.owners.get(at) != move.power
            return is_prize and at in self.homes, is_prize, self._is_landing(move)

        return sorted(moves, key=prize, reverse=True)

    def _is_landing(self, move: Report) -> bool:
        order = move.order
        return order.kind is ARMY and order.to not in self.board.by_land.get(order.at, ())

    def _arrival(self, move: Report) -> str:
        verb = "lands in" if self._is_landing(move) else ENTERS.get(move.order.kind, "moves to")
        return f"{self._unit(move.power, move.order.kind)} {verb} {self._place(move.order.to)}"

    def _either(self, *wordings: str) -> str:
        return wordings[self.year % len(wordings)]

    def _power(self, key: str) -> str:
        return with_article(self.board.powers[key].name)

    def _does(self, power: str, verb: str) -> str:
        return f"{self._power(power)} {agreeing(self._power(power), verb)}"

    def _unit(self, power: str, kind: Kind) -> str:
        return f"{self.board.powers[power].adjective} {kind.label}"

    def _place(self, key: str) -> str:
        name = self.board.name(key)
        return f"the {name}" if key in self.board.seas else with_article(name)

    def _places(self, keys: Iterable[str], kind: str = "target") -> str:
        names = [self._place(key) for key in dict.fromkeys(keys)]
        return listed(names) if len(names) <= MOST_NAMED else _spelt(len(names), kind)
