"""One lesson for each game, by the game's name."""

from ddz.ui.scenes.guide.lessons import anpu, doudizhu, duel, paodekuai

LESSONS = {module.LESSON.game: module.LESSON for module in (doudizhu, paodekuai, anpu, duel)}
