"""A scene that listens to a link for as long as it is open."""

from ddz.net.session import Event
from ddz.ui.app import App
from ddz.ui.link import Link
from ddz.ui.scene import Scene


class Linked(Scene):
    def __init__(self, app: App, link: Link) -> None:
        super().__init__(app)
        self.link = link

    def on_event(self, event: Event) -> None:
        """The link has taken in an event."""

    def on_enter(self) -> None:
        self._unsubscribe = self.link.subscribe(self.on_event)

    def on_leave(self) -> None:
        self._unsubscribe()
