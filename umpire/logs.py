"""A link that gives a seat, or the lobby, is a secret, and Django logs the path of a request that fails."""

import logging
import re

SECRET = re.compile(r"(/join/|/host/|/take-home/[\w-]+/|Bearer |Key \((?:token|code|browser)\)=\()[^\s)'\"]+")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub(r"\1[hidden]", super().format(record))
