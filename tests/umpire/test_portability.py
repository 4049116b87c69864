"""What differs on Windows and macOS, as far as it can be brought about on any system."""

import asyncio
import mimetypes
import os
import re
import socket
import subprocess
from pathlib import Path

import pytest
import wakepy

from engine.archive.files import replacing
from engine.backups import shelves
from engine.gametype import game_types
from engine.templatetags import standalone
from tests.servers import ROOT, Server, eventually
from umpire import awake, eventloop
from umpire.scenarios import library


def test_the_laptop_is_kept_awake_for_just_as_long_as_it_serves(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    with awake.kept_awake() as is_awake:
        assert is_awake
        assert [mode.name for mode in wakepy.global_modes() if mode.active] == ["keep.running", "keep.presenting"]
    assert wakepy.global_modes() == []


@pytest.mark.parametrize("moment", ["_activate", "_deactivate"])
def test_a_fault_of_the_desktop_never_reaches_the_server(monkeypatch, moment):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr("wakepy.core.mode._all_modes", [])
    monkeypatch.setattr(wakepy.Mode, moment, lambda _: 1 / 0)
    with awake.kept_awake() as is_awake:
        assert is_awake == (moment == "_deactivate")


@pytest.mark.long
def test_a_server_that_may_sleep_says_so_once_in_a_console_with_few_letters(tmp_path):
    with Server(tmp_path / "日本", WAKEPY_FORCE_FAILURE="1", PYTHONIOENCODING="cp1252") as server:
        eventually(lambda: awake.MAY_SLEEP in server.log)
    *_, kept_in, last = server.log.splitlines()
    assert "\\u65e5\\u672c" in kept_in
    assert last == awake.MAY_SLEEP


def test_a_device_that_hangs_up_while_being_accepted_does_not_end_the_accepting():
    outcomes = [ConnectionResetError(), OSError("Some other network error."), "a tablet", OSError("It is closed.")]

    async def accept(_):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    with socket.socket() as listener:
        assert asyncio.run(eventloop.next_connection(listener, accept)) == "a tablet"
    with pytest.raises(OSError, match="closed"):
        asyncio.run(eventloop.next_connection(listener, accept))


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_still_put_in_place(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    with replacing(tmp_path / "game.umpire") as stream:
        stream.write(b"whole")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"]


def test_an_old_backup_that_is_open_is_thinned_out_later(tmp_path, monkeypatch):
    for head in range(shelves.LATEST_KEPT + 1):
        (tmp_path / f"gunboat-entry-{head}-turn-1-play.umpire").touch()

    def in_use(*_, **__):
        raise PermissionError

    with monkeypatch.context() as while_open:
        while_open.setattr(Path, "unlink", in_use)
        shelves.thin_out(tmp_path)
    shelves.thin_out(tmp_path)
    assert len(shelves.kept_on(tmp_path)) == shelves.LATEST_KEPT


def test_a_flag_on_paper_does_not_depend_on_the_registry(monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda _: ("text/plain", None))
    assert standalone._data("flags/britain.svg").startswith("data:image/svg+xml;")
    sheets = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "static").rglob("*.css"))
    assert set(re.findall(r'url\("[^":]+(\.\w+)"\)', sheets)) <= set(standalone.MEDIA_TYPES)


def test_a_scenario_is_never_named_after_a_device(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    relations = game_types()["relations"]
    draft = relations.kit.draft(relations.kit.shelf.open(relations.scenarios[0]))
    assert library.add(relations, draft, "Con").name == "con-2"


def test_every_file_can_be_checked_out_on_windows_and_macos():
    names = os.fsdecode(subprocess.check_output(["git", "-c", "safe.directory=*", "ls-files", "-z"], cwd=ROOT))
    names = names.strip("\0").split("\0")
    parts = {part for name in names for part in name.split("/")}
    assert len({name.casefold() for name in names}) == len(names) > 500
    assert [part for part in parts if re.search(r'[<>:"\\|?*]|[. ]$', part)] == []
    assert [part for part in parts if part.lower().partition(".")[0] in library.WINDOWS_DEVICES] == []
