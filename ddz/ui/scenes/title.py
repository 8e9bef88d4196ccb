"""The first screen. What it leads to is imported after its first frame."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import cycle
from pathlib import Path

import numpy as np
import pygame

from ddz.games import GAMES, make_game
from ddz.referee.refusal import Refusal
from ddz.ui import art, theme
from ddz.ui.app import App
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Message
from ddz.ui.geometry import DESIGN_HEIGHT, DESIGN_WIDTH, Box
from ddz.ui.i18n import _, explain, pgettext
from ddz.ui.motion import overshoot
from ddz.ui.portraits import name_card
from ddz.ui.scene import Scene
from ddz.ui.scenes.new_game.draft import Draft
from ddz.ui.widgets import Button, Drawing, IconButton, Tile, Widget, row

SOON_NEEDED = ("ddz.ui.scenes.new_game.page", "ddz.ui.table.live", "ddz.ui.scenes.history")
WARM_UP_PAUSE = 0.02
ENTRANCE = 0.5
RAYS = 18

# Within the stage, which is centred in the window.
SUNBURST = Box(200, -100, 1200, 720)
LOGO = Box(500, 22, 600, 356)
FIGURES = {"landlord-win": Box(110, 116, 350, 420), "peasant-win": Box(1140, 116, 350, 420)}
PLAY = Box(500, 392, 600, 92)
CAPTION = Box(500, 496, 600, 36)
GAME_TILES = Box(40, 566, 1520, 190)
DOCK = Box(40, 786, 1520, 80)


def first_scene(app: App) -> Scene:
    """The menu, or why there can be none: a window started from an icon has no terminal to say it in."""
    try:
        return TitleScene(app)
    except Refusal as refusal:
        return Message(app, _("The game cannot start"), explain(refusal))


class TitleScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._session = app.session
        self._entrance = app.timeline.progress(ENTRANCE, ease=overshoot)

    def on_enter(self) -> None:
        draft = Draft.remembered(self.app.settings)
        jobs: list[Callable[[], object]] = [partial(import_module, name) for name in SOON_NEEDED]
        jobs.append(lambda: make_game(draft.game, draft.options).catalogue)
        self.after(WARM_UP_PAUSE, partial(self._warm_up, jobs))

    def _warm_up(self, jobs: list[Callable[[], object]]) -> None:
        """One job between two frames, so that the menu answers meanwhile, and none while cards may be flying."""
        if jobs and self.app.scene is self:
            jobs[0]()
            self.after(WARM_UP_PAUSE, partial(self._warm_up, jobs[1:]))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        rays = _staged(SUNBURST, canvas.area)
        canvas.image(canvas.cache.get(_sunburst, canvas.rect(rays).size), rays)
        still_to_go = 1 - self._entrance.value
        _picture(canvas, "title", _staged(LOGO, canvas.area).moved(0, -40 * still_to_go))
        for (name, box), side in zip(FIGURES.items(), (-1, 1), strict=True):
            _picture(canvas, name, _staged(box, canvas.area).moved(side * 120 * still_to_go, 0))

    def build(self, area: Box) -> Iterator[Widget]:
        yield from self._play_buttons(area)
        tiles = [
            Tile(_(GAMES[name].title), partial(self._set_up, name), partial(_paint_game, name), style=style)
            for name, style in zip(GAMES, cycle(theme.GAME_TILES))
        ]
        yield from row(_staged(GAME_TILES, area), tiles)
        network, pastimes = _staged(DOCK, area).columns(2, theme.GAP)
        host = Button(_("Host a game"), self._host, icon="home", size=theme.LARGE)
        yield from row(network, [host, Button(_("Join a game"), self._join, icon="network", size=theme.LARGE)])
        yield from row(
            pastimes, [Button(label, action, "plate", icon=icon) for label, icon, action in self._pastimes()]
        )
        top = area.inset(theme.PADDING, theme.MARGIN).split_top(72)[0]
        yield Tile(_("Who is playing?"), self._open_profiles, self._paint_profile).at(top.split_left(320)[0])
        corner = [
            IconButton("settings", _("Settings"), self._open_settings),
            IconButton("power", _("Quit"), self.app.request_quit),
        ]
        icons, beside = top.split_right(2 * top.h + theme.GAP, theme.GAP)
        if not self.app.settings.guided_games:
            offer = Button(_("New here? Learn to play"), self._open_lessons, "plate", size=theme.SMALL)
            yield offer.at(beside.split_right(280)[0])
        yield from row(icons, corner)

    def _play_buttons(self, area: Box) -> Iterator[Widget]:
        place, draft = _staged(PLAY, area), Draft.remembered(self.app.settings)
        if saved := self._session.saved_game:
            resume = Button(_("Continue"), partial(self._session.resume, saved), "primary", icon="play", default=True)
            main, other = place.columns((3, 2), theme.GAP)
            yield resume.at(main)
            yield Button(_("New deal"), partial(self._play, draft), size=theme.LARGE + 4).at(other)
            caption = _("Unfinished: {game}").format(game=Draft.of(saved.rules).headline())
        else:
            play = Button(pgettext("title", "Play"), partial(self._play, draft), "primary", icon="play", default=True)
            yield play.at(place.inset(100, 0))
            caption = draft.headline()
        if self._session.awaits_deal:
            caption = _("Shuffling the cards...")
        yield Drawing(lambda canvas, box: canvas.text(caption, box)).at(_staged(CAPTION, area))

    def _pastimes(self) -> list[tuple[str, str, Callable[[], None]]]:
        return [
            (_("Learn"), "bulb", self._open_lessons),
            (_("Rules"), "book", self._open_rules),
            (_("Puzzles"), "star", self._open_puzzles),
            (_("History"), "chart", self._open_history),
        ]

    def _paint_profile(self, canvas: Canvas, box: Box) -> None:
        pencil, card = box.inset(12, 8).split_right(26, 8)
        name_card(canvas, card, self._session.profile.avatar, self._session.profile.name)
        canvas.icon("edit", pencil, theme.TEXT_SOFT)

    def _play(self, draft: Draft) -> None:
        from ddz.ui.scenes.new_game.page import deal

        deal(self.app, draft)

    def _set_up(self, game: str) -> None:
        from ddz.ui.scenes.new_game.page import NewGameScene

        self.app.push(NewGameScene(self.app, game))

    def _host(self) -> None:
        from ddz.ui.scenes.lobby.rooms import HostScene

        self.app.push(HostScene(self.app))

    def _join(self) -> None:
        from ddz.ui.scenes.lobby.join import JoinScene

        self.app.push(JoinScene(self.app))

    def _open_lessons(self) -> None:
        from ddz.ui.scenes.guide import LessonChooser

        self.app.push(LessonChooser(self.app))

    def _open_rules(self) -> None:
        from ddz.ui.scenes.rulebook import RuleBookScene

        self.app.push(RuleBookScene(self.app))

    def _open_puzzles(self) -> None:
        from ddz.ui.scenes.puzzles import PuzzleListScene

        self.app.push(PuzzleListScene(self.app, self._session.profile))

    def _open_history(self) -> None:
        from ddz.ui.scenes.history import HistoryScene

        self.app.push(HistoryScene(self.app, self._session.profile))

    def _open_profiles(self) -> None:
        from ddz.ui.scenes.profiles import ProfilesScene

        self.app.push(ProfilesScene(self.app))

    def _open_settings(self) -> None:
        from ddz.ui.scenes.settings import SettingsScene

        self.app.push(SettingsScene(self.app))

    def on_drop(self, path: Path) -> None:
        from ddz.ui.scenes.history.transfer import import_file

        import_file(self.app, path)


def _staged(box: Box, area: Box) -> Box:
    return box.moved((area.w - DESIGN_WIDTH) / 2, (area.h - DESIGN_HEIGHT) / 2)


def _picture(canvas: Canvas, name: str, box: Box) -> None:
    canvas.image(art.picture(name, canvas.px(box.h)), box)


def _sunburst(size: tuple[int, int]) -> pygame.Surface:
    """Soft rays that fade outwards. Being soft, they can be worked out small."""
    x, y = np.ogrid[-1:1:300j, -1:1:180j]
    fade = np.clip(1 - np.hypot(x, y), 0, 1)
    rays = np.clip(0.5 + 2 * np.sin(RAYS * np.arctan2(y, x)), 0, 1)
    picture = pygame.Surface(fade.shape, pygame.SRCALPHA)
    picture.fill(theme.SUNBURST)
    pygame.surfarray.pixels_alpha(picture)[:] = fade * (60 * rays + 90 * fade**2)
    return pygame.transform.smoothscale(picture, size)


def _paint_game(name: str, canvas: Canvas, box: Box) -> None:
    emblem, words = box.inset(theme.GAP, 22).split_left(132, theme.GAP)
    text = _(GAMES[name].summary)
    # A line that is only a little too long is shrunk, not broken.
    is_short = canvas.text_width(text, theme.SMALL) < 1.2 * words.w
    title, summary = words.centred(words.w, 88 if is_short else words.h).split_top(52, 2)
    _picture(canvas, f"game-{name}", emblem.centred(emblem.w, emblem.w))
    canvas.text(_(GAMES[name].title), title, theme.LARGE + 2, theme.GOLD, align="left", bold=True)
    canvas.paragraph(text, summary, theme.SMALL)
