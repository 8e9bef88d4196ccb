"""Run the game as a module: `python -m ddz`."""

from ddz.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
