"""A stage for real hosts and clients: on loopback, or on a private network that no packet leaves."""

import asyncio
import json
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

import ddz
from ddz.net.address import Address, parse_address
from ddz.net.child import own_command

NEAR, FAR = "10.77.0.1", "10.77.0.2"
ON_LOOPBACK = ("--bind", "127.0.0.1", "--port", "0", "--no-announce")

_UNSHARE = ("unshare", "--map-root-user", "--net")
_RUN_INSIDE = """
import asyncio, importlib, json, sys
root, module, name = sys.argv[1:]
sys.path.insert(0, root)
print(json.dumps(asyncio.run(getattr(importlib.import_module(module), name)())))
"""


def can_isolate() -> bool:
    if getattr(sys, "frozen", False) or not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        return False
    trial = [*_UNSHARE, "ip", "link", "add", "type", "veth"]
    return subprocess.run(trial, capture_output=True, check=False).returncode == 0


def isolated(job: Callable[[], Coroutine[Any, Any, Any]]) -> Any:
    """What a module's function returns, as JSON, when it is run in a new network namespace."""
    root = Path(ddz.__file__).parent.parent
    command = [*_UNSHARE, sys.executable, "-c", _RUN_INSIDE, str(root), job.__module__, job.__name__]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


class Neighbour:
    """Inside `isolated`: a second computer at `FAR`, joined to this one at `NEAR` by a cable."""

    def __enter__(self) -> Self:
        holder = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
        self._holder = subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._holder.stdout is not None
        self._holder.stdout.readline()
        #: Put before a command, this runs it on the neighbour.
        self.prefix = ("nsenter", "--net", "--target", str(self._holder.pid))
        _run(f"ip link add near type veth peer name far netns {self._holder.pid}")
        for prefix, device, address in (((), "near", NEAR), (self.prefix, "far", FAR)):
            for line in ("link set lo up", f"address add {address}/24 dev {device}", f"link set {device} up"):
                _run(f"ip {line}", prefix)
        return self

    def __exit__(self, *exception: object) -> None:
        self._holder.communicate()

    def plug(self, is_in: bool) -> None:
        _run(f"ip link set far {'up' if is_in else 'down'}", self.prefix)

    def move_to(self, address: str) -> None:
        _run("ip address flush dev far", self.prefix)
        _run(f"ip address add {address}/24 dev far", self.prefix)


class Served(NamedTuple):
    process: asyncio.subprocess.Process
    address: Address


@asynccontextmanager
async def serving(folder: str | Path, *arguments: str, prefix: Sequence[str] = ()) -> AsyncIterator[Served]:
    """A `ddz serve` that is listening. It is killed without warning at the end."""
    command = [*prefix, *own_command(), "serve", "--data-dir", str(folder), *arguments]
    process = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
    try:
        assert process.stdout is not None
        ready = await process.stdout.readline()
        yield Served(process, parse_address(ready.decode().removeprefix("listening on")))
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


def _run(line: str, prefix: Sequence[str] = ()) -> None:
    subprocess.run([*prefix, *line.split()], check=True)
