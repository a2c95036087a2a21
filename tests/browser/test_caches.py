"""The workbench, the designer and a cache's pages."""

import re

import gpxpy
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

TARGET = "N 60° 10.173 E 024° 57.986"
FORMULA = "A formula or a coordinate, as the cache page has it"
F = "N 50° 12.ABC E 008° 34.CBA"
PASTES = [
    ("A+B+C=6", "", {}, ["A+B+C=6"]),
    ("A + B x C = 6", "", {}, ["A + B x C = 6"]),
    ("Sum of A and B = 7", "", {}, ["Sum of A and B = 7"]),
    ("Checksum: A+B+C = 6", "", {"Checksum": "6"}, []),
    ("C=A+B = 3", "", {"C": "3"}, []),
    ("C = A + B = 3", "", {"C": "3"}, []),
    ("A = number of windows = 4", "", {"A": "4"}, []),
    ("A: number of windows = 4", "", {"A": "4"}, []),
    ("A = 1 (windows) B = 2 (A+1)", "", {"A": "1", "B": "2 (A+1)"}, []),
    ("A = four windows", "", {}, ["A = four windows"]),
    ("A: 1\nB:2, C: A:B", "", {"A": "1", "B": "2", "C": "A:B"}, []),
    (f"{F} A=1 B=2 C=3", F, {"A": "1", "B": "2", "C": "3"}, []),
    ("A=\nB=2\nC=", "", {"B": "2"}, ["A=", "C="]),
    ("A= B= C=3", "", {}, ["A= B= C=3"]),
    ("A=1\nA=2", "", {"A": "2"}, ["A=1"]),
    ("Values: A=1..5, B=2, 5; E=?", "", {"A": "1..5", "B": "2, 5", "E": "?"}, ["Values:"]),
    ('N=5 E=6 A=value("old oak")', "", {"N": "5", "E": "6", "A": 'value("old oak")'}, []),
    ("N=50 12,ABC\nE=008 34,CBA", "N=50 12,ABC\nE=008 34,CBA", {}, []),
    ("N=50.ABC\nE=8.CBA\nA=1", "N=50.ABC\nE=8.CBA", {"A": "1"}, []),
]


def result(me):
    return expect(me.page.locator(".coordinates"))


