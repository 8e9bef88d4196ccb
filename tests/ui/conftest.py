import pytest

from tests.ui.driver import Driver


@pytest.fixture
def driver(data_folder):
    """An app in English at 960 by 540, with no scene yet."""
    driver = Driver()
    yield driver
    driver.app.close()
