"""The window as a client. `app.session` holds who is playing and the links to hosts; scenes read a `Link`."""

from ddz.ui.link.link import Link
from ddz.ui.link.names import computer_name, seat_name
from ddz.ui.link.session import Session

__all__ = ["Link", "Session", "computer_name", "seat_name"]
