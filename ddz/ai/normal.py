"""How `normal` rates a move: a weighted sum of its features, with each game's weights tuned by self-play."""

from functools import cache
from pathlib import Path
from random import Random

import msgspec
import numpy as np

from ddz.ai.features import Outlook, describe
from ddz.ai.knowledge import Knowledge
from ddz.ai.traits import Floats
from ddz.paths import ASSETS
from ddz.rules.layout import Ints

#: Plain sense: where tuning starts, and how a game plays until it has been tuned. Every other feature weighs 0.
UNTUNED = {
    "plays_left": -1.5,
    "beatable_left": -1.0,
    "goes_out": 20.0,
    "breaks_bomb": -2.0,
    "power_spent": -0.7,
    "kicker_height": -1.5,
    "keeps_lead_to_go_out": 3.0,
    "keeps_lead_to_run_out": 3.0,
    "lets_rival_out": -4.0,
    "lets_next_partner_out": 4.0,
    "holds_back_from_last_card": -30.0,
    "leads_high": -2.0,
    "beats_rival": 1.5,
    "beats_rival_high": -1.5,
    "beats_rival_near_out": 3.0,
    "overtakes_partner_high": -3.0,
    "bombs": -3.0,
    "bombs_on_lead": -2.0,
}


def weights_file(game: str) -> Path:
    return ASSETS / "weights" / f"{game}.json"


@cache
def _weights(game: str) -> dict[str, float]:
    file = weights_file(game)
    return msgspec.json.decode(file.read_bytes(), type=dict[str, float]) if file.exists() else UNTUNED


def _outlook(knowledge: Knowledge) -> Outlook:
    others = knowledge.others
    return Outlook(
        hands=np.array([knowledge.hand]),
        unseen=np.array([knowledge.unseen]),
        tables=np.array([knowledge.turn.table]),
        holders=np.array([others.index(knowledge.holder) if knowledge.holder else len(others)]),
        pools=np.array([[other.pool] for other in others]),
        left=np.array([[other.left] for other in others]),
        alliance=np.array([[other.alliance] for other in others]),
    )


def rate(knowledge: Knowledge, rows: Ints, rng: Random) -> Floats:
    """The merit of each of these legal rows."""
    features = describe(knowledge.game, _outlook(knowledge), knowledge.moves, knowledge.split)
    weights = _weights(knowledge.game.name)
    merits: Floats = np.array(list(weights.values())) @ np.array([features[name] for name in weights], np.float64)
    return merits[knowledge.rows.searchsorted(rows)]
