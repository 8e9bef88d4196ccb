"""The protocol's page keeps up with the protocol."""

import re
from pathlib import Path
from typing import get_args

import ddz.host
from ddz.net import messages as m

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
DOCUMENTED = set(re.findall(r"`(\w+)`", PAGE))


def test_every_message_and_field_is_documented():
    structs = (*get_args(m.Request), *get_args(m.Reply), m.Rules, m.RoomInfo, m.Seat, m.DealState, m.Verifier)
    names = {field for struct in structs for field in struct.__struct_fields__}
    names |= {struct.__name__ for struct in structs if issubclass(struct, m.Tagged)}
    assert names - DOCUMENTED == set()


def test_every_error_of_the_host_is_documented():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(ddz.host.__file__).parent.glob("*.py"))
    codes = set(re.findall(r'Refusal\(\s*"(\w+)"', source))
    assert codes
    assert codes - DOCUMENTED == set()
