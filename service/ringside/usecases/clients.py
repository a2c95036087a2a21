"""Telling clients apart for the sake of limits, without keeping their addresses."""

import hmac
from contextvars import ContextVar
from ipaddress import IPv6Address, IPv6Network, ip_address

request_address: ContextVar[str] = ContextVar("request_address", default="")
"""Where the request that is being answered came from. Work is shared by it, even when limits are off."""


def current_client() -> str:
    return network_of(request_address.get())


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
