"""What comes before Dou Dizhu's first lead: showing hands, bidding and doubling."""

from ddz.referee.game import Stage
from ddz.referee.table import Table
from ddz.referee.view import Button, Prompt
from ddz.words import N_

SHOWING, BIDDING, DOUBLING = "showing", "bidding", "doubling"

NO_CALL, CALL = Button("", N_("Don't call"), "no_call"), Button("call", N_("Call"), "call")
NO_ROB, ROB = Button("", N_("Don't rob"), "no_rob"), Button("call", N_("Rob"), "rob")
BIDS = (
    Button("bid 1", N_("1 point"), "bid_1"),
    Button("bid 2", N_("2 points"), "bid_2"),
    Button("bid 3", N_("3 points"), "bid_3"),
)
NO_DOUBLE, DOUBLE = Button("", N_("Don't double"), "no_double"), Button("double", N_("Double"), "double")
REDOUBLE = Button("double", N_("Redouble"), "double")
NO_SHOW = Button("", N_("Don't show"), "no_show")
SHOW_UNSEEN, SHOW_AS_LANDLORD = Button("show", N_("Show ×5"), "show_hand"), Button("show", N_("Show ×2"), "show_hand")


def _ask(seat: int, stage: str, title: str, *buttons: Button) -> Stage[str]:
    action = yield Prompt(seat, stage, "button", title, buttons)
    return action.choice


def show_unseen(table: Table) -> Stage[None]:
    table.picked_up = False
    for seat in table.seats_from(table.setup.first):
        if (yield from _ask(seat, SHOWING, N_("Play this deal with your hand face up?"), NO_SHOW, SHOW_UNSEEN)):
            table.shown.add(seat)
    table.picked_up = True


def show_as_landlord(table: Table, landlord: int) -> Stage[None]:
    if landlord in table.shown:
        return
    if (yield from _ask(landlord, SHOWING, N_("Play this deal with your hand face up?"), NO_SHOW, SHOW_AS_LANDLORD)):
        table.shown.add(landlord)


def call_and_rob(table: Table) -> Stage[int | None]:
    callers: list[int] = []

    def speak(seat: int) -> Stage[None]:
        buttons = (NO_ROB, ROB) if callers else (NO_CALL, CALL)
        if (yield from _ask(seat, BIDDING, N_("Do you want to be the landlord?"), *buttons)):
            callers.append(seat)

    for seat in table.seats_from(table.setup.first):
        yield from speak(seat)
    if len(callers) > 1:
        yield from speak(callers[0])
    return callers[-1] if callers else None


def bid_points(table: Table) -> Stage[int | None]:
    landlord, open_bids = None, list(BIDS)
    for seat in table.seats_from(table.setup.first):
        if open_bids and (bid := (yield from _ask(seat, BIDDING, N_("Bid to be the landlord?"), NO_CALL, *open_bids))):
            landlord, open_bids = seat, [button for button in open_bids if button.choice > bid]
    return landlord


def double(table: Table, landlord: int, competition: bool) -> Stage[None]:
    title = N_("Double the stakes?")
    _, first, second = table.seats_from(landlord)
    first_doubled = yield from _ask(first, DOUBLING, title, NO_DOUBLE, DOUBLE)
    table.sealed.add(len(table.log) - 1)
    second_doubled = yield from _ask(second, DOUBLING, title, NO_DOUBLE, DOUBLE)
    table.sealed.clear()
    if first_doubled or second_doubled or not competition:
        yield from _ask(landlord, DOUBLING, title, NO_DOUBLE, REDOUBLE if competition else DOUBLE)
