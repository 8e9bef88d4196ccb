"""Where a host is."""

import re
from typing import NamedTuple

from ddz.referee.options import plain
from ddz.referee.refusal import Refusal
from ddz.words import N_

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
#: Where a host listens unless that port is taken, so that a player seldom has to type one.
USUAL_PORT = 27954

_TYPED = re.compile(
    r"(?:\[(?P<bracketed>[0-9a-f:.]+)\]|(?P<host>(?:[\w-]{1,63}\.)*[\w-]{1,63}))(?::(?P<port>\d{1,5}))?"
)


class Address(NamedTuple):
    host: str
    port: int

    @property
    def is_loopback(self) -> bool:
        return self.host.startswith("127.") or self.host in ("localhost", "::1")

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """`HOST` or `HOST:PORT` as a person types it, with a Chinese input method too."""
    clean = "".join(plain(text).replace("。", ".").split()).rpartition("://")[2].rstrip("/")
    typed = _TYPED.fullmatch(clean)
    if typed is None or not 0 < (port := int(typed["port"] or USUAL_PORT)) <= 65535:
        raise Refusal("bad_address", N_("An address looks like {example}"), example=f"192.168.1.20:{USUAL_PORT}")
    return Address(typed["host"] or typed["bracketed"], port)


def own_addresses(bound_to: str = EVERYWHERE) -> tuple[str, ...]:
    """Where others can reach a listener that is bound so: on loopback only if there is no network."""
    import ifaddr

    if bound_to != EVERYWHERE:
        return (bound_to,)
    hosts = sorted({ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)})
    # Home networks first: the others are more often those of a VPN or of containers.
    hosts.sort(key=lambda host: not host.startswith("192.168."))
    return tuple([host for host in hosts if not host.startswith("127.")] or hosts)
