import pytest

from ddz.games import make_game
from ddz.net.messages import Rules, Sitter
from ddz.ui.scene import Scene
from ddz.ui.table.live import TableScene


@pytest.fixture
def seated(driver, session):
    """Deals a private game through the real host, and gives the table."""

    def deal(game="doudizhu", people=1, pace="instant", start_from=None, **rules):
        driver.app.change_settings(pace=pace)
        driver.open(Scene)
        guests = [session.store.profiles.create("W" * 23 + str(number), number) for number in range(1, people)]
        sitters = [Sitter(profile.id) for profile in (session.profile, *guests)]
        sitters += [Sitter(level="normal")] * (make_game(game, rules.get("options")).seats - people)
        session.play(Rules(game, pace=pace, **rules), sitters, start_from)
        driver.until(lambda: isinstance(driver.app.scene, TableScene))
        return driver.app.scene

    return deal
