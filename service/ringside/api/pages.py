"""The front end's files. Every page's address gives the same document, whose script draws the page."""

import gzip
import mimetypes
import os
from functools import lru_cache
from pathlib import Path

from flask import Blueprint, Response, abort, request
from werkzeug.security import safe_join

from ringside.resources import FRONTEND

ADDRESSES = (
    "/",
    "/games",
    "/games/<_id>",
    "/race",
    "/analysis",
    "/drills",
    "/coordinates",
    "/caches/new",
    "/caches/<_id>",
    "/rules",
    "/import",
)

blueprint = Blueprint("pages", __name__)


def page(_id: str = "") -> Response:
    return asset("index.html")


for address in ADDRESSES:
    blueprint.add_url_rule(address, view_func=page, strict_slashes=False)


@blueprint.after_app_request
def lost(response: Response) -> Response:
    """A browser at a wrong address gets the site, which says so, and not a problem in JSON."""
    is_lost = response.status_code == 404 and not request.url_rule and not request.path.startswith("/api/")
    if is_lost and "text/html" in request.accept_mimetypes.values():
        return Response((FRONTEND / "index.html").read_bytes(), 404, mimetype="text/html")
    return response


@blueprint.get("/static/<path:name>")
def asset(name: str) -> Response:
    path = safe_join(str(FRONTEND), name)
    if path is None or not os.path.isfile(path):  # noqa: PTH113 - Path raises on a name that is too long
        abort(404)
    file, zipped = Path(path), request.accept_encodings["gzip"] > 0
    response = Response(_read(file, file.stat().st_mtime_ns, zipped), mimetype=mimetypes.guess_type(name)[0])
    response.vary.add("Accept-Encoding")
    if zipped:
        response.content_encoding = "gzip"
    response.add_etag()
    response.make_conditional(request)
    return response


@lru_cache(maxsize=256)
def _read(file: Path, _modified: int, zipped: bool) -> bytes:
    return gzip.compress(file.read_bytes(), mtime=0) if zipped else file.read_bytes()
