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
        if not path.exists() or not path.read_text().strip():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(48))
        return path.read_text().strip()
