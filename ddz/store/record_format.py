"""One finished deal as a file of records spells it, and the way back through the referee. See docs/records.md."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import astuple

from ddz.referee.deal import Deal
from ddz.referee.finished import FinishedDeal, Player
from ddz.referee.game import Game
from ddz.referee.options import Options, plain
from ddz.referee.record import Action, Carry, Setup
from ddz.referee.refusal import Refusal
from ddz.rules.cards import FULL_DECK, Cards, name_of
from ddz.words import N_

#: The store does not know the games, so whoever imports hands in `ddz.games.make_game`.
MakeGame: TypeAlias = Callable[[str, Options], Game]
Label: TypeAlias = Annotated[str, Meta(max_length=100)]

_PASS, _AS = "pass", " as "
_CARDS = {name_of(card).lower(): card for card in FULL_DECK}
#: From 1970 to 2242, as for a deal that a host sends.
_LAST_SECOND = 2**33


class BadRecord(Refusal):
    """Says where in a file a fault lies. `fault` says what it is, and needs translating by itself."""

    fault: Refusal

    @classmethod
    def at(cls, number: int, fault: Refusal, action: int | None = None, text: str = "") -> Self:
        where = N_("Record {number}, action {action} ({text}): {fault}") if action else N_("Record {number}: {fault}")
        refusal = cls(fault.code, where, number=str(number), action=str(action), text=repr(text[:80]), fault=str(fault))
        refusal.fault = fault
        return refusal


class WrittenPlayer(Struct, omit_defaults=True):
    name: Label
    avatar: int = 0
    level: Label | None = None
    profile: Label | None = None


class WrittenDeal(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    deal: Label
    time: Annotated[datetime, Meta(tz=True)]
    mode: Literal["solo", "hot_seat", "network"]
    game: str
    options: Options
    players: list[WrittenPlayer]
    hands: list[str]
    kitty: str = ""
    first: int
    redeals: int = 0
    carry: Carry | None = None
    actions: list[str]
    scores: tuple[int, ...]

    @classmethod
    def of(cls, finished: FinishedDeal) -> Self:
        record, setup = finished.record, finished.record.setup
        assert finished.mode != "practice", "practice is never stored"
        return cls(
            deal=finished.id,
            time=datetime.fromtimestamp(finished.time, UTC),
            mode=finished.mode,
            game=record.game,
            options=record.options,
            players=[WrittenPlayer(*astuple(player)) for player in finished.players],
            hands=[_write_cards(hand) for hand in setup.hands],
            kitty=_write_cards(setup.kitty),
            first=setup.first,
            redeals=setup.redeals,
            carry=setup.carry,
            actions=[_write_action(action) for action in record.actions],
            scores=finished.scores,
        )

    def refereed(self, make_game: MakeGame, number: int) -> FinishedDeal:
        """The deal as the referee finds it. Raises `BadRecord`, under that `number`, unless all of it holds."""
        try:
            hands = tuple(map(_read_cards, self.hands))
            setup = Setup(hands, _read_cards(self.kitty), self.first, self.redeals, self.carry)
            deal = Deal(make_game(self.game, self.options), setup)
        except Refusal as fault:
            raise BadRecord.at(number, fault) from None
        for index, text in enumerate(self.actions, 1):
            try:
                deal.push(_read_action(text))
            except Refusal as fault:
                raise BadRecord.at(number, fault, index, text) from None
        if disagreement := self._disagreement(deal):
            raise BadRecord.at(number, disagreement)
        players = [Player(*astuple(player)) for player in self.players]
        return FinishedDeal.of(deal, self.deal, self.time.timestamp(), self.mode, players)

    def _disagreement(self, deal: Deal) -> Refusal | None:
        if deal.result is None:
            return Refusal("unfinished", N_("The deal is not played to its end"))
        if deal.result.scores != self.scores:
            scores = str(list(deal.result.scores))
            return Refusal("wrong_scores", N_("By the rules the scores are {scores}"), scores=scores)
        if len(self.players) != deal.game.seats:
            return Refusal("wrong_players", N_("This game has {seats} players"), seats=str(deal.game.seats))
        if not 0 <= self.time.timestamp() < _LAST_SECOND:
            return Refusal("wrong_time", N_("No deal was played in the year {year}"), year=str(self.time.year))
        return None


def _write_cards(cards: Cards) -> str:
    return " ".join(map(name_of, cards))


def _words(text: str) -> list[str]:
    return plain(text).replace(",", " ").replace("10", "t").split()


def _read_cards(text: str) -> Cards:
    try:
        return tuple(_CARDS[word] for word in _words(text))
    except KeyError as unknown:
        reason = N_("'{name}' is not a card. Write its rank and suit, as in 4d")
        raise Refusal("bad_card", reason, name=unknown.args[0][:40]) from None


def _write_action(action: Action) -> str:
    if action.reading:
        return _write_cards(action.cards) + _AS + action.reading
    return action.choice or _write_cards(action.cards) or _PASS


def _read_action(text: str) -> Action:
    words = _words(text)
    tidy = " ".join(words)
    if words and (words[0] in _CARDS or words[0][0].isdecimal()):
        cards, _, reading = tidy.partition(_AS)
        return Action(cards=_read_cards(cards), reading=reading)
    return Action("" if tidy == _PASS else tidy)
