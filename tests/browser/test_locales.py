"""Every text exists in every language. A key that is put together at run time is checked by the browser."""

import json
import re

import pytest

from ringside.api.plumbing.problems import STATUSES
from ringside.gyges import Reason, Status
from ringside.resources import FRONTEND
from tests.support.processes import ROOT

TEXTS = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in FRONTEND.glob("locales/*.json")}
CODE = "\n".join(path.read_text(encoding="utf-8") for path in FRONTEND.rglob("*.js"))


@pytest.mark.parametrize("language", ["fi", "pl"])
def test_a_translation_has_the_same_keys_and_blanks_as_the_english(language):
    def blanks(texts):
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in texts.items() if text}

    assert blanks(TEXTS[language]) == blanks(TEXTS["en"])


def test_every_key_that_the_code_or_the_server_uses_has_a_text():
    calls = " ".join(re.findall(r"\bt\(([^(){}`]*)", CODE))
    rules = re.findall(
        r'IllegalMoveError\(\s*"(\w+)"', (ROOT / "service/ringside/gyges/referee.py").read_text()
    )
    used = {
        *re.findall(r'"(\w+(?:\.\w+)+)"', calls),
        *(f"error.{code}" for code in [*STATUSES, *re.findall(r'code: "(\w+)"', CODE)]),
        *(f"rule.{rule}" for rule in rules),
        *(f"reason.{reason}" for reason in Reason),
        *(f"status.{status}" for status in Status),
    }
    assert len(used) > 150
    assert used - TEXTS["en"].keys() == set()


def test_no_text_is_unused():
    families = tuple(re.findall(r"`(\w+\.[\w.]*)\$\{", CODE))
    assert [key for key in TEXTS["en"] if f'"{key}"' not in CODE and not key.startswith(families)] == []
