from contextlib import ExitStack, suppress
from urllib.error import HTTPError

import pytest

from benchmarks import faults
from benchmarks.visitor import Visitor
from tests.servers import required


def wait_until_healthy(site):
    for _ in range(20_000):
        with suppress(HTTPError):
            return Visitor(site.url, "").fetch("/healthz")
    pytest.fail("The site has not recovered.")


@pytest.fixture(scope="package")
def servers():
    with ExitStack() as stack:
        with required():
            started = stack.enter_context(faults.cluster())
        yield started


@pytest.fixture
def cluster(servers):
    """Two processes, with their PostgreSQL and their Redis, all recovered from the test before."""
    for site in servers[0]:
        wait_until_healthy(site)
    return servers
