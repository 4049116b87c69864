"""The folder that holds a host's games and its secret key."""

import os
import secrets
from functools import cache
from pathlib import Path

import platformdirs
from filelock import FileLock


def data_folder() -> Path:
    chosen = os.environ.get("UMPIRE_DATA")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("gunboat-umpire", False)


@cache
def secret_key(folder: Path) -> str:
    """Made on first use. The host's link is derived from it, so deleting the file replaces that link."""
    path = folder / "secret-key"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / "secret-key.lock"):
        if not (key := _kept_key(path)):
            path.touch(mode=0o600)
            path.write_text(key := secrets.token_urlsafe(48))
        return key


def _kept_key(path: Path) -> str:
    """A power cut can leave a new file full of rubbish, or of zeros, which anyone could guess."""
    try:
        key = path.read_text().strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return ""
    return "" if "\0" in key else key
