import io
import sys
from dataclasses import dataclass

import pytest
from django.core.management import load_command_class
from django.db import connections


@dataclass
class Ran:
    status: int
    out: str
    err: str

    def failure(self, status=1):
        """The one line that a failed command prints."""
        assert (self.status, self.err.count("\n"), self.err[:8]) == (status, 1, "umpire: "), self
        return self.err


@pytest.fixture
def umpire(capsys, monkeypatch):
    """Runs a command as the shell would, but in this process and on the test's own database."""
    monkeypatch.setattr(connections, "close_all", lambda: None)

    def run(name, *arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            load_command_class("umpire", name).run_from_argv(["umpire", name, *map(str, arguments)])
        except SystemExit as stop:
            return Ran(stop.code, *capsys.readouterr())
        return Ran(0, *capsys.readouterr())

    return run
