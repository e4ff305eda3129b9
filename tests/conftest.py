import inspect

import pytest
import time_machine
from asgiref.sync import async_to_sync, sync_to_async
from django.apps import apps
from django.db import connection, transaction
from django.utils import translation
from hypothesis import HealthCheck, settings

from benchmarks.servers import Site
from play.common import limits, outage, workers
from play.judging import queue
from play.tables import store, writer
from rules.editing import files
from rules.reading import cache, counts
from site_config import asgi
from tests.play.people import Person, Time, play_on
from tests.servers import HURRIED

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs an async test so that its queries come back to this thread, inside the test's transaction."""
    if inspect.iscoroutinefunction(pyfuncitem.obj):
        names = inspect.signature(pyfuncitem.obj).parameters
        async_to_sync(pyfuncitem.obj)(**{name: pyfuncitem.funcargs[name] for name in names})
        return True
    return None


@pytest.fixture(autouse=True)
def fresh_process():
    store.known.clear()
    queue.waiting.clear()
    workers.SPARE_TIME.full_at = 0
    outage.under_way = False
    cache.copies.clear()
    counts.unsaved.clear()
    limits.limiter.cache_clear()
    limits.redis_state.clear()
    translation.deactivate()  # Django's test client leaves the last request's language active


@pytest.fixture(autouse=True)
def queries_on_this_thread(monkeypatch):
    """The writer's thread, and those that requests are lent, would be outside the test's transaction."""
    monkeypatch.setattr(asgi.page_cache, "application", asgi.django_application)
    monkeypatch.setattr(writer, "run", lambda work: sync_to_async(transaction.atomic(work))())


@pytest.fixture
def time(db):
    with time_machine.travel(1_800_000_000, tick=False) as traveller:
        yield Time(traveller)


@pytest.fixture
def ann(time):
    return Person("Ann")


@pytest.fixture
def bob(time):
    return Person("Bob")


@pytest.fixture
def cy(time):
    return Person("Cy")


@pytest.fixture
def match(ann, bob):
    """An UnderTen match that Ann opens and Bob follows."""
    ann.open("room")
    bob.join(ann.code)
    ann.press("start")
    return ann.code


@pytest.fixture
def finished(ann, bob, time):
    """A single round between Ann, who hosts, and Bob."""
    ann.open("room", mode="round")
    bob.join(ann.code)
    ann.press("start")
    return play_on(time, ann, bob)


@pytest.fixture
def heard():
    """`heard(signal, "name")` is a list that gets that argument each time the signal is sent."""
    receivers = []  # a signal holds them only weakly

    def listen(signal, name):
        values = []
        receivers.append((signal, lambda **sent: values.append(sent[name])))
        signal.connect(receivers[-1][1])
        return values

    yield listen
    for signal, receiver in receivers:
        signal.disconnect(receiver)


shipped_inserts = {}  # each table's INSERT statement, and the rows to run it with


@pytest.fixture
def shipped(db):
    """The shipped content, which is read from its files once and after that only copied."""
    with connection.cursor() as cursor:
        if not shipped_inserts:
            with time_machine.travel(1_750_000_000):  # before any test's own time
                files.load_shipped()
            for table in (model._meta.db_table for model in apps.get_app_config("rules").get_models()):
                rows = cursor.execute(f"SELECT * FROM {table}").fetchall()
                # Columns go by name, since a test that migrates may leave them in another order.
                columns = ", ".join(f'"{column[0]}"' for column in cursor.description)
                blanks = ", ".join("%s" for _ in cursor.description)
                shipped_inserts[f"INSERT INTO {table} ({columns}) VALUES ({blanks})"] = rows
            return
        for statement, rows in shipped_inserts.items():
            cursor.executemany(statement, rows)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), HURRIED) as site:
        yield site
        assert site.log.read_text() == ""


@pytest.fixture
def pieces(monkeypatch):
    """The workers' work is done in this process, and listed. Each piece of spare time costs a second."""
    done = []

    async def in_spare_time(timed, work, *arguments):
        done.append(arguments)
        return work(*arguments), 1

    async def at_once(work, *arguments):
        return work(*arguments)

    monkeypatch.setattr(workers.FOR_REVIEWS, "run", in_spare_time)
    monkeypatch.setattr(workers.FOR_TABLES, "run", at_once)
    monkeypatch.setattr(workers.SpareTime, "LOOK_EVERY", 0)
    return done
