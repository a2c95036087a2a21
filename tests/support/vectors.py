"""The cases in tests/data."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).parent.parent / "data"


def load(name):
    return json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))


def each(name):
    """Run a test once for every case of a file, passed as `case`."""
    cases = load(name)
    ids = ["-".join(filter(None, [case.get("id"), case.get("no_repeat")])) for case in cases]
    return pytest.mark.parametrize("case", cases, ids=ids)
