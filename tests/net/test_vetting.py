import pytest
from msgspec.structs import replace

from ddz.games import GAMES, make_game
from ddz.net import messages as m
from ddz.net import wire
from ddz.net.vetting import vet
from ddz.referee.refusal import Refusal
from ddz.referee.view import Event, Prompt
from tests.host.rig import Rig


def replies_of(folder, game, **rules):
    """All that a player is sent in two deals against computer players."""
    rig = Rig(folder)
    ann = rig.window("Ann")
    ann.create(game, make_game(game, rules.get("options")).seats - 1, **rules)
    for _ in range(2):
        ann.send(m.Ready())
        rig.play_deal(ann)
    rig.close()
    return [wire.decode_reply(line) for line in ann.lines]


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    return replies_of(tmp_path_factory.mktemp("host"), "doudizhu")


@pytest.mark.parametrize("game", GAMES)
def test_an_honest_host_passes_under_the_least_usual_options(tmp_path, game):
    options = {option.name: list(option.choices)[-1] for option in GAMES[game].described_options}
    # Tribute has prompts of its own, and the ace bomb needs the usual deck.
    usual = {name: value for name, value in make_game(game).options.items() if name in ("tribute", "hand_size")}
    sent = replies_of(tmp_path, game, options=options | usual)
    for reply in sent:
        vet(reply, make_game)
    assert sum(isinstance(reply, m.Finished) for reply in sent) == 2


@pytest.mark.parametrize(
    "changes",
    [
        {"hand": (99,)},
        {"kitty": (1, 1, 1)},
        {"seats": ()},
        {"game": "anpu"},
        {"stage": "over"},
        {"prompt": None},
        {"prompt": Prompt(0, "bidding", "button")},
        {"to_beat": Event(1, "playing", "pair", "Pair", cards=(0, 40))},
        {"log": (Event(7, "bidding", "call", "Call"),)},
        {"log": (Event(0, "bidding", "call", "C" * 10_000),)},
    ],
)
def test_an_impossible_view_is_refused(replies, changes):
    state = next(
        reply for reply in replies if isinstance(reply, m.RoomState) and reply.deal and reply.deal.public.turn == 0
    )
    views = {0: replace(state.deal.views[0], **changes)}
    with pytest.raises(Refusal, match="cannot understand"):
        vet(replace(state, deal=replace(state.deal, views=views)), make_game)


def test_impossible_rooms_and_records_are_refused(replies):
    state = next(reply for reply in replies if isinstance(reply, m.RoomState))
    finished = next(reply for reply in replies if isinstance(reply, m.Finished))
    record = finished.deal.record
    for reply in (
        replace(state, mine=(5,)),
        replace(state, room=replace(state.room, master=3)),
        m.Lobby((replace(state.room, rules=m.Rules("snap")),)),
        replace(finished, deal=replace(finished.deal, scores=(2000, -1000, -1000))),
        replace(finished, deal=replace(finished.deal, record=replace(record, actions=record.actions[:-1]))),
        replace(finished, deal=replace(finished.deal, time=10**30)),
    ):
        with pytest.raises(Refusal, match="cannot understand"):
            vet(reply, make_game)


def test_a_hosts_error_is_only_ever_text():
    error = m.Error("odd", "{a} {0} {a.__class__} {b} {\x1b[2J", {"a": "{b}\n", "0": "zero"})
    assert str(error.refusal) == "{b} a.__class__ [2J"
