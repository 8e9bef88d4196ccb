"""The route to a host on the network."""

import asyncio
from collections.abc import Iterable
from contextlib import ExitStack

from ddz.net import limits
from ddz.net.address import Address
from ddz.net.line import Line, Race
from ddz.referee.refusal import Refusal
from ddz.words import N_

#: Tries overlap, so that the first one after the network returns is never far off.
_TRY_EVERY = 0.4
_FIRST_PATIENCE = 4.0


class RemoteRoute:
    patience = limits.HOST_SILENCE

    def __init__(self, addresses: Iterable[Address], host_id: str = "") -> None:
        """Without a `host_id`, as when an address is typed, any host at these addresses will do."""
        self._addresses, self._wanted = tuple(addresses), host_id
        self._host_id = host_id
        self._last_good: Address | None = None
        self._announced: tuple[Address, ...] = ()

    async def dial(self) -> Line:
        patience = limits.SEAT_KEPT_FOR if self._last_good else _FIRST_PATIENCE
        with Race() as race, ExitStack() as looking:
            if self._last_good and not self._last_good.is_loopback:
                looking.callback(asyncio.create_task(self._look_for_host()).cancel)
            for _ in range(round(patience / _TRY_EVERY)):
                race.enter(self._addresses, self._wanted)
                race.enter(set(self._announced) - set(self._addresses), self._host_id)
                if winner := await race.winner(_TRY_EVERY):
                    self._last_good, line = winner
                    self._host_id = line.welcome.host
                    return line
                # A seat is worth waiting for, through a full host or a stranger at its old address.
                if race.refusal and (not self._last_good or race.refusal.code == "bad_version"):
                    raise race.refusal
        if self._last_good:
            raise Refusal("host_gone", N_("The host has gone"))
        where = ", ".join(map(str, self._addresses))
        raise Refusal("no_host", N_("No game answers at {address}. Check the address and the firewall"), address=where)

    async def close(self) -> None:
        """Nothing outlives a `dial`."""

    async def _look_for_host(self) -> None:
        from ddz.net.discovery import follow_host

        await follow_host(self._host_id, lambda addresses: setattr(self, "_announced", addresses))
