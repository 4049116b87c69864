import asyncio
import gc
import logging
import os
import shutil
from contextlib import nullcontext
from functools import cache

import pytest
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.template import Template
from playwright.sync_api import sync_playwright

from engine.core.verify import problems_of
from tests.no_chance import fix_the_examples, fresh_process
from tests.ordering import dealt
from tests.table import Table
from tests.warm_states import warm_states
from umpire.database import migrate

PLAIN_RENDER = Template._render
# Their tests start servers, workers or installers.
PROCESS_FOLDERS = {"browser", "faults", "scripts", "stack"}
# SQLite would store what PostgreSQL refuses. Told to refuse it too, it finds such a fault in a test that it alone runs.
POSTGRESQLS_LIMITS = {
    **dict.fromkeys(("CharField", "SlugField"), 'length("%(column)s") <= %(max_length)s'),
    "SmallIntegerField": '"%(column)s" BETWEEN -32768 AND 32767',
    "PositiveSmallIntegerField": '"%(column)s" BETWEEN 0 AND 32767',
    "IntegerField": '"%(column)s" BETWEEN -2147483648 AND 2147483647',
    "PositiveIntegerField": '"%(column)s" BETWEEN 0 AND 2147483647',
}
# Tablets reach the server by an address that is not a secure context, and can reach nothing else.
HALL_HOST = "hall.test"
WHOLE_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--no-proxy-server",
    "--in-process-gpu",
    # Most pages are gone before V8's optimising would have paid for itself.
    "--js-flags=--no-turbofan --invocation-count-for-maglev=20000 --single-threaded-gc",
    # A page that may ring the bell would otherwise wake a hundred times a second.
    "--audio-buffer-size=8192",
    # The headless shell would otherwise set our typeface a little narrower than Chromium does.
    "--font-render-hinting=slight",
    # These replace Playwright's own lists, which give the last to be enabled and the last two lines to be disabled.
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    # Each makes a page, a frame, a thread or a process that no test needs.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,RenderDocument,"
    "AudioServiceOutOfProcess,NetworkServiceDedicatedThread,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,"
    "HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding",
    f"--host-resolver-rules=MAP {HALL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# With no memory for tiles, a page is laid out and takes taps as ever, but its screenshot is blank.
NO_PIXELS = "--force-gpu-mem-available-mb=0"


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """Marks each test by what it needs, before `-m` picks among them, and then orders those that it picked."""
    for item in items:
        folder = item.path.parent.name
        if folder in PROCESS_FOLDERS or "browser" in item.fixturenames:
            item.add_marker("long")
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
    yield
    if hasattr(config, "workerinput"):
        items[:] = dealt(items, config.workerinput["workercount"])


def pytest_terminal_summary(terminalreporter, config):
    if config.option.markexpr == "not long":
        terminalreporter.line("The long tests were left out. `--all` runs them too.")


def pytest_configure():
    gc.set_threshold(200_000)
    fix_the_examples()


def pytest_runtest_logstart():
    """What has outlived a test is mostly there for good, so no later collection of garbage need look through it."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def plain_templates(django_test_environment):
    """Django's test client would copy the context of every template that is rendered. No test looks at one."""
    Template._render = PLAIN_RENDER


@pytest.fixture(scope="session")
def django_db_setup(request):
    """The tests' database is migrated as a new install's is."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SQLite, "data_type_check_constraints", SQLite.data_type_check_constraints | POSTGRESQLS_LIMITS)
        patch.setattr("django.core.management.commands.migrate.Command.handle", lambda *args, **options: migrate())
        request.getfixturevalue("django_db_setup")


@pytest.fixture
def table(db):
    """A new 1876 game. Whatever the test does to it, its journal must still add up."""
    table = Table()
    yield table
    assert problems_of(table.game.id) == []


@pytest.fixture(autouse=True)
def as_in_a_new_server(request):
    """A test that commits has warm states anyway."""
    asked = request.node.get_closest_marker("django_db")
    commits = "transactional_db" in request.fixturenames or (asked and asked.kwargs.get("transaction"))
    is_wanted = (asked or "db" in request.fixturenames) and not commits and not request.node.get_closest_marker("cold")
    with fresh_process(), warm_states() if is_wanted else nullcontext():
        yield


@pytest.fixture(autouse=True)
def no_swallowed_fault(request, caplog):
    """A step survives a crash in one of its parts, and logs it. A test must not, unless it is marked `faulty`."""
    yield
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("faulty"):
        assert not faults, "\n".join(logging.Formatter().format(record) for record in faults)


@pytest.fixture(scope="session")
def launcher():
    """Playwright's event loop, and what launches each kind of Chromium once."""
    with sync_playwright() as playwright:
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)

        @cache
        def launch(program, *flags):
            return playwright.chromium.launch(executable_path=program, args=[*CHROMIUM_FLAGS, *flags])

        yield loop, launch
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(request):
    """Chromium's headless shell is the lighter, but has no pages of its own, such as a certificate's warning."""
    names = getattr(request, "param", ("chromium-headless-shell", *WHOLE_CHROMIUMS))
    if (program := next(filter(None, map(shutil.which, names)), None)) is None:
        pytest.skip("Chromium is not on the PATH")
    # Django refuses database calls while an event loop seems to be running, so it seems so to these tests alone.
    loop, launch = request.getfixturevalue("launcher")
    asyncio._set_running_loop(loop)
    try:
        yield launch(program, *([] if request.node.get_closest_marker("painted") else [NO_PIXELS]))
    finally:
        asyncio._set_running_loop(None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _without_skips((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _without_skips((yield))


def _without_skips(report):
    if report.skipped and os.environ.get("UMPIRE_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped here: {report.longrepr}"
    return report
