"""The host. `Host` and its rooms take messages and the time and give messages back; `Server` adds the sockets."""
