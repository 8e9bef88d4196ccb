"""Play on the local network: `join` finds a host, `rooms` is its lobby, and `waiting_room` a room between deals."""
