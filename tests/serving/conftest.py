from contextlib import ExitStack

import pytest

from benchmarks import faults
from tests.servers import required


@pytest.fixture(scope="package")
def cluster():
    """Two processes, with their PostgreSQL and their Redis."""
    with ExitStack() as stack:
        with required():
            started = stack.enter_context(faults.cluster())
        yield started
