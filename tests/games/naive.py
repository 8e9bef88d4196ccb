"""The rules once more, slowly and straight from their wording. Nothing here uses the game's code.

A card is its name: `7`, or `7h` in Anpu. A reading is (kind, length of the body, strength).
"""

from collections import Counter
from itertools import combinations, product

RANKS = "3456789TJQKA2BR"
RUN = "3456789TJQKA"
ANPU_RANKS, SUITS = "456789TJQKA23", "dchs"
ANPU_RUNS = ["A2345", "23456", "34567", "45678", "56789", "6789T", "789TJ", "89TJQ", "9TJQK", "TJQKA"]
LADDER = ["straight", "flush", "full_house", "four_single", "straight_flush"]


def bodies(cards, width, shortest):
    """Each way to take `width` cards of some ranks in a row: (ranks, what is left over)."""
    counts = Counter(cards)
    rows = RANKS if shortest == 1 else [RUN[a:b] for a in range(12) for b in range(a + shortest, 13)]
    for ranks in rows:
        if all(counts[rank] >= width for rank in ranks):
            yield ranks, counts - Counter(ranks * width)


def bare(cards, *shapes):
    for kind, width, shortest in shapes:
        yield from ((kind, ranks) for ranks, rest in bodies(cards, width, shortest) if not rest)


def doudizhu(cards, options):
    loose = options["loose_kickers"]

    def singles(ranks, rest, count):
        beside = [rank for rank in RUN if rank + ranks in RUN or ranks + rank in RUN]
        clash = set(ranks) & set(rest) or {"B", "R"} <= set(rest) or 4 in rest.values()
        return rest.total() == count and (loose or not (clash or any(rest[rank] == 3 for rank in beside)))

    def pairs(rest, count):
        return rest.total() == 2 * count and set(rest.values()) <= ({2, 4} if loose else {2})

    yield from bare(cards, ("single", 1, 1), ("pair", 2, 1), ("triple", 3, 1))
    yield from (("triple_single", r) for r, rest in bodies(cards, 3, 1) if rest.total() == 1 and r not in rest)
    yield from (("triple_pair", r) for r, rest in bodies(cards, 3, 1) if pairs(rest, 1))
    yield from bare(cards, ("straight", 1, 5), ("pair_run", 2, 3), ("plane", 3, 2))
    yield from (("plane_singles", r) for r, rest in bodies(cards, 3, 2) if singles(r, rest, len(r)))
    yield from (("plane_pairs", r) for r, rest in bodies(cards, 3, 2) if pairs(rest, len(r)))
    yield from (("four_singles", r) for r, rest in bodies(cards, 4, 1) if singles(r, rest, 2))
    yield from (("four_pairs", r) for r, rest in bodies(cards, 4, 1) if pairs(rest, 2))
    yield from bare(cards, ("bomb", 4, 1))
    yield from [("rocket", "R")] * (sorted(cards) == ["B", "R"])


def duel(cards, options):
    yield from bare(cards, ("single", 1, 1), ("pair", 2, 1), ("triple", 3, 1), ("straight", 1, 5))
    yield from bare(cards, ("pair_run", 2, 2), ("plane", 3, 2), ("bomb", 4, 1))
    yield from [("rocket", "R")] * (options["rocket"] and sorted(cards) == ["B", "R"])


def paodekuai(cards, options, last):
    def carries(rest, count):
        return rest.total() == count or (last and rest.total() < count)

    if options["ace_bomb"] and list(cards) == ["A"] * 3:
        yield "bomb", "A"
    elif plain := list(bare(cards, ("single", 1, 1), ("pair", 2, 1), ("straight", 1, 5), ("bomb", 4, 1))):
        yield from plain
    else:
        yield from bare(cards, ("pair_run", 2, 2))
        yield from (("triple_two", r) for r, rest in bodies(cards, 3, 1) if carries(rest, 2))
        yield from (("plane", r) for r, rest in bodies(cards, 3, 2) if carries(rest, 2 * len(r)))
        yield from (("four_three", r) for r, rest in bodies(cards, 4, 1) if options["four_three"] and carries(rest, 3))


