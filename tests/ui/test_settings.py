import codecs

import pytest

from ddz.ui import settings
from ddz.ui.scene import Scene
from ddz.ui.settings import Settings, Setup
from tests.ui.driver import Driver


def test_settings_come_back_as_saved_even_after_notepad(tmp_path):
    path = tmp_path / "settings.json"
    saved = Settings(language="zh", setups={"doudizhu": Setup(("person", "easy", "normal"), {"bidding": "rob"}, 30)})
    settings.save(saved, path)
    path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
    assert settings.load(path) == (saved, None)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "content", [b"", b'{"pace": "\xff"}', b"[]", b'{"music_volume": 7}', b'{"felt": "tartan"}', b'{"pace": "nor']
)
def test_a_damaged_file_is_kept_aside(tmp_path, content):
    path = tmp_path / "settings.json"
    path.write_bytes(content)
    loaded, aside = settings.load(path)
    assert (loaded, aside.read_bytes(), path.exists()) == (Settings(), content, False)


def test_the_window_reports_a_damaged_file_and_remembers_its_size(data_folder):
    path = data_folder / settings.FILE_NAME
    path.write_text("{")
    driver = Driver((1000, 600))
    driver.open(Scene)
    driver.app.close()
    assert any("settings-damaged" in text for text in driver.texts)
    assert settings.load(path)[0].window_size == (1000, 600)


def test_a_change_that_cannot_be_saved_still_applies(driver, data_folder):
    driver.open(Scene)
    (data_folder / settings.FILE_NAME).unlink()
    (data_folder / settings.FILE_NAME).mkdir()
    driver.app.change_settings(pace="instant")
    driver.step()
    assert driver.app.settings.pace == "instant"
    assert any("could not be saved" in text for text in driver.texts)
