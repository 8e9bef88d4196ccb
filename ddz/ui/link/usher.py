"""Keeps the scenes in step with a link: the waiting room while in a network room, and above it the table."""

from typing import TYPE_CHECKING

from ddz.net.messages import RoomState
from ddz.referee.options import Options
from ddz.ui.scene import Scene

if TYPE_CHECKING:
    from ddz.ui.app import App
    from ddz.ui.link.link import Link


class Usher:
    def __init__(self, app: "App", link: "Link") -> None:
        self._app, self._link = app, link
        self._room_id: str | None = None
        self._game: tuple[str, Options] | None = None
        self._waiting_room: Scene | None = None
        self._table: Scene | None = None

    def follow(self) -> None:
        state = self._link.state
        room_id = state.room.id if state else None
        if room_id != self._room_id:
            self._room_id = room_id
            self._close(self._table)
            self._close(self._waiting_room)
            self._table = self._waiting_room = None
            if state and not state.room.private:
                self._open_waiting_room()
        # A table is laid for one game, which may have changed while the link was down.
        game = (state.room.rules.game, state.room.rules.options) if state and state.deal else None
        if game != self._game:
            self._game = game
            self._close(self._table)
        if state and game and self._table not in self._app.scenes and _belongs_at_table(state):
            self._open_table()

    def _close(self, scene: Scene | None) -> None:
        if scene:
            scene.close()

    # The scenes are imported late, to keep them off the way to the first frame.

    def _open_waiting_room(self) -> None:
        from ddz.ui.scenes.lobby.waiting_room import WaitingRoom

        while self._app.scene.overlay:
            self._app.scene.close()
        self._waiting_room = WaitingRoom(self._app, self._link)
        self._app.push(self._waiting_room)

    def _open_table(self) -> None:
        from ddz.ui.table.live import TableScene

        while self._waiting_room in self._app.scenes[:-1]:
            self._app.scene.close()
        self._table = TableScene(self._app, self._link)
        self._app.push(self._table)


def _belongs_at_table(state: RoomState) -> bool:
    """Between deals, a player on the network may go back to the waiting room."""
    return state.room.private or state.room.playing
