"""Telling clients apart for the sake of limits, without keeping their addresses."""

import hmac
from ipaddress import IPv6Address, IPv6Network, ip_address


def pseudonym(secret: str, address: str) -> str:
    return hmac.new(secret.encode(), network_of(address).encode(), "sha256").hexdigest()


def network_of(address: str) -> str:
    """What counts as one client: an IPv4 address, or the /64 that one IPv6 subscriber is given."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)
