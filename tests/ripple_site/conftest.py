import pytest

from tests.servers import scratch_database


@pytest.fixture
def database():
    with scratch_database() as settings:
        yield settings
