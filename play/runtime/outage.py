"""Whether the database is answering. The clock finds out, ten times a second."""

import logging

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

ERRORS = (InterfaceError, OperationalError)
NOTICE = "The site can’t save moves just now. Your game is safe, and its clock is stopped."

under_way = False  # while it is, sockets answer by themselves, and don't queue up to time out one by one


def begin(error: Exception) -> None:
    global under_way
    if not under_way:
        logger.error("The database is not answering: %s", error)
    under_way = True


def end() -> None:
    global under_way
    if under_way:
        logger.warning("The database is answering again")
    under_way = False
