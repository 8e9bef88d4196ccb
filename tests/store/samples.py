"""Finished deals for tests, played at random through the real referee."""

from functools import cache
from random import Random

from msgspec.structs import replace

from ddz.ai.match import play_room
from ddz.games import make_game
from ddz.referee.finished import FinishedDeal, Player

NOON = 1_750_000_000
#: Between them, every kind of action and of set-up.
RULES = (
    ("doudizhu", ()),
    ("doudizhu", (("bidding", "points"), ("doubling", "competition"), ("show_hand", True), ("loose_kickers", True))),
    ("paodekuai", ()),
    ("anpu", ()),
    ("duel", ()),
)


@cache
def _played(game, options, seed):
    """The second deal of a room, so that it has whatever the first carries over."""
    rules = make_game(game, dict(options))
    room = play_room(rules, ["random"] * rules.seats, Random(seed))
    return next(room) and next(room)


def finished(profile=None, game="doudizhu", options=(), seed=0, level="easy", mode="solo", **changes):
    """A deal with `profile` in seat 0 against computer players of that level, or against people if it is None."""
    deal = _played(game, options, seed)
    others = [Player("" if level else f"Guest {seat}", seat, level) for seat in range(1, deal.game.seats)]
    own = Player(profile.name, profile.avatar, profile=profile.id) if profile else Player("Guest")
    return replace(FinishedDeal.of(deal, f"{game}-{len(options)}-{seed}", NOON, mode, [own, *others]), **changes)


def fill(store, profile, seeds=2):
    """Store some deals of every game, an hour apart, and return them."""
    kinds = [(game, options, seed) for seed in range(seeds) for game, options in RULES]
    opponents = (("easy", "solo"), ("normal", "solo"), (None, "network"))
    deals = [
        finished(profile, *kind, *opponents[number % 3], time=NOON + 3600 * number) for number, kind in enumerate(kinds)
    ]
    for deal in deals:
        store.deals.add(deal)
    return deals
