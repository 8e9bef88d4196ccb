import pytest

from ddz.games import GAMES, make_game
from ddz.ui.i18n import _
from ddz.ui.scene import Scene
from ddz.ui.scenes.rulebook import RuleBookScene, example_of
from ddz.ui.settings import PERSON, Setup
from tests.games.spread import every_game


def test_it_tells_the_rules_of_the_rooms_options(driver):
    driver.open(RuleBookScene, make_game("doudizhu", {"bidding": "points", "cap": 20}))
    words = " ".join(driver.texts)
    assert "bids 1, 2 or 3" in words
    assert "rob" not in words
    assert "Pao De Kuai" not in driver.texts
    driver.click("Options")
    assert {"Bid points", "20"} <= set(driver.texts)


def test_from_the_menu_it_shows_any_game_as_last_set_up(driver):
    driver.app.change_settings(last_game="anpu", setups={"paodekuai": Setup((PERSON,), {"hand_size": 15})})
    menu = driver.open(Scene)
    driver.open(RuleBookScene)
    assert "Rules of Anpu" in driver.texts
    driver.click("Pao De Kuai")
    assert "Each player gets 15 cards" in " ".join(driver.texts)
    driver.press("escape")
    assert driver.app.scene is menu


@pytest.mark.parametrize("name", GAMES)
def test_every_page_can_be_read_to_its_end_in_large_text(driver, name):
    driver.app.change_settings(large_text=True)
    game = make_game(name)
    driver.open(RuleBookScene, game)
    assert _("The aim") in driver.texts
    driver.press("end")
    for page, last in ("Cards and plays", list(game.kinds.values())[-1]), ("Options", game.described_options[-1]):
        driver.click(_(page))
        driver.scroll(driver.app.canvas.area.centre, -50)
        assert _(last.label) in driver.texts


@every_game
def test_the_examples_are_real_cards_of_the_deck(game):
    for kind in game.kinds.values():
        cards = example_of(game, kind)
        assert len(set(cards) & set(game.deck)) == len(kind.example.split() if game.layout.suits_rank else kind.example)
