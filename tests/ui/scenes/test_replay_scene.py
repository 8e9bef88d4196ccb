import pytest
from msgspec.structs import replace

from ddz.games import GAMES
from ddz.net.messages import Auto
from ddz.referee.deal import Deal
from ddz.ui.scene import Scene
from ddz.ui.scenes.replay import ReplayScene, open_replay
from ddz.ui.scenes.replay.scene import SECONDS_A_MOVE
from ddz.ui.table.live import TableScene
from ddz.ui.widgets import Slider
from tests.store.samples import finished


def replay(driver, game="doudizhu", seat=0, move=0):
    driver.open(Scene)
    return driver.open(ReplayScene, finished(game=game), seat, move)


def position(scene):
    return Deal.replay(scene.reel.game, scene.finished.record, scene.move)


@pytest.mark.parametrize(("game", "language"), list(zip(GAMES, ["en", "zh"] * 2, strict=True)))
def test_every_move_shows_all_hands_or_only_what_the_seat_saw(driver, game, language):
    driver.app.change_settings(language=language, reduced_motion=True)
    scene = replay(driver, game, seat=1)
    while not scene.view.result:
        hands = position(scene).table.hands
        assert set().union(*hands) <= scene.board.face_up
        assert driver.text_faults() == []
        driver.press("h")
        assert scene.board.view == replace(position(scene).view(1), prompt=None)
        assert set().union(*hands) & scene.board.face_up == hands[1]
        driver.press("h", "right")
    assert scene.move == len(scene.finished.record.actions)
    assert driver.text_faults() == []


def test_the_keys_and_the_mouse_move_through_the_deal(driver):
    scene = replay(driver, move=5)
    last = scene.reel.last_move
    for key, move in ("left", 4), ("end", last), ("right", last), ("home", 0), ("left", 0):
        driver.press(key)
        assert f"{move} / {last}" in driver.texts
    for label, move in ("Next move", 1), ("To the end", last), ("Previous move", last - 1), ("To the start", 0):
        driver.click(label)
        assert scene.move == move
    slider = next(widget.box for widget in scene.built().widgets if isinstance(widget, Slider))
    driver.drag((slider.right - 2, slider.centre[1]), slider.centre)
    assert abs(scene.move - last / 2) <= 1


def test_playing_runs_to_the_result_and_then_starts_over(driver):
    scene = replay(driver)
    scene.go_to(scene.reel.last_move - 3)
    driver.press("space", "space")
    driver.step(2 * SECONDS_A_MOVE)
    assert scene.move == scene.reel.last_move - 2
    driver.press("space")
    driver.wait(3 * SECONDS_A_MOVE, frame=SECONDS_A_MOVE)
    assert position(scene).result.headline in driver.texts
    assert not driver.widget("Play from here").enabled
    driver.click("Play")
    assert scene.move == 0


def test_any_seat_can_come_to_the_bottom(driver):
    scene = replay(driver, "anpu")
    driver.click_at(scene.board.place_of(2).avatar.centre)
    assert scene.board.bottom == 2
    driver.click("Next seat")
    driver.press("up")
    assert scene.board.bottom == 0
    driver.click("Hide hands")
    assert scene.board.face_up == position(scene).table.hands[0] | set(scene.view.pool)
    assert driver.text_faults() == []


def test_a_record_that_no_longer_holds_is_explained(driver):
    menu, deal = driver.open(Scene), finished()
    open_replay(driver.app, replace(deal, record=replace(deal.record, actions=deal.record.actions * 2)), 0)
    driver.wait(0.5)
    assert driver.app.scene is menu
    assert "The deal is over" in driver.texts


@pytest.mark.parametrize("game", ["doudizhu", "anpu"])
def test_play_from_here_takes_over_a_seat_and_does_not_count(driver, session, game):
    scene = replay(driver, game, move=12)
    deal = position(scene)
    seat = deal.prompt.seat
    driver.press("return")
    driver.click(scene.board.players[seat].name)
    assert driver.text_faults() == []
    driver.click("Start")
    driver.until(lambda: isinstance(driver.app.scene, TableScene))
    assert driver.app.scene.board.view == deal.view(seat)

    session.home.send(Auto(True))
    driver.until(lambda: session.home.state.deal.public.result, frame=2)
    driver.wait(1, frame=0.5)
    assert list(session.store.deals) == []
    session.home.leave()
    driver.until(lambda: driver.app.scene is scene)
