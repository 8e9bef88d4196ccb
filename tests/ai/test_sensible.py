"""The rules against blunders: a position for each, and a sweep beside a naive checker."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from ddz.ai.players import LEVELS
from ddz.ai.runout import start_of_run_out
from ddz.ai.sensible import sensible_rows
from ddz.games import make_game
from ddz.referee.sight import unseen_cards
from ddz.rules.cards import TWO, rank_of
from tests.ai.positions import knowledge_of, move, position
from tests.games import naive
from tests.games.naive import without
from tests.games.spread import names

#: Each position, with the moves that are no blunder there. Of the starts of run-outs, only the best counts.
ONLY = {
    "goes out": (position("55/7K/8A"), {"55"}),
    "goes out over its partner": (position("3456/9/2", (1, "A"), seat=2), {"2"}),
    "goes out with a short last hand": (position("9994/5K/8A", game="paodekuai"), {"4999"}),
    "runs out, the beatable play last": (position("3AAR/4KK2/55"), {"AA"}),
    "runs out with its bomb whole, which doubles the stake": (position("3999922/4KK/55"), {"9999"}),
    "runs out from an answer": (position("3AAR/4KK/552", (2, "8")), {"R"}),
    "runs out by a bomb": (position("39999/4KK/55", (2, "8")), {"9999"}),
    "a bomb that is unseen spoils the run-out": (position("3R/9994/95"), {"3", "R"}),
    "but not if no hand is large enough for it": (position("3R/994/995"), {"R"}),
    "both jokers are a bomb": (position("322/B4/R5"), {"3", "2", "22"}),
    "a higher triple needs its kicker": (position("34666/AAA/QK"), {"3666"}),
    "leads no beatable single into a last card": (position("3599/K/4TT"), {"99"}),
    "nor when that opponent is not next": (position("3599/4TT/K"), {"99"}),
    "an unbeatable single may be led": (position("3599R/K/4TT"), {"99", "R"}),
    "with only singles any may be led": (position("359/K/4TT"), {"3", "5", "9"}),
    "feeds its partner's last card": (position("4TTK/3599/8", seat=1), {"3"}),
    "even if the landlord has one card too": (position("K/3599/8", seat=1), {"3"}),
    "but not a card known to be too low": (position("4TTK/599/3", seat=1, shown=[2]), {"5", "9", "99"}),
    "does not bomb its partner": (position("4TTK/35/4679999", (1, "8"), seat=2), {"", "9"}),
    "does not overtake its partner's high play": (position("4TTR/35/672", (1, "A"), seat=2), {""}),
    "may overtake a low one": (position("4TTR/35/672", (1, "5"), seat=2), {"", "6", "7", "2"}),
    "may overtake to stop the landlord's last card": (position("2/35/67R", (1, "A"), seat=2), {"", "R"}),
    "not once the landlord has passed": (position("2/67R/35", (2, "A"), (0, ""), seat=1), {""}),
    "overtakes to win": (position("4TT2/35/6R", (1, "A"), seat=2), {"R"}),
    "carries a low card, not a 2": (position("AAAKR/3/478882", (1, "5556"), seat=2), {"", "4888", "7888"}),
    "carries a 2 to keep a straight": (
        position("AAAKR/3/56789JJJ2", (1, "4443"), seat=2),
        {"", "JJJ2", *(f"{low}JJJ" for low in "56789")},
    ),
    "keeps its bomb whole": (position("369999/4KR/55A", (2, "5")), {"", "6", "9999"}),
    "keeps the rocket whole": (position("346BR/4K2/55A", (2, "5")), {"", "6", "BR"}),
    "breaks a bomb if nothing else answers": (position("349999/4KR/55A", (2, "5")), {"", "9", "9999"}),
    "or if low cards would let a last card out": (position("3462222/K/55A", (2, "5")), {"", "6", "2", "2222"}),
    "a partner in Anpu is spared once it is known": (
        position("4d 5d 3h As/6d 7d/8d 9d/Td Jd", (3, "3s"), (0, ""), (1, ""), (2, ""), (3, "2d"), game="anpu"),
        {""},
    ),
    "and not before": (position("4d 5d 3h As/6d 7d/8d 9d/Td 3s", (3, "2d"), game="anpu"), {"", "3h"}),
}


def sensible(view):
    knowledge = knowledge_of(view)
    return {knowledge.game.layout.write(knowledge.game.catalogue.cards[row]) for row in sensible_rows(knowledge)}


@pytest.mark.parametrize(("view", "moves"), ONLY.values(), ids=list(ONLY))
def test_only_the_blunders_are_forbidden(view, moves):
    assert sensible(view) == moves


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_goes_out_and_those_that_keep_the_rules_make_no_blunder(level):
    for name, (view, moves) in ONLY.items():
        # With no memory `easy` cannot tell which plays are safe, and `master` may prove that another move wins.
        if level in ("normal", "expert") or name.startswith("goes out"):
            assert move(view, level) in moves, name


def test_a_run_out_is_found_in_a_whole_hand_of_planes():
    moves = sensible(position("333444555666789TJQKA/2/B"))
    assert moves
    assert not any(len(cards) == 1 for cards in moves)


@cache
def readings(game, cards, last=False):
    return naive.readings(game.name, game.options, cards, last)


class NaiveChecker:
    """The rules once more, by brute force over written cards. Every other seat may hold any unseen cards."""

    def __init__(self, game, view):
        self.game, self.view, self.rules = game, view, (game.name, game.options)
        self.hand, self.unseen = names(game, view.hand), names(game, unseen_cards(game, view))
        self.others = [(view.seat + step) % game.seats for step in range(1, game.seats)]
        most = max(view.seats[seat].left for seat in self.others)
        self.threats = [
            reading
            for cards in naive.subsets(game.name, self.unseen)
            if len(cards) <= most
            for reading in readings(game, cards, last=True)
        ]
        self.can_run_out = cache(self._can_run_out)

    def is_safe(self, cards):
        return any(
            not any(naive.beats(*self.rules, threat, reading) for threat in self.threats)
            for reading in readings(self.game, cards)
        )

    def _can_run_out(self, hand):
        return bool(readings(self.game, hand, last=True)) or any(
            self.is_safe(cards) and self.can_run_out(without(hand, cards))
            for cards in naive.subsets(self.game.name, hand)
        )

    def is_partner(self, seat):
        own, other = self.view.seats[self.view.seat].role, self.view.seats[seat].role
        return None if own and not other else bool(own and own.side == other.side)

    def allowed(self, legal):
        """The rule that applies, and the most that it leaves of the legal moves."""
        view, following = self.view, self.others[0]
        if self.hand in legal:
            return "go out", {self.hand}
        if starts := {c for c in legal if c and self.is_safe(c) and self.can_run_out(without(self.hand, c))}:
            return "run out", starts
        on_last_card = [seat for seat in self.others if view.seats[seat].left == 1]
        if view.to_beat is None and following in on_last_card and self.is_partner(following):
            lowest = names(self.game, view.hand[:1])
            return ("none", legal) if self.is_safe(lowest) else ("feed", {lowest})
        if view.to_beat is None and False in map(self.is_partner, on_last_card) and max(map(len, legal)) > 1:
            top = max(map(self.game.layout.field_of, unseen_cards(self.game, view)))
            safe = {names(self.game, [card]) for card in view.hand if self.game.layout.field_of(card) >= top}
            return "guard", {cards for cards in legal if len(cards) > 1 or cards in safe}
        return "none", legal


def seeded_turns(name, options, count, sizes, table_sizes):
    """Turns with a choice, dealt from a few ranks so that sets, runs and bombs are common.

    Each is what the seat knows, its legal moves and its sensible ones.
    """
    game, rng = make_game(name, options), Random(1)
    while count:
        seat, low = rng.randrange(game.seats), rng.randrange(13)
        pile = [card for card in game.deck if (rank_of(card) - low) % 12 < 6 or rank_of(card) >= TWO]
        rng.shuffle(pile)
        hands = [[pile.pop() for _ in range(rng.choice(sizes[other != seat]))] for other in range(game.seats)]
        plays = []
        if size := rng.choice(table_sizes):
            table = sorted(pile)[(start := rng.randrange(len(pile))) : start + size]
            if not game.catalogue.readings(game.layout.pack(table)):
                continue
            plays.append(((seat - 1) % game.seats, " ".join(names(game, table))))
        written = "/".join(" ".join(names(game, hand)) for hand in hands)
        knowledge = knowledge_of(position(written, *plays, game=name, seat=seat, **options))
        if len(knowledge.rows) > 1:
            count -= 1
            legal, kept = (
                {names(game, knowledge.turn.action(row).cards) for row in rows.tolist()}
                for rows in (knowledge.rows, sensible_rows(knowledge))
            )
            yield knowledge, legal, kept


@pytest.mark.parametrize(
    ("name", "options", "rules"),
    [
        ("doudizhu", {}, {"feed", "guard"}),
        ("paodekuai", {"must_beat": False, "last_card": "pays"}, {"guard"}),
        ("anpu", {}, {"feed"}),
        ("duel", {"rocket": True}, {"guard"}),
    ],
)
def test_a_naive_checker_agrees_on_seeded_endings(name, options, rules):
    met = set()
    for knowledge, legal, kept in seeded_turns(name, options, 150, ((2, 2, 3, 4, 5), (1, 1, 2, 3, 5)), (0, 0, 1, 2)):
        view = knowledge.view
        rule, allowed = NaiveChecker(knowledge.game, view).allowed(legal)
        met.add(rule)
        is_whole = is_plain(knowledge) and rule != "run out"
        assert kept == allowed if is_whole else kept <= allowed, (rule, kept, allowed)
    assert met >= {"go out", "run out", "none", *rules}


def is_plain(knowledge):
    """Whether the rules that the checker leaves out have nothing to say."""
    ranks = Counter(name[0] for name in names(knowledge.game, knowledge.view.hand))
    sides_known = len({seat.role is None for seat in knowledge.view.seats}) == 1
    on_partner = knowledge.holder and knowledge.holder.alliance == 1
    return max(ranks.values()) < 3 and not {"B", "R"} <= set(ranks) and sides_known and not on_partner


def in_a_run(rank, hand):
    return any(rank in ranks for shape in ((1, 5), (2, 3)) for ranks, _ in naive.bodies(hand, *shape))


def waste(view, hand, table, cards, legal):
    """What is plainly wasteful in this answer of a Dou Dizhu seat, if anything."""
    counts, top = Counter(hand), set("2BR")
    spare = {rank for rank in hand if counts[rank] == 1 and rank not in top and not in_a_run(rank, hand)}
    if view.seats[view.to_beat.seat].role == view.seats[view.seat].role:
        if cards == ("B", "R") or (len(cards) == 4 and len(set(cards)) == 1):
            return "bombs its partner"
        if cards and len(table) <= 2 and table[0] in "A2BR":
            return "overtakes its partner"
    if sorted(Counter(cards).values()) == [1, 3] and min(cards, key=cards.count) in top and spare:
        return "carries a top card"
    if len(cards) == 1 and counts[cards[0]] == 4 and not in_a_run(cards[0], hand):
        return "breaks a bomb" if 3 not in counts.values() and any((rank,) in legal for rank in spare) else None
    return None


def test_no_plain_waste_is_left_in_seeded_deals():
    game, met = make_game("doudizhu"), set()
    for knowledge, legal, kept in seeded_turns(game.name, {}, 400, ((9, 11), (5, 6)), (1, 1, 2, 4)):
        view = knowledge.view
        if len(start_of_run_out(knowledge, knowledge.rows)):
            continue
        hand, table = names(game, view.hand), names(game, view.to_beat.cards)
        if hand not in legal and all(other.left != len(table) for other in knowledge.others):
            met |= {waste(view, hand, table, cards, legal) for cards in legal}
            assert not any(waste(view, hand, table, cards, legal) for cards in kept), (hand, table)
    assert met == {None, "bombs its partner", "overtakes its partner", "carries a top card", "breaks a bomb"}
