import pytest


@pytest.fixture
def ann(store):
    return store.profiles.create("Ann", 3)
