"""`ddz join --headless`: a computer player as an ordinary client."""

import asyncio
import json
import sys
from argparse import ArgumentParser, Namespace
from random import SystemRandom

from ddz.ai.players import LEVEL_NAMES, LEVELS, choose, read_level
from ddz.cli.arguments import add_game_arguments, chosen_game, short_text, whole_number
from ddz.games import make_game
from ddz.net import limits
from ddz.net import messages as m
from ddz.net.address import Address, parse_address
from ddz.net.client import Client
from ddz.net.remote import RemoteRoute
from ddz.net.session import Event, LinkChanged, Session
from ddz.referee.options import plain
from ddz.referee.refusal import Refusal
from ddz.referee.text import NAME_LENGTH
from ddz.store import Store
from ddz.store.keeper import StoreKeeper
from ddz.store.profiles import Profile

#: How long the host has to confirm that the seat was given up.
_PARTING_TIME = 3.0
#: How soon a move is made again after the host could not keep it.
_RETRY_AFTER = 2.0


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("address", metavar="HOST:PORT")
    parser.add_argument("--headless", action="store_true", required=True, help="play without a window")
    parser.add_argument("--deals", type=whole_number(1), required=True, metavar="N", help="how many deals to play")
    add_game_arguments(parser)
    parser.add_argument(
        "--name", type=short_text(NAME_LENGTH), default="Bot", help="the player's name (default: %(default)s)"
    )
    parser.add_argument(
        "--room",
        type=short_text(limits.TITLE_LENGTH),
        metavar="TITLE",
        help="the room to sit in, made if it does not exist (default: quick match)",
    )
    parser.add_argument(
        "--level", default="normal", metavar="L", help=f"{', '.join(LEVEL_NAMES)} (default: %(default)s)"
    )
    parser.add_argument("--fill", action="store_true", help="ask for computer players in the empty seats")


def run(args: Namespace) -> int:
    address, game, level = parse_address(args.address), chosen_game(args), read_level(args.level)
    with Store() as store:
        profile = _take_profile(store, args.name)
        match = m.QuickMatch(m.Rules(game.name, game.options, pace="instant"), (profile.id,), args.room or "")
        asyncio.run(Bot(store, profile, match, level, args.deals, args.fill).play_at(address))
    return 0


class Bot:
    def __init__(
        self, store: Store, profile: Profile, match: m.QuickMatch, level: str, deals: int, fills: bool
    ) -> None:
        self._match, self._level, self._deals, self._fills = match, level, deals, fills
        self._events: asyncio.Queue[Event] = asyncio.Queue()
        self._session = Session([profile], StoreKeeper(store), self._events.put_nowait)
        self._finished: set[str] = set()
        self._answered: tuple[str, int] | None = None
        self._has_asked_for_seat = False

    async def play_at(self, address: Address) -> None:
        """Raises Refusal if the deals cannot be played."""
        link = asyncio.create_task(Client(RemoteRoute([address]), self._session, make_game).run())
        try:
            while len(self._finished) < self._deals:
                await self._take(await self._next_event(link))
            self._session.send(m.Leave())
            parting = asyncio.create_task(self._until_in_lobby())
            await asyncio.wait([parting], timeout=_PARTING_TIME)
        finally:
            link.cancel()

    async def _next_event(self, link: asyncio.Task[Refusal]) -> Event:
        event = asyncio.create_task(self._events.get())
        await asyncio.wait([event, link], return_when=asyncio.FIRST_COMPLETED)
        if link.done() and not event.done():
            raise link.result()
        return event.result()

    async def _until_in_lobby(self) -> None:
        while not isinstance(await self._events.get(), m.Lobby):
            pass

    async def _take(self, event: Event) -> None:
        match event:
            case LinkChanged(why=Refusal() as why):
                raise why
            case LinkChanged(state="down"):
                self._has_asked_for_seat = False
                print("lost the host; trying again", file=sys.stderr)
            case m.Lobby() if not self._has_asked_for_seat and self._session.state is None:
                self._has_asked_for_seat = True
                self._session.send(self._match)
            case m.RoomState() if event is self._session.state:
                self._has_asked_for_seat = False
                if event.room.playing or self._is_wanted(event.room):
                    await self._act_on(event)
                else:
                    self._session.send(m.Leave())
            case m.Finished(deal=deal) if deal.id not in self._finished:
                self._finished.add(deal.id)
                seat = next(iter(event.seats.values()), None)
                print(json.dumps({"deal": deal.id, "seat": seat, "scores": deal.scores}), flush=True)
            case m.Error(code=code) if code != "stale_turn":
                await self._recover(event)

    def _is_wanted(self, room: m.RoomInfo) -> bool:
        """The host may have kept a seat from an earlier run, which asked for another room or game."""
        match = self._match
        return plain(room.title) == plain(match.title) and bool(match.title or room.rules.game == match.rules.game)

    async def _act_on(self, state: m.RoomState) -> None:
        room, deal, send = state.room, state.deal, self._session.send
        if self._fills and any(seat.is_empty for seat in room.seats) and (state.is_master or room.quick):
            send(m.Fill(self._level if self._level in LEVELS else "normal"))
        for seat in state.mine:
            if not room.playing and not room.seats[seat].ready:
                send(m.Ready())
            if room.seats[seat].auto:
                send(m.Auto(False))
            if deal is None:
                continue
            view = deal.views[seat]
            if deal.awaits_shown:
                send(m.Shown(deal.id, view.turn_number))
            if view.prompt and self._answered != (deal.id, view.turn_number):
                self._answered = deal.id, view.turn_number
                # On a thread, so that the heartbeat goes on while a slow level thinks.
                action = await asyncio.to_thread(choose, view, self._level, SystemRandom().getrandbits(32))
                send(m.Act(deal.id, view.turn_number, action))

    async def _recover(self, error: m.Error) -> None:
        if self._has_asked_for_seat or error.code == "removed":
            raise error.refusal
        print(error.refusal, file=sys.stderr)
        await asyncio.sleep(_RETRY_AFTER)
        self._answered = None
        self._session.send(m.Look())


def _take_profile(store: Store, name: str) -> Profile:
    """The same name is the same player, unless another program is using that profile now."""
    while True:
        for profile in store.profiles.all():
            if profile.name == name and store.profiles.take(profile):
                return profile
        store.profiles.create(name)
