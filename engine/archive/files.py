"""A file is written whole or not at all, so a power cut or a full disk never spoils the one that was there."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

UNFINISHED = ".unfinished"
RETRY_SECONDS = (0.02, 0.05, 0.1, 0.3, 0.5)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Only its owner may read it: an archive holds every secret and every seat's card."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(4)}{UNFINISHED}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _put_in_place(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _put_in_place(draft: Path, target: Path) -> None:
    """Windows will not rename a file while another program has it open, as a virus scanner has each new one."""
    for pause in RETRY_SECONDS:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
