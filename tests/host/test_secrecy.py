"""Reshuffle all that a screen cannot see, and every byte sent to it, and when, stays the same."""

from random import Random

import pytest
from msgspec.structs import replace

from ddz.ai.players import choose
from ddz.games import GAMES, make_game
from ddz.net import messages as m
from ddz.referee.deal import Deal
from ddz.referee.refusal import Refusal
from tests.host.rig import Rig

TURNS = 14


def opening_of(game, rng):
    deal = Deal(game, game.deal(rng))
    while deal.prompt and len(deal.actions) < TURNS:
        deal.apply(deal.prompt.seat, choose(deal.view(deal.prompt.seat), "random", rng.randrange(99)))
    return deal if deal.prompt else opening_of(game, rng)


def reshuffled(deal, seat, rng):
    """A record with the same actions, in which many cards that `seat` has not seen lie in other hands."""
    game, record, view = deal.game, deal.record, deal.view(seat)
    seen = {*view.hand, *view.kitty, *(card for event in view.log for card in event.cards)}
    for _ in range(60):
        one, other = rng.sample([card for card in game.deck if card not in seen], 2)

        def swapped(pile, swap={one: other, other: one}):  # noqa: B006
            return game.layout.sorted(swap.get(card, card) for card in pile)

        setup = replace(record.setup, hands=tuple(map(swapped, record.setup.hands)), kitty=swapped(record.setup.kitty))
        try:
            twin = Deal.replay(game, replace(record, setup=setup))
        except Refusal:
            continue
        # A hidden card can show in what the rules make public, such as one's own side or a pass that was forced.
        if twin.view(seat) == view:
            record = twin.record
    return record


def bytes_sent(folder, monkeypatch, game, record, seat):
    monkeypatch.setattr(type(game), "deal", lambda *_: record.setup)
    folder.mkdir()
    rig = Rig(folder)
    first, *_ = windows = [rig.window(f"P{index}") for index in range(game.seats)]
    spectator = rig.window("Spectator")
    first.create(game.name, options=game.options, clock=30)
    for window in windows[1:]:
        window.join(first)
    spectator.join(first, watch=True)
    for window in windows:
        window.send(m.Ready())
    observer = spectator if seat is None else windows[seat]
    for turn, action in enumerate(record.actions):
        rig.wait(0.5)
        assert windows[first.deal.public.turn].send(m.Act(first.deal.id, turn, action)) is None
    observer.connect()
    if seat is not None:
        observer.send(m.Auto(True))
        rig.wait(0)
    rig.close()
    realm, host = rig.host_store.realm.encode(), rig.host_store.host_id.encode()
    return [line.replace(realm, b"").replace(host, b"") for line in observer.lines]


# Two players who share the whole deck can tell each other's hands, so nothing can be reshuffled for them.
@pytest.mark.parametrize(
    ("name", "is_spectator"), [(name, True) for name in GAMES] + [(name, False) for name in GAMES if name != "duel"]
)
def test_hidden_cards_change_no_byte(tmp_path, monkeypatch, name, is_spectator):
    game, rng = make_game(name), Random(name)
    deal = opening_of(game, rng)
    seat = None if is_spectator else deal.prompt.seat
    twin = reshuffled(deal, seat, rng)
    assert twin.setup.hands != deal.record.setup.hands
    sent = bytes_sent(tmp_path / "one", monkeypatch, game, deal.record, seat)
    assert len(sent) > TURNS
    assert sent == bytes_sent(tmp_path / "other", monkeypatch, game, twin, seat)
