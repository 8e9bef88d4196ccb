"""The guided first deal of each game."""

from ddz.ui.scenes.guide.chooser import LessonChooser
from ddz.ui.scenes.guide.table import GuideScene

__all__ = ["GuideScene", "LessonChooser"]
