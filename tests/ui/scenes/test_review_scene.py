import multiprocessing

import pytest
from msgspec.structs import replace

from ddz.ai.coach.findings import Chance, Mistake, Reason, Why
from ddz.ai.coach.review import review
from ddz.ai.coach.worker import Reviewer
from ddz.net import messages as m
from ddz.referee.view import PLAYING, Event
from ddz.store import Store
from ddz.ui.link.contest import Contests
from ddz.ui.scene import Scene
from ddz.ui.scenes.replay import ReplayScene
from ddz.ui.scenes.review import ReviewScene
from ddz.ui.scenes.review import scene as review_scene
from ddz.ui.scenes.review.graph import ChanceGraph
from ddz.ui.table.live import TableScene
from tests.store.samples import finished

NOT_NOW = "The coach is not available during a deal against other people"


class Told:
    """A reviewer that finds what the test tells it to."""

    failure = None

    def __init__(self, record, seat):
        self.chances, self.mistakes, self.is_running = [Chance(6, 0.5)], [], True

    def poll(self):
        self.is_running = False

    close = poll


@pytest.fixture
def told(driver, session, monkeypatch):
    monkeypatch.setattr(review_scene, "Reviewer", Told)
    driver.app.change_settings(reduced_motion=True)
    driver.open(Scene)


def mistake(move, cost=0.3, why=Why.MEASURED, cards=(0,)):
    played, better = Event(0, PLAYING, "pass", "Pass"), Event(0, PLAYING, "single", "Single", cards=cards)
    return Mistake(move, played, better, 0.9 - cost, 0.9, why == Why.PROVED, Reason(why, 1, 53, 2, 5))


def test_the_worker_finds_what_a_review_does_and_ends_with_the_scene(driver, session):
    deal = finished()
    deal = replace(deal, record=replace(deal.record, actions=deal.record.actions[:12]))
    driver.open(ReplayScene, deal)
    driver.click("Review")
    scene = driver.app.scene
    assert "The coach is thinking..." in driver.texts
    expected = list(review(deal.record, 0))
    driver.until(lambda: not scene.reviewer.is_running, patience=60)
    assert scene.reviewer.chances + scene.reviewer.mistakes == expected != []

    driver.click("Next seat")
    assert multiprocessing.active_children()
    driver.press("escape")
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_reported():
    reviewer = Reviewer(finished().record, 0)
    for worker in multiprocessing.active_children():
        worker.kill()
        worker.join()
    reviewer.poll()
    assert (reviewer.is_running, reviewer.failure.code) == (False, "interrupted")


def test_the_costliest_mistakes_are_reached_by_mouse_graph_and_keys(driver, told):
    scene = driver.open(ReviewScene, finished(), 0)
    card = scene.reel.view(20, 0).hand[0]
    scene.reviewer.mistakes = [mistake(8), mistake(14, 0.1), mistake(20, 0.5, cards=(card,)), mistake(26)]
    driver.wait(0.3)
    assert "The 3 costliest of 4 mistakes" in driver.texts
    assert "Move 15" not in driver.labels
    assert scene.move == 8

    driver.click("Move 21")
    assert (scene.move, scene.board.picker.selected) == (20, {card})
    for key, move in [("down", 26), ("down", 8), ("up", 26), ("left", 25), ("up", 20)]:
        driver.press(key)
        assert scene.move == move
    graph = next(widget for widget in scene.built().widgets if isinstance(widget, ChanceGraph))
    driver.click_at(graph.place(12, 0.1))
    assert (scene.move, scene.board.picker.selected) == (12, set())
    driver.click_at(graph.place(26.5, 0.9))
    assert scene.move == 26


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_reason_fits_its_note(driver, told, language):
    driver.app.change_settings(language=language, large_text=True)
    scene = driver.open(ReviewScene, finished(), 0)
    for first in range(0, len(Why), 3):
        whys = enumerate(list(Why)[first : first + 3])
        scene.reviewer.mistakes = [mistake(8 + 6 * n, why=why, cards=tuple(range(1 + 9 * n))) for n, why in whys]
        driver.app.refresh()
        driver.step(0.2)
        assert driver.text_faults() == []


@pytest.mark.parametrize(("scores", "word"), [((1, -1), "Well played!"), ((-1, 1), "No clear mistakes")])
def test_a_deal_without_mistakes_gets_a_kind_word(driver, told, scores, word):
    driver.open(ReviewScene, finished(game="duel", scores=scores), 0)
    assert word not in driver.texts
    driver.wait(0.3)
    assert word in driver.texts


def test_the_review_gives_way_to_a_deal_against_other_people(driver, session, network, told):
    bo = network.add_host("Chen").guest("Bo")
    bo.send(m.Create(m.Rules("duel"), (m.Sitter(bo.profiles[0]),), "Duel"))
    network.settle()
    link = session.visit([bo.machine.address])
    link.send(m.Join(bo.state.room.id, (session.profile.id,)))
    link.send(m.Ready())
    driver.until(lambda: link.state)
    scene = driver.open(ReviewScene, finished(), 0)
    assert driver.app.scene is scene
    assert not driver.widget("Play from here").enabled

    bo.send(m.Ready())
    driver.until(lambda: isinstance(driver.app.scene, TableScene))
    assert scene not in driver.app.scenes
    assert driver.open(ReviewScene, finished(), 0) not in driver.app.scenes
    assert NOT_NOW in driver.texts
    with Store() as other_window:
        assert Contests(other_window).anywhere()
        link.close()
        assert not Contests(other_window).anywhere()


@pytest.mark.parametrize("people", [1, 2])
def test_a_deal_at_one_screen_bars_the_coach_only_if_another_person_plays(driver, session, told, people):
    other = m.Sitter(session.store.profiles.create("Bo", 1).id) if people == 2 else m.Sitter(level="easy")
    session.play(m.Rules("duel"), [m.Sitter(session.profile.id), other])
    driver.until(lambda: isinstance(driver.app.scene, TableScene))
    assert (driver.open(ReviewScene, finished(), 0) in driver.app.scenes) == (people == 1)


def test_a_deal_in_another_window_bars_the_coach(driver, session, told):
    with Store() as other_window:
        contests = Contests(other_window)
        contests.follow(True, other_window.profiles.create("Bo", 1))
        assert driver.open(ReviewScene, finished(), 0) not in driver.app.scenes
        contests.follow(False, session.profile)
    assert driver.open(ReviewScene, finished(), 0) in driver.app.scenes
