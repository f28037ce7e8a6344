import pytest

from crawler.fetch.addresses import check_literal, is_public
from crawler.fetch.errors import FetchError

PRIVATE = """
    127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1
    ::1 :: fe80::1 fc00::1 fec0::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:7f00:1:: ::127.0.0.1
"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private_addresses_are_known_in_every_form(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["200.1.2.3", "2804:10::1", "::ffff:200.1.2.3", "64:ff9b::c801:203"])
def test_public_addresses_pass(address):
    assert is_public(address)


@pytest.mark.parametrize("host", ["127.1", "2130706433", "0177.0.0.1", "10.0.0.1"])
def test_a_numeric_host_passes_only_when_named(host):
    check_literal(host, frozenset({host}))
    with pytest.raises(FetchError, match="private_address"):
        check_literal(host, frozenset({"10.0.0.2"}))
