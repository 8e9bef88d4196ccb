"""The ladder, and the hands on which hints are timed."""

import pytest

from ddz.ai.players import choose
from ddz.cli.bench import bidding, hints, ladder
from ddz.games import make_game
from ddz.referee.turn import Turn


def test_equal_levels_draw_on_duplicate_deals():
    figures = ladder.compare(make_game("paodekuai"), "normal", "normal", deals=2)
    assert figures == {"deals": 2, "points": 0, "points_se": 0, "win_margin": 0, "win_margin_se": 0}


def test_a_match_stops_once_it_is_clear(monkeypatch):
    monkeypatch.setattr(ladder, "LOOK_EVERY", 10)
    figures = ladder.compare(make_game("duel"), "normal", "random", clear=3)
    assert figures["deals"] <= 30
    assert figures["points"] > 3 * figures["points_se"] >= 0


@pytest.mark.parametrize(("name", "least"), [("doudizhu", 500), ("paodekuai", 500), ("anpu", 1000), ("duel", 80)])
def test_the_worst_hands_have_many_plays(name, least):
    game = make_game(name)
    assert max(len(Turn.seen_in(game, view).legal_rows) for view in hints.worst_views(game)) > least


def test_only_a_difference_in_bidding_scores(monkeypatch):
    assert bidding.compare("points", "competition", deals=12)["points_se"] > 0
    monkeypatch.setattr(bidding, "choose", lambda view, level, seed: choose(view, "normal", seed))
    assert bidding.compare("points", "competition", deals=12) == {"deals": 12, "points": 0, "points_se": 0}
