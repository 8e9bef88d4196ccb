import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from ddz.cli import main
from ddz.cli.engine import LONGEST_LINE, answer, requests

CASES = [
    json.loads(line)
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for line in path.read_text("utf-8").splitlines()
]
HAND = "3456789TJQKA2222B"
CHOOSE = {"op": "choose", "seat": 1, "hand": HAND, "history": ["3"], "kitty": "34R", "level": "random"}
JUDGE, JUDGED = b'{"op": "judge", "cards": "3"}', {"legal": True, "kind": "single"}


def ask(request):
    return answer(json.dumps(request).encode())


@pytest.fixture
def replies(monkeypatch, capsys):
    def run(data):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert main(["engine"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_case(case):
    reply = ask(case["ask"])
    for field, wanted in case["want"].items():
        assert sorted(reply[field]) == sorted(wanted) if field == "moves" else reply[field] == wanted


@pytest.mark.parametrize(
    ("request_", "why"),
    [
        ([], "Expected `object`"),
        ({}, "missing required field `op`"),
        ({"op": "fly"}, "Choose from: judge, moves, deal, choose, bid"),
        ({"op": "judge"}, "missing required field `cards`"),
        ({"op": "judge", "cards": 3}, "$.cards"),
        ({"op": "judge", "cards": "3x"}, "'X' is not a card"),
        ({"op": "judge", "cards": "3", "game": "go"}, "no game 'go'"),
        ({"op": "judge", "cards": "3", "options": {"cap": [1]}}, "$.options"),
        ({"op": "judge", "cards": "3", "hand": "33333"}, "hand has cards that the deck does not have"),
        ({"op": "judge", "cards": "33333", "beat": "BB"}, "beat has cards that the deck does not have"),
        ({"op": "moves", "hand": "3", "beat": "34"}, "beat is not a play"),
        ({"op": "moves", "hand": ""}, "hand has no cards"),
        ({"op": "moves", "hand": "3", "next_left": -1}, "$.next_left"),
        ({"op": "deal", "hands": [HAND]}, "deals 3 hands of 17 cards"),
        ({"op": "deal", "hands": [HAND] * 3}, "hands[1] has cards"),
        ({**CHOOSE, "seat": 3}, "seat must be from 0 to 2"),
        ({**CHOOSE, "seat": 2}, "the turn of seat 1"),
        ({**CHOOSE, "hand": "45"}, "has 17 cards, not 2"),
        ({**CHOOSE, "kitty": None}, "kitty must have 3 cards"),
        ({**CHOOSE, "kitty": "34B"}, "hand has cards"),
        ({**CHOOSE, "history": [""]}, "history[0] is not a legal play"),
        ({**CHOOSE, "level": "god"}, "no level 'god'"),
        ({"op": "bid", "hand": "345"}, "must have 17 cards"),
        ({"op": "bid", "hand": HAND, "history": ["bid 1"]}, "history[0]: the choices here are '', 'call'"),
        ({"op": "bid", "hand": HAND, "history": ["call", "", ""]}, "nobody is asked to bid"),
        ({"op": "bid", "hand": HAND, "game": "duel"}, "nobody is asked to bid"),
    ],
)
def test_a_bad_request_is_told_why(request_, why):
    reply = ask(request_)
    assert list(reply) == ["error"]
    assert why in reply["error"]


def test_the_seed_decides_the_move():
    moves = [[ask({**CHOOSE, "seed": seed})["move"] for seed in (-1, 10**30, *range(8))] for _ in range(2)]
    assert moves[0] == moves[1]
    assert len(set(moves[0])) > 1


@pytest.mark.parametrize(
    "line",
    [
        b"{",
        b'{"op": "judge", "cards": "\xff"}',
        b'{"op": "judge", "cards": "\\ud800"}',
        b'{"x": ' + b"[" * 200_000,
        JUDGE + b" " * LONGEST_LINE,
        b" " * (LONGEST_LINE + 1) + JUDGE * (LONGEST_LINE // 10),
    ],
    ids=["cut short", "bad bytes", "half a character", "deep", "long", "several times too long"],
)
def test_the_engine_goes_on_after_a_bad_line(replies, line):
    error, after = replies(line + b"\n" + JUDGE)
    assert (list(error), after) == (["error"], JUDGED)


def test_the_engine_goes_on_after_a_fault_of_its_own(replies, monkeypatch):
    monkeypatch.setattr(requests, "choose", lambda *_: [][0])
    error, after = replies(json.dumps(CHOOSE).encode() + b"\n" + JUDGE)
    assert "IndexError" in error["error"]
    assert after == JUDGED


def test_a_file_saved_on_windows_reads_like_the_clean_one(replies):
    assert replies(b"\xef\xbb\xbf" + JUDGE + b"\r\n\r\n" + JUDGE + b"\r\n \r\n") == [JUDGED] * 2


def test_a_real_engine_replies_line_by_line_without_pygame_and_ends_quietly_on_a_closed_pipe():
    script = "import sys; sys.modules['pygame'] = None; from ddz.cli import main; sys.exit(main(['engine']))"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], bufsize=0, **pipes) as engine:
        engine.stdin.write(JUDGE + b"\n")
        assert json.loads(engine.stdout.readline()) == JUDGED
        engine.stdout.close()
        engine.stdin.write(JUDGE + b"\n")
        assert engine.stderr.read() == b""
