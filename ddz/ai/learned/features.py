"""The networks' inputs. Each is a few 64-bit words of flags, kept packed until a network reads them.

Seats are listed from the one on turn, so one network serves them all. Changing anything here needs new weights.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ddz.ai.learned.situation import Playout, Situation
from ddz.referee.game import Game
from ddz.rules.catalogue import LEAD, PASS, Moves
from ddz.rules.layout import Hands, Ints
from ddz.rules.split import Split, best_of_each

Floats: TypeAlias = NDArray[np.float32]

#: With more legal plays than this, only those that leave the best hands are weighed.
MOST_PLAYS = 48
#: The untrained network's opinion of a play: extra plays, extra beatable plays, going out, passing, a bomb.
RULE_OF_THUMB = np.array([-1.0, -0.7, 5.0, -0.3, -1.0], np.float32)


def _thermometer(steps: list[int]) -> Ints:
    """For each number, a bit for every step that it reaches."""
    return (1 << np.searchsorted(steps, np.arange(2048), "right")) - 1


LEFT = _thermometer([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 22])
THREATS = _thermometer([1, 2, 3, 4, 5, 7, 9, 12])
UP_TO = {width: _thermometer(list(range(1, width + 1))) for width in (2, 3, 7, 8, 10, 12)}


def unpack(words: Ints) -> Floats:
    return np.unpackbits(words.view(np.uint8), axis=-1, bitorder="little").astype(np.float32)


def join_fields(*fields: tuple[Ints | int, int]) -> Ints:
    """One word from (flags, width) pairs."""
    word, shift = np.zeros(1, np.int64), 0
    for flags, width in fields:
        word, shift = word | flags << shift, shift + width
    return word


def _columns(*arrays: Ints) -> Ints:
    """As `np.stack` along axis 1, at a fraction of its cost for a batch of one."""
    return np.ascontiguousarray(np.array(arrays).T)


class Plays(NamedTuple):
    moves: Moves
    words: Ints
    #: The figures that `RULE_OF_THUMB` weighs.
    figures: Floats


class Encoder:
    def __init__(self, game: Game) -> None:
        self.game = game
        #: A game's default table; a smaller one leaves the last slots empty.
        self.slots = type(game)().seats
        catalogue, names = game.catalogue, [kind.name for kind in game.described_kinds]
        #: By body: the number of its kind, and the cards of its core.
        self.kind = np.array([0] + [1 + names.index(body.kind) for body in catalogue.bodies[1:]])
        self.core = np.zeros(len(catalogue.bodies), np.int64)
        self.core[catalogue.family_body] = game.layout.mask(catalogue.family_core)
        changed = [game.options[option.name] != option.default for option in game.described_options]
        self._options = sum(flag << bit for bit, flag in enumerate(changed))

    def seats_from_turn(self, turn: Ints) -> tuple[Ints, Ints]:
        """An index that lists each deal's seats from the one on turn."""
        seats = self.game.seats
        return np.arange(len(turn))[:, None], (turn[:, None] + np.arange(seats)) % seats

    def _padded(self, *by_seat: Ints) -> list[Ints]:
        missing = self.slots - self.game.seats
        return [np.pad(words, ((0, 0), (0, missing))) if missing else words for words in by_seat]

    def by_seat(self, flags: Ints, width: int) -> Ints:
        word: Ints = (flags << width * np.arange(self.game.seats)).sum(axis=1)
        return word

    def _public(self, situation: Situation, order: tuple[Ints, Ints], sides: Ints) -> Ints:
        seats, turn, memory = self.game.seats, situation.turn, situation.memory
        standing = join_fields(
            (1, 1),
            (np.where(situation.table == LEAD, 0, 1 << (situation.holder - turn) % seats), 4),
            (1 << self.kind[situation.table], 16),
            (UP_TO[3][situation.bombs], 3),
            (1 << (memory.leader - turn) % seats, 4),
            (self.by_seat(1 << situation.places[order] >> 1 & 3, 2), 8),
            (self.by_seat(memory.played[order] == 0, 1), 4),
            (sides, 4),
            (UP_TO[7][self.game.catalogue.length[situation.table]], 7),
            (self._options, 12),
        )
        return _columns(standing, self.by_seat(LEFT[situation.left[order]], 15), self.core[situation.table])

    def state(self, situation: Situation) -> Ints:
        """What the seat on turn knows."""
        mask, memory = self.game.layout.mask, situation.memory
        order = deals, seats = self.seats_from_turn(situation.turn)
        others = deals, seats[:, 1:]
        own = _columns(situation.hand, situation.unseen(self.game), situation.kitty_held())
        last_cards = self.game.catalogue.cards[memory.last_row[others]]
        played, last_cards, tells = self._padded(memory.played[others], last_cards, memory.tells[others])
        cards = mask(np.concatenate([own, played, last_cards], axis=1))
        return np.concatenate([self._public(situation, order, situation.side & 1), cards, tells], axis=1)

    def plays(self, situation: Situation, moves: Moves, split: Split | None = None) -> Plays:
        """What each move does. Every deal must have a move. `split` is that of the moves, if already known."""
        catalogue, unseen = self.game.catalogue, situation.unseen(self.game)
        split = split or self.game.splitter.after(situation.hand, moves, unseen)
        firsts = moves.owners.searchsorted(np.arange(len(unseen)))
        extra = [(count - np.minimum.reduceat(count, firsts)[moves.owners]) for count in split]
        if len(moves.rows) > MOST_PLAYS and moves.counts(len(unseen)).max() > MOST_PLAYS:
            # The pass and plays without kickers always stay; of the rest, those that leave the best hands.
            is_bare = catalogue.cards[moves.rows] == catalogue.family_core[catalogue.family[moves.rows]]
            kept = best_of_each(moves.owners, np.where(is_bare, -1, 3 * extra[0] + 2 * extra[1]), MOST_PLAYS)
            moves, split = moves.where(kept), Split(split.plays[kept], split.beatable[kept])
            extra = [count[kept] for count in extra]
        owners, rows = moves
        bodies = catalogue.body[rows]
        figures = np.array([*extra, split.plays == 0, rows == PASS, catalogue.tier[bodies] > 0], np.float32).T.copy()
        threats = catalogue.threats(catalogue.cores.held(unseen)[owners], bodies) * (rows != PASS)
        outlook = join_fields(
            (1 << self.kind[bodies], 16),
            (UP_TO[12][split.plays], 12),
            (UP_TO[10][split.beatable], 10),
            (UP_TO[3][extra[0]], 3),
            (UP_TO[3][extra[1]], 3),
            (THREATS[threats], 8),
            (UP_TO[10][catalogue.size[rows]], 10),
        )
        cards, mask = catalogue.cards[rows], self.game.layout.mask
        words = _columns(outlook, *mask(np.array([cards, situation.hand[owners] - cards])))
        return Plays(moves, words, figures)

    def open_table(self, playout: Playout) -> Ints:
        """Every hand, for the critic."""
        layout, tricks = self.game.layout, playout.tricks
        order = self.seats_from_turn(tricks.turn)
        hands, sides = tricks.hands[order], tricks.sides[order]
        opposed = sides[:, :, None] != sides[:, None, :]
        against = layout.from_counts((layout.counts(hands)[:, None] * opposed[..., None]).max(axis=2))
        split = self.game.splitter.of(hands.ravel(), against.ravel())
        shapes = (UP_TO[8][split.plays] | UP_TO[7][split.beatable] << 8).reshape(hands.shape)
        public = self._public(playout.situation(), order, self.by_seat(~opposed[:, 0], 1) ^ (sides[:, 0] & 1))
        # Bombs that stood and a seat's only play may count in the score, long after they have left the table.
        earned = UP_TO[2][tricks.standing_bombs[order]] | (tricks.plays[order] == 1) << 2
        by_seat = self._padded(layout.mask(hands) | earned << 60)
        return np.concatenate([public, self.by_seat(shapes, 15)[:, None], *by_seat], axis=1)

    def hidden_hands(self, playout: Playout) -> Hands:
        """What the belief head learns to guess: the other hands, from the next seat on."""
        deals, seats = self.seats_from_turn(playout.tricks.turn)
        return self._padded(playout.tricks.hands[deals, seats[:, 1:]])[0]
