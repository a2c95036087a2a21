"""The examples in the README and the manual are run as they are written."""

import doctest
import re
import subprocess

import pytest

from tests.support.processes import ROOT, program

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def pages_with(text):
    found = [page for page in PAGES if text in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", found, ids=[page.name for page in found])


@pages_with("curl ")
def test_the_curl_examples_print_what_they_say(page, serve, on_sqlite, tmp_path):
    for name in ("curl", "jq"):
        program(name, install=f"apt install {name}")
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    script = "".join(block for block in blocks if "curl " in block or "post " in block)
    script = script.replace("http://localhost:8000", serve(on_sqlite).url)
    printed = subprocess.check_output(["bash", "-euo", "pipefail", "-c", script], cwd=tmp_path, text=True)
    assert printed.splitlines() == re.findall(r"^# → (.*)$", script, re.MULTILINE) != []


@pages_with(">>> ")
def test_the_python_examples(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([\w./-]+)', page.read_text())
    ]
    assert len(links) > 5
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_setting_is_in_the_manual():
    def names(path):
        return set(re.findall(r"RINGSIDE_[A-Z_]+", (ROOT / path).read_text()))

    assert names("docs/operating.md") == names("service/ringside/settings.py")
