"""Files that the host has chosen. A browser forgets them once sent, so they wait while their encoding is asked."""

import secrets
import time
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from engine.tables import encodings
from engine.tables.problems import Problem, refusal
from engine.tables.writing import zipped
from engine.tables.zips import MAX_BYTES, too_large

WAITING_SECONDS = 3600
# The fields of the form that go round again with the answer.
CARRIED = ("name", "share_out")


@dataclass(frozen=True)
class Upload:
    files: Mapping[str, bytes]
    encoding: str = encodings.UTF8


def received(request: HttpRequest, field: str) -> Upload:
    """The files just chosen or, with an answer, those that were waiting for it."""
    waiting = _waiting()
    if token := request.POST.get("waiting"):
        if (files := files_set_aside(token)) is None:
            raise refusal("Those files are no longer waiting. Choose them again.")
        waiting[token].unlink(missing_ok=True)
        encoding = request.POST.get("encoding", "")
        return Upload(files, encoding if encoding in encodings.USUAL else encodings.UTF8)
    chosen = request.FILES.getlist(field)
    if sum(file.size or 0 for file in chosen) > MAX_BYTES:
        raise too_large()
    return Upload({file.name or "": file.read() for file in chosen})


def question(request: HttpRequest, upload: Upload, problems: Iterable[Problem]) -> dict[str, Any] | None:
    """What "engine/web/encodings.html" shows, if naming an encoding might mend these problems."""
    undecoded = [problem.undecoded for problem in problems if problem.undecoded]
    if not (undecoded and upload.files and (readings := encodings.readings(undecoded))):
        return None
    token = set_aside(upload.files)
    return {
        "action": request.path,
        "fields": {"waiting": token} | {name: request.POST[name] for name in CARRIED if name in request.POST},
        "readings": [(name, encodings.USUAL[name], lines) for name, lines in readings.items()],
    }


def set_aside(files: Mapping[str, bytes]) -> str:
    """Keeps them for an hour, where any process can find them by the token."""
    token = secrets.token_hex(16)
    _folder().mkdir(parents=True, exist_ok=True)
    (_folder() / token).write_bytes(zipped(files))
    return token


def files_set_aside(token: str) -> dict[str, bytes] | None:
    try:
        with zipfile.ZipFile(_waiting()[token]) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except (KeyError, OSError):
        return None


def _waiting() -> dict[str, Path]:
    for path in _folder().glob("*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > WAITING_SECONDS:
                path.unlink()
    return {path.name: path for path in _folder().glob("*")}


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "scenarios" / ".waiting"
