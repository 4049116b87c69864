from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from engine.archive.files import replacing
from engine.archive.writer import export
from engine.wording import counted
from umpire.database import prepare_database
from umpire.management.base import UmpireCommand, game_named


class Command(UmpireCommand):
    help = "Write a whole game as one archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", help="the game's slug")
        parser.add_argument("file", metavar="FILE", type=Path, help="replaced if it is there; .umpire is the usual end")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        game = game_named(options["game"])
        with replacing(options["file"]) as stream:
            entries = counted(export(game.id, stream).game.head, "entry", "entries")
        self.stdout.write(f"Wrote {game.slug}, with {entries}, to {options['file']}. It holds every secret and card.")
