"""Positions written out by hand, for tests of the computer players."""

from ddz.ai.knowledge import Knowledge
from ddz.ai.players import choose
from ddz.games import make_game
from ddz.referee.record import Setup
from ddz.referee.sight import build_view
from ddz.referee.table import Table
from ddz.referee.turn import play_event
from ddz.referee.view import PLAYING, Event, Prompt


def position(hands, *plays, game="doudizhu", seat=0, shown=(), **options):
    """The view of `seat`, on turn. `hands` are what the seats hold now, parted by `/`, and seat 0 is the landlord.

    `plays` are the latest, as (seat, cards). Every card not named was played long ago.
    """
    game = make_game(game, options)
    pile = list(game.deck)

    def take(text):
        cards = game.layout.find(text, pile)
        pile[:] = [card for card in pile if card not in cards]
        return cards

    held = [take(text) for text in hands.split("/")]
    events = [(player, take(text)) for player, text in plays]
    dealt = [
        [*cards, *(card for player, some in events if player == at for card in some)] for at, cards in enumerate(held)
    ]
    table = Table(Setup(()), [set(cards) for cards in dealt], leader=0, shown=set(shown))
    for at, cards in enumerate(dealt):
        earlier = pile[at :: game.seats]
        table.log.extend(Event(at, PLAYING, "single", "", cards=(card,)) for card in earlier)
        cards.extend(earlier)
    table.setup = Setup(tuple(map(tuple, dealt)))
    passes = 0
    for player, cards in events:
        passes = 0 if cards else passes + 1
        row = game.catalogue.readings(game.layout.pack(cards))[0]
        table.note_play(play_event(game, player, row, cards, table.to_beat is None), passes == game.seats - 1)
    return build_view(game, table, seat, PLAYING, 0, Prompt(seat, PLAYING, "play"), None)


def knowledge_of(view, memory=True):
    return Knowledge(make_game(view.game, view.options), view, memory)


def written(view, action):
    layout = make_game(view.game, view.options).layout
    return layout.write(layout.pack(action.cards))


def move(view, level="normal", seed=0):
    return written(view, choose(view, level, seed))
