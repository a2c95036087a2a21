"""Sending the front end's files, compressed and with an ETag."""

import gzip
import mimetypes
import os
from functools import lru_cache
from pathlib import Path

from flask import Response, abort, request
from werkzeug.security import safe_join

from ringside.resources import FRONTEND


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
