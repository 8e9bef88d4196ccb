import pytest

from ddz.games import make_game
from ddz.net import messages as m
from tests.host.rig import Rig


@pytest.fixture
def rig():
    rig = Rig()
    yield rig
    rig.close()


@pytest.fixture
def table(rig):
    """Makes a network room with a person at a window of its own in every seat, and deals."""

    def deal(game="doudizhu", **rules):
        seats = make_game(game, rules.get("options")).seats
        first, *others = windows = [rig.window(name) for name in ("Ann", "Bo", "Cy", "Di")[:seats]]
        first.create(game, **rules)
        for window in others:
            window.join(first)
        for window in windows:
            window.send(m.Ready())
        return windows

    return deal
