"""Counts of views, presses and searches that found nothing. Nothing identifies the visitor.

Each process counts in memory, and `save` adds that to the database every half minute.
"""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from threading import Lock
from typing import Any

from django.db import Error, connection, transaction
from django.utils import timezone

from play.common import languages
from rules.models import DailyCount, Page

Kind = DailyCount.Kind

MOST_UNSAVED = 2000  # keys. Past this, no more are added of the kinds that a visitor can invent
INVENTABLE = (Kind.PLAY, Kind.FAILED_SEARCH)  # by a referrer, or a search
OF_PAGES = (Kind.VIEW, Kind.PLAY)
SEARCHES_KEPT = timedelta(days=90)
LONGEST_SUBJECT = 120
STARTS_PLAY = re.compile(r"/play/[\w-]+/(bots|room)/")
NOT_A_PAGE = re.compile(r"/(admin|game|play|room|static|uploads)/")
CRAWLER = re.compile(r"bot\b|crawl|spider|preview|facebookexternalhit|whatsapp", re.IGNORECASE)
# In SQL, since the ORM's upsert can replace a value, but not add to it.
ADD = (
    "INSERT INTO rules_dailycount (day, kind, subject, count) VALUES (%s, %s, %s, %s)"
    " ON CONFLICT (day, kind, subject) DO UPDATE SET count = rules_dailycount.count + excluded.count"
)

unsaved: Counter[tuple[date, str, str]] = Counter()
lock = Lock()


def count(kind: Kind, subject: str) -> None:
    key = timezone.localdate(), kind, subject[:LONGEST_SUBJECT]
    with lock:
        if kind not in INVENTABLE or key in unsaved or len(unsaved) < MOST_UNSAVED:
            unsaved[key] += 1


def count_failed_search(query: str) -> None:
    if words := "".join(filter(str.isprintable, " ".join(query.lower().split()))):
        count(Kind.FAILED_SEARCH, words)


class Counting:
    """ASGI middleware in front of the page cache, since Django's would not see cached pages."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def counting_send(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                count_request(scope, message["status"])
            await send(message)

        await self.application(scope, receive, counting_send)


def is_automatic(headers: Mapping[str, str]) -> bool:
    """Whether a crawler, a prefetch or one of our scripts made the request."""
    return (
        "hx-request" in headers
        or "sec-purpose" in headers
        or headers.get("referer", "").endswith("/offline.js")
        or bool(CRAWLER.search(headers.get("user-agent", "")))
    )


def count_request(scope: Any, status: int) -> None:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    path, referrer = scope["path"], headers.get("referer", "")
    if is_automatic(headers) or b"draft=" in scope["query_string"]:
        return
    if STARTS_PLAY.fullmatch(path):
        ours = re.match(rf"https?://{re.escape(headers.get('host', ''))}/", referrer)
        if ours and status == 302 and scope["method"] == "POST":
            count(Kind.PLAY, referrer[ours.end() - 1 :].partition("?")[0])
    elif status in (200, 304) and scope["method"] == "GET" and not NOT_A_PAGE.match(path):
        count(Kind.VIEW, path)


def save() -> None:
    with lock:
        batch = unsaved.copy()
        unsaved.clear()
    try:
        if batch:
            add_to_database(batch)
    except Error:
        with lock:  # for the next try
            unsaved.update(batch)
        raise


def add_to_database(batch: Counter[tuple[date, str, str]]) -> None:
    pages = {"/", *(f"/{path}/" for path in Page.objects.published().values_list("path", flat=True))}
    pages = {languages.prefix(language.code) + page for language in languages.offered() for page in pages}
    rows = [
        (str(day), str(kind), subject, times)
        for (day, kind, subject), times in sorted(batch.items())  # in one order, so processes can't deadlock
        if kind not in OF_PAGES or subject in pages
    ]
    old = DailyCount.objects.filter(kind=Kind.FAILED_SEARCH, day__lt=timezone.localdate() - SEARCHES_KEPT)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(ADD, rows)
        DailyCount.objects.filter(pk__in=old.values("pk")[:MOST_UNSAVED]).delete()  # in batches, to be brief
