"""What a seat works out from its view."""

from random import Random

import pytest

from ddz.ai.knowledge import Knowledge
from ddz.rules.layout import BY_RANK
from tests.ai.positions import knowledge_of, position
from tests.games.spread import every_game, random_room


def pools(view, memory=True):
    return [BY_RANK.write(other.pool) for other in knowledge_of(view, memory).others]


def test_played_cards_are_counted():
    assert pools(position("34/5K/6A")) == ["56KA", "56KA"]


def test_without_memory_only_the_hand_and_the_table_are_ruled_out():
    assert len(pools(position("34/5K/6A", (2, "99")), memory=False)[0]) == 54 - 4


def test_a_shown_hand_is_in_no_other_pool():
    assert pools(position("34/5K/6A", shown=[2])) == ["5K", "6A"]


def test_a_pass_under_must_beat_rules_out_all_that_would_have_beaten():
    plays = (0, "QQ"), (1, ""), (2, ""), (0, "K"), (1, ""), (2, "A")
    assert pools(position("342/5K/KKAA", *plays[:3], game="paodekuai")) == ["5KA", "5KKKAA"]
    assert pools(position("342/5K/6A", *plays, game="paodekuai")) == ["56K", "56KA"]


def test_a_free_pass_says_nothing():
    view = position("342/5K/6A", (0, "4"), (1, ""), (2, ""), game="paodekuai", must_beat=False)
    assert pools(view) == ["56KA", "56KA"]


@pytest.mark.parametrize(
    ("hands", "plays", "chances"),
    [
        ("3s As 4d/5d/6d/7d", [], [0, 0, 0]),
        ("3s 4d/5d As/6d/7d", [], [1 / 2, 1 / 4, 1 / 4]),
        ("3s 4d/5d/6d/7d", [(2, "As")], [0, 1, 0]),
        ("4d/5d/6d/7d", [(1, "As"), (3, "3s")], [0, 1, 0]),
        ("4d/5d/6d 3s/7d", [(3, "As")], [3 / 4, 1 / 2, 0]),
        ("4d/5d/6d/7d", [(3, "As"), (3, "3s")], [1, 1, 0]),
    ],
)
def test_partners_in_anpu_are_worked_out(hands, plays, chances):
    others = knowledge_of(position(hands, *plays, game="anpu")).others
    assert [other.alliance for other in others] == chances


@every_game
def test_what_is_taken_as_certain_is_true(game):
    def check(deal):
        if deal.prompt.kind == "play":
            seat, sides = deal.prompt.seat, deal.tricks.sides[0]
            for other in Knowledge(game, deal.view(seat)).others:
                assert game.layout.fits(game.layout.pack(deal.table.hands[other.seat]), other.pool)
                assert other.alliance != (sides[other.seat] != sides[seat])

    assert len(list(random_room(game, Random(2), 2, check))) == 2