def anpu_value(card):
    return ANPU_RANKS.index(card[0]), SUITS.index(card[1])


def anpu(cards, options):
    """The one reading, as (kind, how the cards compare as each kind that they can answer)."""
    zhanjiang = options["style"] == "zhanjiang"
    counts = Counter(card[0] for card in cards)
    shape, highest = sorted(counts.values()), max(map(anpu_value, cards))
    sets = {(1,): "single", (2,): "pair", (2, 3): "full_house", (1, 4): "four_single"}
    if kind := (sets | {(3,): "triple"} if zhanjiang else sets).get(tuple(shape)):
        return [(kind, {kind: highest if len(cards) < 3 else ANPU_RANKS.index(counts.most_common(1)[0][0])})]
    if shape != [1] * 5:
        return []
    strengths = {}
    for place, run in enumerate(ANPU_RUNS):
        if set(run) == set(counts) and not (zhanjiang and run in ("23456", "34567")):
            top_suit = next(SUITS.index(suit) for rank, suit in cards if rank == run[-1])
            strengths["straight"] = (place, top_suit) if zhanjiang else place
    if len({suit for _, suit in cards}) == 1:
        strengths["flush"] = highest[::-1] if zhanjiang else highest
    if len(strengths) == 2:
        strengths["straight_flush"] = strengths["straight"] if zhanjiang else (highest[1], strengths["straight"])
    return [(list(strengths)[-1], strengths)] if strengths else []


def readings(game, options, cards, last=False):
    """The default first: the first kind in the game's table, with its highest body."""
    if game == "anpu":
        return anpu(cards, options)
    if game == "doudizhu" and len(cards) > 20:
        return []
    found = list(paodekuai(cards, options, last) if game == "paodekuai" else globals()[game](cards, options))
    kinds = [kind for kind, _ in found]
    found.sort(key=lambda reading: (kinds.index(reading[0]), -RANKS.index(reading[1][0])))
    return [(kind, len(ranks), RANKS.index(ranks[0])) for kind, ranks in found]


def beats(game, options, play, table):
    if table is None:
        return True
    if game == "anpu":
        if options["style"] == "zhanjiang" and play[0] != table[0]:
            return play[0] in LADDER and table[0] in LADDER[: LADDER.index(play[0])]
        return table[0] in play[1] and play[1][table[0]] > table[1][table[0]]
    tiers = [{"bomb": 1, "rocket": 2}.get(reading[0], 0) for reading in (play, table)]
    return tiers[0] > tiers[1] or (play[:2] == table[:2] and play[2] > table[2])


def judge(game, options, cards, hand, table, next_left):
    """The reading that the cards take, or None if they may not be played."""
    guards_last_card = options.get("last_card") == "highest" and next_left == len(cards) == 1
    if guards_last_card and cards[0] != max(hand, key=RANKS.index):
        return None
    found = readings(game, options, cards, last=len(cards) == len(hand))
    return next((reading for reading in found if beats(game, options, reading, table)), None)


def subsets(game, hand):
    if game == "anpu":
        return [cards for size in (1, 2, 3, 4, 5) for cards in combinations(sorted(hand), size)]
    counts = Counter(sorted(hand))
    amounts = product(*(range(count + 1) for count in counts.values()))
    return [tuple(Counter(dict(zip(counts, amount, strict=True))).elements()) for amount in amounts][1:]


def moves(game, options, hand, table, next_left):
    """Every legal play as a sorted tuple, with () for the pass."""
    plays = {cards for cards in subsets(game, hand) if judge(game, options, cards, hand, table, next_left)}
    return plays if table is None or (plays and options.get("must_beat")) else plays | {()}


