import sys
from pathlib import Path

import pytest

# The stack's modules cannot even be imported on Windows.
collect_ignore_glob = ["test_*.py"] if sys.platform == "win32" else []


@pytest.fixture
def python():
    """A Python with the project installed, on a machine that can run the full stack."""
    from scripts.localstack import processes, stores

    try:
        stores.postgres_programs()
        stores.redis_program()
    except processes.StackError as missing:
        pytest.skip(str(missing))
    if not Path(sys.executable).with_name("umpire").exists():
        pytest.skip("The project is not installed in this Python. Run the tests with scripts/test.")
    return Path(sys.executable)
