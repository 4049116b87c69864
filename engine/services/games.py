"""Makes a game from a scenario."""

import secrets
from dataclasses import replace
from datetime import datetime
from itertools import count

from django.utils import timezone
from django.utils.text import slugify

from engine.acts import Stage
from engine.audience import EVERYONE, Role
from engine.gametype import GameType, Opening
from engine.models import Calendar, Game, Timer
from engine.services import clock, seats
from engine.transactions import adding_a_game, writing


def create_game(
    game_type: GameType, opening: Opening, *, title: str = "", seed: int | None = None, now: datetime | None = None
) -> Game:
    """The game stands at the start of its first step, with the clock not started."""
    now = now or timezone.now()
    with adding_a_game():
        game = Game.objects.create(
            slug=free_slug(title or game_type.key),
            title=title or opening.title,
            type=game_type.key,
            seed=secrets.token_hex(32) if seed is None else str(seed),
            timetable=opening.timetable.to_json(),
            rulebook=opening.rulebook,
            created=now,
        )
        Timer.objects.create(game=game, paused_with=opening.timetable.periods[0].seconds)
        with writing(game.id) as state:
            stage = Stage(state, now)
            with stage.entry("game.create", reversible=False) as act:
                Calendar.objects.create(last_turn=opening.turns, timed=opening.timed, umpired=opening.umpired)
                opening.lay_out(act)
                act.record("The game is laid out.", EVERYONE)
            clock.begin_period(replace(stage, parent=act.number))
            seats.add_seat(game, Role.CONTROL, "control", "Control")
            seats.add_seat(game, Role.HALL, "hall", "Hall display")
            for team in state.teams.values():
                seats.add_seat(game, Role.TEAM, team.code, team.name, team=team.code)
    return state.game


def free_slug(title: str) -> str:
    stem = slugify(title)[:40].strip("-_") or "game"
    taken = set(Game.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for number in count(1) if (slug := stem if number == 1 else f"{stem}-{number}") not in taken)
