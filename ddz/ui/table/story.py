"""What a view's log means for the screen: what lies before each seat, and what is worth a flourish or a voice."""

from itertools import takewhile

from ddz.referee.game import Game
from ddz.referee.view import Event, View
from ddz.rules.cards import RANKS, rank_of
from ddz.words import N_

_CALLED_BY_RANK = ("single", "pair", "triple")
_FLOURISHES = ("bomb", "rocket", "plane")


def last_words(view: View) -> dict[int, Event]:
    """Each seat's last play in this trick or, before the first lead, its last word in the latest stage."""
    if plays := view.plays:
        events = plays[max(number for number, play in enumerate(plays) if play.leads) :]
    else:
        events = [event for event in view.log if event.stage == view.log[-1].stage]
    return {event.seat: event for event in events if event.seat != view.turn}


def is_exchanging(view: View) -> bool:
    """Whether cards are changing hands, or have just done so. The account of it stays up until the first lead."""
    return not view.plays and any(event.cards for event in view.log)


def events_since(before: View, view: View) -> tuple[Event, ...]:
    return view.log[len(before.log) :]


def label_of(game: Game, event: Event) -> str:
    return N_("Can't beat") if event.cue == "pass" and game.passes_unasked else event.label


def voice_line(game: Game, event: Event) -> str:
    if event.cue in _CALLED_BY_RANK:
        return f"{event.cue}_{RANKS[rank_of(event.cards[0])]}"
    return "cannot_beat" if event.cue == "pass" and game.passes_unasked else event.cue


def flourish(game: Game, event: Event) -> str | None:
    """The effect and the sound for a play: a plane with kickers counts as a plane."""
    family = event.cue.partition("_")[0]
    return family if family in _FLOURISHES else "run" if event.cue in game.run_kinds else None


def since_last_turn(game: Game, view: View, seat: int) -> list[Event]:
    """What the others did since `seat` last chose something. The passes made for players are left out."""
    chosen = [event for event in view.log if event.cue != "pass" or not game.passes_unasked]
    return list(takewhile(lambda event: event.seat != seat, reversed(chosen)))[::-1]
