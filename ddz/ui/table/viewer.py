"""Whose view one screen shows. Where people share it, a curtain falls between them."""

from ddz.net.messages import DealState, RoomState
from ddz.referee.game import Game
from ddz.referee.turn import is_passed_for
from ddz.referee.view import View


class Viewer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._deal_id = ""
        #: The seat whose secrets are on screen, if any.
        self.seat: int | None = None
        #: The seat that the curtain waits for, while it is down.
        self.awaited: int | None = None

    def follow(self, state: RoomState, deal: DealState) -> View:
        """The view to show now."""
        is_new, self._deal_id = deal.id != self._deal_id, deal.id
        turn, self.awaited = deal.public.turn, None
        if len(deal.views) < 2:
            self.seat = next(iter(deal.views), None)
        else:
            if is_new or self.seat not in deal.views or self._has_sealed_choice(deal):
                self.seat = None
            if turn in deal.views and turn != self.seat and self._must_choose(state, deal.views[turn]):
                self.seat, self.awaited = None, turn
        return deal.public if self.seat is None else deal.views[self.seat]

    def lift_curtain(self) -> None:
        self.seat, self.awaited = self.awaited, None

    def _has_sealed_choice(self, deal: DealState) -> bool:
        """The others in the room must not see or hear a choice that is still secret."""
        return self.seat not in (None, deal.public.turn) and deal.views[self.seat].log != deal.public.log

    def _must_choose(self, state: RoomState, view: View) -> bool:
        """Nobody is called to the screen for a move that the host makes for them."""
        if view.seat is None or view.prompt is None or state.room.seats[view.seat].auto:
            return False
        return not is_passed_for(self._game, view)
