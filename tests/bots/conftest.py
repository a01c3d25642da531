import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True, scope="module")
def _one_thread():
    """On a busy machine, numpy's threads spend most of their time waiting for each other."""
    with threadpool_limits(1):
        yield
