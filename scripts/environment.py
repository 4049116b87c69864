"""Makes the checkout's `.venv` and keeps it current, with the standard library alone.

A bundle has a copy of this file, which installs from the bundle's wheels into a folder on the computer itself.

`python3 -m scripts.environment EXTRA...` installs those extras of pyproject.toml and runs nothing.
"""

import hashlib
import importlib.util
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NoReturn

from scripts import CHECKOUT, IS_BUNDLE, WHEEL_LIST, WHEELS

__all__ = ["CHECKOUT", "NETWORK_TROUBLE", "PYTHON", "become", "prepare"]


def _own_folder() -> Path:
    """Not on the memory stick, which may be locked, slow, unable to hold links, or pulled out during the game."""
    place = {
        "win32": os.environ.get("LOCALAPPDATA") or "~/AppData/Local",
        "darwin": "~/Library/Application Support",
    }.get(sys.platform, os.environ.get("XDG_DATA_HOME") or "~/.local/share")
    return Path(place, "gunboat-umpire-program").expanduser()


VENV = _own_folder() if IS_BUNDLE else CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
UMPIRE = PYTHON.with_stem("umpire")
STAMP = VENV / "install.json"
UNFINISHED = VENV / "install.unfinished"
LOCK = VENV / "install.lock"
LOG = VENV / "install.log"
NETWORK_TROUBLE = re.compile(r"Retrying \(|ConnectionError|ProxyError|timed out|connection-failed")


@dataclass(frozen=True)
class Stamp:
    """What the last finished install was of. A virtual environment survives neither a move nor a new Python."""

    checkout: str
    interpreter: str
    recipe: str
    extras: list[str]

    @classmethod
    def for_now(cls, extras: list[str]) -> "Stamp":
        if IS_BUNDLE:
            return cls("a bundle", str(PYTHON.resolve()), hashlib.sha256(WHEEL_LIST.read_bytes()).hexdigest(), extras)
        recipe = b"\0".join((CHECKOUT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
        return cls(str(CHECKOUT), str(PYTHON.resolve()), hashlib.sha256(recipe).hexdigest(), extras)

    @classmethod
    def read(cls) -> "Stamp | None":
        try:
            return cls(**json.loads(STAMP.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    @property
    def is_current(self) -> bool:
        return PYTHON.exists() and UMPIRE.exists() and self == Stamp.for_now(self.extras)


def prepare(*extras: str) -> None:
    """Install the checkout and these extras, unless that is already done."""
    try:
        if not _has(extras):
            with _sole_installer():
                if not _has(extras):
                    _install_from_wheels() if IS_BUNDLE else _install(extras)
    except KeyboardInterrupt:
        sys.exit("The installation was interrupted. Run the same command again to finish it.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Gunboat Umpire cannot be installed in {VENV}: {error}")


def become(module: str, *arguments: str) -> NoReturn:
    """Run a module of `.venv` in this process's place, so that Ctrl+C and other signals reach it."""
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if sys.platform == "win32":
        # Windows has no true exec. Its console sends Ctrl+C to the child as well, so this process only waits.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _has(extras: tuple[str, ...]) -> bool:
    stamp = Stamp.read()
    return stamp is not None and stamp.is_current and set(extras) <= set(stamp.extras)


@contextmanager
def _sole_installer() -> Iterator[None]:
    """SQLite's is the standard library's one file lock that works everywhere and dies with its holder."""
    VENV.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(LOCK, timeout=0.5, isolation_level=None)) as lock:
        if not _taken(lock):
            _say("Waiting for another window to finish installing Gunboat Umpire...")
            while not _taken(lock):
                pass
        yield


def _taken(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def _install(extras: tuple[str, ...]) -> None:
    stamp = Stamp.read()
    wanted = sorted({*extras, *(stamp.extras if stamp else [])})
    if not _can_be_kept(stamp):
        _create()
    _say("Installing Gunboat Umpire. This needs the internet, and takes a minute or two...")
    # An interrupted pip may leave half a package that looks whole.
    afresh = ["--ignore-installed"] if UNFINISHED.exists() else []
    UNFINISHED.touch()
    target = f".[{','.join(wanted)}]" if wanted else "."
    options = ["--no-input", "--no-user", "--disable-pip-version-check", "--retries", "2", *afresh]
    installed = _succeeds(PYTHON, "-m", "pip", "install", *options, "-c", "constraints.txt", "-e", target)
    offline = not installed and NETWORK_TROUBLE.search(LOG.read_text("utf-8", "replace"))
    if installed:
        STAMP.write_text(json.dumps(asdict(Stamp.for_now(wanted))))
    # pip fetches everything before it changes anything, so a failure to fetch has left things as they were.
    if installed or (offline and not afresh):
        UNFINISHED.unlink()
    if offline:
        sys.exit("The internet is out of reach. Connect once and run this again; after that it works offline.")
    if not installed:
        sys.exit(f"The installation failed. The reason is at the end of {LOG}")


def _install_from_wheels() -> None:
    """With the bundle's own pip, since Debian's Python comes without one. The stamp is written last."""
    for line in WHEEL_LIST.read_text("utf-8").splitlines():
        digest, name = line.split()
        if not (WHEELS / name).is_file() or hashlib.sha256((WHEELS / name).read_bytes()).hexdigest() != digest:
            sys.exit(f"This copy is damaged: {WHEELS / name} is missing or changed. Copy the whole folder again.")
    _say(f"Installing Gunboat Umpire in {VENV}. This needs no internet, and takes a minute or two...")
    STAMP.unlink(missing_ok=True)
    _create("--without-pip")
    pip, *wheels = (Path(WHEELS.name, name) for name in WHEEL_LIST.read_text("utf-8").split()[1::2])
    options = ["--isolated", "--no-input", "--no-user", "--disable-pip-version-check", "--no-index", "--no-compile"]
    if not _succeeds(PYTHON, CHECKOUT / pip / "pip", "install", *options, *wheels):
        sys.exit(f"The installation failed. The reason is at the end of {LOG}")
    STAMP.write_text(json.dumps(asdict(Stamp.for_now([]))))


def _can_be_kept(stamp: Stamp | None) -> bool:
    """One that still works is added to, so that failing to fetch the test tools never costs a host the game."""
    if stamp and (stamp.checkout, stamp.interpreter) != (str(CHECKOUT), str(PYTHON.resolve())):
        return False
    if UNFINISHED.exists() and not (stamp and stamp.is_current):
        return False
    # Importing `scripts` is what refuses an old Python.
    return PYTHON.exists() and _succeeds(PYTHON, "-c", "import pip, scripts")


def _create(*options: str) -> None:
    if not IS_BUNDLE and not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        sys.exit("This Python lacks its venv module. On Debian or Ubuntu, run: sudo apt install python3-venv")
    # Whoever has activated .venv is running the very interpreter that is about to be deleted.
    maker = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    UNFINISHED.touch()
    for path in set(VENV.iterdir()) - {LOCK, UNFINISHED}:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    if not _succeeds(maker, "-m", "venv", *options, VENV):
        sys.exit(f"Python could not make a virtual environment. The reason is at the end of {LOG}")
    UNFINISHED.unlink()


def _succeeds(*command: str | Path) -> bool:
    with LOG.open("wb") as log:
        return subprocess.call(command, cwd=CHECKOUT, stdin=subprocess.DEVNULL, stdout=log, stderr=log) == 0


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


if __name__ == "__main__":
    prepare(*sys.argv[1:])
