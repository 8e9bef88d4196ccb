"""A child process's end of the connection that `ddz.net.child` describes."""

import os
import socket

from ddz.net.address import LOOPBACK

PARENT_VARIABLE = "DDZ_PARENT"


def connect_to_parent() -> socket.socket:
    if (parent := os.environ.pop(PARENT_VARIABLE, None)) is None:
        raise ChildProcessError("only the game itself runs this command")
    port, secret = parent.split()
    lifeline = socket.create_connection((LOOPBACK, int(port)))
    lifeline.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    lifeline.sendall(secret.encode())
    return lifeline
