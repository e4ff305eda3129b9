"""Doing what a form asks once, however often it arrives, and giving each repeat the first answer.

It is for forms that make or spend something. A form that changes a table needs none of this, since it
names the state that it wants.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from play.common import sql
from play.models import Receipt

RECEIPT_LASTS = timedelta(minutes=5)
# Makes the page's row, or locks it by an update that changes nothing. In SQL, since each new game needs it.
LOCK = """
    INSERT INTO play_receipt (page, asked, answer, at) VALUES (%s, '', '', %s)
    ON CONFLICT (page) DO UPDATE SET page = excluded.page RETURNING answer, asked = %s AND at > %s
"""


class Submission(NamedTuple):
    page: str  # a key that only one drawing of one page holds. Empty from a script that sends none
    asked: object  # all that it asks for, as anything that JSON can write


def once(submission: Submission, do: Callable[[], str]) -> str:
    """The answer of `do`, or the one that it gave when the page last asked, if that was for the same thing.

    A repeat that comes while the first is being done waits for its transaction. An empty answer is not kept.
    """
    if not submission.page:
        return do()
    page, asked = (sha256(json.dumps(each).encode()).hexdigest() for each in submission)
    now = timezone.now()
    with transaction.atomic():
        ((answer, is_repeat),) = sql.run(LOCK, page, sql.stored(now), asked, sql.stored(now - RECEIPT_LASTS))
        if not (answer and is_repeat):
            answer = do()
            Receipt.objects.filter(page=page).update(asked=asked, answer=answer, at=now)
        return str(answer)


def forget(answer: str) -> None:
    """Once what a form did has been undone, a repeat must not get its answer."""
    Receipt.objects.filter(answer=answer).delete()
