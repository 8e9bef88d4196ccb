"""Well-formed requests in any order, from anyone, never break the host."""

from random import Random

import pytest

from ddz.games import GAMES
from ddz.net import messages as m
from tests.host.rig import Rig


def any_request(rng, rig, window):
    profiles = tuple(rng.sample(window.profiles, rng.randint(1, len(window.profiles))))
    rules = m.Rules(rng.choice(list(GAMES)), clock=rng.choice((0, 15)), pace=rng.choice(("instant", "normal")))
    saved = [room.id for lobby in window.all(m.Lobby)[-1:] for room in lobby.saved]
    room = rng.choice([*(room.id for room in rig.host.rooms), *saved, "gone"])
    seats = (*map(m.Sitter, profiles), *[m.Sitter(level="easy")] * rng.randrange(3))
    return rng.choice(
        [
            m.Create(rules, seats, private=window.is_owner and rng.random() < 0.5),
            m.Join(room, profiles, watch=rng.random() < 0.3),
            m.Join(room, profiles),
            m.QuickMatch(rules, profiles, rng.choice(("", "Ours"))),
            m.Resume(room),
            m.Leave(rng.random() < 0.5),
            m.Configure(rules),
            m.SetSeat(rng.randrange(5), rng.choice(("", "easy"))),
            m.ResetScores(),
            m.Pause(rng.random() < 0.3),
            m.Prefer("instant", rng.random() < 0.5),
            m.Say("hi", seat=rng.choice((None, 0, 9))),
            m.Look(),
            *[m.Fill("easy"), m.Ready(), m.Auto(True, rng.choice((None, None, 1)))] * 2,
        ]
    )


@pytest.mark.parametrize("seed", range(2))
def test_every_screen_is_always_shown_where_it_is(tmp_path, caplog, seed):
    rng, rig = Random(seed), Rig(tmp_path, seed)
    windows = [rig.window("Ann", "Bo", owner=True), rig.window("Cy", "Di"), rig.window("Ed"), rig.window("Flo")]
    for _ in range(300):
        window, luck = rng.choice(windows), rng.random()
        if not window.is_up:
            window.connect()
        elif luck < 0.05:
            window.hang_up()
        elif luck < 0.06:
            rig.restart()
        elif luck < 0.08:
            rig.wait(35)
        elif luck > 0.3 or window.state is None or window.state.paused or not window.answer():
            window.send(any_request(rng, rig, window))
        rig.wait(0.5)

        assert not caplog.records
        seated = [player for room in rig.host.rooms for player in room.seating.people]
        assert len(seated) == len(set(seated))
        assert all(room.seating.master in room.seating.people for room in rig.host.rooms)
        for window in (window for window in windows if window.is_up):
            room = window.screen.room
            assert (window.state and window.room) == (room and room.info())
            assert [each for each in rig.host.rooms if window.screen in each.screens] == ([room] if room else [])
    rig.close()
