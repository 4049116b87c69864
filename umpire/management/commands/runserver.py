from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import CommandError

from umpire.management.commands import serve


class Command(serve.Command):
    help = "Run `serve`, which has the live sockets and the clock that Django's own server lacks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("addrport", nargs="?", help="PORT or HOST:PORT, as Django takes it")
        parser.add_argument("--noreload", action="store_true", help="accepted for habit's sake; it never reloads")

    def handle(self, *args: Any, addrport: str | None = None, **options: Any) -> None:
        if addrport:
            host, _, port = addrport.rpartition(":")
            try:
                options |= {"host": host.strip("[]") or "127.0.0.1", "port": serve.port_number(port)}
            except ArgumentTypeError as error:
                raise CommandError(error) from None
        super().handle(*args, **options)
