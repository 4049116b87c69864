"""Two ways to run out of room, neither of which touches the machine's own disk."""

import errno
import resource
import subprocess
from contextlib import contextmanager

MEGABYTES = 32
# The server's log is a file too, and stays under this. Its database is far past it.
LARGEST_FILE = 16 * 1024


@contextmanager
def small_disk(folder):
    """Yields whether a disk could be mounted here. If not, it is a plain folder."""
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={MEGABYTES}m", "tmpfs", folder]
    is_mounted = subprocess.run(mount, capture_output=True).returncode == 0
    try:
        yield is_mounted
    finally:
        if is_mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def full_disk(folder):
    assert folder.is_mount()
    films = folder / "holiday films"
    try:
        with films.open("wb", buffering=0) as stream:
            for _ in range(MEGABYTES + 1):
                stream.write(bytes(1024**2))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    try:
        yield
    finally:
        films.unlink()


@contextmanager
def stunted(process):
    """That one process can write nothing past the start of any file."""
    usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (LARGEST_FILE, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
