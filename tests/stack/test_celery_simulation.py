import json
import subprocess

import pytest

from scripts.environment import CHECKOUT
from scripts.localstack import services, stores
from scripts.localstack.processes import running
from tests.servers import eventually


@pytest.mark.long
def test_with_redis_a_worker_plays_the_games(python, tmp_path):
    with stores.redis(tmp_path) as redis:
        settings = {"UMPIRE_DATA": str(tmp_path / "umpire"), "REDIS_URL": redis.url}
        options = {"env": services.environment(settings), "cwd": CHECKOUT}
        log = tmp_path / "worker.log"
        with running("The worker", [str(python), "-m", *services.WORKER, "--loglevel=info"], log, **options):
            eventually(lambda: " ready." in log.read_text())
            command = [python, "-m", "umpire", "simulate", "coldwar", "--turns", "1", "--seed", "3", "--json"]
            (game,) = json.loads(subprocess.check_output(command, timeout=120, **options))["games"]
    assert (game["game"], game["errors"], game["actions"]["event.roll"]) == ("simulated-coldwar-3", 0, 1)
    assert "Task umpire.tasks.simulate_game" in log.read_text()
