"""Wins by one plan that serves every world: the seat never learns more than the cards that it sees played.

Each other seat may play anything that its known cards and the unseen ones could make, as far as the size of its hand
goes, and may always pass. That is all that it could do in any world, so a win against it is certain.
"""

import numpy as np

from ddz.ai.lookups import PASSING, Budget, Moment, OutOfBudgetError, Play, Stock, course_of
from ddz.ai.traits import traits_of
from ddz.ai.worlds import Worlds
from ddz.referee.turn import SEVERAL
from ddz.rules.cards import Cards
from ddz.rules.catalogue import LEAD, FitIndex

#: By seat: how many cards it holds, and which of them are known.
_Others = tuple[tuple[int, Cards], ...]
#: What a position costs here, in the nodes of the open-hand search.
_NODES = 2


class RunOuts:
    """Splits the seat's hands into plays of which few can be beaten. It guides the searches and proves nothing."""

    def __init__(self, worlds: Worlds, stock: Stock, budget: Budget) -> None:
        catalogue, self._layout, self._budget = worlds.game.catalogue, worlds.game.layout, budget
        longest = max(
            len(worlds.known[seat]) + hidden
            for seat, hidden in enumerate(worlds.hidden)
            if any(sides[seat] != sides[worlds.seat] for sides in worlds.possible_sides)
        )
        families = FitIndex.members(catalogue.cores.held(np.array([self._layout.pack(worlds.unseen)])))[1][1:]
        bodies = catalogue.family_body[families[traits_of(catalogue).least_size[families] <= longest]]
        #: By body: whether an opponent might beat it.
        self.beatable = catalogue.beats[:, bodies].any(axis=1).tobytes()
        self._by_lowest: dict[int, list[Play]] = {}
        for play in stock.plays:
            self._by_lowest.setdefault(play.mask & -play.mask, []).append(play)
        self._splits: dict[tuple[int, int], tuple[Play, ...] | None] = {}

    def split(self, hand: int, beatable: int = 1) -> tuple[Play, ...] | None:
        """Plays that make up the hand, with at most that many beatable ones, and those last; or None."""
        if not hand:
            return ()
        if (hand, beatable) not in self._splits:
            self._splits[hand, beatable] = self._split(hand, beatable)
        return self._splits[hand, beatable]

    def _split(self, hand: int, beatable: int) -> tuple[Play, ...] | None:
        mask = self._layout.mask(hand)
        candidates = self._by_lowest[mask & -mask]
        self._budget.spend(1 + len(candidates) // 16)
        for play in candidates:
            weak = self.beatable[play.body]
            if weak > beatable or play.mask & ~mask:
                continue
            if (rest := self.split(hand - play.cards, beatable - weak)) is not None:
                return (*rest, play) if weak else (play, *rest)
        return None


class BlindSearch:
    """With `idle_partners` a partner passes whenever it may; otherwise it does the worst that it could.

    With `keeping_bombs` the seat never breaks a bomb, so it plays them all if it is the one to go out.
    """

    def __init__(
        self,
        worlds: Worlds,
        stocks: list[Stock],
        run_outs: RunOuts,
        budget: Budget,
        idle_partners: bool = False,
        keeping_bombs: bool = False,
    ) -> None:
        game = worlds.game
        self._worlds, self._stocks, self._run_outs, self._budget = worlds, stocks, run_outs, budget
        self._layout, self._seat = game.layout, worlds.seat
        # A restriction might forbid the pass.
        self._idle_partners = idle_partners and not game.restrictions
        self._bombs = [play for play in stocks[self._seat].plays if keeping_bombs and game.catalogue.tier[play.body]]
        self.has_bombs_to_keep = bool(self._bombs)
        self._own_moves: dict[tuple[int, int, int], list[Play]] = {}
        self._memo: dict[tuple[int, int, _Others, int, Moment], bool] = {}

    def wins_after(self, row: int) -> bool | None:
        """Whether that legal move wins for certain, or None if the budget ran out first."""
        worlds, pack = self._worlds, self._layout.pack
        course = course_of(worlds.game, self._seat, worlds.possible_sides)
        moment = course.moment(worlds.finished, self._seat, worlds.holder)
        others = tuple((len(known) + hidden, known) for known, hidden in zip(worlds.known, worlds.hidden, strict=True))
        hand, play = worlds.hand, self._stocks[self._seat].by_row[row]
        if self._breaks_bomb(hand, play):
            return False
        try:
            return self._after_own(play, hand, pack(worlds.pool), others, worlds.table, moment)
        except OutOfBudgetError:
            return None

    def _search(self, hand: int, pool: int, others: _Others, table: int, moment: Moment) -> bool:
        key = hand, pool, others, table, moment
        if (won := self._memo.get(key)) is None:
            self._budget.spend(_NODES)
            if moment.turn == self._seat:
                moves = self._moves(hand, table, min(others[moment.following][0], SEVERAL))
                won = any(self._after_own(play, *key) for play in moves)
            else:
                won = self._survives(*key)
            self._memo[key] = won
        return won

    def _moves(self, hand: int, table: int, next_left: int) -> list[Play]:
        if (moves := self._own_moves.get((hand, table, next_left))) is None:
            moves = self._stocks[self._seat].legal(hand, table, next_left)
            if self._bombs:
                moves = [play for play in moves if not self._breaks_bomb(hand, play)]
            if table == LEAD and (split := self._run_outs.split(hand)):
                moves = sorted(moves, key=lambda play: play != split[0])
            self._own_moves[hand, table, next_left] = moves
        return moves

    def _breaks_bomb(self, hand: int, play: Play) -> bool:
        fits = self._layout.fits
        return any(fits(bomb.cards, hand) > fits(bomb.cards, hand - play.cards) for bomb in self._bombs if bomb != play)

    def _after_own(self, play: Play, hand: int, pool: int, others: _Others, table: int, moment: Moment) -> bool:
        if play is PASSING:
            return self._after_pass(hand, pool, others, table, moment)
        following = moment.after_play if hand != play.cards else moment.after_going_out
        if isinstance(following, bool):
            return following
        return self._search(hand - play.cards, pool, others, play.body, following)

    def _after_pass(self, hand: int, pool: int, others: _Others, table: int, moment: Moment) -> bool:
        following, trick_ends = moment.after_pass
        return self._search(hand, pool, others, LEAD if trick_ends else table, following)

    def _survives(self, hand: int, pool: int, others: _Others, table: int, moment: Moment) -> bool:
        """Whether the seat wins after everything that another seat might do."""
        layout, turn = self._layout, moment.turn
        left, known = others[turn]
        idle = self._idle_partners and moment.ours and table != LEAD
        for play in () if idle else self._stocks[turn].fitting(pool + layout.pack(known), table, left):
            self._budget.spend(1)
            shown = layout.pick(play.cards, known)
            if play.size - len(shown) > left - len(known):
                continue
            following = moment.after_play if play.size < left else moment.after_going_out
            if following is False:
                return False
            if following is not True:
                other = left - play.size, tuple(card for card in known if card not in shown)
                rest = pool - play.cards + layout.pack(shown)
                if not self._search(hand, rest, (*others[:turn], other, *others[turn + 1 :]), play.body, following):
                    return False
        return table == LEAD or self._after_pass(hand, pool, others, table, moment)
