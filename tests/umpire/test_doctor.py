import json
import shutil
import socket
from types import SimpleNamespace

import ifaddr
import pytest
from django.db.migrations.recorder import MigrationRecorder

from engine.backups import keeper, shelves
from tests.servers import Server, free_port


@pytest.fixture
def doctor(db, umpire, settings, tmp_path):
    """The findings, by check."""
    settings.DATA_DIR = tmp_path / "data"

    def run(*arguments):
        ran = umpire("doctor", "--json", "--host", "127.0.0.1", "--port", free_port(), *arguments)
        answer = json.loads(ran.out)
        problems = [each["check"] for each in answer["checks"] if each["status"] == "problem"]
        assert answer["ok"] == (ran.status == 0) == (not problems)
        assert all(name in ran.failure() for name in problems)
        assert all(bool(each["remedy"]) == (each["status"] != "ok") for each in answer["checks"])
        return {each["check"]: f"{each['status']}: {each['found']}" for each in answer["checks"]}

    return run


def test_it_follows_a_game_from_no_backup_to_two_copies_to_a_pulled_stick(doctor, table, tmp_path):
    found = doctor()
    assert found["database"].endswith("is sound and up to date, and holds 1 game.")
    assert found["backups"] == "warning: The latest changes to gunboat are in no backup yet."
    assert found["second copy"] == "warning: Backups are kept on this computer only."

    (stick := tmp_path / "stick").mkdir()
    shelves.choose_second_folder(stick)
    keeper.back_up(table.game.id, shelves.CHANGE)
    found = doctor()
    assert found["backups"].startswith("ok: Every game is backed up")
    assert found["second copy"] == f"ok: Backups also go to {stick}."

    shutil.rmtree(stick)
    keeper.back_up(table.game.id, shelves.CHANGE)
    found = doctor()
    assert found["backups"].startswith("problem: gunboat: The second copy could not be put in")
    assert found["second copy"].startswith(f"problem: Nothing can be written in {stick}")


def test_a_data_folder_that_cannot_be_made_is_a_problem(doctor, settings):
    settings.DATA_DIR.touch()
    assert doctor()["data folder"].startswith("problem: Nothing can be written in")


@pytest.mark.parametrize(("megabytes", "status"), [(49, "problem"), (499, "warning"), (500, "ok")])
def test_it_weighs_the_room_on_the_disk(doctor, monkeypatch, megabytes, status):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes * 10**6))
    assert doctor()["disk space"] == f"{status}: {megabytes} MB are free."


def test_it_tells_of_an_older_or_newer_database_and_migrates_neither(doctor):
    applied = MigrationRecorder.Migration.objects
    applied.filter(app="treaties").delete()
    assert doctor()["database"] == "warning: An earlier release saved these games."
    assert not applied.filter(app="treaties").exists()

    applied.create(app="engine", name="9999_later")
    assert doctor()["database"] == "problem: These games were saved by a newer Gunboat Umpire."


def test_a_port_that_another_program_holds_is_a_problem(doctor):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert doctor("--port", port)["port"] == f"problem: Another program is using port {port}."
    assert doctor("--port", port)["port"] == f"ok: Port {port} is free."


@pytest.mark.parametrize(
    ("own", "chosen", "expected"),
    [
        ("192.168.1.20", "", "ok: Tablets join at http://192.168.1.20:"),
        ("127.0.0.1", "", "warning: This computer is on no network."),
        ("169.254.7.7", "", "warning: No router has given this computer an address"),
        ("192.168.1.20", "http://192.168.1.20:8000", "ok: Tablets join at http://192.168.1.20:8000, as"),
        ("192.168.1.20", "https://umpire.test", "ok: Tablets join at https://umpire.test, as"),
        ("192.168.1.21", "http://192.168.1.20:8000", "warning: Tablets join at http://192.168.1.20:8000, as"),
    ],
)
def test_the_address_is_judged_from_the_list_of_interfaces(doctor, monkeypatch, settings, own, chosen, expected):
    settings.PUBLIC_URL = chosen
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP(own, 24, "")])])
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It connected to something."))
    assert doctor("--host", "0.0.0.0")["address"].startswith(expected)


@pytest.mark.long
def test_it_knows_its_own_server_and_a_damaged_file(tmp_path):
    with Server(tmp_path) as server:
        well = server.umpire("doctor")
    assert (well.returncode, well.stderr) == (0, "")
    assert f"ok       port         Gunboat Umpire is running on port {server.port}.\n" in well.stdout

    assert server.umpire("new", "relations").returncode == 0
    with (tmp_path / "umpire.sqlite3").open("r+b") as file:
        file.seek(4096)
        file.write(bytes(4096))
    damaged = server.umpire("doctor")
    assert (damaged.returncode, damaged.stderr) == (1, "umpire: 1 problem: database.\n")
    assert "open each game's latest backup" in damaged.stdout
