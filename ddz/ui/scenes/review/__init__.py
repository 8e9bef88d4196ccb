"""The coach's review of a finished deal."""

from ddz.ui.scenes.review.scene import ReviewScene

__all__ = ["ReviewScene"]
