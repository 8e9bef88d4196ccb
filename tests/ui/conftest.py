import pytest

from ddz.ui.link import Session
from ddz.ui.scenes.title import TitleScene
from tests.ui.driver import Driver
from tests.ui.network import Network


@pytest.fixture
def driver(data_folder):
    """An app in English at 960 by 540, with no scene yet."""
    driver = Driver()
    yield driver
    driver.app.close()


@pytest.fixture
def network(driver, tmp_path):
    return Network(driver, tmp_path)


@pytest.fixture
def session(driver, network):
    """The app's session, with a real host in this process and on the driver's clock."""
    driver.app.session = Session(driver.app, network)
    return driver.app.session


@pytest.fixture
def title(driver, session):
    """The title menu, with its player logged in and the computer players at full speed."""
    driver.app.change_settings(pace="instant", reduced_motion=True)
    scene = driver.open(TitleScene)
    scene.cancel_timers()  # no test needs the warm-up
    driver.step()
    return scene
