"""A turn in which every kind of thing is done, for the tests that must hold after each of them."""

from engine.models import NewsItem


def busy_turn(table):
    """Yields each action's name once it is done."""
    for seat, action, fields in _moves(table):
        table.players[seat].do(action, **fields)
        yield action


def _moves(table):
    yield from _at_the_master_map()
    yield from _at_the_news_desk()
    yield from _budget(table)
    yield from _steps_until(table, "investment")
    yield "spain", "colonies.expel", {"area": "tunis", "guest": "italy"}
    yield "spain", "colonies.admit", {"area": "tunis", "guest": "germany"}
    yield "spain", "investments.split", {"area": "congo", "shares": {"spain": 1}}
    yield "spain", "claims.protectorate", {"area": "carolines"}
    yield "spain", "claims.possession", {"area": "morocco", "forces": ["spain-expedition-1"]}
    yield "germany", "claims.protectorate", {"area": "cameroons"}
    yield "belgium", "claims.protectorate", {"area": "congo"}
    yield from _steps_until(table, "reaction")
    yield "germany", "claims.back_down", {"area": "cameroons"}
    yield from _steps_until(table, "claims")
    yield "control", "claims.roll", {"team": "spain", "area": "carolines", "face": 9}
    yield "control", "claims.apply", {"team": "spain", "area": "carolines"}
    yield "control", "journal.reverse", {"entry": table.state.game.head}
    yield "control", "teams.add", {"team": "spain", "area": "tibet"}
    yield "control", "teams.strike", table.control.sees["coming_teams"][0]
    yield from _steps_until(table, "income")
    yield "spain", "proforma.submit", {}


def _at_the_master_map():
    yield "control", "area.edit", {"area": "tunis", "holder": "spain", "status": "protectorate", "base": 3}
    yield "control", "area.mood", {"area": "morocco", "team": "spain", "mood": "friendly"}
    yield "control", "area.involve", {"area": "morocco", "team": "germany", "involved": True}
    yield "control", "area.invest", {"area": "congo", "team": "spain", "units": 2}
    yield "control", "area.works", {"area": "tunis", "kind": "coaling_station", "count": 1}
    yield "control", "map.place", {"area": "tunis", "team": "spain", "kind": "army"}
    yield "control", "map.move", {"area": "spain", "force": "spain-army-3"}
    yield "control", "map.remove", {"force": "spain-army-1"}
    yield "control", "support.adjust", {"team": "spain", "amount": 1, "reason": "A royal wedding"}
    yield "control", "seats.replace", {"seat": "japan"}
    yield "control", "clock.turns", {"last_turn": 9}
    yield "control", "clock.start", {}
    yield "control", "clock.adjust", {"seconds": 60}
    yield "control", "clock.pause", {}


def _at_the_news_desk():
    yield "spain", "news.post", {"headline": "Fleet sails"}
    yield "control", "news.schedule", {"headline": "Comet seen", "turn": 1, "step": 13}
    yield "control", "news.schedule", {"headline": "Gold found", "turn": 2, "step": 13}
    item = {"item": str(NewsItem.objects.get(headline="Gold found").id)}
    yield "control", "news.release", item
    yield "control", "news.edit", {**item, "body": "On the Rand."}
    yield "control", "news.pin", {**item, "pinned": True}
    yield "control", "news.remove", item
    yield "control", "news.restore", item


def _budget(table):
    yield "control", "finance.adjust", {"team": "spain", "amount": 30, "reason": "A treasure fleet"}
    yield "spain", "proforma.submit", {"areas": 40, "note": "We counted twice"}
    yield "control", "finance.audit", {"matter": str(table.matters[0].id), "verdict": "fine", "fine": 1}
    yield "spain", "finance.transfer", {"to": "germany", "amount": 2}
    yield "spain", "control.ask", {"question": "May we?"}
    yield "control", "control.answer", {"matter": str(table.matters[0].id), "answer": "You may."}
    yield "spain", "works.build", {"kind": "shipyard", "area": "spain"}
    yield "spain", "forces.buy", {"kind": "warship", "area": "west_med"}
    yield "spain", "forces.buy", {"kind": "army", "area": "spain"}
    yield "spain", "orders.raise", {"order": 3}
    yield "spain", "agents.send", {"area": "siam"}
    yield "spain", "investments.place", {"area": "siam"}
    yield "germany", "agents.send", {"area": "tibet"}
    yield "germany", "orders.withdraw", {"order": 1}
    yield "spain", "orders.ready", {"ready": True}
    yield "spain", "works.close", {"kind": "coaling_station", "area": "cuba"}
    yield "spain", "forces.disband", {"force": "spain-cruiser-2"}
    yield "germany", "treaties.draft", {"form": "friendship", "parties": ["italy"]}
    yield "germany", "treaties.drop", {"treaty": table.germany.sees["treaties"][0]["key"]}
    yield "spain", "treaties.draft", {"form": "friendship", "parties": ["germany"]}
    for team in ("spain", "germany"):
        yield team, "treaties.sign", {"treaty": table.spain.sees["treaties"][0]["key"], "post": "head_of_state"}


def _steps_until(table, period):
    while table.position[1] != period:
        yield "control", "clock.next", {"to_lock": True}
