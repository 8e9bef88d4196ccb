"""Plays at the live table by keyboard alone."""

from ddz.ui.table.result import ResultDialog


def wait_for_a_choice(driver, table):
    driver.until(lambda: table.view.prompt or table.viewer.awaited is not None or table.view.result, frame=0.5)


def take_a_turn(driver, table):
    """Lift the curtain, or do as the hint says."""
    if table.viewer.awaited is not None:
        driver.step(1)
        driver.press("return")
    elif table.view.prompt:
        driver.press("h", "return")


def play_until(driver, table, condition):
    for _ in range(400):
        wait_for_a_choice(driver, table)
        if condition():
            return
        take_a_turn(driver, table)
    raise AssertionError(f"the deal is stuck at {driver.texts}")


def play_to_the_result(driver, table):
    play_until(driver, table, lambda: table.view.result)
    driver.until(lambda: isinstance(driver.app.scene, ResultDialog), frame=1)
    driver.step(1)
