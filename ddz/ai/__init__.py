"""The hint engine, the computer players and the solver."""
