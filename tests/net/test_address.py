import pytest

from ddz.net.address import USUAL_PORT, Address, parse_address
from ddz.referee.refusal import Refusal


@pytest.mark.parametrize(
    "typed",
    ["192.168.1.20:4000", " 192.168.1.20 : 4000 ", "１９２。１６８．１。２０：４０００", "http://192.168.1.20:4000/"],
)
def test_an_address_is_read_however_it_is_typed(typed):
    assert parse_address(typed) == Address("192.168.1.20", 4000)


def test_names_brackets_and_the_usual_port():
    assert parse_address("Ann-PC.local") == Address("ann-pc.local", USUAL_PORT)
    assert str(parse_address("[::1]:80")) == "[::1]:80"


@pytest.mark.parametrize("typed", ["", ":80", "a:0", "a:65536", "a:b", "a..b", "a:1:2", "a" * 64, "a\x00"])
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(Refusal, match="looks like"):
        parse_address(typed)
