"""Cards and plays as they are written down, and a seat's view from its own account of a deal played elsewhere."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from ddz.referee.game import Game
from ddz.referee.record import Setup
from ddz.referee.refusal import Refusal
from ddz.referee.sight import build_view
from ddz.referee.table import Table
from ddz.referee.tricks import next_turn
from ddz.referee.turn import Turn, play_event
from ddz.referee.view import PLAYING, Event, Prompt, View
from ddz.rules.cards import Card, Cards
from ddz.rules.catalogue import LEAD, PASS


def view_from_account(game: Game, seat: int, hand: str, history: Sequence[str], kitty: str = "") -> View:
    """The view of `seat`, on turn, in a deal that seat 0 led. Cards are in the rules' notation.

    Raises ValueError if no deal fits the account.
    """
    if not 0 <= seat < game.seats:
        raise ValueError(f"seat must be from 0 to {game.seats - 1}")
    pile = Pile(game)
    kitty_cards = pile.take(kitty, "kitty") if game.kitty_size else ()
    if len(kitty_cards) != game.kitty_size:
        raise ValueError(f"kitty must have {game.kitty_size} cards")
    # The leader is taken to play the kitty's cards first, so the view claims to know no more than it can.
    pile.leader_holds = list(kitty_cards)
    left = [game.hand_size + game.kitty_size] + [game.hand_size] * (game.seats - 1)
    events, on_turn = _follow(game, history, pile, left)
    if on_turn != seat:
        raise ValueError(f"after that history it is the turn of seat {on_turn}, not of seat {seat}")

    held = [list(pile.leader_holds if other == 0 != seat else ()) for other in range(game.seats)]
    held[seat] = list(pile.take(hand, "hand", leader=seat == 0))
    if len(held[seat]) != left[seat]:
        raise ValueError(f"after that history the hand has {left[seat]} cards, not {len(held[seat])}")
    if len(held[0]) > left[0] or (seat == 0 and pile.leader_holds):
        raise ValueError("the kitty's cards must be in seat 0's hand or among its plays")
    # Any cards will do for the hidden hands: the view does not show them.
    for cards, size in zip(held, left, strict=True):
        cards.extend(pile.cards.pop() for _ in range(size - len(cards)))
    for event, _ in events:
        held[event.seat].extend(event.cards)

    setup = Setup(tuple(map(tuple, held)), game.layout.sorted(kitty_cards))
    table = Table(setup, [set(cards) for cards in held], leader=0, exposed=set(kitty_cards))
    for event, trick_ends in events:
        table.note_play(event, trick_ends)
    required = None if history else game.required_card(setup, setup.hands[0])
    return build_view(game, table, seat, PLAYING, len(history), Prompt(seat, PLAYING, "play", required=required), None)


def and_more(game: Game, cards: Cards) -> Cards:
    """A hand of `cards` and the lowest other card, which brings no duty to play it."""
    return cards + game.layout.sorted(set(game.deck) - set(cards))[:1]


def row_played(game: Game, cards: Cards, table: int = LEAD) -> int | None:
    """How cards are read when they are played on `table` from an unknown hand. None if they cannot be."""
    catalogue = game.catalogue
    rows = [row for row in catalogue.readings(game.layout.pack(cards)) if catalogue.beats[table, catalogue.body[row]]]
    if len(rows) > 1:
        # Play went on, so a reading that only a last hand may take gives way to the others.
        with suppress(Refusal):
            rows = Turn(game, and_more(game, cards), table).readings(cards)
    return rows[0] if rows else None


class Pile:
    """Hands out physical cards for written ones, each card once."""

    def __init__(self, game: Game) -> None:
        self._layout = game.layout
        self.cards = list(game.deck)
        self.leader_holds: list[Card] = []

    def take(self, text: str, what: str, leader: bool = False) -> Cards:
        if not text:
            return ()
        cards = self._layout.find(text, self.leader_holds + self.cards if leader else self.cards)
        if cards is None:
            raise ValueError(f"{what} has cards that the deck does not have, or no longer has")
        for card in cards:
            (self.leader_holds if card in self.leader_holds else self.cards).remove(card)
        return cards


@lru_cache(maxsize=1024)
def _heard(game: Game, seat: int, cards: Cards, table: int) -> tuple[Event, int] | None:
    """A legal play as an event, with its body. Cached, as each account of a deal repeats the one before."""
    if (row := row_played(game, cards, table)) is None:
        return None
    return play_event(game, seat, row, cards, leads=table == LEAD), int(game.catalogue.body[row])


def _follow(game: Game, history: Sequence[str], pile: Pile, left: list[int]) -> tuple[list[tuple[Event, bool]], int]:
    """Each play with whether it ends its trick, and who is on turn after them. Counts `left` down."""
    events = []
    seat, holder, table, still_in = 0, 0, LEAD, (1 << game.seats) - 1
    for index, text in enumerate(history):
        cards = pile.take(text, f"history[{index}]", leader=seat == 0)
        heard = _heard(game, seat, cards, table)
        if heard is None or len(cards) > left[seat]:
            raise ValueError(f"history[{index}] is not a legal play there")
        event, body = heard
        if body != PASS:
            holder, table = seat, body
            left[seat] -= len(cards)
            still_in -= (not left[seat]) << seat
        if still_in.bit_count() < game.fewest_seats_in:
            raise ValueError(f"the deal is over after history[{index}]")
        seat, trick_ends = next_turn(seat, holder, still_in, game.seats)
        table = LEAD if trick_ends else table
        events.append((event, trick_ends))
    return events, seat
