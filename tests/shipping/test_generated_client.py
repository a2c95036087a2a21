"""A client that openapi-python-client generates from the OpenAPI document."""

import importlib
import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest

from tests.support.boards import SHORTEST
from tests.support.client import AINO, RemoteClient
from tests.support.processes import ROOT, WITH_ENGINE, eventually

pytestmark = pytest.mark.slow


def test_it_is_whole_and_plays_exports_reviews_and_searches(serve, on_sqlite, tmp_path, monkeypatch, cleanup):
    server, tools = serve(on_sqlite, command=WITH_ENGINE), Path(sys.executable).parent
    (tmp_path / "openapi.json").write_bytes(RemoteClient(server).get("openapi.json").content)
    run = subprocess.run(
        [
            *(tools / "openapi-python-client", "generate", "--path", "openapi.json", "--meta", "none"),
            *("--config", ROOT / "docs/client.yml", "--fail-on-warning"),
        ],
        cwd=tmp_path,
        env=os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stderr) == (0, "")
    monkeypatch.syspath_prepend(tmp_path)
    package, models, types = (
        importlib.import_module(f"ringside_client{part}") for part in ("", ".models", ".types")
    )
    client = cleanup(package.AuthenticatedClient(server.url, AINO, raise_on_unexpected_status=True))

    def call(name, *path, **more):
        return importlib.import_module(f"ringside_client.api.{name}").sync(*path, client=client, **more)

    wanted = {"body": models.NewGame(kind=models.NewGameKind.GYGES), "idempotency_key": "one"}
    game = call("games.create_game", **wanted)
    assert call("games.create_game", **wanted).id == game.id
    for move in SHORTEST:
        game = call("playing.play_move", game.id, body=models.Play(version=game.version, move=move))
    assert call("playing.resign", game.id, body=models.Resignation()).result.winner == "north"
    assert (
        call("playing.play_move", game.id, body=models.Play(version=1, move="112233")).code == "stale_version"
    )

    for format in (models.ExportGameFormat.TEXT, models.ExportGameFormat.JSON):
        exported = call("history.export_game", game.id, format_=format)
        assert exported.startswith(b"{") == (format == "json")
        assert call("history.import_game", body=types.File(BytesIO(exported))).moves == SHORTEST
    assert b"<svg" in call("history.draw_game", game.id).payload.read()

    job = call("engine.request_review", game.id)
    eventually(lambda: call("engine.get_job", job.id, wait=5).status == "done", 60)
    assert call("engine.get_review", game.id).moves[-1].move == SHORTEST[-1]

    unknowns = models.CandidateQuestionUnknowns()
    unknowns["A"], unknowns["B"] = models.CandidateQuestionUnknownsRange(from_=0, to=9), [1, 4]
    question = models.CandidateQuestion(formula="N 50° 12.A00 E 008° 34.B00", unknowns=unknowns)
    found = call("calculators.find_candidates", body=question)
    assert (found.total, found.items[1].dm) == (20, "N 50° 12.000 E 008° 34.400")
