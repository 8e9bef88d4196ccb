"""`ddz history`: the finished deals in the data folder, oldest first."""

from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime

import msgspec

from ddz.cli.arguments import add_json_argument
from ddz.referee.finished import FinishedDeal, Player
from ddz.store import Store


def add_arguments(parser: ArgumentParser) -> None:
    add_json_argument(parser)


def run(args: Namespace) -> int:
    with Store() as store:
        if args.json:
            print("[" + ",\n".join(msgspec.json.encode(_summary(deal)).decode() for deal in store.deals) + "]")
        else:
            print("\n".join(map(_line, store.deals)) or "No deals yet.")
    return 0


def _summary(deal: FinishedDeal) -> dict[str, object]:
    return {
        "deal": deal.id,
        "time": datetime.fromtimestamp(deal.time, UTC),
        "mode": deal.mode,
        "game": deal.record.game,
        "options": deal.record.options,
        "players": [_name(player) for player in deal.players],
        "levels": [player.level for player in deal.players],
        "scores": deal.scores,
        "winners": [seat for seat, outcome in enumerate(deal.outcomes) if outcome.verdict > 0],
    }


def _line(deal: FinishedDeal) -> str:
    seats = ", ".join(f"{_name(player)} {score:+}" for player, score in zip(deal.players, deal.scores, strict=True))
    line = f"{datetime.fromtimestamp(deal.time):%Y-%m-%d %H:%M}  {deal.record.game:10} {deal.mode:9} {seats}"
    # A name must not be able to steer the terminal.
    return "".join(character if character.isprintable() else "\N{REPLACEMENT CHARACTER}" for character in line)


def _name(player: Player) -> str:
    return player.name or f"Computer ({player.level})"
