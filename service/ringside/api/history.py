"""A game's history: as a list, as a stream, as a file and as a picture."""

from collections.abc import Iterator
from contextlib import closing, suppress

from flask import Response, request

from ringside.gyges import NoRepeat, NotationError, Side, parse_record
from ringside.usecases import tokens
from ringside.usecases.games import saved, transfer
from ringside.usecases.games.feed import Batches
from ringside.usecases.games.kinds.base import Request
from ringside.usecases.refusal import RefusalError, invalid
from ringside.usecases.services import UnavailableError, compute, long_work

from .games import Shown, location, shown
from .plumbing import bodies
from .plumbing.blueprint import TEXT, Blueprint
from .plumbing.context import bearer_token, check_api_key, feed, limited_address, services
from .renderings import pictures
from .schemas.games import Game, PictureQuery
from .schemas.history import After, EventList, EventQuery, Export, ExportQuery, ImportQuery, RecordNames

blueprint = Blueprint(
    "history", "/games", description="Events are numbered from 1 without gaps, and never change."
)

IMPORT_LIMIT = 8 * bodies.MEBIBYTE

_EVENT = {"contentMediaType": "application/json", "contentSchema": {"$ref": "#/components/schemas/Event"}}
FRAME = {"type": "object", "properties": {"id": TEXT, "data": TEXT | _EVENT}}


@blueprint.get("/<game_id>/events")
@blueprint.arguments(EventQuery, location="query")
@blueprint.response(200, EventList)
def events(query: Request, game_id: str) -> Shown:
    """List the events, oldest first."""
    found, more = saved.list_events(services(), game_id, query.get("cursor", query["after"]), query["limit"])
    return {"items": found, "next": str(found[-1]["version"]) if more else None}


@blueprint.get("/<game_id>/stream")
@blueprint.arguments(After, location="query")
@blueprint.response(200, FRAME, content_type="text/event-stream")
@blueprint.alt_response(204, description="The game is over, and there is nothing more to tell.")
def stream(query: Request, game_id: str) -> Response:
    """Follow the events as Server-Sent Events, with the version as `id`.

    It starts after `Last-Event-ID`, else after `after`, and closes after `finished` or a deletion.
    """
    if resumed := request.headers.get("Last-Event-ID"):
        query = bodies.load(After(), {"after": resumed})
    batches = feed().watch(game_id, query["after"], limited_address())
    if batches is None:
        return Response(status=204)
    return Response(_frames(batches), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _frames(batches: Batches) -> Iterator[str]:
    with closing(batches), suppress(UnavailableError):
        for batch in batches:
            yield "".join(f"id: {entry.version}\ndata: {entry.text}\n\n" for entry in batch) or ": open\n\n"


@blueprint.get("/<game_id>/export")
@blueprint.refuses("wrong_kind")
@blueprint.arguments(ExportQuery, location="query")
@blueprint.response(200, Export)
@blueprint.alt_response(200, schema=TEXT, content_type="text/plain")
def export(query: Request, game_id: str) -> tuple[Response | Shown, dict[str, str]]:
    """Export a game."""
    body: Response | Shown
    if query["format"] == "text":
        body, suffix = Response(transfer.export_text(services(), game_id), mimetype="text/plain"), "txt"
    else:
        body, suffix = transfer.export_json(services(), game_id), "json"
    return body, {"Content-Disposition": f'attachment; filename="ringside-{game_id}.{suffix}"'}


@blueprint.post("/import")
@blueprint.refuses("api_key_required", "illegal_move")
@blueprint.doc(
    requestBody={
        "required": True,
        "content": {
            "text/plain": {"schema": TEXT, "example": "1. 321123 213312 2. d1-e3 e6xc6=c4"},
            "application/json": {"schema": Export},
        },
    }
)
@blueprint.arguments(ImportQuery, location="query")
@blueprint.response(201, Game)
def import_(query: Request) -> tuple[Shown, dict[str, str]]:
    """Import either export, or a bare list of moves, as a new game whose seats you hold."""
    check_api_key()
    token = tokens.adopt(bearer_token())
    if not request.is_json and request.mimetype != "text/plain":
        raise RefusalError("unsupported_media_type", "Send the file as text/plain or application/json.")
    text = bodies.decode_text(bodies.read_body(IMPORT_LIMIT), request.mimetype_params.get("charset"))
    rule = NoRepeat(query["no_repeat"]) if "no_repeat" in query else None
    if '"format_version"' in text and not request.is_json:
        # Pasted from a message, it may have lines around it.
        text = text[max(0, text.find("{")) : text.rfind("}") + 1]
    with long_work():
        if request.is_json or text.lstrip().startswith("{"):
            export = compute(lambda: bodies.load(Export(), bodies.parse_json(text)))
            game = transfer.import_json(services(), token, export, rule)
        else:
            try:
                record = compute(lambda: parse_record(text))
            except NotationError as error:
                raise invalid("record", str(error)) from error
            names = RecordNames()
            bodies.load(names, {tag: value for tag, value in record.tags.items() if tag in names.fields})
            game = transfer.import_text(services(), token, record, rule)
    return shown(game, token) | {"token": token}, location(game)


@blueprint.get("/<game_id>/board.svg")
@blueprint.arguments(PictureQuery, location="query")
@blueprint.response(200, TEXT, content_type="image/svg+xml")
def picture(query: Request, game_id: str) -> Response:
    """Draw the board."""
    game = saved.view(saved.get(services(), game_id, query.get("version")), None)
    return Response(pictures.draw(game, Side(query["side"])), mimetype="image/svg+xml")
