from tests.games.workbook.trades.test_trades import MARKET
from tests.games.workbook.workbooks import ACTIONS

TEXTS = ("plea", "allowed", "declined", "reason", "give", "lend", "offer", "motion", "option", "terms", "cast")


def test_markup_in_what_players_and_control_type_stays_text(written):
    votes, actions = "key|name|voters\nmoot|The Moot|nation", ACTIONS + "ask|Ask|red||plea: text|||||control"
    game, typed = written(**MARKET, votes=votes, actions=actions), {name: f"<zé>{name}" for name in TEXTS}
    orders = [game.red.do("do.ask", plea=typed["plea"])["order"] for _ in range(3)]
    game.control.do("orders.allow", order=orders[0], reply=typed["allowed"])
    game.control.do("orders.decline", order=orders[1], reply=typed["declined"])
    game.control.do("tracks.adjust", track="gold", of="red", amount=1, reason=typed["reason"])
    for way, wants in (("give", {}), ("lend", {}), ("offer", {"for_tracks": ["oil=1"]})):
        game.red.do(f"trades.{way}", to="blue", tracks=["gold=1"], note=typed[way], **wants)
    game.control.do("votes.put", vote="moot", text=typed["motion"], options=[typed["option"], "No"])
    game.red.do("ideas.propose", text="A canal")
    game.control.do("ideas.price", team="red", idea=1, needs=4, terms=typed["terms"])
    game.control.do("cast.load", cast=f"{typed['cast']},Red,Chief")
    slugs = ("", "trades", "votes", "track?track=gold&of=red", "journal")
    for seat, people in ((game.red, "panel?at=devices"), (game.control, "people")):
        shown = "".join(seat.page(slug) for slug in (*slugs, people))
        assert "<zé>" not in shown
        assert {name for name in TEXTS if f"&lt;zé&gt;{name}" not in shown} <= {"cast"}
    assert "&lt;zé&gt;cast" in shown


def test_markup_in_what_control_adds_and_deals_stays_text(written):
    game, typed = written(), []

    def mark():
        typed.append(f"<zé>{chr(ord('a') + len(typed))}")
        return typed[-1]

    do = game.control.do
    team = do("workbook.add_team", name=mark(), briefing=mark())["key"]
    track = do("workbook.add_track", name=mark(), of="teams", unit=mark())["key"]
    item = do("workbook.add_item", name=mark(), text=mark(), holder=team)["key"]
    role = do("workbook.add_role", title=mark(), team=team, briefing=mark(), secret_briefing=mark())["key"]
    do("tracks.edit", cells=f"{track} {team}: +1", reason=mark())
    do("places.edit", place="vale", holder=team, reason=mark())
    do("hands.deal", deck="pack", to=team, reason=mark())
    do("hands.give", items=["laser"], to=team, reason=mark())
    do("hands.reveal", items=[f"{item}-1"], to="all", reason=mark())
    do("hands.take", items=["plan-1"], reason=mark())
    slugs = ("", "tracks", "hands", "workbook", "journal", f"team-file?team={team}", "add?what=item", "add?what=role")
    shown = "".join([*map(game.control.page, slugs), *map(game[f"{team}-{role}"].page, ("", "me", "team"))])
    assert "<zé>" not in shown
    assert [text for text in typed if f"&lt;zé&gt;{text[-1]}" not in shown] == []
