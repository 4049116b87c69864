import pytest
from playwright.sync_api import expect

from tests.browser.devices import PATIENCE_MS, Devices
from tests.browser.laptop import Laptop
from tests.browser.wifi import Wifi

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def laptop(tmp_path_factory):
    with Laptop(tmp_path_factory.mktemp("hall")) as laptop:
        yield laptop


@pytest.fixture
def server(laptop):
    """No test meets another's games, so its pages are the same whichever tests ran before it."""
    yield laptop
    laptop.clear()


@pytest.fixture
def watched_server(server):
    """The server, which must log no complaint during the test."""
    logged = len(server.log)
    yield server
    server.becomes()
    assert [line for line in server.log[logged:].splitlines() if "clock was put" not in line] == []


@pytest.fixture
def game(server, watched_server, request):
    """A game of this test's own."""
    return server.start_game(getattr(request, "param", "gunboat/gunboat-1876"))


@pytest.fixture
def devices(browser):
    devices = Devices(browser)
    yield devices
    devices.close()
    assert devices.faults == []


@pytest.fixture
def wifi(server):
    wifi = Wifi(server.port)
    yield wifi
    wifi.close()
