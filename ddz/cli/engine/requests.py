"""The engine's requests, each with its reply. A bad one raises ValueError or Refusal."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from ddz.ai.players import LEVEL_NAMES, choose, read_level
from ddz.games import DEFAULT_GAME, make_game
from ddz.referee.deal import Deal
from ddz.referee.game import Game
from ddz.referee.hearsay import Pile, and_more, row_played, view_from_account
from ddz.referee.options import Options, plain
from ddz.referee.record import Action, Setup
from ddz.referee.refusal import Refusal
from ddz.referee.turn import SEVERAL, Turn
from ddz.referee.view import View
from ddz.rules.cards import Cards
from ddz.rules.catalogue import LEAD

Reply: TypeAlias = dict[str, object]

#: Options that ask for what a written deal cannot say: whose hand lies open, and the suit of a 3.
_LEFT_OUT_OF_DEALS = ("show_hand", "must_play_spade_3")


class Request(Struct, kw_only=True):
    """What every request may carry. Each op adds its own fields and its reply."""

    game: str | None = None
    options: Options | None = None

    def reply(self) -> Reply:
        raise NotImplementedError

    def _game(self, without: Sequence[str] = ()) -> Game:
        game = make_game(DEFAULT_GAME if self.game is None else self.game, self.options)
        if not without:
            return game
        return make_game(game.name, {name: value for name, value in game.options.items() if name not in without})


class _AboutATurn(Request, kw_only=True):
    beat: str | None = None
    next_left: Annotated[int, Meta(ge=0)] | None = None

    def _turn(self, game: Game, hand: Cards) -> Turn:
        table = LEAD
        if cards := Pile(game).take(self.beat or "", "beat"):
            if (row := row_played(game, cards)) is None:
                raise ValueError("beat is not a play of this game")
            table = int(game.catalogue.body[row])
        return Turn(game, hand, table, SEVERAL if self.next_left is None else min(self.next_left, SEVERAL))


class Judge(_AboutATurn, kw_only=True):
    cards: str
    hand: str | None = None

    def reply(self) -> Reply:
        game = self._game()
        cards = game.layout.find(self.cards, game.deck)
        hand = and_more(game, cards or ()) if self.hand is None else _hand(game, self.hand)
        turn = self._turn(game, hand)
        if cards is None:
            return {"legal": False, "reason": "The deck does not have those cards", "code": "not_in_deck"}
        try:
            # Pile and `find` both take the first cards of the deck, so the hand holds these if it holds their like.
            row = turn.judge(Action(cards=cards))
        except Refusal as refusal:
            return {"legal": False, "reason": str(refusal), "code": refusal.code}
        return {"legal": True, "kind": game.catalogue.body_of(row).kind}


class Moves(_AboutATurn, kw_only=True):
    hand: str

    def reply(self) -> Reply:
        game = self._game()
        rows = self._turn(game, _hand(game, self.hand)).legal_rows
        return {"moves": [game.layout.write(cards) for cards in dict.fromkeys(game.catalogue.cards[rows].tolist())]}


class RunDeal(Request, kw_only=True):
    hands: list[str]
    kitty: str | None = None
    actions: list[str] | None = None

    def reply(self) -> Reply:
        game = self._game(without=_LEFT_OUT_OF_DEALS)
        pile = Pile(game)
        hands = tuple(pile.take(hand, f"hands[{seat}]") for seat, hand in enumerate(self.hands))
        kitty = pile.take(self.kitty, "kitty") if self.kitty and game.kitty_size else tuple(pile.cards)
        deal = Deal(game, Setup(hands, kitty))
        for index, text in enumerate(self.actions or ()):
            try:
                _act(deal, text)
            except (ValueError, Refusal) as error:
                return {"error": str(error), "at": index}
        return {
            "stage": deal.stage,
            "turn": deal.prompt.seat if deal.prompt else None,
            **({"landlord": deal.table.leader} if game.kitty_size else {}),
            "scores": list(deal.result.scores) if deal.result else None,
        }


class _ForAPlayer(Request, kw_only=True):
    hand: str
    history: list[str] | None = None
    level: str | None = None
    seed: int | None = None

    def _choose(self, view: View) -> Action:
        level = LEVEL_NAMES[-1] if self.level is None else read_level(self.level)
        return choose(view, level, (self.seed or 0) % 2**63)


class Choose(_ForAPlayer, kw_only=True):
    seat: int
    kitty: str | None = None

    def reply(self) -> Reply:
        game = self._game()
        action = self._choose(view_from_account(game, self.seat, self.hand, self.history or (), self.kitty or ""))
        return {"move": game.layout.write(game.layout.pack(action.cards))}


class Bid(_ForAPlayer, kw_only=True):
    def reply(self) -> Reply:
        game = self._game(without=_LEFT_OUT_OF_DEALS)
        pile = Pile(game)
        hand, size = pile.take(self.hand, "hand"), game.hand_size
        # The cards do not bear on whose turn it is, nor the other hands on this seat's view.
        seat = self._speaker(Deal(game, game.setup_from(game.deck, 0)))
        if len(hand) != size:
            raise ValueError(f"hand must have {size} cards, not {len(hand)}")
        deal = Deal(game, game.setup_from([*pile.cards[: seat * size], *hand, *pile.cards[seat * size :]], 0))
        return {"move": self._choose(deal.view(self._speaker(deal))).choice}

    def _speaker(self, deal: Deal) -> int:
        """Apply the bidding so far, and tell who speaks next."""
        for index, text in enumerate(self.history or ()):
            try:
                _act(deal, text)
            except (ValueError, Refusal) as error:
                raise ValueError(f"history[{index}]: {error}") from None
        if deal.prompt is None or deal.table.leader is not None:
            raise ValueError("nobody is asked to bid after that history, in this game with these options")
        return deal.prompt.seat


REQUESTS: dict[str, type[Request]] = {"judge": Judge, "moves": Moves, "deal": RunDeal, "choose": Choose, "bid": Bid}


def _hand(game: Game, text: str) -> Cards:
    if hand := Pile(game).take(text, "hand"):
        return hand
    raise ValueError("hand has no cards")


def _act(deal: Deal, text: str) -> None:
    """Apply a written action for the seat on turn."""
    prompt = deal.prompt
    if prompt is None:
        deal.push(Action())
    elif prompt.kind == "button":
        choices = {button.choice.replace(" ", ""): button.choice for button in prompt.buttons}
        if (typed := "".join(plain(text).split())) not in choices:
            raise ValueError(f"the choices here are {', '.join(map(repr, choices.values()))}")
        deal.push(Action(choices[typed]))
    elif (cards := deal.game.layout.find(text, sorted(deal.table.hands[prompt.seat]))) is None:
        raise ValueError(f"seat {prompt.seat} does not hold those cards")
    else:
        deal.push(Action(cards=cards))
