"""Every position of a recorded deal, as each seat saw it."""

from msgspec.structs import replace

from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.record import Record
from ddz.referee.view import View
from ddz.rules.cards import Cards


class Reel:
    """A position is named by its `move`: how many actions have been made. Raises Refusal if one is not legal."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.game = make_game(record.game, record.options)
        self.last_move = len(record.actions)
        deal = Deal(self.game, record.setup)
        self._views = [_all_views(deal)]
        for action in record.actions:
            deal.push(action)
            self._views.append(_all_views(deal))

    def view(self, move: int, seat: int) -> View:
        """Just what the seat knew then."""
        return self._views[move][seat]

    def open_view(self, move: int, seat: int) -> View:
        """The seat's view, with every role as its holder knew it."""
        seats = tuple(view.seats[own] for own, view in enumerate(self._views[move]))
        return replace(self.view(move, seat), seats=seats)

    def hands(self, move: int) -> dict[int, Cards]:
        return {seat: view.hand for seat, view in enumerate(self._views[move])}

    def record_until(self, move: int) -> Record:
        return replace(self.record, actions=self.record.actions[:move])


def _all_views(deal: Deal) -> list[View]:
    return [deal.view(seat) for seat in range(deal.game.seats)]