def downloaded(me, control):
    with me.page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def paste(field, text):
    field.evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }""",
        text,
    )


def test_a_cache_is_designed_published_solved_and_looked_after_on_phones(client, visitor):
    owner, solver = visitor(**PHONE).open("/"), visitor(**PHONE)
    owner.link("Make a puzzle cache").tap()
    owner.field("The hiding place, in any form").fill("60.16955, 24.966433")
    owner.field("Posted coordinates").fill("N 60 20 E 24 57")
    owner.button("Design").tap()
    owner.sees("two miles")
    first = owner.page.locator(".formula").text_content()
    owner.field("Title").fill("Old oak")
    owner.field("Posted coordinates").fill("N 60 10 E 24 57")
    owner.button("Design").tap()
    result(owner).to_have_text(TARGET)
    assert owner.page.locator(".formula").text_content() == first
    owner.button("Another").tap()
    expect(owner.page.locator(".formula")).not_to_have_text(first)
    owner.field("Message for a right answer").fill("Under the roots")
    owner.button("Publish").tap()

    private = owner.field("Your private link").input_value()
    owner.button("Continue").tap()
    expect(owner.page.get_by_text("For your listing")).to_have_count(0)
    owner.field("I have saved the link somewhere safe").check()
    owner.button("Continue").tap()
    owner.select("The listing's language", "fi")
    expect(owner.page.get_by_role("textbox", name="The listing, as HTML")).to_have_value(
        re.compile("Piirrä kehä")
    )
    assert downloaded(owner, owner.button("Board as PNG")).startswith(b"\x89PNG")
    public = owner.field("The checker's address").input_value()

    solver.open(public)
    assert [button.inner_text() for button in solver.page.locator("main :is(a, button)").all()] == [
        "Check",
        "Print",
    ]
    text = solver.page.inner_text("main")
    starts, steps = zip(*re.findall(r"start (\d+), step (\d+)", text), strict=True)
    typed = {
        "size": re.search(r"has (\d+) squares", text)[1],
        "steps": " ".join(steps),
        "starts": " ".join(starts),
    }
    typed["formula"] = solver.page.locator(".formula").text_content()
    solver.open("/race").unfold("Another race")
    for name, value in typed.items():
        solver.page.locator(f"[name={name}]").fill(value)
    solver.button("Show this race").tap()
    solver.sees("The ring race")
    solver.button("Last").tap()
    found = solver.page.locator(".coordinates").inner_text()
    solver.open(public)
    for answer, verdict in (("N 60° 10.174 E 024° 57.986", "Wrong."), (found, "Right! Under the roots")):
        solver.field("Your coordinates").fill(answer)
        solver.button("Check").tap()
        solver.sees(verdict)

    elsewhere = visitor().open(private)
    elsewhere.sees("Tries: 2. Right: 1. Wrong: 1.")
    elsewhere.sees("N 60° 10.174 E 024° 57.986 × 1")
    elsewhere.unfold("Edit or delete")
    elsewhere.field("Title").fill("Older oak")
    elsewhere.button("Save").click()
    expect(elsewhere.page.locator("h1")).to_have_text("Older oak")
    elsewhere.sees("Tries: 2.")
    elsewhere.button("Delete the cache").click()
    elsewhere.page.get_by_role("dialog").get_by_role("button", name="Delete the cache").click()
    elsewhere.sees("Make a puzzle cache")
    assert client.get(f"caches/{public.rpartition('/')[2]}").status == 404


@pytest.mark.parametrize(
    ("way", "name", "text", "answer"),
    [
        ("answer", "place", "9GH6F2J7+5F", "N 61° 28.826 E 024° 00.821"),
        ("formula", "formula", "N 50° x1.000 E 8° x2.000", "N 50° 15.000 E 008° 20.000"),
    ],
)
def test_an_owner_may_bring_a_plain_answer_or_a_formula(visitor, way, name, text, answer):
    me = visitor().open("/caches/new")
    me.select("The puzzle", way)
    me.page.locator(f"[name={name}]").fill(text)
    me.button("Continue").click()
    me.field("Title").fill("Mine")
    me.button("Publish").click()
    me.field("I have saved the link somewhere safe").check()
    me.button("Continue").click()
    me.link("See the public page").click()
    me.field("Your coordinates").fill(answer)
    me.button("Check").click()
    me.sees("Right!")


def test_the_workbench_follows_what_is_typed_and_its_address_holds_it_all(visitor):
    me = visitor(**PHONE).open("/coordinates")
    me.field(FORMULA).fill("N 50° 12.(C-A)B1 E 008° 34.(AxB)")
    expect(me.page.locator(".variables .field")).to_have_text(["C", "A", "B"])
    paste(me.field("A"), "A=3, B = 4\nC = A-1")
    me.sees("(C-A) is -1")
    expect(me.page.locator("mark.wrong")).to_have_text("(C-A)")
    me.field("C").fill("9")
    result(me).to_have_text("N 50° 12.641 E 008° 34.012")
    expect(me.page.locator("mark")).to_have_text("(AxB)")
    expect(me.page.locator(".working li").first).to_have_text("(C-A)= (9-3)= 6")
    expect(me.page.locator(".working li").nth(1)).to_have_text("B= 4")

    me.unfold("Project the result")
    me.field("Distance in metres").fill("1852*D")
    me.sees("not projected yet")
    me.field("Bearing in degrees").fill("0")
    me.field("D").fill("1")
    result(me).to_have_text("N 50° 13.640 E 008° 34.012")
    friend = visitor().open(me.page.url)
    result(friend).to_have_text("N 50° 13.640 E 008° 34.012")
    (waypoint,) = gpxpy.parse(downloaded(friend, friend.button("Download GPX")).decode()).waypoints
    assert round(waypoint.latitude * 60, 3) == 50 * 60 + 13.640
    me.forgive_failed_requests()


def test_a_formula_pasted_with_its_values_and_a_plain_coordinate(visitor):
    me = visitor(permissions=["clipboard-read", "clipboard-write"]).open("/coordinates")
    paste(me.field(FORMULA), "WP2 = N 50° 12.ABC\nE 008° 34.(A*steps)\n\nA = 3; B = 4, C=A+B.\nsteps = 47")
    result(me).to_have_text("N 50° 12.347 E 008° 34.141")
    me.field(FORMULA).fill("35V 340970 6819948")
    result(me).to_have_text("N 61° 28.828 E 024° 00.824")
    me.button("Copy: Plus Code").click()
    assert me.page.evaluate("navigator.clipboard.readText()") == "9GH6F2J7+5F"


def test_open_variables_give_candidates(visitor):
    me = visitor().open("/coordinates#formula=N 50° 1A.(B%255)00 E 008° 34.C00&$A=0..5&$B=?&$C=1,4")
    me.sees("Places that remain: 60")
    me.unfold("Posted coordinates, code")
    me.field("Posted coordinates").fill("N 50° 12.000 E 008° 34.000")
    me.field("The result's digit sum").fill("26")
    expect(me.page.locator("tbody td:first-child")).to_have_text(
        ["A=0 B=4 C=1", "A=1 B=0 C=4", "A=1 B=3 C=1", "A=2 B=2 C=1", "A=3 B=1 C=1"]
    )
    expect(me.page.locator(".plot .spots circle")).to_have_count(5)
    expect(me.page.locator(".plot")).to_contain_text("1 km")
    assert len(gpxpy.parse(downloaded(me, me.button("Download GPX")).decode()).waypoints) == 5
    me.field("The result's digit sum").fill("1")
    me.sees("Places with another digit sum were removed.")
    me.field("B").fill("1..99999")
    me.sees("1,199,988 combinations are too many")
    expect(me.page.get_by_role("button", name="Try all")).to_have_count(0)


def test_the_paste_reader(visitor):
    page = visitor().open("/coordinates").page
    for text, formula, values, ignored in PASTES:
        read = page.evaluate(
            "async (text) => (await import('/static/pages/coordinates/values.js')).readPasted(text)", text
        )
        assert read == {"formula": formula, "values": values, "ignored": ignored}, text


def test_pasted_values_apply_once_and_go_with_their_formula(visitor):
    me = visitor().open("/coordinates")
    me.field(FORMULA).fill("N=50 12,ABC")
    paste(me.field(FORMULA), "E=008 34,CBA\nA=1 B=2 C=3\nA+B+C=6")
    result(me).to_have_text("N 50° 12.123 E 008° 34.321")
    me.sees("Taken: A=1 · B=2 · C=3")
    me.sees("Ignored: A+B+C=6")
    me.unfold("Paste many values")
    me.field("Values, on one line or many").fill("a=7")
    me.button("Use these values").click()
    result(me).to_have_text("N 50° 12.723 E 008° 34.327")
    expect(me.field("Values, on one line or many")).to_have_value("")
    me.unfold("Posted coordinates, code")
    me.field("The result's digit sum").fill("5")
    me.sees("add up to 47, not 5")
    me.field(FORMULA).fill("N 51° 12.ABC E 009° 34.CBA")
    me.sees("Still without a value: A, B, C.")
    me.button("Clear").click()
    expect(me.field(FORMULA)).to_have_value("")
    me.forgive_failed_requests()


@pytest.mark.parametrize("distance", ["100", "A00&$A=1,2"])
def test_a_projected_coordinate_keeps_its_warning(visitor, distance):
    me = visitor().open(f"/coordinates#formula=N 50 12.345 O 8 34.567&bearing=90&distance={distance}")
    expect(me.page.locator("mark")).to_have_text("O")


def test_a_verdict_goes_when_its_text_is_edited(visitor):
    me = visitor().open("/caches/classic")
    me.field("Your coordinates").fill("N 61° 28.828 E 024° 00.824")
    me.button("Check").click()
    me.sees("Right!")
    me.field("Your coordinates").fill("N 61° 28.828 E 024° 00.825")
    expect(me.page.locator(".verdict")).to_have_count(0)
    expect(me.page.locator("main")).not_to_contain_text("x4 is 4")
