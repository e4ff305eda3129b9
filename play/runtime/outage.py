"""Whether the database is answering. The search for due deadlines finds out, ten times a second."""

import logging

from django.db import InterfaceError, OperationalError

from play.words import _

logger = logging.getLogger(__name__)

ERRORS = (InterfaceError, OperationalError)
NOTICE = _("The site can’t save moves just now. Your game is safe, and its clock is stopped.")

under_way = False  # meanwhile sockets answer without a query, which would only time out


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
