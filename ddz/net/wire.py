"""Messages to and from lines of bytes."""

from typing import TypeVar

import msgspec

from ddz.net.messages import Reply, Request, Tagged
from ddz.referee.refusal import Refusal
from ddz.words import N_

_Message = TypeVar("_Message")
_ENCODER = msgspec.json.Encoder()
_REQUESTS: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)
_REPLIES: msgspec.json.Decoder[Reply] = msgspec.json.Decoder(Reply)


def encode(message: Tagged) -> bytes:
    return _ENCODER.encode(message) + b"\n"


def decode_request(line: bytes) -> Request:
    return _decode(_REQUESTS, line)


def decode_reply(line: bytes) -> Reply:
    return _decode(_REPLIES, line)


def _decode(decoder: msgspec.json.Decoder[_Message], line: bytes) -> _Message:
    try:
        return decoder.decode(line)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_message", N_("The host could not read a message: {why}"), why=str(error)[:200]) from error
