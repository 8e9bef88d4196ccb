"""The protocol, the client that speaks it, and finding hosts. `docs/protocol.md` describes the wire."""
