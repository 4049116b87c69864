"""The files to double-click. The one for Windows cannot be run here, so only its form is checked."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from scripts.environment import CHECKOUT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
WINDOWS, MAC, LINUX = "Start on Windows.bat", "Start on Mac.command", "Start on Linux.sh"


@pytest.fixture
def computer(tmp_path):
    """A PATH with only what a launcher needs, and a way to put a program on it."""
    (folder := tmp_path / "bin").mkdir()
    for name in ("sh", "dirname", "uname", "cat"):
        (folder / name).symlink_to(shutil.which(name))

    def install(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    install.environment = {"PATH": str(folder)}
    return install


def double_click(checkout, name, *arguments, **options):
    shutil.copy(CHECKOUT / name, checkout.folder)
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([checkout.folder / name, *arguments], cwd="/", text=True, **options)


@pytest.mark.parametrize("name", [MAC, LINUX])
def test_it_passes_over_an_old_python_and_starts_the_game(started, computer, name):
    python = shlex.quote(sys.executable)
    computer("python3", f"exec {python} -c 'import sys; sys.version_info = (3, 9, 6); import scripts'")
    computer("python3.12", f'exec {python} "$@"')

    for arguments, expected in ([["--port", "9"], ["serve", "--demo", "--port", "9"]], [["doctor"], ["doctor"]]):
        output, errors = double_click(started, name, *arguments, env=computer.environment).communicate(timeout=60)
        assert (json.loads(output)["arguments"], errors) == (expected, "")


@pytest.mark.parametrize(
    ("python", "complaint"),
    [
        ("exit 1", "Gunboat Umpire needs Python 3.11 or later, and this computer has none.\n"),
        ('[ "$1" = -B ] || { echo "The port is in use." >&2; exit 1; }', "The port is in use.\n"),
    ],
)
def test_a_failure_stays_in_the_window_until_enter_is_pressed(checkout, computer, python, complaint):
    computer("python3", python)
    keyboard, terminal = os.openpty()
    with double_click(checkout, LINUX, env=computer.environment, stdin=terminal) as window:
        assert window.stderr.readline() == complaint
        assert window.stdout.read(len(prompt := "\nPress Enter to close this window. ")) == prompt
        assert window.poll() is None
        os.write(keyboard, b"\n")
        assert window.wait(60) == 1
    os.close(keyboard)
    os.close(terminal)


def test_on_linux_it_opens_a_terminal_if_the_file_manager_gave_it_none(checkout, computer):
    computer("konsole", 'printf "%s\\n" "$@"')
    output, _ = double_click(checkout, LINUX, env=computer.environment | {"DISPLAY": ":9"}).communicate(timeout=60)
    assert output.splitlines() == ["-e", "sh", str(checkout.folder / LINUX)]


def test_line_ends_and_the_executable_bit_survive_a_git_that_converts_line_ends(tmp_path):
    git = ["git", "-c", "safe.directory=*", "-c", "core.autocrlf=true", "-C", CHECKOUT]
    shells = [MAC, LINUX, "scripts/launch.sh", "scripts/start", "scripts/bundle"]
    subprocess.run([*git, "checkout-index", f"--prefix={tmp_path}/", WINDOWS, *shells], check=True)

    assert [name for name in shells if b"\r" in (tmp_path / name).read_bytes()] == []
    assert [name for name in shells if not os.access(tmp_path / name, os.X_OK)] == ["scripts/launch.sh"]
    batch = (tmp_path / WINDOWS).read_bytes().decode("ascii")
    assert batch.count("\n") == batch.count("\r\n") > 0
    assert set(re.findall(r"(?:goto |call :)(\w+)", batch)) == set(re.findall(r"(?m)^:(\w+)", batch))
