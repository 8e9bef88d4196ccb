"""What discovery reports, apart from it so that naming the type does not import zeroconf."""

from typing import NamedTuple

from ddz.net.address import Address
from ddz.net.messages import RoomInfo


class FoundHost(NamedTuple):
    id: str
    name: str
    #: The one that answered comes first.
    addresses: tuple[Address, ...]
    rooms: tuple[RoomInfo, ...]