def follow(game, options, hands, leader, actions):
    """Run the plays and passes. Returns (seat, cards, reading, whether it led) for each play, and the cards left."""
    hands, seats = [list(hand) for hand in hands], len(hands)
    plays, seat, table, waiting = [], leader, None, set()
    for cards in actions:
        if cards:
            reading = judge(game, options, cards, hands[seat], table, len(hands[(seat + 1) % seats]))
            assert reading, f"seat {seat} may not play {cards}"
            plays.append((seat, cards, reading, table is None))
            for card in cards:
                hands[seat].remove(card)
            table, waiting = reading, {other for other in range(seats) if hands[other] and other != seat}
        else:
            waiting.remove(seat)
        if not waiting:
            table, seat = None, plays[-1][0] - 1
        seat = next(other % seats for other in range(seat + 1, seat + 1 + seats) if hands[other % seats])
    return plays, hands


def doudizhu_scores(options, landlord, spoken, plays):
    """`spoken` is (seat, choice, whether the landlord was known) for each button pressed."""
    choices = [choice for _, choice, _ in spoken]
    stake = max([1] + [int(choice[-1]) for choice in choices if choice.startswith("bid")])
    stake *= 2 ** max(choices.count("call") - 1, 0)
    stake *= max([1] + [2 if late else 5 for _, choice, late in spoken if choice == "show"])
    stake *= 2 ** sum(reading[0] in ("bomb", "rocket") for _, _, reading, _ in plays)
    players = [seat for seat, *_ in plays]
    won = players[-1] == landlord
    stake *= 2 if (set(players) == {landlord} if won else players.count(landlord) == 1) else 1
    doubled = {seat for seat, choice, _ in spoken if choice == "double"}
    scores = [0] * 3
    for peasant in {0, 1, 2} - {landlord}:
        again = landlord in doubled and (options["doubling"] == "open" or peasant in doubled)
        amount = stake * (2 if peasant in doubled else 1) * (2 if again else 1)
        amount = min(amount, options["cap"] or amount) * (1 if won else -1)
        scores[peasant] -= amount
        scores[landlord] += amount
    return scores


def paodekuai_scores(options, plays, left):
    seats, (winner, last_cards, _, led) = len(left), plays[-1]
    played = {seat for seat, *_ in plays}
    owed = [len(hand) * (len(hand) > 1) * (1 if seat in played else 2) for seat, hand in enumerate(left)]
    if options["last_card"] == "pays" and len(last_cards) == 1 and not led:
        seat, (card,), *_ = plays[-2]
        if (seat + 1) % seats == winner and max(map(RANKS.index, left[seat])) > RANKS.index(card):
            owed = [sum(owed) if other == seat else 0 for other in range(seats)]
    scores = [sum(owed) if seat == winner else -owed[seat] for seat in range(seats)]
    for (seat, _, reading, _), following in zip(plays, [*plays[1:], None], strict=True):
        if reading[0] == "bomb" and (following is None or following[3]):
            scores = [score + (10 * (seats - 1) if other == seat else -10) for other, score in enumerate(scores)]
    return scores


def anpu_scores(hands, plays, left):
    bosses = {seat for seat, hand in enumerate(hands) if {"3s", "As"} & set(hand)}
    last_play = {seat: number for number, (seat, *_) in enumerate(plays)}
    order = sorted(range(4), key=lambda seat: len(plays) if left[seat] else last_play[seat])
    still_in = {seat for seat in range(4) if left[seat]}
    before = still_in | {plays[-1][0]}
    assert not still_in & bosses or still_in <= bosses, "one side is out"
    assert bosses & before not in (set(), before), "and was not before"
    places = [place for place, seat in enumerate(order) if seat in bosses]
    if len(bosses) == 1:
        points = [6, 3, -3, -6][places[0]]
        return [points if seat in bosses else -points // 3 for seat in range(4)]
    points = 3 - sum(places)
    return [points if seat in bosses else -points for seat in range(4)]


def without(hand, cards):
    return tuple(sorted((Counter(hand) - Counter(cards)).elements()))
