"""Stands in for `Background`: real hosts and real client sessions, joined in memory on the driver's clock.

network.home                          # the window's own host; .kill() it and it is started again
friend = network.add_host("老陈")      # an open host on another computer, which discovery lists
guest = friend.guest("Bo")            # a client at yet another; .send(request), .state, .events
network.cut() / network.restore()     # the window's links to other computers
"""

from collections import deque
from random import Random

from ddz.ai.players import choose
from ddz.host.host import Host
from ddz.host.room import Dice
from ddz.net import messages as m
from ddz.net import wire
from ddz.net.address import USUAL_PORT, Address
from ddz.net.found import FoundHost
from ddz.net.session import Session
from ddz.referee.refusal import Refusal
from ddz.store import Store
from ddz.store.hosting import HostStore
from ddz.store.keeper import StoreKeeper


class Machine:
    """A host, and what its server would do for it."""

    def __init__(self, network, store, address):
        self.network, self.store, self.address = network, store, address
        self.starts = 0
        self._start()

    def _start(self):
        self.starts += 1
        self.kept = HostStore(self.store, "window")
        self.host = Host(
            self.kept, Dice(Random(self.starts), Random(f"{self.address} {self.starts}")), self.network.now
        )
        self.wires, self._owner, self._hosting = {}, None, m.Hosting()

    def kill(self):
        for each in list(self.wires.values()):
            each.drop()
        self.kept.close()
        self._start()

    def guest(self, name, avatar=0):
        store = self.network.new_store()
        guest = Wire(self.network, self, store, [store.profiles.create(name, avatar)])
        self.network.guests.append(guest)
        self.network.settle()
        return guest

    def receive(self, screen, request):
        if screen.is_owner and isinstance(request, m.Open):
            self._owner = screen
            self.host.open(request.name, self.network.now)
        elif screen.is_owner and isinstance(request, m.Close):
            self.host.close(self.network.now)
        else:
            self.host.receive(screen, request, self.network.now)

    def work(self):
        host = self.host
        host.tick(self.network.now)
        while host.thoughts:
            thought = host.thoughts.pop()
            host.answer(thought, choose(thought.view, thought.level, thought.seed), self.network.now)
        hosting = m.Hosting(USUAL_PORT, host.name, (self.address.host,), True, host.guests_playing)
        if self._owner and (hosting := hosting if host.is_open else m.Hosting()) != self._hosting:
            self._hosting = hosting
            self._owner.send(hosting)
        replies, host.outbox[:] = list(host.outbox), []
        for screen, reply in replies:
            if each := self.wires.get(screen):
                each.deliver(reply)
        return bool(replies)


class Wire:
    """One client's link."""

    def __init__(self, network, machine, store, people, on_event=None, is_owner=False):
        self.machine, self.people, self.is_owner = machine, list(people), is_owner
        self.events, self.is_cut, self.is_closed = [], False, False
        self._network, self._on_event, self._screen, self._requests = network, on_event, None, deque()
        self.session = Session(self.people, StoreKeeper(store), self._report)
        self.send, self.log_in = self.session.send, self.session.log_in
        network.wires.append(self)

    @property
    def state(self):
        return self.session.state

    @property
    def profiles(self):
        return tuple(person.id for person in self.people)

    def close(self):
        self.is_closed = True
        self._hang_up()

    def drop(self):
        self._hang_up()
        self.session.disconnected()

    def end(self, why):
        self.is_cut = True
        self._hang_up()
        self.session.ended(why)

    def work(self, ping):
        if self.is_cut or self.is_closed:
            return False
        if self.machine is None:
            self.end(
                Refusal("no_host", "No game answers at {address}. Check the address and the firewall", address="…")
            )
            return False
        if self._screen is None:
            self._screen = self.machine.host.connect("test", self._network.now, self.is_owner)
            self.machine.wires[self._screen] = self
            self._requests.append(m.Hello(m.VERSION))
        elif ping:
            self._requests.append(m.Ping())
        was_busy = bool(self._requests)
        self._flush()
        return was_busy

    def deliver(self, reply):
        if reply is None:
            self.drop()
        elif isinstance(reply, m.Welcome):
            self.session.connected(reply, self._requests.append)
        elif isinstance(reply, m.Error) and reply.final:
            self.end(reply.refusal)
        else:
            self.session.receive(reply)

    def _flush(self):
        while self._requests and self._screen:
            self.machine.receive(self._screen, wire.decode_request(wire.encode(self._requests.popleft())))

    def _hang_up(self):
        self._flush()
        if self._screen and self.machine.wires.pop(self._screen, None):
            self.machine.host.drop(self._screen)
        self._screen = None

    def _report(self, event):
        self.events.append(event)
        if self._on_event:
            self._network.post(lambda: self.is_closed or self._on_event(event))


class Network:
    def __init__(self, driver, folder):
        self._driver, self._folder, self.post = driver, folder, driver.app.post
        self._stores = [Store()]
        self.wires, self.visits, self.guests, self.friends, self.browsers = [], [], [], [], {}
        self.home = Machine(self, self._stores[0], Address("192.168.1.7", USUAL_PORT))
        driver.before_step = self.settle

    @property
    def now(self):
        return self._driver.now

    def new_store(self):
        folder = self._folder / f"computer-{len(self._stores)}"
        folder.mkdir()
        self._stores.append(Store(folder))
        return self._stores[-1]

    def add_host(self, name):
        machine = Machine(self, self.new_store(), Address(f"192.168.1.{20 + len(self.friends)}", USUAL_PORT))
        machine.host.open(name, self.now)
        self.friends.append(machine)
        return machine

    def cut(self):
        for each in self.visits:
            each.is_cut = True
            each.drop()

    def restore(self):
        for each in self.visits:
            each.is_cut = False

    def settle(self):
        """Pass messages until nobody has more to say."""
        ping = True
        while any([*(each.work(ping) for each in self.wires), *(each.work() for each in (self.home, *self.friends))]):
            ping = False
        found = [
            FoundHost(each.kept.host_id, each.host.name, (each.address,), tuple(each.host.rooms.listed.values()))
            for each in self.friends
            if each.host.is_open
        ]
        for on_hosts, told in list(self.browsers.items()):
            if found != told:
                self.browsers[on_hosts] = found
                self.post(lambda on_hosts=on_hosts: on_hosts(found))

    # What the window calls.

    def own_host(self, people, on_event):
        return Wire(self, self.home, self._stores[0], people, on_event, is_owner=True)

    def connect(self, addresses, people, on_event, host_id=""):
        machine = next((each for each in self.friends if each.address in addresses), None)
        self.visits.append(Wire(self, machine, self._stores[0], people, on_event))
        return self.visits[-1]

    def browse(self, on_hosts):
        self.browsers[on_hosts] = []
        return lambda: self.browsers.pop(on_hosts)

    def close(self):
        for machine in (self.home, *self.friends):
            machine.kept.close()
        for store in self._stores:
            store.close()
