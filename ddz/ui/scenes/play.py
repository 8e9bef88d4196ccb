"""Practice from any moment of a recorded deal."""

from ddz.net.messages import Rules, Sitter
from ddz.referee.record import Record
from ddz.ui.app import App


def start_practice(app: App, record: Record, seat: int, level: str) -> None:
    """Go on from where `record` ends, against computer players of that level."""
    sitters = [Sitter(level=level)] * len(record.setup.hands)
    sitters[seat] = Sitter(app.session.profile.id)
    app.session.play(Rules(record.game, record.options, pace=app.settings.pace), sitters, start_from=record)
