"""Keeps tests on loopback."""

import ipaddress


class OutsideAddressError(BaseException):
    """Not an Exception, so that no handler in the product can turn it into a stored failure."""


def refuse_outside_addresses(event, args):
    """An audit hook that stops a look-up of, or a connection to, anything but loopback."""
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if not _is_loopback(host.decode() if isinstance(host, bytes) else host):
        raise OutsideAddressError(host)


def _is_loopback(host):
    try:
        return host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
