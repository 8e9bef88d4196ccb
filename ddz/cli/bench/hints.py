"""How long the hint button takes in each game, on the hands of ordinary deals and on the worst.

The figures are for the first press, which finds the best play. The second ranks the others, with less left to do.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from random import Random

from msgspec.structs import replace

from ddz.ai.match import play_room
from ddz.ai.players import hints
from ddz.cli.bench.figures import timed
from ddz.games import GAMES, usual_game
from ddz.referee.deal import Deal
from ddz.referee.game import Game
from ddz.referee.record import Action
from ddz.referee.turn import Turn
from ddz.referee.view import View
from ddz.rules.cards import rank_of

DEALS = 12


def ordinary_views(game: Game) -> Iterator[View]:
    """Every turn of some deals at which there is a play to hint at."""
    for finished in islice(play_room(game, ["normal"] * game.seats, Random(0)), DEALS):
        deal = Deal(game, finished.record.setup)
        for action in finished.record.actions:
            assert deal.prompt is not None
            view = deal.view(deal.prompt.seat)
            if deal.prompt.kind == "play" and Turn.seen_in(game, view).can_play:
                yield view
            deal.push(action)


def _lead_with(game: Game, copies: int, ranks: int) -> View:
    """A lead from a whole hand: so many `copies` of each of the lowest `ranks`, and the rest as varied as can be."""
    pile = sorted(game.deck, key=lambda card: (card % 4 >= copies or rank_of(card) >= ranks, card % 4, card))
    kitty = slice(game.hand_size, game.hand_size + game.kitty_size)
    deal = Deal(game, game.setup_from(pile[: kitty.start] + pile[kitty.stop :] + pile[kitty], 0))
    while deal.prompt and deal.prompt.kind == "button":
        deal.push(Action(deal.prompt.buttons[-1 if deal.prompt.seat == 0 else 0].choice))
    return replace(deal.view(0), prompt=None)


def worst_views(game: Game) -> list[View]:
    """Leads from whole hands full of runs, planes and flushes."""
    leads = [_lead_with(game, copies, ranks) for copies, ranks in product((2, 3, 4), range(13))]
    return list({lead.hand: lead for lead in leads}.values())


def before_last_cards(view: View) -> View:
    """As if every other seat held one card. Most plays are then safe, and the search for a run-out is longest."""
    return replace(view, seats=(view.seats[0], *(replace(other, left=1) for other in view.seats[1:])))


def _timings(views: Iterable[View]) -> dict[str, float]:
    return timed(lambda view: next(hints(view)), views)


def measure() -> dict[str, dict[str, dict[str, float]]]:
    """Each game under the preset that a new player gets."""
    figures = {}
    for name in GAMES:
        game = usual_game(name)
        ordinary, worst = list(ordinary_views(game)), worst_views(game)
        # The first hint of a game also builds its tables, and is not counted.
        list(hints(worst[0]))
        figures[name] = {
            "ordinary": _timings(ordinary),
            "worst": _timings(worst),
            "worst_before_last_cards": _timings(map(before_last_cards, worst)),
        }
    return figures
