"""Fuzzes the API with schemathesis, on a loopback server of its own: `python -m tests.fuzz.api`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.servers import ServedGame, Server

# The rules refuse much that a schema allows, so a refusal of valid data is no finding.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,"
    "negative_data_rejection"
)


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to `schemathesis run`.")
    parser.add_argument("--type", default="gunboat")
    parser.add_argument("--seat", default="control")
    parser.add_argument("--examples", default="5", help="for each route and action (default: %(default)s)")
    options, more = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        game = ServedGame(server, json.loads(server.umpire("new", options.type, "--json").stdout))
        base = f"{server.url}/api/v1/games/{game.slug}"
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{base}/openapi.json", "--url", base]
        command += ["--header", f"Authorization: Bearer {game.seats[options.seat]['token']}", "--checks", CHECKS]
        command += ["--phases", "fuzzing", "--max-examples", options.examples, "--rate-limit", "30/s"]
        # The first would take the fuzzer's own seat away, and the second stop the game for the rest of the run.
        command += ["--exclude-operation-id-regex", r"^(seats\.replace|debrief\.freeze)$", *more]
        started = len(server.log)
        status = subprocess.call(command, cwd=folder, env=os.environ | {"NO_PROXY": "127.0.0.1"})
        faults, verified = server.log[started:], server.umpire("verify", game.slug)
    print(faults, verified.stdout, verified.stderr, sep="")
    sys.exit(status or verified.returncode or " ERROR " in faults)


if __name__ == "__main__":
    main()
