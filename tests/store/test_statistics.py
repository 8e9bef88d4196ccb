from itertools import accumulate, groupby, product
from random import Random

import pytest
from msgspec.structs import replace

from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.finished import FinishedDeal, Outcome, Player
from ddz.referee.record import Action, Setup
from ddz.store.ledger import MIXED, PEOPLE, category_of
from ddz.store.statistics import Filter, Results, Streaks, Tally
from tests.store.samples import NOON, RULES, finished


def naive_tally(deals):
    own = [deal.outcomes[0] for deal in deals]
    points = sum(deal.scores[0] for deal in deals)
    return Tally(
        len(own), sum(o.verdict > 0 for o in own), points, sum(o.bombs for o in own), sum(o.spring for o in own)
    )


def naive_streaks(deals):
    runs = [verdict * len(list(run)) for verdict, run in groupby(deal.outcomes[0].verdict for deal in deals)] or [0]
    return Streaks(runs[-1], max(0, *runs), -min(0, *runs))


def test_every_filter_agrees_with_counting_by_hand(store, ann):
    rng = Random(0)
    deals = [
        finished(ann, *rng.choice(RULES), rng.randrange(4), *rng.choice([("easy", "solo"), (None, "network")]))
        for _ in range(300)
    ]
    deals = [replace(deal, id=str(number), time=NOON + number) for number, deal in enumerate(deals)]
    with store.database.transaction():
        for deal in rng.sample(deals, len(deals)):
            store.deals.add(deal)
    everything = Results.load(store.database, ann)
    described = [(deal, (*category_of(deal, 0), deal.outcomes[0].verdict)) for deal in deals]
    choices = ["doudizhu", "anpu"], ["Peasant"], ["easy", PEOPLE], ["solo"], [1, -1], [NOON + 200]
    for values in product(*([None, *choice] for choice in choices)):
        wanted = Filter(*values)
        kept = [
            deal
            for deal, facts in described
            if all(value in (None, fact) for value, fact in zip(values, facts, strict=False))
            and deal.time >= (wanted.since or 0)
        ]
        results = everything.matching(wanted)
        assert (results.tally(), results.streaks()) == (naive_tally(kept), naive_streaks(kept))
        roles = {deal.outcomes[0].role for deal in kept}
        assert results.by("role") == {r: naive_tally([d for d in kept if d.outcomes[0].role == r]) for r in roles}
        totals = list(accumulate((deal.scores[0] for deal in kept), initial=0))
        standings = results.standings(20)
        assert [standing.points for standing in standings] == [totals[standing.deals] for standing in standings]
        assert not kept or (standings[0].deals, standings[-1].deals) == (0, len(kept))


def test_a_spring_and_its_bombs_go_to_the_seat_that_made_them():
    game = make_game("doudizhu", {"bidding": "random"})
    # Seat 0 gets the threes to the sevens: five bombs, once it has the kitty.
    deal = Deal(game, Setup((tuple(range(17)), tuple(range(20, 37)), tuple(range(37, 54))), (17, 18, 19)))
    for rank in range(5):
        for action in Action(cards=tuple(range(4 * rank, 4 * rank + 4))), Action(), Action():
            if deal.prompt:
                deal.apply(deal.prompt.seat, action)
    outcomes = FinishedDeal.of(deal, "id", NOON, "solo", [Player("")] * 3).outcomes
    assert outcomes == (Outcome(1, "Landlord", 1, bombs=5, spring=True), *[Outcome(0, "Peasant", -1)] * 2)


@pytest.mark.parametrize(
    ("sides", "levels", "opponents"),
    [
        ((1, 0, 0), ("easy", "easy"), "easy"),
        ((1, 0, 0), ("easy", "normal"), MIXED),
        ((1, 0, 0), ("easy", None), PEOPLE),
        ((0, 0, 1), (None, "normal"), "normal"),
    ],
)
def test_the_opponents_are_the_other_side(sides, levels, opponents):
    players = tuple(Player("", level=level) for level in (None, *levels))
    assert category_of(finished(players=players, outcomes=tuple(map(Outcome, sides))), 0).opponents == opponents
