"""Tribute 贡牌: the last deal's points, paid again in cards, face up."""

from ddz.games.anpu.plays import LAYOUT
from ddz.referee.game import Stage
from ddz.referee.record import Carry
from ddz.referee.table import Table
from ddz.referee.view import Event, Prompt
from ddz.rules.cards import Cards, card_named
from ddz.words import N_

TRIBUTE = "tribute"
BIG_BOSS_CARD, LITTLE_BOSS_CARD, FIRST_CARD = map(card_named, ("3s", "As", "4d"))


def _movable(table: Table, seat: int) -> Cards:
    return LAYOUT.sorted(table.hands[seat] - {BIG_BOSS_CARD, LITTLE_BOSS_CARD, FIRST_CARD})


def _put_in_pool(table: Table, event: Event) -> None:
    table.hands[event.seat].difference_update(event.cards)
    table.pool.update(event.cards)
    table.log.append(event)


def _share_pool(table: Table, dues: dict[int, int]) -> Stage[None]:
    """The seats take one card at a time, in the order of `dues`, until each has its due."""
    takers = [seat for taken in range(max(dues.values())) for seat, due in dues.items() if taken < due]
    while table.pool:
        seat, cards = takers[0], LAYOUT.sorted(table.pool)
        # The last taker has no choice to make.
        if len(set(takers)) > 1:
            cards = (yield Prompt(seat, TRIBUTE, "pick", N_("Take a card from the pool"), cards=cards, count=1)).cards
        del takers[: len(cards)]
        table.give_openly(seat, cards)
        table.log.append(Event(seat, TRIBUTE, "take", N_("Takes"), cards=cards))


def pay_tribute(table: Table, carry: Carry) -> Stage[None]:
    receivers = {seat: carry.scores[seat] for seat in carry.order if carry.scores[seat] > 0}
    if not receivers:
        return
    paid = {seat: _movable(table, seat)[score:] for seat, score in enumerate(carry.scores) if score < 0}
    for seat, cards in paid.items():
        _put_in_pool(table, Event(seat, TRIBUTE, "pay", N_("Pays tribute"), cards=cards))
    yield from _share_pool(table, receivers)

    for seat, due in receivers.items():
        action = yield Prompt(
            seat, TRIBUTE, "pick", N_("Choose cards to give back"), cards=_movable(table, seat), count=due
        )
        _put_in_pool(table, Event(seat, TRIBUTE, "give_back", N_("Gives back"), cards=LAYOUT.sorted(action.cards)))
    first = max(paid, key=lambda seat: LAYOUT.order(paid[seat][-1]))
    yield from _share_pool(table, {seat: len(paid[seat]) for seat in table.seats_from(first) if seat in paid})
