"""A profile's past deals and statistics, and the way records go in and out of the window."""

from ddz.ui.scenes.history.page import HistoryScene

__all__ = ["HistoryScene"]
