"""`ddz engine`: one JSON request a line in, one reply a line out."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from ddz.cli.engine.requests import REQUESTS, Reply
from ddz.referee.options import plain
from ddz.referee.refusal import Refusal

LONGEST_LINE = 1 << 20


class _Op(msgspec.Struct):
    op: str


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        f"Reads requests from standard input until it ends. Each names an op: {', '.join(REQUESTS)}.\n"
        'For example: {"op": "moves", "hand": "3JJ2", "beat": "TT"}'
    )


def run(args: Namespace) -> int:
    for line in _lines(sys.stdin.buffer):
        print(json.dumps(answer(line)), flush=True)
    return 0


def answer(line: bytes) -> Reply:
    if len(line) > LONGEST_LINE:
        return {"error": f"a request may have at most {LONGEST_LINE} bytes"}
    try:
        text = line.decode("utf-8-sig")
        op = plain(msgspec.json.decode(text, type=_Op).op)
        if op not in REQUESTS:
            raise ValueError(f"There is no op '{op[:40]}'. Choose from: {', '.join(REQUESTS)}")
        return msgspec.json.decode(text, type=REQUESTS[op]).reply()
    except (ValueError, Refusal) as error:
        return {"error": str(error)}
    except RecursionError:
        return {"error": "the request is nested too deeply"}
    except Exception as error:
        # Whatever one request runs into, the client still needs its reply and the next one.
        return {"error": f"the engine could not answer: {error!r}"}


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. Of one that is too long, only enough is kept to tell that it is."""
    while line := stream.readline(LONGEST_LINE + 1):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE + 1)
        if line.strip() or len(line) > LONGEST_LINE:
            yield line
