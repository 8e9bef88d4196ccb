"""Run the game from a checkout: `python main.py`."""

from ddz.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
