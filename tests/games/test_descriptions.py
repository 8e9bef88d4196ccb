import pytest

from ddz.games import GAMES, make_game
from ddz.referee.refusal import Refusal
from tests.games.spread import SPREAD, every_game


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("bridge", {}, "no game 'bridge'. Choose from: doudizhu, paodekuai, anpu, duel"),
        ("duel", {"cap": 1}, "no option 'cap' in this game. Choose from: rocket"),
        ("doudizhu", {"bidding": "auction"}, "bidding cannot be 'auction'. Choose from: rob, points, random"),
        ("doudizhu", {"cap": -1}, "cap cannot be '-1'. Choose from: 0 … 1000000000"),
        ("doudizhu", {"cap": True}, "cap cannot be 'true'"),
        ("doudizhu", {"cap": "9" * 5000}, "cap cannot be '999"),
        ("paodekuai", {"seats": 4}, "seats cannot be '4'. Choose from: 3, 2"),
        ("paodekuai", {"hand_size": 15, "ace_bomb": True}, r"only one ace.*16 cards \(hand_size\).*\(ace_bomb\)"),
    ],
)
def test_a_bad_choice_is_told_its_cause_and_the_choices(name, options, message):
    with pytest.raises(Refusal, match=message):
        make_game(name, options)


def test_names_and_values_are_read_as_people_type_them():
    typed = make_game(" DouDizhu", {"Cap ": "２４", "SHOW_HAND": "True", "bidding": " Points"})
    assert typed is make_game("doudizhu", {"cap": 24, "show_hand": True, "bidding": "points"})


@pytest.mark.parametrize("name", GAMES)
def test_the_presets_hold_and_the_spread_tries_every_option(name):
    described = GAMES[name]
    for preset in described.presets:
        assert preset.options.items() <= make_game(name, preset.options).options.items()
    tried = {option for game, options in SPREAD if game == name for option in options}
    assert tried == {option.name for option in described.described_options}


@every_game
def test_every_kind_is_described_with_an_example_of_itself(game):
    assert list(game.kinds) == game.catalogue.kinds[1:]
    for kind in game.kinds.values():
        default, *_ = game.catalogue.readings(game.layout.pack(game.layout.find(kind.example, game.deck)))
        assert game.catalogue.body_of(default).kind == kind.name
