"""The connections that a server's threads keep for as long as they live."""

import gc
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

from biaslab.store.store import Store


@pytest.fixture
def path(tmp_path):
    with Store.open(tmp_path / "results.db", create=True) as store:
        return store.path


def test_one_that_is_dropped_in_any_thread_gives_no_warning(path):
    with warnings.catch_warnings(record=True) as caught, ThreadPoolExecutor(1) as pool:
        warnings.simplefilter("always")
        stores = [Store.durable(path), pool.submit(Store.durable, path).result()]
        pool.shutdown()
        stores.clear()
        gc.collect()
    assert [str(warning.message) for warning in caught] == []
    assert not path.with_name("results.db-wal").exists()  # The last to close removes the log.
