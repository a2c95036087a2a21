"""How often one client may ask. Counts are shared through Redis, and kept in the process while it is away."""

import time

from flask import Flask, Response, request
from flask_limiter import Limiter, RateLimitExceeded

from ringside.settings import Settings
from ringside.usecases.clients import network_of

from .context import PREFIX
from .problems import problem

EVERYTHING = "6000/minute"
BY_COST = {
    "120/minute;5000/day": (
        "games.create_game",
        "history.import_game",
        "playing.rematch",
        "caches.create_cache",
    ),
    "240/minute": ("engine.analyse", "engine.review"),
    "60/minute": ("calculators.find_candidates",),
    "1200/minute": (
        "calculators.evaluate_formula",
        "calculators.list_variables",
        "calculators.list_moves",
        "caches.design_cache",
        "caches.edit_cache",
        "calculators.get_race_coordinates",
        "playing.list_legal_moves",
    ),
}
"""The routes of one line share its allowance."""


def register(app: Flask, settings: Settings) -> None:
    if not settings.rate_limits:
        return
    limiter = Limiter(
        lambda: network_of(request.remote_addr or ""),
        app=app,
        application_limits=[EVERYTHING],
        application_limits_exempt_when=lambda: not request.path.startswith(PREFIX),
        storage_uri=(settings.redis_url or "memory://").replace("unix://", "redis+unix://"),
        storage_options={"socket_timeout": 0.5, "socket_connect_timeout": 0.5, "retry": None},  # type: ignore[dict-item]
        in_memory_fallback_enabled=True,
        # Of the requests that meet a failure together, only the first falls back. The rest go uncounted.
        swallow_errors=True,
        key_prefix="ringside",
    )
    for allowance, endpoints in BY_COST.items():
        for endpoint in endpoints:
            limited = limiter.shared_limit(allowance, scope=endpoints[0])
            app.view_functions[endpoint] = limited(app.view_functions[endpoint])  # type: ignore[assignment]

    @app.errorhandler(RateLimitExceeded)
    def refuse(error: RateLimitExceeded) -> Response:
        ends = limiter.current_limit.reset_at if limiter.current_limit else 0
        wait = max(1, round(ends - time.time()))
        detail = f"That is over the limit of {error.description}: try again in {wait} s."
        return problem(429, "rate_limited", detail, retry_after=wait)
