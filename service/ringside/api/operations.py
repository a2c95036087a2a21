"""Health checks and metrics."""

import os
import time

from flask import Blueprint, Response, g, jsonify, request
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from ringside.usecases.health import readiness

from .context import services
from .problems import problem

blueprint = Blueprint("operations", __name__)

REQUESTS = Histogram(
    "ringside_request_seconds", "Time taken to answer requests.", ["method", "route", "status"]
)


@blueprint.get("/healthz")
def alive() -> Response:
    return jsonify(status="ok")


@blueprint.get("/readyz")
def ready() -> Response:
    """Play goes on without Redis, so only the database decides."""
    parts = readiness(services())
    if parts["database"] == "ok":
        return jsonify(status="ok", **parts)
    detail = f"The database is {parts['database'].replace('_', ' ')}."
    return problem(503, "unavailable", detail, retry_after=2, **parts)


@blueprint.get("/metrics")
def metrics() -> Response:
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


@blueprint.before_app_request
def start_timing() -> None:
    g.began = time.perf_counter()


@blueprint.after_app_request
def count(response: Response) -> Response:
    # A made-up method or path must not make a new series.
    method, route = (request.method, request.url_rule.rule) if request.url_rule else ("other", "other")
    REQUESTS.labels(method, route, response.status_code).observe(time.perf_counter() - g.began)
    return response
