"""A real host and real client sessions, joined in memory on a fake clock."""

from collections import deque
from random import Random

from ddz.ai.players import choose
from ddz.cli.bench.visitor import MemoryKeeper
from ddz.host.host import Host
from ddz.host.room import Dice
from ddz.net import messages as m
from ddz.net import wire
from ddz.net.session import Session
from ddz.referee.refusal import Refusal
from ddz.store import Store
from ddz.store.hosting import HostStore
from ddz.store.profiles import Profile


class Rig:
    def __init__(self, folder=None, seed=0, shuffle=Random):
        self.now = 1_800_000_000.0
        self.store = Store(folder)
        self.dice = Dice(shuffle(seed), Random(seed + 1))
        self.windows = []
        self._start()

    def _start(self):
        self.host_store = HostStore(self.store, "rig")
        self.host = Host(self.host_store, self.dice, self.now)
        self.host.open("Rig", self.now)

    def restart(self):
        """As after `kill -9`: what was not committed is gone, and so is every link."""
        for window in self.windows:
            window.cut()
        self.host_store.close()
        self._start()

    def close(self):
        self.host_store.close()
        self.store.close()

    def window(self, *names, owner=False, keeper=None):
        """A connected client with a profile for each name, whose id is that name."""
        window = Window(self, names, owner, keeper or MemoryKeeper())
        self.windows.append(window)
        window.connect()
        return window

    def route(self):
        """Put what the host has said on the wires."""
        by_screen = {window.screen: window for window in self.windows}
        for screen, reply in self.host.outbox:
            if window := by_screen.get(screen):
                window.inbound.append(reply and wire.encode(reply))
        self.host.outbox.clear()

    def settle(self):
        """Deliver everything that is on its way."""
        self.route()
        while busy := [window for window in self.windows if window.outbound or window.inbound]:
            for window in busy:
                window.deliver_request()
                window.deliver_reply()

    def step(self, longest=1.0):
        """Go on to the host's next deadline."""
        self.now = max(self.now, min(self.host.next_due, self.now + longest))
        for window in self.windows:
            if window.is_up and self.now - window.screen.heard_at >= 2:
                window.session.send(m.Ping())
        self.host.tick(self.now)
        self.route()

    def wait(self, seconds):
        until = self.now + seconds
        while self.now < until or self.host.next_due <= until:
            self.step(min(1.0, until - self.now))
            self.settle()

    def play_until(self, condition, *windows, level="random"):
        """Let these windows answer their prompts, and time pass, until the condition holds."""
        for _ in range(5000):
            if condition():
                return
            if not any(window.answer(level) for window in windows):
                self.step()
                self.settle()
        raise AssertionError("the room is stuck")

    def play_deal(self, *windows):
        self.play_until(lambda: not windows[0].room.playing, *windows)


class Window:
    def __init__(self, rig, names, is_owner, keeper):
        self.rig, self.profiles, self.is_owner, self.keeper = rig, tuple(names), is_owner, keeper
        self.events, self.lines = [], []
        self.outbound, self.inbound = deque(), deque()
        self.screen, self.is_up = None, False
        self.session = Session([Profile(name, name, 0) for name in names], keeper, self.events.append)

    def dial(self):
        self.cut()
        self.screen = self.rig.host.connect("test", self.rig.now, self.is_owner)
        self._write(m.Hello(m.VERSION))

    def connect(self):
        self.dial()
        self.rig.settle()

    def cut(self):
        """Lose the link, and all that was on it, without the host's noticing."""
        self.outbound.clear()
        self.inbound.clear()
        self.screen = None
        if self.is_up:
            self.is_up = False
            self.session.disconnected()

    def hang_up(self):
        self.rig.host.drop(self.screen)
        self.cut()
        self.rig.settle()

    def deliver_request(self):
        if self.outbound:
            try:
                request = wire.decode_request(self.outbound.popleft())
            except Refusal as refusal:
                request = refusal
            self.rig.host.receive(self.screen, request, self.rig.now)
            self.rig.route()

    def deliver_reply(self):
        if not self.inbound:
            return
        if (line := self.inbound.popleft()) is None:
            self.cut()
            return
        self.lines.append(line)
        if isinstance(reply := wire.decode_reply(line), m.Welcome):
            self.is_up = True
            self.session.connected(reply, self._write)
        else:
            self.session.receive(reply)

    def send(self, request, password=""):
        """The code of the error that the request met, if it met one."""
        seen = len(self.events)
        self.session.send(request, password)
        self.rig.settle()
        return next((event.code for event in self.events[seen:] if isinstance(event, m.Error)), None)

    def answer(self, level="random"):
        """Make a move if it is this window's turn, and say whether it was."""
        if not (self.is_up and self.deal and (view := self.deal.views.get(self.deal.public.turn))):
            return False
        assert self.send(m.Act(self.deal.id, view.turn_number, choose(view, level, view.turn_number))) is None
        return True

    def create(self, game="doudizhu", computers=0, private=False, title="Room", password="", **rules):
        seats = (*map(m.Sitter, self.profiles), *[m.Sitter(level="easy")] * computers)
        return self.send(m.Create(m.Rules(game, **{"pace": "instant"} | rules), seats, title, private), password)

    def join(self, other, watch=False, password=""):
        return self.send(m.Join(other.room.id, self.profiles, watch), password)

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        return self.all(kind)[-1]

    @property
    def state(self):
        return self.session.state

    @property
    def room(self):
        return self.state.room

    @property
    def deal(self):
        return self.state and self.state.deal

    def _write(self, request):
        self.outbound.append(wire.encode(request))
