"""The protocol's limits and timings, as `docs/protocol.md` states them. Times are in seconds."""

import sys

# Text, in characters. A name's limit is in `ddz.referee.text`.
TITLE_LENGTH = 40
CHAT_LENGTH = 200
PHRASES = 8

# One line, in bytes.
REQUEST_BYTES = 16 * 1024
REPLY_BYTES = 1024 * 1024
#: What a host holds for a client that does not read, before it hangs up.
UNREAD_BYTES = 1024 * 1024

# One connection.
PROFILES = 8
REQUESTS_A_SECOND = 100
REQUEST_BURST = 200
CHAT_A_SECOND = 1
CHAT_BURST = 5
WRONG_PASSWORDS = 5
SCRAM_ITERATIONS = 200_000

# One host.
#: Windows can wait on only 512 sockets, and those being turned away count too.
CONNECTIONS = 350 if sys.platform == "win32" else 900
#: Connections from one address that have not logged in. A further one ends the oldest.
STRANGERS_AN_ADDRESS = 64
ROOMS = 200
SPECTATORS = 20

PING_EVERY = 1.0
#: How long a silence lasts before the client gives a link up, and before the host does.
HOST_SILENCE = 4.0
CLIENT_SILENCE = 10.0
LOGIN_WITHIN = 10.0
#: Without a link for this long, a person is played for.
AUTO_PLAY_AFTER = 30.0
#: Without a link for this long, a person loses the seat between deals.
SEAT_KEPT_FOR = 600.0
