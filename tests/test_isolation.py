import sys

import pytest

from tests.isolation import OutsideAddressError


@pytest.mark.parametrize(
    ("event", "args"),
    [
        ("socket.getaddrinfo", ("vendor.invalid", 443)),
        ("socket.connect", (None, ("192.0.2.1", 80))),
    ],
)
def test_the_suite_refuses_an_address_outside_loopback(event, args):
    # Raising the audit event by itself proves the guard without opening a socket.
    with pytest.raises(OutsideAddressError):
        sys.audit(event, *args)
