import json

import pytest

from scripts.localstack import services, stores
from tests.servers import Server, eventually


def problems(settings):
    ran = Server(settings["UMPIRE_DATA"], **settings).umpire("doctor", "--json", "--host", "127.0.0.1", "--port", "0")
    for url in (settings["DATABASE_URL"], settings["REDIS_URL"]):
        assert url.partition("@")[0].rpartition(":")[2] not in ran.stdout + ran.stderr, "It showed a password."
    assert "Traceback" not in ran.stderr
    return [each["check"] for each in json.loads(ran.stdout)["checks"] if each["status"] == "problem"]


@pytest.mark.long
def test_the_doctor_names_each_service_that_is_down(python, tmp_path):
    with stores.postgres(tmp_path) as postgres, stores.redis(tmp_path) as redis:
        settings = {"UMPIRE_DATA": str(tmp_path / "umpire"), "DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        services.new_game(python, settings)
        assert problems(settings) == ["worker", "beat"]
        with services.timekeepers(python, settings, tmp_path):
            eventually(lambda: problems(settings) == [])
    assert problems(settings) == ["database", "redis"]
