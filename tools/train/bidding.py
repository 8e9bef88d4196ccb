"""Dou Dizhu's bidding and doubling, learned by self-play once the critic can say what each landlord would win.

All that can be said before the first lead makes a tree of a few hundred turns. For each deal the whole tree is weighed
at once, which gives the points that every choice would bring its seat, and the network learns to foresee them. Some
seats count points instead, each in its own way, as the people and the lesser levels at a real table do.
"""

from dataclasses import dataclass, field
from itertools import product
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import replace
from tqdm import trange

from ddz.ai.doudizhu import count_points, points_needed
from ddz.ai.learned.doudizhu import CHOICES, LAYERS, hand_inputs, talk_inputs
from ddz.ai.learned.features import Floats
from ddz.ai.learned.model import STAKE, Model
from ddz.ai.learned.network import Network
from ddz.ai.learned.situation import Playout
from ddz.games import make_game
from ddz.games.doudizhu.stakes import Stakes
from ddz.referee.deal import Deal
from ddz.referee.dealing import Dealt, deal_many
from ddz.referee.record import Action, Record
from tools.train.deals import random_deals
from tools.train.learner import TORCH, first_weights
from tools.train.soap import Soap

STEPS, CORRECTING_STEPS, DEALS_PER_STEP, RATE = 1200, 60, 384, 4e-3
#: How sharply a seat follows the network, in points, and the least chance of any choice.
TEMPERATURE, SLIP = 0.1, 0.005
#: The share of the seats that count points, by way of bidding. Where points are bid, more of them would teach the
#: network to bluff with hopeless hands.
COUNTERS = {"rob": 0.5, "points": 0.1, "random": 0.5}
#: By how many points those seats differ from `normal`.
SPREAD = 2.5
_SEATS = range(3)
#: While the kitty lies face down.
_NOBODY = 3


@dataclass
class Tree:
    """Every turn and every end, under each way of bidding and doubling. A choice is `CHOICES * turn + button`."""

    # By turn.
    seat: list[int] = field(default_factory=list)
    landlord: list[int] = field(default_factory=list)
    #: What a seat that counts points needs for each choice. No count reaches one that is not offered.
    needed: list[list[float]] = field(default_factory=list)
    counters: list[float] = field(default_factory=list)
    talk: list[Floats] = field(default_factory=list)
    # By end.
    choices: list[list[int]] = field(default_factory=list)
    final_landlord: list[int] = field(default_factory=list)
    #: Each seat's points if the landlord wins one stake.
    shares: list[list[int]] = field(default_factory=list)

    def grow(self, record: Record, choices: list[int]) -> None:
        deal = Deal.replay(make_game(record.game, record.options), record)
        prompt, landlord = deal.prompt, deal.table.leader
        if prompt is None or prompt.kind != "button":
            self.choices.append(choices)
            self.final_landlord.append(landlord or 0)
            self.shares.append(Stakes.read(deal.table.log, landlord, record.options).shares())
            return
        first_choice = CHOICES * len(self.seat)
        self.seat.append(prompt.seat)
        self.landlord.append(_NOBODY if landlord is None else landlord)
        view = deal.view(prompt.seat)
        self.needed.append(points_needed(view) + [inf] * (CHOICES - len(prompt.buttons)))
        self.counters.append(COUNTERS[record.options["bidding"]])
        self.talk.append(talk_inputs(view))
        for choice, button in enumerate(prompt.buttons, first_choice):
            self.grow(replace(record, actions=(*record.actions, Action(button.choice))), [*choices, choice])


def whole_tree() -> Tree:
    tree = Tree()
    for bidding, doubling in product(COUNTERS, ("off", "open", "competition")):
        game = make_game("doudizhu", {"bidding": bidding, "doubling": doubling})
        tree.grow(Deal(game, replace(game.deal(Random(0)), first=0)).record, [])
    return tree


class _Deals(NamedTuple):
    #: By seat and landlord: the network's inputs, and the points that the seat counts.
    inputs: dict[tuple[int, int], Floats]
    points: dict[tuple[int, int], np.ndarray]
    #: By seat and deal: a lot that says whether it goes by that count, and its stake if it were the landlord.
    lots: np.ndarray
    stakes: Floats


def _correction(model: Model, rng: np.random.Generator) -> np.ndarray:
    """A line from the critic's stake for a landlord to the real one. The critic learned from a policy that explores."""
    said, won = [], []
    for _ in range(CORRECTING_STEPS):
        playout = random_deals(model.game, DEALS_PER_STEP, rng)
        landlords = np.arange(DEALS_PER_STEP), playout.memory.leader
        said.append(model.expected(playout)[landlords][:, STAKE])
        won.append(model.play_out(playout)[landlords][:, STAKE])
    return np.polyfit(np.concatenate(said), np.concatenate(won), 1)


