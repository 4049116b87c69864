import json
import secrets
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

from engine.core.limits import whole_number
from engine.core.registry import game_types
from engine.core.simulation_report import Played
from engine.timetable import LAST_POSSIBLE_TURN
from engine.wording import counted, listed
from umpire.database import prepare_database
from umpire.management.base import UmpireCommand
from umpire.management.encoding import add_encoding
from umpire.scenarios.library import locator
from umpire.simulation.report import save_report
from umpire.simulation.runs import MOST_KEPT, SimulationRun, simulate

MOST_GAMES = 10_000
SHOWN = ("game", "turns", "entries", "errors", "actions", "seed", "verdict", "faults", "seconds", "measures")


class Command(UmpireCommand):
    help = "Have caretakers play whole games, and write a report of them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("type", metavar="TYPE", choices=list(game_types()), help="one of: %(choices)s")
        parser.add_argument("--scenario", metavar="NAME_OR_PATH", help="a bundled scenario, or one of your own")
        parser.add_argument("--turns", type=_up_to(LAST_POSSIBLE_TURN), metavar="N", help="default: the scenario's")
        parser.add_argument("--games", type=_up_to(MOST_GAMES), default=1, metavar="N", help="default: 1")
        parser.add_argument("--seed", type=int, metavar="N", help="the first game's seed; the others count up from it")
        parser.add_argument("--report", type=Path, metavar="FILE", help="default: a new file in the data folder")
        parser.add_argument(
            "--keep", type=int, choices=range(MOST_KEPT + 1), default=MOST_KEPT, help="how many games the lobby keeps"
        )
        add_encoding(parser)
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        game_type, report = game_types()[options["type"]], options["report"]
        if report and (report.is_dir() or not report.absolute().parent.is_dir()):
            raise CommandError(f"The report cannot be written to {report}: name a file in a folder that exists.")
        seed = secrets.randbelow(1_000_000) if options["seed"] is None else options["seed"]
        scenario = locator(game_type, options["scenario"] or game_type.scenarios[0], options["encoding"])
        run = SimulationRun(game_type, scenario, options["games"], seed, options["turns"], options["keep"])
        prepare_database()
        console = Console(stderr=True)
        columns = (SpinnerColumn(), *Progress.get_default_columns(), MofNCompleteColumn(), TimeElapsedColumn())
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
            task = progress.add_task(game_type.name, total=run.games)
            games = simulate(run, lambda played: progress.advance(task))
        report, errors = save_report(run, games, report), sum(played.errors for played in games)
        if options["json"]:
            described = [{name: getattr(played, name) for name in SHOWN} for played in games]
            self.stdout.write(json.dumps({"games": described, "report": str(report)}))
        else:
            self.stdout.write("\n".join(map(_line, games)))
            self.stdout.write(f"{counted(len(games), 'game')}, {counted(errors, 'error')}. The report is {report}")
        if errors:
            seeds = listed(str(played.seed) for played in games if played.errors)
            raise CommandError(f"The games had {counted(errors, 'error')}, with seed {seeds}. See {report}")


def _line(played: Played) -> str:
    facts = [
        counted(played.turns, "turn"),
        counted(played.entries, "entry", "entries"),
        counted(played.errors, "error"),
    ]
    kept = [f"kept as {played.game}"] if played.game else []
    return f"Seed {played.seed}: {', '.join(facts + kept)}. {played.verdict}".strip()


def _up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not 1 <= (whole_number(text) or 0) <= most:
            raise ArgumentTypeError(f"give a whole number from 1 to {most:,}")
        return int(text)

    return number
