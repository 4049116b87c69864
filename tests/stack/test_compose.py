"""docker-compose.yml and the Dockerfile, checked as far as they can be with no Docker engine."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

from scripts.environment import CHECKOUT
from scripts.localstack import services, stores

COMPOSE = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]
DOCKERFILE = (CHECKOUT / "Dockerfile").read_text()


def mounts_of(service):
    pairs = (volume.removesuffix(":ro").rsplit(":", 1) for volume in SERVICES[service]["volumes"])
    return {target: source for source, target in pairs}


def test_compose_accepts_the_file_and_passes_the_example_settings_on():
    if not (compose := shutil.which("docker-compose")):
        pytest.skip("docker-compose is not installed.")
    # Debian's is the first Compose, which is older than the project's `name`.
    unnamed = (CHECKOUT / "docker-compose.yml").read_text().replace("\nname: gunboat-umpire\n", "")
    command = [compose, "--file", "-", "--env-file", ".env.example", "config"]
    options = {"env": {"PATH": os.defpath}, "capture_output": True, "text": True, "timeout": 60}
    done = subprocess.run(command, cwd=CHECKOUT, input=unnamed, **options)
    assert done.returncode == 0, done.stderr
    web = yaml.safe_load(done.stdout)["services"]["web"]
    assert web["environment"]["UMPIRE_URL"] == "http://192.168.1.20:8000"
    assert web["environment"]["TZ"] == "Europe/London"


def test_compose_runs_what_the_local_stack_runs():
    commands = {name: tuple(SERVICES[name]["command"]) for name in ("web", "worker", "beat")}
    assert commands == {"web": services.WEB, "worker": services.WORKER, "beat": services.BEAT}
    assert f"CMD {json.dumps(services.WEB)}" in DOCKERFILE.splitlines()
    assert tuple(SERVICES["postgres"]["environment"]["POSTGRES_INITDB_ARGS"].split()) == stores.INITDB_OPTIONS


def test_only_the_web_process_can_be_reached():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]
    assert SERVICES["postgres"]["networks"] == SERVICES["redis"]["networks"] == ["private"]


def test_the_games_outlive_a_renamed_folder_and_the_backups_outlive_the_volumes(tmp_path):
    # Hosts' volumes are named after it, so any other name would leave their games behind.
    assert COMPOSE["name"] == "gunboat-umpire"
    (folder,) = {mounts_of(name)["/data/backups"] for name in ("web", "worker")}
    assert folder not in COMPOSE["volumes"]
    assert folder in mounts_of("backups").values()
    for made in ("backups", "data/backups/gunboat-abcdef"):
        (tmp_path / made).mkdir(parents=True)
    for _ in range(2):
        subprocess.run(SERVICES["backups"]["command"], cwd=tmp_path, check=True, timeout=60)
    assert list(tmp_path.rglob("gunboat-*")) == [tmp_path / "backups/gunboat-abcdef"]


def test_the_password_is_made_once_and_is_private(tmp_path):
    def first_service_in(folder):
        folder.mkdir(exist_ok=True)
        path = f"{Path(sys.executable).parent}:{os.defpath}"
        subprocess.run(SERVICES["password"]["command"], cwd=folder, env={"PATH": path}, check=True, timeout=60)
        return (folder / "password").read_text().strip()

    password = first_service_in(tmp_path / "ours")

    assert len(password) >= 32
    assert first_service_in(tmp_path / "ours") == password != first_service_in(tmp_path / "theirs")
    assert (tmp_path / "ours/pgpass").read_text() == f"*:*:*:umpire:{password}\n"
    assert {path.stat().st_mode & 0o777 for path in (tmp_path / "ours").iterdir()} == {0o600}
    assert SERVICES["postgres"]["environment"]["POSTGRES_PASSWORD_FILE"] == "/secrets/password"
    assert SERVICES["web"]["environment"]["PGPASSFILE"] == "/secrets/pgpass"


def test_the_image_does_not_run_as_root():
    assert re.findall(r"(?m)^USER (.+)", DOCKERFILE.rpartition("FROM")[2]) == ["umpire"]
    assert [name for name, service in SERVICES.items() if "user" in service] == ["backups"]
    assert SERVICES["backups"]["network_mode"] == "none"


def test_the_image_is_given_all_that_the_wheel_needs_and_nothing_else():
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    packages = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    papers = ["pyproject.toml", "constraints.txt", settings["project"]["readme"], *settings["project"]["license-files"]]
    rules = (CHECKOUT / ".dockerignore").read_text().splitlines()
    assert "*" in rules
    assert {rule[1:] for rule in rules if rule.startswith("!")} == {*packages, *papers}
