import pytest

from ddz.ui import settings
from ddz.ui.scene import Scene
from ddz.ui.scenes.settings import SettingsScene


@pytest.fixture(autouse=True)
def _opened(driver):
    driver.open(Scene)
    driver.open(SettingsScene)


def test_changes_are_saved_at_once(driver, data_folder):
    for label in "Male", "Instant", "Four-colour deck", "Wine", "Indigo":
        driver.click(label)
    saved, _ = settings.load(data_folder / settings.FILE_NAME)
    assert (saved.voice, saved.pace, saved.four_colours) == ("male", "instant", True)
    assert (saved.felt, saved.card_back) == ("wine", "indigo")


def test_the_language_changes_at_once_and_keeps_the_focus(driver):
    driver.press("tab", "left")
    assert "设置" in driver.texts
    driver.press("left")
    assert "Settings" in driver.texts
