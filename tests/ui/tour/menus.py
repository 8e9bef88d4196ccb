"""The title, and the menus that need no other player."""

from ddz.games import GAMES


def title(box, cast):
    box.step(1)
    yield "title"
    box.click("Settings")
    yield "settings"
    box.press("escape")
    for avatar, name in enumerate(cast.names[1:]):
        box.session.store.profiles.create(name, avatar)
    box.click("Who is playing?")
    yield "profiles"
    box.click("New player")
    yield "profile-new"
    box.press("escape")
    box.click("Delete")
    yield "profile-delete"
    box.press("escape", "escape", "return")
    box.wait(2, frame=1)
    box.session.home.leave()
    box.step()
    yield "title-continue"


def new_game(box, cast):
    box.session.store.profiles.create(cast.names[1], 1)
    for name, game in GAMES.items():
        box.click(game.title)
        yield f"new-game-{name}"
    box.click("Pao De Kuai")
    box.click("15 cards")
    box.click("Three aces bomb")
    yield "new-game-conflict"
    box.click("Anpu")
    box.click("Seat {n}", n=2)
    yield "new-game-seat"


def rule_book(box, cast):
    box.click("Rules")
    for name, game in GAMES.items():
        box.click(game.title)
        for number, page in enumerate(("How to play", "Cards and plays", "Options"), 1):
            box.click(page)
            yield f"rules-{name}-{number}"
            if number == 2:
                box.scroll(box.app.canvas.area.centre, -50)
                yield f"rules-{name}-{number}-end"


LEGS = (title, new_game, rule_book)
