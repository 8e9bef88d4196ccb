import pytest

from ddz.ai.lookups import Budget
from ddz.ai.puzzles import Oracle, puzzles_of
from ddz.games import GAMES
from ddz.store import Store
from ddz.ui.scenes.puzzles import PuzzleListScene
from ddz.ui.scenes.puzzles.progress import Progress
from ddz.ui.scenes.puzzles.table import OutcomeDialog, PuzzleScene


@pytest.fixture
def profile(data_folder):
    with Store() as store:
        return store.profiles.create("Ann")


@pytest.fixture
def grid(driver, profile):
    driver.app.change_settings(pace="instant", reduced_motion=True)
    return driver.open(PuzzleListScene, profile)


def stored(profile):
    with Store() as store:
        return store.puzzles.solved(profile)


def click_play(driver, cards):
    """Play these cards with the mouse. A click may pick a whole answer, so go on until just they are picked."""
    table = driver.app.scene
    for _ in range(30):
        if not (wrong := table.picker.selected ^ set(cards)):
            break
        box = table.board.offered_boxes()[min(wrong)]
        driver.click_at((box.x + 15, box.centre[1]))
    driver.click("Play" if cards else "Pass" if "Pass" in driver.labels else "Can't beat")


def play_on(driver, move):
    """Call `move` at each of the player's turns, until the dialog that ends the puzzle."""
    table = driver.app.scene
    while driver.app.scene is table:
        driver.until(lambda: table.view.prompt or driver.app.scene is not table, frame=0.5)
        if table.view.prompt:
            move(table)


def is_stuck(table):
    return not (table.picker.turn and table.picker.turn.can_play)


def follow_hint(driver):
    def move(table):
        driver.press("h")
        driver.until(lambda: table.picker.selected or "The hint is to pass" in driver.texts or is_stuck(table))
        driver.press("return" if table.picker.selected else "space")

    return move


def play_obvious(driver):
    table = driver.app.scene
    click_play(driver, table.game.layout.find(table.puzzle.obvious, table.view.hand))


def test_solving_with_the_mouse_earns_a_star_and_leads_on(driver, grid, profile):
    driver.click("Puzzle 1")
    driver.wait(2)
    assert "Puzzle 1 · Easy" in driver.texts

    oracle = Oracle(driver.app.scene.game, driver.app.scene.ending.position, Budget(10**6))

    def best(table):
        ending = table.ending
        click_play(driver, ending.turn.action(oracle.move(ending.position)).cards)

    play_on(driver, best)
    assert "You found it without a hint, and earned a star." in " ".join(driver.texts)
    assert stored(profile) == {puzzles_of("doudizhu")[0].id: True}
    driver.click("Next puzzle")
    assert "Puzzle 2 · Easy" in driver.texts
    driver.click("Back")
    assert {"1 / 60", "1 / 20", "Solved: 1 · Stars: 1", "Solve puzzle 2"} <= set(driver.texts)


@pytest.mark.parametrize("game", GAMES)
def test_the_hints_solve_a_puzzle_from_the_keyboard_without_a_star(driver, grid, profile, game):
    driver.click(GAMES[game].title)
    driver.press("return")
    play_on(driver, follow_hint(driver))
    assert "Solved!" in driver.texts
    assert stored(profile) == {puzzles_of(game)[0].id: False}
    assert driver.text_faults() == []


def test_the_obvious_play_fails_and_can_be_taken_back(driver, grid, profile):
    driver.click("Puzzle 1")
    table = driver.app.scene
    start = table.view
    play_obvious(driver)
    driver.press("u")
    driver.wait(2)
    assert table.view == start

    play_obvious(driver)
    driver.until(lambda: table.view.prompt)
    driver.press("h")
    driver.until(lambda: "There is no win from here. Undo, and try another play" in driver.texts)
    play_on(driver, lambda table: click_play(driver, table.picker.turn.action(table.picker.turn.legal_rows[0]).cards))
    assert isinstance(driver.app.scene, OutcomeDialog)
    assert "Not this time" in driver.texts
    assert stored(profile) == {}
    driver.press("return")
    assert driver.app.scene is table
    assert table.view == start


def test_progress_is_each_profiles_own_and_a_star_is_kept(driver, profile):
    puzzle = puzzles_of("duel")[0]
    progress = Progress(driver.app, profile)
    progress.note_solved(puzzle, unaided=True)
    progress.note_solved(puzzle, unaided=False)
    with Store() as store:
        other = store.profiles.create("Bo")
    assert progress.is_starred(puzzle)
    assert Progress(driver.app, profile).is_starred(puzzle)
    assert not Progress(driver.app, other).is_solved(puzzle)


def test_the_last_puzzle_fits_in_large_text_and_has_no_next(driver, grid):
    driver.app.change_settings(large_text=True)
    for game in GAMES:
        puzzles = puzzles_of(game)
        table = driver.open(PuzzleScene, grid.progress, puzzles, len(puzzles) - 1)
        driver.wait(1, frame=0.5)
        assert driver.text_faults() == []
        driver.press("n")
        assert driver.app.scene is table
        driver.press("escape")
