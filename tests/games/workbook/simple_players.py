"""Plays a workbook in memory with players who do legal things at random, and hand what they can spare to the needy."""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from unittest.mock import patch

from games.workbook.formulas.world import Sort
from games.workbook.rules import actions
from games.workbook.rules.position import value_of
from games.workbook.rules.sandbox import Sandbox
from games.workbook.rules.store import ChangeCause
from games.workbook.scenario.records import Asking

TRADE = ChangeCause("A trade", frozenset(["control"]))


def _answers(game, action, seat, chance, leanings):
    found = {}
    for ask in action.asks:
        offer = actions.offer(game.book, game, action, ask, seat)
        if offer.options is not None:
            options = list(offer.options) or [""]
            weights = [leanings[seat.partition("-")[0], each] if ask.choices else 1 for each in options]
            if offer.options and (track := leanings.get((action.key, ask.name))):
                weights = [(1 + game.stored(track, (thing,))) ** 3 for thing, _ in offer.options.values()]
            found[ask.name] = chance.choices(options, weights)[0]
        else:
            found[ask.name] = "Words" if ask.kind is Asking.TEXT else chance.randint(offer.least, offer.most)
    return found


def _act(game, action, seat, chance, leanings, done):
    """A refusal changes nothing, so what is on offer is worked out once for all the tries."""
    offers = {}

    def offer_once(book, world, action, ask, *rest, offer=actions.offer):
        if ask.name not in offers:
            offers[ask.name] = offer(book, world, action, ask, *rest)
        return offers[ask.name]

    with patch.object(actions, "offer", offer_once):
        for _ in range(8):
            with suppress(actions.Refused):
                game.do(seat, action.key, **_answers(game, action, seat, chance, leanings))
                done[action.key] += 1
                return


def _trade(game, chance, leanings):
    book = game.book
    for track in (each for each in book.tracks if each.tradable and leanings[each.key]):
        held = sorted((value_of(book, game, track.key, owner), owner) for owner in book.owners(track))
        for (least, poor), (most, rich) in zip(held[:2], held[::-1], strict=False):
            if (gift := (most - least) // 3) > 0 and chance.random() < 0.6:
                game.run().adjust(track.key, rich, -gift, TRADE)
                game.run().adjust(track.key, poor, gift, TRADE)
    teams = [each.key for each in book.glossary.sets["teams"] if each.sort is Sort.TEAM]
    for copy in [copy for item in book.items if item.tradable for copy in game.copies(item.key) if copy.holder]:
        if chance.random() < 0.1:
            game.put_copy(type(copy)(copy.id, copy.key, chance.choice(teams), copy.at), TRADE)


def play(book, seed, *, habits=(), meddling=0.02, watch=lambda game: None):
    """The finished game, and how often each action was done. `watch` is called as each phase ends.

    `habits` fix the keenness for an action, a (team, choice) or trade in a track; or name the track that an
    (action, ask) seeks out.
    """
    game, chance, done = Sandbox(book, seed), random.Random(seed), Counter()
    # Each game's players have habits of their own, or every game would be the average one.
    leanings = defaultdict(lambda: 0.02 + chance.random() ** 2, habits)
    seats = [*(role.seat for role in book.roles), "control"]
    open_to = [(action, seat) for action in book.actions for seat in seats if actions.may_do(book, action, seat)]
    game.start()
    while not game.is_over:
        _trade(game, chance, leanings)
        for action, seat in chance.sample(open_to, len(open_to)):
            for _ in range(min(action.limit or 1, 3)):
                wants = chance.random() < (
                    meddling if seat == "control" else (0.15 + 1.8 * leanings[action.key]) / (len(action.phases) or 3)
                )
                if wants and not actions.why_wait(book, game, action, seat):
                    _act(game, action, seat, chance, leanings, done)
        while game.queue:
            with suppress(actions.Refused):
                game.run().do(game.queue.pop())
        if next(phase for phase in book.phases_in(game.turn) if phase.key == game.phase).board == "votes":
            for vote in book.votes:
                if chance.random() < 0.7 and not game.is_over:
                    passed = chance.random() < 0.25 + leanings[vote.key]
                    game.run().vote(vote.key, passed, "For" if passed else "Against")
        if not game.is_over:
            game.next_phase()
        watch(game)
    return game, done
