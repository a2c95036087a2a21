"""The built-in cache and its checker."""

import hmac
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from ringside.geo import Point, is_answer
from ringside.race import CLASSIC_FORMULA, Race, solve
from ringside.store import tries

from .calculators import evaluate_formula
from .refusal import RefusalError, refusing_rules
from .services import Services

WRONG_TRIES = 10
WINDOW = timedelta(minutes=10)


@dataclass(frozen=True, slots=True, kw_only=True)
class Cache:
    id: str
    title: str
    race: Race
    formula: str
    tolerance_m: float = 0
    message: str | None = None

    def answer(self) -> Point:
        return evaluate_formula(self.formula, solve(self.race).values).point


CLASSIC = Cache(
    id="classic",
    title="The classic ring race",
    race=Race(),
    formula=CLASSIC_FORMULA,
    message="That agrees with Ringside's own solution. This is not the cache owner's checker.",
)


def get(cache_id: str) -> Cache:
    if cache_id != CLASSIC.id:
        raise RefusalError("not_found", "There is no such cache.")
    return CLASSIC


def check(services: Services, cache: Cache, text: str, address: str) -> Point | None:
    """The answer if `text` is right. Past the limit even a right one is refused, or guessing would go on."""
    answer = cache.answer()
    with refusing_rules():
        correct = is_answer(text, answer, cache.tolerance_m)
    with services.database.writing() as connection:
        secret = tries.lock_cache(connection, cache.id)
        client = hmac.new(secret.encode(), network_of(address).encode(), "sha256").hexdigest()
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
    return answer if correct else None


def network_of(address: str) -> str:
    """What counts as one client: an IPv4 address, or the /64 that one IPv6 subscriber is given."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)
