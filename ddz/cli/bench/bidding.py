"""`expert`'s bidding and doubling against `normal`'s in Dou Dizhu, with the same card play for all.

The gain is small beside the luck of a deal, so the deals are many, and the policy plays their cards in batches.
"""

from random import Random

import numpy as np
from tqdm import trange

from ddz.ai.learned.model import STAKE, model_for
from ddz.ai.learned.situation import Playout, Situation
from ddz.ai.players import choose
from ddz.games import make_game
from ddz.games.doudizhu.stakes import Stakes
from ddz.referee.deal import Deal
from ddz.referee.game import Game
from ddz.referee.record import Setup

DEALS, _AT_ONCE = 10_000, 250
WAYS = (("rob", "off"), ("points", "off"), ("rob", "open"), ("points", "competition"))


def _auction(game: Game, setup: Setup, learner: int) -> Deal:
    deal = Deal(game, setup)
    while (prompt := deal.prompt) and prompt.kind == "button":
        deal.push(choose(deal.view(prompt.seat), "expert" if prompt.seat == learner else "normal", 0))
    return deal


def _points(game: Game, setups: list[Setup]) -> list[float]:
    """For each deal, the learned bidder's mean over the three seats. A deal that is thrown in scores nothing."""
    auctions, playouts = [], []
    for number, setup in enumerate(setups):
        for seat in range(game.seats):
            deal = _auction(game, setup, seat)
            if deal.tricks:
                landlord = int(deal.tricks.turn[0])
                share = Stakes.read(deal.table.log, landlord, game.options).shares()[seat]
                auctions.append((number, share, landlord))
                playouts.append(Playout(deal.tricks, Situation.seen_in(game, deal.view(landlord)).memory))
    numbers, shares, landlords = np.array(auctions).T
    won = model_for(game).play_out(Playout.joined(playouts))[np.arange(len(landlords)), landlords, STAKE]
    return list(np.bincount(numbers, shares * won, len(setups)) / game.seats)


def compare(bidding: str, doubling: str, deals: int = DEALS, seed: int = 0) -> dict[str, float]:
    game, rng = make_game("doudizhu", {"bidding": bidding, "doubling": doubling}), Random(seed)
    points: list[float] = []
    for done in trange(0, deals, _AT_ONCE, desc=f"{bidding}, {doubling}", disable=None, leave=False):
        points += _points(game, [game.deal(rng) for _ in range(min(_AT_ONCE, deals - done))])
    mean, error = np.round([np.mean(points), np.std(points, ddof=1) / np.sqrt(deals)], 3).tolist()
    return {"deals": deals, "points": mean, "points_se": error}


def measure() -> dict[str, dict[str, float]]:
    return {"_".join(way): compare(*way) for way in WAYS}
