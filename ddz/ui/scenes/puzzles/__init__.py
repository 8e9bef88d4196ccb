"""Endgame puzzles: the `grid` to choose from, the `table` to solve one on, and a profile's `progress`."""

from ddz.ui.scenes.puzzles.grid import PuzzleListScene

__all__ = ["PuzzleListScene"]
