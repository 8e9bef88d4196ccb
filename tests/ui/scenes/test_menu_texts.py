"""Every menu, with the longest names there can be."""

import pytest

from ddz.games import GAMES
from ddz.net import limits
from ddz.net import messages as m
from ddz.ui.i18n import _

WIDE_NAME = "喆W🎴" * (limits.NAME_LENGTH // 3)


@pytest.mark.parametrize(("language", "large_text"), [("en", False), ("en", True), ("zh", False), ("zh", True)])
def test_no_text_is_clipped_overlaps_or_lacks_a_glyph(driver, session, network, title, language, large_text):
    def tour(*steps):
        for step in steps:
            driver.press("escape") if step is None else driver.click(_(step).format(n=2))
            driver.step()
            driver.step()
            assert driver.text_faults() == [], step

    driver.app.change_settings(language=language, large_text=large_text, recent_hosts=("192.168.100.200:65535",))
    session.switch_to(session.store.profiles.create(WIDE_NAME))
    tour("Who is playing?", "New player", None, "Delete", None, None)
    tour(*(game.title for game in GAMES.values()), "Anpu", "Seat {n}", None, None, "Join a game")

    friend = network.add_host(WIDE_NAME)
    master = friend.guest(WIDE_NAME)
    rules = m.Rules("paodekuai", {"ace_bomb": True, "must_play_spade_3": True, "last_card": "pays"}, 60, False, False)
    master.send(m.Create(rules, (m.Sitter(master.profiles[0]),), "W" * limits.TITLE_LENGTH))
    driver.step()
    tour("Enter the lobby", "Account", "Log in", None, "Create a room", None, "Join", None, None, None)

    tour("Host a game", "Change the rules", "Anpu", "Apply", "Seat {n}", None)
    guest = network.home.guest(WIDE_NAME)
    guest.send(m.Join(session.home.state.room.id, guest.profiles))
    guest.send(m.Say("W" * limits.CHAT_LENGTH))
    tour("I'm ready", "Fill with computers", "Seat {n}")
