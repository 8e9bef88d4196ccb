"""The table of each game at each stage, on one screen."""

from functools import partial
from random import Random

from ddz.ai.players import choose
from ddz.games import make_game
from ddz.net.messages import Rules, Sitter
from ddz.referee.record import Action, Carry, Record, Setup
from ddz.ui import theme

#: A hand with a play for every effect, and the two against it. The kitty is what is left.
SHOWPIECE = ("BRAKKKKQJT9866633", "2AAQQQJJT99875544", "222JTT98877655443")


def sit_down(box, name, setup=None, guests=(), options=None, **rules):
    """Deal from `setup`, with `guests` at the screen too, and return the table."""
    game = make_game(name, options)
    people = [box.session.profile, *(box.session.store.profiles.create(*each[::-1]) for each in enumerate(guests))]
    sitters = [Sitter(each.id) for each in people] + [Sitter(level="normal")] * (game.seats - len(people))
    record = setup and Record(name, game.options, setup, ())
    box.session.play(Rules(name, game.options, **rules), sitters, record)
    box.step()
    return box.app.scene


def showpiece(hands=SHOWPIECE):
    game = make_game("doudizhu")
    pile, dealt = Random(4).sample(game.deck, len(game.deck)), []
    for hand in hands:
        dealt.append(game.layout.find(hand, pile))
        pile = [card for card in pile if card not in dealt[-1]]
    return Setup(tuple(dealt), tuple(sorted(pile)))


def written(text, view):
    """A move in the rules' notation: a button's choice, or cards, or nothing for a pass."""
    if view.prompt.kind == "button":
        return Action(text)
    return Action(cards=make_game(view.game, view.options).layout.find(text, view.hand))


def move(box, table, text, *replies):
    """Make a move, and have the computer players answer it so."""
    box.script.extend(partial(written, reply) for reply in replies)
    table.submit(written(text, table.view))
    box.step()


def pick(box, table, text):
    table.picker.selected = set(written(text, table.view).cards)
    box.app.refresh()
    box.wait(0.6, frame=0.3)


def wait_for_turn(box, table):
    while not (table.view.prompt or table.view.result or table.viewer.awaited is not None):
        box.step(1)
    box.wait(1.2, frame=0.4)


def turns(box, table):
    """Gives the view at each of the player's turns, and then plays it, until the deal is over."""
    wait_for_turn(box, table)
    while not table.view.result:
        if table.view.prompt:
            yield table.view
            table.submit(choose(table.view, "normal", 0))
            box.step()
        wait_for_turn(box, table)


def show_result(box):
    box.wait(theme.RESULT_DELAY + theme.COUNT_UP + 1, frame=0.5)


def doudizhu(box, cast):
    table = sit_down(box, "doudizhu", showpiece(), clock=30)
    box.step(0.45)
    yield "table-dealing"
    wait_for_turn(box, table)
    yield "table-call"
    move(box, table, "call", "call", "")
    wait_for_turn(box, table)
    yield "table-rob"
    move(box, table, "call")
    box.step(0.3)
    yield "effect-crown"
    wait_for_turn(box, table)
    pick(box, table, "3389")
    yield "table-illegal"
    table.clear()
    move(box, table, "66633", "QQQ44", "22255")
    wait_for_turn(box, table)
    pick(box, table, "KKKK")
    yield "table-doudizhu"
    box.press("p")
    yield "table-pause"
    box.press("escape")
    box.step()
    move(box, table, "KKKK", "", "")
    box.step(0.5)
    yield "effect-bomb"
    wait_for_turn(box, table)
    move(box, table, "789TJQ", "", "")
    box.step(0.45)
    yield "effect-run"
    wait_for_turn(box, table)
    move(box, table, "3", "2", "")
    wait_for_turn(box, table)
    move(box, table, "BR", "", "")
    box.step(0.6)
    yield "effect-rocket"
    wait_for_turn(box, table)
    move(box, table, "AA")
    show_result(box)
    yield "result-doudizhu"
    box.press("escape")
    yield "table-after-result"


def every_stage(box, cast):
    hands = ("BR2KKKQQQ98765433", "22AAJJJTT99887765", "2AAKQJTT987665544")
    options = {"bidding": "points", "doubling": "open", "show_hand": True}
    table = sit_down(box, "doudizhu", showpiece(hands), options=options)
    for name, choice, replies in (
        ("show-hand", "", ("show", "")),
        ("bid", "bid 3", ()),
        ("show-as-landlord", "", ("double", "")),
        ("double", "double", ()),
    ):
        wait_for_turn(box, table)
        yield f"table-{name}"
        move(box, table, choice, *replies)
    wait_for_turn(box, table)
    move(box, table, "KKKQQQ3344", "", "")
    box.step(0.6)
    yield "effect-plane"
    for cards in ("56789", "33", "2"):
        wait_for_turn(box, table)
        move(box, table, cards, "", "")
    wait_for_turn(box, table)
    yield "table-last-cards"
    move(box, table, "BR")
    box.step(0.7)
    yield "effect-spring"
    show_result(box)
    yield "result-spring"


def other_looks(box, cast):
    box.app.change_settings(felt="wine", card_back="indigo", four_colours=True, group_by_count=True)
    hands = ("33334444556789TJQ", "55667788TTJJQQKKA", "7899TJQKKAAA2222B")
    table = sit_down(box, "doudizhu", showpiece(hands), options={"loose_kickers": True})
    wait_for_turn(box, table)
    move(box, table, "call", "", "")
    wait_for_turn(box, table)
    pick(box, table, "33334444")
    box.press("return")
    yield "table-which-kind"


def thrown_in(box, cast):
    table = sit_down(box, "doudizhu", showpiece())
    wait_for_turn(box, table)
    move(box, table, "", "", "")
    box.until(lambda: table.view.stage == "redeal", frame=0.3)
    yield "table-redeal"


def other_games(box, cast):
    for label, name, options in (
        ("paodekuai", "paodekuai", None),
        ("paodekuai-two", "paodekuai", {"seats": 2}),
        ("duel", "duel", None),
        ("anpu", "anpu", None),
    ):
        table = sit_down(box, name, make_game(name, options).deal(Random(3)), options=options)
        for number, _view in enumerate(turns(box, table)):
            if number == 0:
                yield f"table-{label}-start"
            elif number == 2:
                box.press("h")
                box.wait(0.6, frame=0.3)
                yield f"table-{label}"
        show_result(box)
        yield f"result-{label}"
        box.click("Leave")


def tribute(box, cast):
    setup = make_game("anpu").deal(Random(1), carry=Carry(scores=(2, 2, -2, -2), order=(0, 1, 2, 3)))
    table = sit_down(box, "anpu", setup)
    for number, view in enumerate(turns(box, table), 1):
        yield f"table-tribute-{number}"
        if view.prompt.kind == "play":
            break
    box.click("Auto-play")
    box.wait(2, frame=1)
    yield "table-auto-play"


def hot_seat(box, cast):
    table = sit_down(box, "doudizhu", showpiece(), cast.names[1:3])
    box.step(1.5)
    yield "curtain-first"
    for text in ("call", "", "", "789TJQ", ""):
        box.step(1)
        if table.viewer.awaited is not None:
            box.press("return")
        move(box, table, text)
    box.step(1)
    yield "curtain"
    box.press("return")
    box.step(1)
    yield "table-cannot-beat"


LEGS = (doudizhu, every_stage, other_looks, thrown_in, other_games, tribute, hot_seat)
