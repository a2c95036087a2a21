"""A cache's checker, and its limit on tries."""

import hmac
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from ringside.geo import format_dm, is_answer
from ringside.store import caches, tries

from .caches import Cache, cache_of, get, row_of
from .coordinates import read_point
from .refusal import RefusalError
from .services import Services

WRONG_TRIES = 10
WINDOW = timedelta(minutes=10)


def check(services: Services, cache_id: str, text: str, address: str) -> Cache | None:
    """The cache, if `text` is right. Past the limit even a right one is refused, or guessing would go on."""
    cache = get(services, cache_id)
    guess = format_dm(read_point(text).point)
    correct = is_answer(text, cache.answer, cache.tolerance_m)
    with services.database.writing() as connection:
        row = row_of(connection, cache_id, lock=True)
        client = hmac.new(row.secret.encode(), network_of(address).encode(), "sha256").hexdigest()
        now = services.clock()
        recent = tries.since(connection, cache.id, client, now - WINDOW)
        if len(recent) >= WRONG_TRIES:
            wait = ceil((recent[-WRONG_TRIES] + WINDOW - now).total_seconds())
            raise RefusalError(
                "too_many_tries",
                f"That was {WRONG_TRIES} wrong tries: try again in {wait} s.",
                retry_after=wait,
            )
        tries.forget(connection, cache.id, until=now - WINDOW)
        if not correct:
            tries.add(connection, cache.id, client, now)
        # Nobody would read the built-in cache's statistics, and those of an old answer are reset.
        if row.owner and cache_of(row).answer == cache.answer:
            caches.count_guess(connection, cache.id, guess, correct)
    return cache if correct else None


def network_of(address: str) -> str:
    """What counts as one client: an IPv4 address, or the /64 that one IPv6 subscriber is given."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)
