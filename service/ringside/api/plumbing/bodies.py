"""Reading requests, and writing JSON."""

import codecs
import json
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from typing import Any, NoReturn

from flask import Request
from flask.json.provider import DefaultJSONProvider
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from ringside.usecases.refusal import RefusalError
from ringside.usecases.sharing.slices import rationed, sliced

from . import receiving

_AT_A_TIME = 10
"""So many of a list's objects are written between one chance for other requests and the next."""
_POLISH = "ąłżźĄŁŻŹ".encode("windows-1250")
"""These bytes are Polish letters in one code page, and in the other signs that no name has."""
_NO_CHARSETS = ("idna", "punycode")
"""Python knows these too, and takes quadratic time over them."""


class Parser(FlaskParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        is_large = kwargs.get("location") == "json" and len(receiving.body()) > receiving.PIECE
        with rationed() if is_large else nullcontext():
            return super().parse(*args, **kwargs)

    def load_json(self, req: Request, schema: Schema) -> Any:
        body = receiving.body()
        if not body:
            return {}
        if not req.is_json:
            raise RefusalError("unsupported_media_type", "Send the body with Content-Type: application/json.")
        return parse_json(body)

    def handle_error(self, error: ValidationError, *_args: Any, **_kwargs: Any) -> NoReturn:
        (by_field,) = error.normalized_messages().values()  # type: ignore[no-untyped-call]
        raise refusal_of(by_field)


class JsonProvider(DefaultJSONProvider):
    ensure_ascii = False
    sort_keys = False

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        if _is_long(obj):
            parts = (obj[start : start + _AT_A_TIME] for start in range(0, len(obj), _AT_A_TIME))
            return f"[{','.join(self._dump_whole(part, **kwargs)[1:-1] for part in sliced(parts))}]"
        if isinstance(obj, dict) and any(map(_is_long, obj.values())):
            pairs = (f"{self.dumps(str(name))}:{self.dumps(value, **kwargs)}" for name, value in obj.items())
            return f"{{{','.join(pairs)}}}"
        return self._dump_whole(obj, **kwargs)

    def _dump_whole(self, obj: Any, **kwargs: Any) -> str:
        # An error may quote a lone surrogate, which UTF-8 can't hold.
        return super().dumps(obj, **kwargs).encode(errors="replace").decode()


def _is_long(value: object) -> bool:
    return isinstance(value, list) and len(value) > _AT_A_TIME and isinstance(value[0], dict)


def parse_json(body: bytes | str) -> Any:
    try:
        return json.loads(body, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        cause = f"{error.msg}, at line {error.lineno}, column {error.colno}"
    except RecursionError:
        cause = "it is nested too deeply"
    except UnicodeDecodeError:
        cause = "it is not UTF-8"
    except ValueError:
        cause = "it holds a number that can't be read"
    raise RefusalError("malformed", f"The body is not valid JSON: {cause}.")


def decode_text(body: bytes, charset: str | None) -> str:
    """A file as an editor saved it. Its own marks count for more than a header, which is often a guess."""
    marks = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
    marked = next((name for mark, name in marks.items() if body.startswith(mark)), None)
    if not marked and b"\0" in body[:2]:
        marked = "utf-16-le" if body[0] else "utf-16-be"
    windows = "windows-1250" if any(byte in body for byte in _POLISH) else "windows-1252"
    for encoding in [marked] if marked else ["utf-8-sig", charset, windows]:
        with suppress(ValueError, LookupError):
            if encoding and codecs.lookup(encoding).name not in _NO_CHARSETS:
                return body.decode(encoding)
    raise RefusalError("malformed", "The body is not text: save the file as UTF-8.")


def load(schema: Schema, data: Any) -> Any:
    try:
        return schema.load(data)
    except ValidationError as error:
        raise refusal_of(error.normalized_messages()) from error  # type: ignore[no-untyped-call]


def refusal_of(by_field: Mapping[str, Any]) -> RefusalError:
    path: list[str] = []
    first: Any = by_field
    while isinstance(first, Mapping):
        name, first = next(iter(first.items()))
        path += [] if name == "_schema" else [str(name)[:80]]
    return RefusalError("invalid", f"{'.'.join(path) or 'The body'}: {first[0]}", errors=by_field)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)
