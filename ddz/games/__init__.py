"""The games. Each is one package, and this is the only list of them."""

from collections.abc import Mapping
from functools import lru_cache

from ddz.games.anpu import Anpu
from ddz.games.doudizhu import DouDizhu
from ddz.games.duel import Duel
from ddz.games.paodekuai import PaoDeKuai
from ddz.referee.game import Game
from ddz.referee.options import Value, plain, read_options
from ddz.referee.refusal import Refusal
from ddz.words import N_

GAMES: dict[str, type[Game]] = {game.name: game for game in (DouDizhu, PaoDeKuai, Anpu, Duel)}
DEFAULT_GAME = DouDizhu.name


def make_game(name: str = DEFAULT_GAME, options: Mapping[str, object] | None = None) -> Game:
    """The game of that name with those options. Raises Refusal, with the choices, for anything unknown."""
    if (game := GAMES.get(plain(name))) is None:
        reason = N_("There is no game '{name}'. Choose from: {choices}")
        raise Refusal("bad_game", reason, name=name[:40], choices=", ".join(GAMES))
    return _shared(game.name, tuple(read_options(game.described_options, options or {}).items()))


def usual_game(name: str = DEFAULT_GAME) -> Game:
    """The game under its first preset, which is what a new player gets."""
    return make_game(name, GAMES[name].presets[0].options)


@lru_cache(maxsize=64)
def _shared(name: str, options: tuple[tuple[str, Value], ...]) -> Game:
    return GAMES[name](dict(options))
