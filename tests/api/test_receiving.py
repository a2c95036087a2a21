"""The bounds on bodies. `tests/faults/test_bodies.py` has what needs a real socket."""

from io import BytesIO

import pytest

from ringside.api.plumbing import receiving
from tests.support.boards import SETUPS

RECORD = " ".join(SETUPS).encode()
PADDED = b" " * 20_000 + RECORD


def test_a_body_shorter_than_it_was_declared_is_refused(calculator):
    as_gunicorn = {"wsgi.input": BytesIO(RECORD), "wsgi.input_terminated": True, "CONTENT_LENGTH": "34"}
    response = calculator.app.test_client().post(
        "/api/v1/games/import", content_type="text/plain", environ_overrides=as_gunicorn
    )
    assert (response.status_code, response.json["detail"]) == (
        400,
        "The body ended after 13 of its 34 bytes.",
    )


def test_a_body_has_a_deadline_however_steadily_it_comes(calculator, monkeypatch):
    monkeypatch.setattr(receiving, "BODY_SECONDS", 0)
    assert calculator.import_(RECORD).refusal == (408, "too_slow")


@pytest.mark.parametrize(
    ("bound", "refusal"), [("ALL_BODIES", (503, "busy")), ("CLIENTS_BODIES", (429, "rate_limited"))]
)
def test_room_is_given_back_and_a_small_body_needs_none(calculator, monkeypatch, bound, refusal):
    monkeypatch.setattr(receiving, bound, len(PADDED))
    assert [calculator.import_(data).status for data in (PADDED, b"!" * len(PADDED), PADDED)] == [
        201,
        422,
        201,
    ]
    monkeypatch.setattr(receiving, bound, 0)
    assert calculator.import_(PADDED).refusal == refusal
    assert calculator.create().play(*SETUPS)["moves"] == SETUPS
