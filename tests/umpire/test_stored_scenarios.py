"""What the server stored under higher limits opens whole. The same files are refused as a new upload."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from engine.models import Game
from engine.tables import book, delimited, zips
from engine.tables.writing import zipped
from games.gunboat.gametype import GUNBOAT
from mapboard.rules import geojson, pictures
from tests.scenario_files import picture, with_a_picture, with_shapes
from umpire.lobby import HOST_COOKIE, host_token
from umpire.scenarios import library
from umpire.simulation import runs, sandbox

WEBP = with_a_picture(settings="setting,value\nmap,isles.webp") | {"isles.webp": picture("WEBP")}


@pytest.mark.parametrize(
    ("module", "limit", "files"),
    [
        (zips, "MAX_UNPACKED_BYTES", with_shapes()),
        (delimited, "MOST_CELLS", with_shapes()),
        (book, "MOST_ROWS", with_shapes()),
        (geojson, "_MOST_ROOM", with_shapes()),
        (pictures, "MAX_WEBP_PIXELS", WEBP),
    ],
    ids=["unpacked", "cells", "rows", "map", "webp"],
)
def test_a_stored_scenario_past_a_new_limit(db, settings, tmp_path, monkeypatch, module, limit, files):
    settings.DATA_DIR, host = tmp_path, Client()
    host.cookies[HOST_COOKIE] = host_token()
    host.post("/scenarios", {"files": SimpleUploadedFile("mine.zip", zipped(files))})
    assert library.named("mine").is_playable
    monkeypatch.setattr(module, limit, 10)
    entry = library.LibraryEntry(GUNBOAT, "old")
    library.named("mine").file.rename(entry.file)

    refused = host.post("/scenarios", {"files": SimpleUploadedFile("new.zip", zipped(files))})
    assert (refused.status_code, "the limit of" in refused.text) == (400, True)

    assert entry.findings().errors == ()
    assert host.post(f"{entry.address}edit/settings", {"turns.value": "7", "version": entry.version}).status_code == 302
    assert host.post(f"{entry.address}start").status_code == 302
    assert host.post(f"/games/{Game.objects.get().slug}/save-as-scenario").status_code == 302
    name, sent = runs._portable(runs.SimulationRun(GUNBOAT, library.locator(GUNBOAT, str(entry.file)), games=1, seed=1))
    with sandbox._scenario({"scenario": name, "files": sent}) as on_a_worker:
        assert GUNBOAT.read_scenario(on_a_worker).turns == 7


def test_a_stored_webp_past_the_new_limit_is_still_printed(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_WEBP_PIXELS", 10)
    assert pictures.inlined(picture("WEBP", quality=33)).startswith("data:image/webp")