def _deal(model: Model, correction: np.ndarray, rng: np.random.Generator) -> _Deals:
    game = model.game
    dealt, _, kitties = deal_many(game, DEALS_PER_STEP, rng)
    held, stakes = {(seat, _NOBODY): (dealt[:, seat], 0 * kitties) for seat in _SEATS}, []
    for landlord in _SEATS:
        playout = Playout.start(game, Dealt(dealt, np.full(DEALS_PER_STEP, landlord), kitties))
        stakes.append(model.expected(playout)[:, landlord, STAKE])
        held |= {(seat, landlord): (playout.tricks.hands[:, seat], kitties) for seat in _SEATS}
    whims = rng.normal(0, SPREAD, dealt.T.shape)
    return _Deals(
        inputs={place: hand_inputs(game, *cards) for place, cards in held.items()},
        points={place: count_points(game, hands) + whims[place[0]] for place, (hands, _) in held.items()},
        lots=rng.random(whims.shape),
        stakes=np.polyval(correction, np.stack(stakes)).astype(np.float32),
    )


class _Auctions:
    """The tree as tensors."""

    def __init__(self, tree: Tree) -> None:
        self._talk, self._final_landlord = torch.tensor(np.concatenate(tree.talk)), tree.final_landlord
        self._shares = torch.tensor(tree.shares, dtype=torch.float32).T
        self._needed = torch.tensor(tree.needed)[:, :, None]
        self._counters = torch.tensor(tree.counters)[:, None, None]
        self._offered = (self._needed < inf).float()
        self._turns_of: dict[tuple[int, int], list[int]] = {}
        for turn, place in enumerate(zip(tree.seat, tree.landlord, strict=True)):
            self._turns_of.setdefault(place, []).append(turn)
        self._in_order = torch.tensor([turn for turns in self._turns_of.values() for turn in turns]).argsort()
        # Which choices lead to each end: all of them, and those of each seat.
        paths = torch.zeros(len(tree.choices), CHOICES * len(tree.seat))
        for end, choices in enumerate(tree.choices):
            paths[end, choices] = 1
        chooser = torch.tensor(tree.seat).repeat_interleave(CHOICES)
        self._paths = paths.to_sparse()
        self._own_paths = torch.cat([paths * (chooser == seat) for seat in _SEATS]).T.to_sparse()

    def _guesses(self, network: Network, deals: _Deals) -> tuple[torch.Tensor, torch.Tensor]:
        """By turn, choice and deal: the points that the network expects, and the chance that the seat so chooses."""
        guesses, logits = [], []
        for place, turns in self._turns_of.items():
            guesses.append(network.bids(torch.from_numpy(deals.inputs[place]), self._talk[turns]).permute(1, 2, 0))
            # The highest choice that the points reach outweighs all the others.
            reached = torch.from_numpy(deals.points[place]) >= self._needed[turns]
            counted, learned = 20.0 * torch.arange(CHOICES)[:, None] * reached, guesses[-1].detach() / TEMPERATURE
            logits.append(torch.where(torch.from_numpy(deals.lots[place[0]]) < self._counters[turns], counted, learned))
        chances = torch.cat(logits)[self._in_order].masked_fill(self._offered == 0, -inf).softmax(1) + SLIP
        return torch.cat(guesses)[self._in_order], chances / (chances * self._offered).sum(1, keepdim=True)

    def loss(self, network: Network, deals: _Deals) -> torch.Tensor:
        """How badly the network foresees what each choice gains over the others of its turn."""
        guesses, chances = self._guesses(network, deals)
        # By end and deal.
        reach = (self._paths @ chances.flatten(0, 1).log()).exp()
        points = self._shares[:, :, None] * (reach * torch.from_numpy(deals.stakes)[self._final_landlord])
        # By turn, choice and deal.
        chosen = (self._paths.T @ reach).view_as(guesses)
        worth = (self._own_paths @ points.flatten(0, 1)).view_as(guesses) / (chosen + 1e-30)
        errors = (guesses - worth) * self._offered
        errors = errors - self._offered * errors.sum(1, keepdim=True) / self._offered.sum(1, keepdim=True)
        # A rare turn counts for more than its chance, or it would never be learned.
        met = chosen.sum(1, keepdim=True)
        return (errors.square() * met / (met.mean(2, keepdim=True) + 1e-4).sqrt()).mean()


def learn_to_bid(model: Model, seed: int, steps: int = STEPS) -> dict[str, torch.Tensor]:
    torch.manual_seed(seed)
    weights = {name: weight.requires_grad_() for name, weight in first_weights(LAYERS)}
    network, optimiser, auctions = Network(weights, TORCH), Soap(list(weights.values())), _Auctions(whole_tree())
    rng = np.random.default_rng(seed)
    correction = _correction(model, rng)
    for step in trange(steps, desc="bidding", unit="step"):
        optimiser.zero_grad()
        auctions.loss(network, _deal(model, correction, rng)).backward()
        optimiser.advance(RATE * min(1 - step / steps, (step + 1) / 20))
    return weights
