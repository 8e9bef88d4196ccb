import subprocess
import sys

import pytest

from ddz.referee.refusal import Refusal
from ddz.store import Store
from tests.store.samples import fill

HOLDER = "from ddz.store import Store; store = Store(); print(store.profiles.take_any().name, flush=True); input()"


def test_a_second_window_takes_another_profile(store, ann):
    bo = store.profiles.create("Bo")
    assert store.profiles.take(bo)
    with Store() as second, Store() as third:
        assert not second.profiles.take(bo)
        assert second.profiles.take_any() == ann
        assert third.profiles.take_any() is None
        assert [store.profiles.is_free(profile) for profile in (ann, bo)] == [False, True]
    assert store.profiles.is_free(ann)
    assert store.profiles.all() == [bo, ann]


def test_a_killed_window_lets_go_of_its_profile(store, ann):
    with subprocess.Popen([sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as window:
        assert window.stdout.readline().strip() == b"Ann"
        assert not store.profiles.is_free(ann)
        window.kill()
    assert store.profiles.take(ann)


def test_names_are_tidied_and_stay_text(store, ann):
    assert store.profiles.change(ann, "　老陈\x1b\u202e '); DROP 🃏 ", 5) == store.profiles.all()[0]
    assert store.profiles.all()[0].name == "老陈 '); DROP 🃏"


@pytest.mark.parametrize("name", ["", " \n", "\x07", "x" * 25])
def test_a_name_must_fit(store, name):
    with pytest.raises(Refusal, match="1 to 24"):
        store.profiles.create(name)


def test_a_token_is_for_one_profile_at_one_host(store, ann):
    bo = store.profiles.create("Bo")
    store.profiles.keep_token(ann.id, "attic", "old")
    store.profiles.keep_token(ann.id, "attic", "new")
    asked = (ann, "attic"), (ann, "cellar"), (bo, "attic")
    assert [store.profiles.token(who.id, host) for who, host in asked] == ["new", None, None]


def test_puzzle_progress_is_by_profile_and_keeps_the_best(store, ann):
    for puzzle, unaided in ("1", False), ("1", True), ("1", False), ("2", False):
        store.puzzles.mark_solved(ann, puzzle, unaided)
    assert store.puzzles.solved(ann) == {"1": True, "2": False}
    assert store.puzzles.solved(store.profiles.create("Bo")) == {}


def test_deleting_a_profile_keeps_its_deals_and_needs_it_free(store, ann):
    deals = fill(store, ann)
    with Store() as second:
        second.profiles.take(ann)
        with pytest.raises(Refusal, match="Another window"):
            store.profiles.delete(ann)
    store.profiles.delete(ann)
    assert store.profiles.all() == []
    assert list(store.deals) == [deal.played_by({}) for deal in deals]
