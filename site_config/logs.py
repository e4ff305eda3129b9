"""Our own code logs no secret, but a library may quote an address or a query."""

import logging
import re

SECRET = re.compile(r"(?<=sesame=)[^\s&'\"]+|\b[0-9a-f]{64}\b")


class SecretHidingFormatter(logging.Formatter):
    """Blanks sign-in tokens and seeds."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub("[secret]", super().format(record))
