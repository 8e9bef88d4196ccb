import pytest

from ddz.store import Store


@pytest.fixture
def store(data_folder):
    with Store() as store:
        yield store


@pytest.fixture
def ann(store):
    return store.profiles.create("Ann", 3)
