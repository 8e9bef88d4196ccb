"""Views made to order, and a board scene that only notes what is submitted."""

from ddz.games import make_game
from ddz.referee.turn import play_event
from ddz.referee.view import PLAYING, Prompt, SeatView, View
from ddz.ui.table.board_scene import BoardScene
from ddz.ui.table.seats import Player

PLAYERS = [Player(name, avatar, 1000) for avatar, name in enumerate(["阿杰", "Old Chen", "W" * 24, "Mei 🙂"])]


def position(hand, table="", game="doudizhu", options=None, on_turn=True):
    """The game, and seat 0's view with `hand`, after the last seat has played `table`."""
    game = make_game(game, options)
    held = game.layout.sorted(game.layout.find(hand, game.deck))
    played = game.layout.find(table, [card for card in game.deck if card not in held])
    log = ()
    if played:
        row = game.catalogue.readings(game.layout.pack(played))[0]
        log = (play_event(game, game.seats - 1, row, played, leads=True),)
    return game, View(
        game=game.name,
        options=game.options,
        seat=0,
        stage=PLAYING,
        turn_number=len(log),
        turn=0 if on_turn else 1,
        prompt=Prompt(0, PLAYING, "play") if on_turn else None,
        hand=held,
        seats=(SeatView(len(held)), *[SeatView(9)] * (game.seats - 1)),
        kitty=(),
        pool=(),
        log=log,
        to_beat=log[0] if log else None,
        stakes=game.stakes(log, 0, 0, None),
        result=None,
    )


def written(game, cards):
    return game.layout.write(game.layout.pack(cards))


def grip(scene, card):
    """A point on the part of a card that shows."""
    box = scene.board.offered_boxes()[card]
    return box.x + 15, box.centre[1]


class NotingScene(BoardScene):
    def __init__(self, app, game, view):
        super().__init__(app, game, PLAYERS[: game.seats])
        self.submitted = []
        self.show(view)

    def submit(self, action):
        self.submitted.append(action)

    @property
    def picked(self):
        return written(self.game, self.picker.selected)
