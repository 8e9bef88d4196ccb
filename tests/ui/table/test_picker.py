import pytest

from ddz.ui.table.picker import Picker
from tests.ui.table.positions import position, written


def picker_for(hand, table="", **more):
    game, view = position(hand, table, **more)
    picker = Picker(game)
    picker.show(view)
    return picker


def cards(picker, text):
    return picker.game.layout.find(text, picker.offered)


@pytest.mark.parametrize(
    ("hand", "table", "crossed", "picked"),
    [
        ("344567K", "", "344567", "34567"),
        ("3344556K", "", "3344556", "334455"),
        ("3455556677K", "", "3455556677", "34567"),
        ("33344K", "", "33344", "33344"),
        ("33345K", "", "33345", "33345"),
        ("3346K", "", "3346", "3346"),
        ("4556789K", "34567", "4556789", "45678"),
        ("7889K", "55", "7889", "88"),
        ("7889K", "5", "7889", "7889"),
    ],
)
def test_a_drag_keeps_the_run_or_the_answer_among_its_cards(hand, table, crossed, picked):
    picker = picker_for(hand, table)
    picker.sweep(cards(picker, crossed))
    assert written(picker.game, picker.selected) == picked


def test_a_drag_out_of_turn_picks_the_straight_too():
    picker = picker_for("344567K", "AA", on_turn=False)
    picker.sweep(cards(picker, "344567"))
    assert written(picker.game, picker.selected) == "34567"


def test_a_second_drag_only_toggles():
    picker = picker_for("344567K")
    picker.click(cards(picker, "3")[0])
    picker.sweep(cards(picker, "344567"))
    assert written(picker.game, picker.selected) == "44567"


@pytest.mark.parametrize(
    ("hand", "table", "clicked", "picked"),
    [
        ("3456789K", "45678", "7", "56789"),
        ("56789TK", "45678", "7", "7"),
        ("56789TK", "45678", "T", "6789T"),
        ("3999K", "55", "9", "99"),
        ("39999K", "55", "9", "99"),
        ("3BR", "55", "B", "BR"),
        ("3BR", "5", "B", "B"),
        ("3399K", "55", "3", "3"),
        ("3399K", "", "9", "9"),
    ],
)
def test_a_click_brings_the_only_answer_that_holds_the_card(hand, table, clicked, picked):
    picker = picker_for(hand, table)
    [card] = cards(picker, clicked)
    picker.click(card)
    assert written(picker.game, picker.selected) == picked
    assert card in picker.selected


@pytest.mark.parametrize(
    ("hand", "table", "more", "greyed"),
    [
        ("3344499K", "55", {}, "33444K"),
        ("3QQQK", "5554", {}, ""),
        ("34K", "", {}, ""),
        ("34K", "AA", {"on_turn": False}, ""),
        ("4d 9d 9s", "9h", {"game": "anpu"}, "4d 9d"),
    ],
)
def test_cards_that_fit_no_answer_are_greyed(hand, table, more, greyed):
    picker = picker_for(hand, table, **more)
    assert written(picker.game, picker.greyed) == greyed


def test_typing_a_rank_picks_one_more_and_then_none():
    picker = picker_for("399K")
    seen = []
    for _ in range(3):
        picker.type_rank("9")
        seen.append(written(picker.game, picker.selected))
    assert seen == ["9", "99", ""]


def test_typing_a_rank_prefers_the_suit_that_beats():
    picker = picker_for("9d 9s", "9h", game="anpu")
    picker.type_rank("9")
    assert written(picker.game, picker.selected) == "9s"
