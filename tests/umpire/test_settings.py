import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.servers import ROOT
from umpire.datafolder import secret_key


def public_url(monkeypatch, typed):
    monkeypatch.setenv("UMPIRE_URL", typed)
    return runpy.run_path(str(ROOT / "umpire/settings.py"))["PUBLIC_URL"]


@pytest.mark.parametrize("address", ["http://192.168.1.20:8000", "https://umpire.test", "http://[fd00::2]:80"])
def test_a_public_address_is_taken_without_what_trails_it(monkeypatch, address):
    assert public_url(monkeypatch, f"{address}/ ") == address


@pytest.mark.parametrize("typed", ["192.168.1.20:8000", "http:/umpire.test", "http://", "https://club.test/umpire"])
def test_a_public_address_that_no_join_card_could_use_is_refused(monkeypatch, typed):
    with pytest.raises(ImproperlyConfigured, match="UMPIRE_URL must look like"):
        public_url(monkeypatch, typed)


@pytest.mark.parametrize("spoilt", [b"", bytes(64), b"\x81\xff"])
def test_a_spoilt_secret_key_is_replaced_and_a_good_one_is_kept(tmp_path, spoilt):
    (tmp_path / "secret-key").write_bytes(spoilt)
    key = secret_key(tmp_path)
    assert (len(key), key.isprintable()) == (64, True)
    assert secret_key.__wrapped__(tmp_path) == key
