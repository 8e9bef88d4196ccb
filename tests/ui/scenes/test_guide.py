from random import Random

import pygame
import pytest

from ddz.games import GAMES
from ddz.referee.deal import Deal
from ddz.referee.record import Action
from ddz.rules.cards import RANKS, card_named, rank_of
from ddz.ui.i18n import _, pgettext
from ddz.ui.scenes.guide import GuideScene, LessonChooser
from ddz.ui.scenes.guide.lesson import LEARNER, Ask, Course, Tell
from ddz.ui.scenes.guide.lessons import LESSONS
from ddz.ui.scenes.guide.table import REPLY_PAUSE
from ddz.ui.scenes.rulebook import RuleBookScene
from ddz.ui.table.live import TableScene
from ddz.ui.table.result import ResultDialog
from tests.ui.table.positions import grip

every_lesson = pytest.mark.parametrize("game", GAMES)
NUDGE = "That is allowed too! For now, try the marked move"
OFFER = "New here? Learn to play"


def by_mouse(driver, scene):
    """Does what the step's words say, and presses the button that is marked."""
    step, wanted = scene.course.step, scene.course.wanted()
    if wanted is None:
        driver.click(pgettext("lesson", "Next"))
        return
    if "Drag from" in step.text:
        driver.drag(grip(scene, wanted.cards[-1]), grip(scene, wanted.cards[0]))
    elif "Hint" in step.text:
        driver.click_at(scene.marked_button().box.centre)
    elif "Click a" in step.text:
        driver.click_at(grip(scene, wanted.cards[-1]))
    else:
        for card in wanted.cards:
            if card not in scene.picker.selected:
                driver.click_at(grip(scene, card))
    assert driver.text_faults() == []
    if "right-click" in step.text:
        driver.click_at(driver.app.canvas.area.centre, pygame.BUTTON_RIGHT)
    else:
        driver.click_at(scene.marked_button().box.centre)


def by_keyboard(driver, scene):
    wanted = scene.course.wanted()
    if wanted == Action():
        driver.press("space")
    else:
        ranks = [RANKS[rank_of(card)].replace("T", "0").lower() for card in wanted.cards] if wanted else []
        driver.press(*ranks, "return")


def follow(driver, scene, do_step=by_keyboard, until=lambda step: False):
    while (step := scene.course.step) and not until(step):
        done = scene.course.steps_done
        assert driver.text_faults() == []
        do_step(driver, scene)
        assert scene.course.steps_done == done + 1, step.text
        while scene.course.awaits_reply:
            assert driver.text_faults() == []
            driver.step(REPLY_PAUSE + 0.01)


def asked_for(driver, game, move):
    scene = driver.open(GuideScene, LESSONS[game])
    follow(driver, scene, until=lambda step: isinstance(step, Ask) and step.move == move)
    return scene


@every_lesson
def test_the_referee_accepts_the_lesson_and_the_learner_wins(game):
    course = Course(LESSONS[game])
    for step in course.lesson.steps:
        assert course.step == step
        assert course.deal.result or course.deal.prompt.seat == LEARNER
        if isinstance(step, Tell):
            course.read_on()
        else:
            assert course.attempt(course.wanted())
        while course.awaits_reply:
            course.reply()
    assert course.step is None
    assert LEARNER in Deal.replay(course.game, course.deal.record).result.winners


@pytest.mark.parametrize(("game", "card"), [("paodekuai", "3s"), ("anpu", "4d")])
def test_the_learner_holds_the_card_that_earns_the_lead(game, card):
    assert card_named(card) in Course(LESSONS[game]).deal.view(LEARNER).hand


@every_lesson
@pytest.mark.parametrize(
    ("do_step", "language", "large_text"),
    [(by_mouse, "en", True), (by_keyboard, "zh", True)],
)
def test_a_lesson_is_played_to_the_win(driver, title, game, do_step, language, large_text):
    driver.app.change_settings(language=language, large_text=large_text)
    follow(driver, driver.open(GuideScene, LESSONS[game]), do_step)
    assert isinstance(driver.app.scene, ResultDialog)
    assert driver.widget(_("Play a real deal")).default
    assert driver.text_faults() == []


def test_the_end_leads_to_the_rule_book_and_to_a_real_deal_of_that_game(driver, session, title):
    follow(driver, driver.open(GuideScene, LESSONS["anpu"]))
    driver.click("See the table")
    driver.click("Show result")
    driver.click("Rule book")
    assert isinstance(driver.app.scene, RuleBookScene)
    driver.press("escape", "return")
    driver.step()
    assert [type(scene) for scene in driver.app.scenes[1:]] == [TableScene]
    assert session.home.state.room.rules.game == "anpu"


@pytest.mark.parametrize(("move", "keys"), [("call", ["space"]), ("3", ["4", "return"]), ("2", ["space"])])
def test_another_legal_move_gets_a_nudge_and_the_hint_leads_on(driver, title, move, keys):
    scene = asked_for(driver, "doudizhu", move)
    made = len(scene.course.deal.actions)
    driver.press(*keys)
    assert NUDGE in driver.texts
    assert driver.text_faults() == []
    assert len(scene.course.deal.actions) == made
    driver.press("h", "return")
    assert NUDGE not in driver.texts
    assert len(scene.course.deal.actions) == made + 1


def test_the_same_ranks_in_other_suits_will_do(driver, title):
    scene = asked_for(driver, "paodekuai", "34567")
    driver.press("3", "4", "5", "6", "7", "return")
    assert scene.course.deal.actions[-1].cards[0] == card_named("3d")
    assert scene.course.awaits_reply


def test_an_illegal_move_gets_the_referees_reason_clear_of_the_speech(driver, title):
    driver.app.change_settings(large_text=True)
    scene = asked_for(driver, "paodekuai", "2")
    driver.press("a", "return")
    reason, _ink = scene.status()
    assert "highest" in reason
    assert reason in driver.texts
    assert driver.text_faults() == []


def test_a_hand_grouped_by_count_lies_by_rank_for_the_lesson_only(driver, title):
    driver.app.change_settings(group_by_count=True)
    ranks = [rank_of(card) for card in driver.open(GuideScene, LESSONS["duel"]).board.offered_boxes()]
    assert ranks == sorted(ranks, reverse=True)
    assert driver.app.settings.group_by_count


def test_the_mark_on_the_counter_goes_around_all_its_ranks(driver, title):
    scene = asked_for(driver, "duel", "99TT")
    mark = next(scene.marked_boxes())
    in_top_bar = [drawn for drawn in driver.app.drawn_texts if scene.board.places.top_bar.holds(drawn.box.centre)]
    assert [drawn.text for drawn in in_top_bar if not mark.holds(drawn.box.centre)] == ["Skip"]


def test_random_keys_never_lead_to_a_dead_end(driver, title):
    scene, rng = driver.open(GuideScene, LESSONS["paodekuai"]), Random(1)
    for _press in range(60):
        driver.press(rng.choice(["h", "return", "return", "space", "3", "k", "left", "up"]))
    driver.wait(3 * REPLY_PAUSE, frame=0.5)
    scene.clear()
    follow(driver, scene)
    assert LEARNER in scene.view.result.winners


def test_the_offer_stands_until_a_lesson_is_opened_and_learn_stays(driver, title):
    driver.click(OFFER)
    driver.click("Duel")
    assert driver.app.scene.game.name == "duel"
    driver.click("Skip")
    assert driver.app.scene is title
    assert driver.app.settings.guided_games == ("duel",)
    assert OFFER not in driver.labels
    driver.click("Learn")
    assert isinstance(driver.app.scene, LessonChooser)
