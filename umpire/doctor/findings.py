from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    OK = "ok"
    WARNING = "warning"
    PROBLEM = "problem"


@dataclass(frozen=True)
class Finding:
    """A problem stops a game or puts it at risk. A warning may be just as the host meant it."""

    check: str
    status: Severity
    found: str
    remedy: str = ""


def first_line(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).partition("\n")[0].rstrip(".")
