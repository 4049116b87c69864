import json
from argparse import ArgumentParser
from dataclasses import asdict
from itertools import chain
from typing import Any

from django.core.management import CommandError

from engine.wording import counted
from umpire import server
from umpire.doctor import network, services, storage
from umpire.doctor.findings import Finding, Severity
from umpire.management.base import UmpireCommand
from umpire.management.commands.serve import port_number

MARKS = {Severity.OK: "ok", Severity.WARNING: "warning", Severity.PROBLEM: "PROBLEM"}


class Command(UmpireCommand):
    help = "Check the data folder, the port, the hall's address and the services, and say how to mend each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="as for serve (default: where the server last listened)")
        parser.add_argument("--port", type=port_number, help="likewise")
        parser.add_argument("--json", action="store_true", help="answer in JSON")

    def handle(self, *args: Any, host: str | None, port: int | None, **options: Any) -> None:
        last_host, last_port = server.last_address()
        findings = []
        for finding in chain(
            storage.examine(),
            network.examine(host or last_host, last_port if port is None else port),
            services.examine(),
        ):
            findings.append(finding)
            if not options["json"]:
                self.show(finding)
        problems = [finding.check for finding in findings if finding.status is Severity.PROBLEM]
        if options["json"]:
            self.stdout.write(json.dumps({"ok": not problems, "checks": [asdict(each) for each in findings]}))
        if problems:
            raise CommandError(f"{counted(len(problems), 'problem')}: {', '.join(problems)}.")

    def show(self, finding: Finding) -> None:
        self.stdout.write(f"{MARKS[finding.status]:<9}{finding.check:<13}{finding.found}")
        if finding.remedy:
            self.stdout.write(f"{'':<22}{finding.remedy}")
        self.stdout.flush()
