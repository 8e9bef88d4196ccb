"""Computer players against each other, through the real referee."""

from collections.abc import Iterator, Sequence
from random import Random

from ddz.ai.players import choose
from ddz.referee.deal import Deal
from ddz.referee.game import Game
from ddz.referee.record import Setup


def play_deal(game: Game, setup: Setup, levels: Sequence[str], rng: Random) -> Deal:
    """A finished deal, with a level for each seat. A deal that is thrown in is dealt again."""
    while True:
        deal = Deal(game, setup)
        while deal.prompt:
            seat = deal.prompt.seat
            deal.apply(seat, choose(deal.view(seat), levels[seat], rng.getrandbits(32)))
        if deal.result:
            return deal
        setup = deal.next_setup(rng)


def play_room(game: Game, levels: Sequence[str], rng: Random) -> Iterator[Deal]:
    """Finished deals without end, each taking what the last one carries over, as in one room."""
    setup = game.deal(rng)
    while True:
        deal = play_deal(game, setup, levels, rng)
        yield deal
        setup = deal.next_setup(rng)
