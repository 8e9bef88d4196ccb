"""A finished deal, move by move."""

from ddz.ui.scenes.replay.scene import ReplayScene, open_replay

__all__ = ["ReplayScene", "open_replay"]
