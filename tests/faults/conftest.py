"""Every fault here is done to processes and folders that the test itself made."""

import sys
from pathlib import Path

import pytest

from tests.stack.conftest import python  # noqa: F401

# They need Linux's signals, limits and mounts.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker("long")
            item.add_marker("own_stores")
