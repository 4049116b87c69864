"""Short ways to say what happened between the powers."""

from engine.acts import Stage
from engine.transactions import writing
from mapboard.selectors import board


def conclude(table, form, author, *others, **terms):
    """Draft a treaty and have every party's Head of State sign it. Returns its key."""
    key = table.players[author].do("treaties.draft", form=form, parties=list(others), **terms)["treaty"]
    for code in (author, *others):
        table.players[code].do("treaties.sign", treaty=key, post="head_of_state")
    return key


def paper(player, key):
    return next((treaty for treaty in player.sees["treaties"] if treaty["key"] == key), None)


def grant(table, holder, against, grade=None, why="An insult to the flag"):
    graded = {"grade": grade} if grade else {}
    return table.control.do("causes.grant", holder=holder, against=against, why=why, **graded)["cause"]


def quarrels(table):
    return [(cause["holder"], cause["against"], cause["ground"]) for cause in table.hall.sees["causes"]]


def rulings(table):
    return [choice.question for choice in table.control.choices if choice.title.startswith("Likely breach")]


def happens(table, service, *arguments):
    """Run a service that wars and claims call, in an entry of its own. Powers are given by their codes."""
    with writing(table.game.id) as state, Stage(state, table.now).entry("test") as act:
        service(act, *(_named(state, argument) for argument in arguments))


def asked(table, selector, *arguments, **options):
    state = table.state
    return selector(state, *(_named(state, argument) for argument in arguments), **options)


def _named(state, word):
    if isinstance(word, list | tuple):
        return [_named(state, each) for each in word]
    return state.teams.get(word) or board.areas(state).get(word) or word
