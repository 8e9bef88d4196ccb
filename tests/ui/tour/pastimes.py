"""History, replay and review, the puzzles, and the guided deals."""

from msgspec.structs import replace

from ddz.games import GAMES, make_game
from ddz.referee.deal import Deal
from ddz.referee.finished import FinishedDeal, Player
from ddz.ui import theme
from ddz.ui.scenes.guide.lesson import Ask
from ddz.ui.scenes.guide.table import REPLY_PAUSE
from ddz.ui.scenes.replay import ReplayScene
from ddz.ui.scenes.review import ReviewScene
from tests.games.spread import act
from tests.store import samples
from tests.ui.tour.tables import showpiece

#: The landlord breaks up a winning hand, and loses.
SQUANDERED = "call - - K A - - 789TJ - - QQQ44 - - 55 - - 9 - - J - - 2 - - A".replace("-", "").split(" ")


def _among_people(finished, cast):
    own, *others = finished.players
    people = (Player(name, player.avatar) for name, player in zip(cast.names[1:], others, strict=False))
    return replace(finished, players=(own, *people))


def history(box, cast):
    box.click("History")
    yield "history-empty"
    box.press("escape")
    box.session.store.profiles.create(cast.names[1], 1)
    for number, (game, options) in enumerate(samples.RULES * 3):
        mode = "solo" if number % 3 else "network"
        deal = samples.finished(box.session.profile, game, options, number, "normal", mode)
        deal = replace(deal, time=deal.time + 3600 * number)
        box.session.store.deals.add(deal if number % 3 else _among_people(deal, cast))
    box.click("History")
    yield "history"
    box.click("Statistics")
    yield "statistics"
    box.click("Export")
    yield "export"
    box.step(0.2)
    yield "export-done"
    box.press("escape")
    box.click("Import")
    yield "import"
    box.press("return")
    box.step(0.2)
    yield "import-done"
    box.press("escape")
    box.app.scene.on_drop(box.folder / "settings.json")
    box.step(0.2)
    yield "import-refused"


def replay(box, cast):
    for game in GAMES:
        scene = box.open(ReplayScene, _among_people(samples.finished(box.session.profile, game), cast))
        for name, move in ("start", 2), ("middle", scene.reel.last_move // 2), ("end", scene.reel.last_move):
            scene.go_to(move)
            box.wait(2, frame=1)
            yield f"replay-{game}-{name}"
        if game == "anpu":
            scene.go_to(20)
            box.click("Play from here")
            yield "replay-take-over"
        box.app.go_home()


def review(box, cast):
    game, profile = make_game("doudizhu"), box.session.profile
    players = [Player(profile.name, profile.avatar), Player("", 3, "normal"), Player("", 1, "normal")]
    deal = act(Deal(game, showpiece()), *SQUANDERED)
    scene = box.open(ReviewScene, FinishedDeal.of(deal, "squandered", samples.NOON, "solo", players), 0)
    yield "review-thinking"
    box.wait(2, frame=1)
    yield "review"
    scene.look_from(2)
    box.wait(2, frame=1)
    yield "review-clean"


def puzzles(box, cast):
    box.click("Puzzles")
    for name, game in GAMES.items():
        box.click(game.title)
        box.click("Puzzle {n}", n=1)
        table = box.app.scene
        box.wait(2, frame=1)
        yield f"puzzle-{name}"
        while not table.view.result:
            box.until(lambda table=table: table.view.prompt or table.view.result, frame=1)
            if table.view.prompt and name == "duel":
                table.submit(table.ending.turn.action(table.ending.turn.legal_rows[-1]))
            elif table.view.prompt:
                box.press("h", "return")
                box.step(theme.FRAME)
        box.step(theme.RESULT_DELAY)
        if name in ("doudizhu", "duel"):
            yield f"puzzle-{'solved' if table.is_solved else 'failed'}"
        table.close()
    box.click("Dou Dizhu")
    yield "puzzles"


def guide(box, cast):
    for name, game in GAMES.items():
        box.click("Learn")
        if name == "doudizhu":
            yield "guide"
        box.click(game.title)
        scene = box.app.scene
        while step := scene.course.step:
            box.wait(2, frame=1)
            yield f"guide-{name}-{scene.course.steps_done + 1:02}"
            scene.submit(scene.course.wanted()) if isinstance(step, Ask) else box.press("return")
            while scene.course.awaits_reply:
                box.step(REPLY_PAUSE + 0.01)
        box.step(1)
        if name == "doudizhu":
            yield "guide-result"
        box.app.go_home()


LEGS = (history, replay, review, puzzles, guide)
