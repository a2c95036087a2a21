import re
from fractions import Fraction
from random import Random

import pytest

from ringside.geo import Point, format_dm, parse_formula
from ringside.race import Race, RaceError, design, solve

TARGET = "N 61° 28.828 E 024° 00.824"
BRACKET = r"\([x\d+-]+\)"
HALF = rf"\d+° (?:{BRACKET}){{2}}\.(?:{BRACKET}){{3}}"
EDGES = ["N 00° 00.000 E 000° 00.000", "S 90° 00.000 W 180° 00.000", "N 89° 59.999 E 179° 59.999"]


def targets(count):
    random = Random(1)
    angles = [
        [Fraction(random.randint(-most, most), 60_000) for most in (5_400_000, 10_800_000)]
        for _ in range(count)
    ]
    return [*EDGES, *(format_dm(Point(*pair)) for pair in angles[len(EDGES) :])]


def assert_sound(puzzle, target):
    solution = solve(puzzle.race)
    assert (solution.outcome, solution.values) == ("finished", puzzle.values)
    assert 30 <= solution.turns <= 200
    reading = parse_formula(puzzle.formula, solution.values).evaluate()
    assert (format_dm(reading.point), reading.warnings) == (target, ())
    assert re.fullmatch(rf"[NS] {HALF}\n[EW] {HALF}", puzzle.formula)
    assert [len(step.value) for step in reading.working] == [1] * 10
    uses = [re.findall(r"x\d+", step.text) for step in reading.working]
    assert all(0 < len(pieces) == len(set(pieces)) for pieces in uses)
    assert {piece for pieces in uses for piece in pieces} == set(puzzle.race.pieces)


def places_without_the_race(puzzle):
    """The thousandths that fit the formula, for a reader who knows the winner and the whole minutes."""
    (winner,) = solve(puzzle.race).survivors
    brackets = [re.findall(r"([+-]?)(x?\d+)", text) for text in re.findall(BRACKET, puzzle.formula)]
    known, guesses = [winner], [((puzzle.values[winner],), "")]
    for place in (0, 1, 5, 6, 2, 7, 3, 8, 4, 9):
        signs = {term: -1 if sign == "-" else 1 for sign, term in brackets[place]}
        constant = sum(sign * int(term) for term, sign in signs.items() if term.isdigit())
        old = [(known.index(term), sign) for term, sign in signs.items() if term in known]
        new = [term for term in signs if term[0] == "x" and term not in known]
        assert len(new) <= 1
        sums = [
            (guess, digits, constant + sum(sign * guess[at] for at, sign in old)) for guess, digits in guesses
        ]
        if new:
            guesses = [
                ((*guess, square), f"{digits}{digit}")
                for guess, digits, rest in sums
                for digit in range(10)
                if 0 <= (square := signs[new[0]] * (digit - rest)) < puzzle.race.size
            ]
        else:
            guesses = [(guess, f"{digits}{digit}") for guess, digits, digit in sums if 0 <= digit <= 9]
        known += new
    places = {digits for _, digits in guesses}
    assert len({digits[:4] for digits in places}) == 1
    return len(places)


@pytest.mark.slow
def test_a_thousand_designs_give_their_targets_exactly():
    for seed, target in enumerate(targets(1000)):
        puzzle = design(target, seed)
        assert_sound(puzzle, target)
        assert puzzle.race.size <= 60


@pytest.mark.slow
@pytest.mark.parametrize(("pieces", "fewest"), [(None, 10_000), (4, 100)])
def test_the_formula_alone_leaves_very_many_places(pieces, fewest):
    for seed, target in enumerate(targets(8)):
        assert places_without_the_race(design(target, seed, pieces=pieces)) >= fewest


def test_the_race_does_not_depend_on_the_target():
    assert len({design(target, 5).race for target in EDGES}) == 1


@pytest.mark.parametrize("given", [{}, {"size": 40, "steps": (3, 5, 7, 11)}])
def test_each_seed_gives_another_puzzle(given):
    seeds = [*range(-20, 20), 10**5000]
    assert len({design(TARGET, seed, **given).formula for seed in seeds}) == len(seeds)


@pytest.mark.parametrize(
    "given",
    [
        *({"pieces": count} for count in (2, 3, 8, 20, 64)),
        *({"size": size} for size in (12, 41, 1000, 10**12)),
        {"steps": (3, 5, 7, 11)},
        {"steps": (4, 4, 9), "pieces": 3},
        {"starts": (0, 10, 70)},
        {"size": 30, "pieces": 4},
        {"size": 40, "steps": (3, 5, 7, 11)},
    ],
    ids=str,
)
def test_what_the_owner_gives_is_kept(given):
    puzzle = design(TARGET, 1, **given)
    assert_sound(puzzle, TARGET)
    race = puzzle.race
    kept = {"size": race.size, "steps": race.steps, "starts": race.starts, "pieces": len(race.pieces)}
    assert given.items() <= kept.items()


def test_a_size_with_steps_starts_from_square_zero():
    assert design(TARGET, 1, size=40, steps=[3, 5, 7, 11]).race == Race()


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ({"size": 40, "steps": [2, 4], "starts": [0, 1]}, "steps", "never ends"),
        ({"size": 4, "steps": [1, 2]}, "steps", "ends at turn 3,"),
        ({"size": 1009, "steps": [5, 3]}, "steps", "30 to 200"),
        ({"size": 2, "pieces": 2}, "size", "No race"),
        ({"size": 0}, "size", "2 to"),
        ({"steps": []}, "steps", "2 to 64"),
        ({"steps": [0, 1]}, "steps", "step of x1"),
        ({"starts": [0, 10**13]}, "starts", "must start"),
        ({"pieces": 10**9}, "pieces", "2 to 64"),
        ({"steps": [1, 2], "pieces": 3}, "pieces", "for 2 pieces"),
    ],
)
def test_a_refusal_names_its_cause(given, field, words):
    with pytest.raises(RaceError, match=words) as caught:
        design(TARGET, 1, **given)
    assert caught.value.field == field


@pytest.mark.parametrize(
    "target", ["", "61.5, 24.0", "N 90° 00.001 E 024° 00.824", "N 61° 60.000 E 024° 00.824"]
)
def test_the_target_must_be_canonical(target):
    with pytest.raises(RaceError, match="target"):
        design(target, 1)
