"""People who share a screen see nothing of each other's secrets, in any frame."""

import pytest

from ddz.games import GAMES, make_game
from ddz.ui import art
from ddz.ui.canvas import Canvas
from ddz.ui.table import gauges, seats
from tests.ui.table.playing import play_to_the_result, play_until, take_a_turn


class Onlooker:
    """Notes all that each frame paints of cards, roles and the counter, and holds it against what is public."""

    def __init__(self, driver, table, monkeypatch):
        self.driver, self.table = driver, table
        self.cards, self.roles, self.counted = set(), {}, False
        self.curtains, self.last_seen = 0, None
        self._watch(monkeypatch, art, "face", lambda card, *_, **__: self.cards.add(card))
        self._watch(monkeypatch, art, "mini_face", lambda card, *_: self.cards.add(card))
        self._watch(monkeypatch, Canvas, "still", self._note_still)
        self._watch(monkeypatch, driver.app, "draw", self._judge)
        # Pictures that are rendered ahead of need are not painted.
        monkeypatch.setattr(table.board, "_renderings", lambda canvas: iter(()))
        table.board._to_render.clear()

    @staticmethod
    def _watch(monkeypatch, owner, name, note):
        original = getattr(owner, name)

        def watched(*arguments, **more):
            outcome = original(*arguments, **more)
            note(*arguments, **more)
            return outcome

        monkeypatch.setattr(owner, name, watched)

    def _note_still(self, canvas, paint, *arguments):
        self.counted |= paint is gauges.draw_counter
        if paint is seats.draw_seat:
            _, player, seat, _ = arguments
            self.roles[player] = seat.role

    def _judge(self):
        deal, behind_curtain = self.table.link.state.deal, "Pass the screen to" in self.driver.texts
        public = deal.public
        if behind_curtain:
            self.curtains += 1
            self.last_seen = None
            assert not self.counted
            assert not self.table.picker.selected
            assert "Hint" not in self.driver.texts
            assert self.driver.text_faults() == []
        elif "Hint" in self.driver.texts or "Can't beat" in self.driver.labels or self._is_asked(deal):
            assert self.last_seen in (None, public.turn), "the screen changed hands without a curtain"
            assert self.table.board.bottom == public.turn
            assert self.roles
            self.last_seen = public.turn
        allowed = public if self.last_seen is None else deal.views[self.last_seen]
        known = {card for cards in (*(seat.known for seat in public.seats), public.kitty) for card in cards}
        assert self.cards <= known.union(allowed.hand, *(event.cards for event in public.log))
        for player, seat in zip(self.table.board.players, allowed.seats, strict=True):
            assert self.roles.get(player) in (None, seat.role)
        self.cards, self.roles, self.counted = set(), {}, False

    def _is_asked(self, deal):
        prompt = deal.views[deal.public.turn].prompt if deal.public.turn in deal.views else None
        return prompt is not None and any(button.label in self.driver.labels for button in prompt.buttons)


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_deal_leaks_nothing_in_any_frame(driver, seated, monkeypatch, game):
    table = seated(game, people=max(2, make_game(game).seats - 1))
    onlooker = Onlooker(driver, table, monkeypatch)
    play_to_the_result(driver, table)
    assert onlooker.curtains > 2
    assert "Play again" in driver.labels


def test_a_second_press_of_enter_does_not_lift_the_next_curtain(driver, seated):
    table = seated("duel", people=2)
    play_until(driver, table, lambda: table.view.prompt)
    driver.press("h", "return", "return")
    assert {"Pass the screen to", "Since your last turn"} <= set(driver.texts)
    assert table.view.seat is None


def test_a_sealed_double_leaves_the_screen_at_once(driver, seated):
    table = seated(people=3, options={"bidding": "random", "doubling": "open"})
    play_until(driver, table, lambda: table.view.prompt)
    driver.click("Double")
    driver.step()
    assert "Decided" in driver.texts
    assert not {"Double", "×2"} & set(driver.texts)


def test_someone_on_auto_play_is_not_called_until_they_are_back(driver, seated):
    table = seated("duel", people=2, pace="normal")
    play_until(driver, table, lambda: table.view.prompt)
    away = table.view.seat
    driver.click("Auto-play")
    driver.step()
    play_until(driver, table, lambda: table.view.prompt and table.view.seat != away)
    take_a_turn(driver, table)
    driver.until(lambda: table.view.prompt, frame=0.5)
    driver.click("I'm back")
    take_a_turn(driver, table)
    assert table.viewer.awaited == away
