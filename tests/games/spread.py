"""Every game under a spread of options, and ways to play it at random."""

import pytest

from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.record import Action
from ddz.referee.turn import Turn
from ddz.rules.cards import name_of

SPREAD = [
    ("doudizhu", {}),
    ("doudizhu", {"bidding": "points", "doubling": "competition", "cap": 16}),
    ("doudizhu", {"doubling": "open", "show_hand": True, "no_shuffle": True, "loose_kickers": True}),
    ("doudizhu", {"bidding": "random", "no_shuffle": True}),
    ("paodekuai", {}),
    ("paodekuai", {"first_lead": "winner", "must_play_spade_3": True, "seats": 2, "ace_bomb": True}),
    ("paodekuai", {"first_lead": "random", "hand_size": 15, "must_beat": False, "last_card": "pays"}),
    ("paodekuai", {"four_three": False, "last_card": "pays"}),
    ("anpu", {}),
    ("anpu", {"style": "zhanjiang", "tribute": False}),
    ("duel", {}),
    ("duel", {"rocket": True}),
]
every_game = pytest.mark.parametrize(
    "game", [make_game(*each) for each in SPREAD], ids=["-".join([name, *options]) for name, options in SPREAD]
)


def names(game, cards):
    return tuple(sorted(name_of(card) if game.layout.suits_rank else name_of(card)[0] for card in cards))


def random_action(deal, rng):
    prompt = deal.prompt
    if prompt.kind == "button":
        return Action(rng.choice(prompt.buttons).choice)
    if prompt.kind == "pick":
        return Action(cards=tuple(rng.sample(prompt.cards, prompt.count)))
    turn = Turn.seen_in(deal.game, deal.view(prompt.seat))
    # The default reading, so that a deal can be told in the rules' notation.
    return Action(cards=turn.action(int(rng.choice(turn.legal_rows))).cards)


def random_room(game, rng, deals, watch=lambda deal: None):
    """That many finished deals in a row. `watch` sees each before every action."""
    setup = game.deal(rng)
    while deals:
        deal = Deal(game, setup)
        while deal.prompt:
            watch(deal)
            deal.apply(deal.prompt.seat, random_action(deal, rng))
        if deal.result:
            deals -= 1
            yield deal
        setup = deal.next_setup(rng)


def act(deal, *texts):
    """Answer the next prompts with buttons' choices or written cards."""
    for text in texts:
        seat = deal.prompt.seat
        if deal.prompt.kind == "button":
            deal.apply(seat, Action(text))
        else:
            deal.apply(
                seat, Action(cards=deal.game.layout.find(text, sorted(deal.table.hands[seat] | deal.table.pool)))
            )
    return deal
