"""Caches and their checkers."""

from flask import Response, request

from ringside.usecases import caches
from ringside.usecases.kinds.base import Request

from .blueprint import TEXT, Blueprint
from .calculators import GPX, gpx_file
from .context import services
from .games import Shown
from .problems import COORDINATE_CODES
from .schemas.caches import Attempt, Cache, Verdict
from .schemas.geo import PointQuery, describe

blueprint = Blueprint("caches", "/caches", description="Puzzles and their checkers. `classic` is built in.")


@blueprint.get("/<cache_id>")
@blueprint.response(200, Cache)
def read(cache_id: str) -> caches.Cache:
    """Read a puzzle, without its answer."""
    return caches.get(cache_id)


@blueprint.post("/<cache_id>/check")
@blueprint.refuses("too_many_tries", *COORDINATE_CODES)
@blueprint.arguments(Attempt)
@blueprint.arguments(PointQuery, location="query")
@blueprint.response(200, Verdict)
@blueprint.alt_response(200, schema=TEXT, content_type=GPX)
def check(attempt: Request, query: Request, cache_id: str) -> Response | Shown:
    """Check an answer. A client has ten wrong tries in ten minutes, and unreadable text is no try."""
    cache = caches.get(cache_id)
    point = caches.check(services(), cache, attempt["answer"], request.remote_addr or "")
    if point is None:
        return {"correct": False}
    if query["format"] == "gpx":
        return gpx_file(point)
    return {"correct": True, "message": cache.message, "point": describe(point)}
