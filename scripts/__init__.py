"""Every launcher imports this first, so it is the one file that an old Python must be able to read."""

import sys

OLDEST_PYTHON = (3, 11)

if sys.version_info < OLDEST_PYTHON:
    sys.exit(
        f"Gunboat Umpire needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
        "Get a newer one from https://www.python.org/downloads/ and try again."
    )
