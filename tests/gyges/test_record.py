from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringside.gyges import GygesError, NoRepeat, Record, parse_record
from tests.support.boards import SHORTEST, START

BARE = " ".join(SHORTEST)
NEEDS_EDGES = "123321 312213 c1-c4 a6-b5"


def last(text, rule=None):
    return parse_record(text).replay(rule)[-1]


def test_the_written_form():
    record = Record({"Result": "north goal", "South": 'Aino "A\\B"'}, tuple(SHORTEST))
    assert str(record) == (
        '[South "Aino \\"A\\\\B\\""]\n[Result "north goal"]\n\n'
        "1. 321123 213312 2. d1-e3 e6xc6=c4 3. f1-e4 b6-goal\n"
    )


@given(st.text(max_size=80).map(lambda text: " ".join(text.replace("\ufeff", "").split())).filter(bool))
def test_any_title_reads_back(title):
    record = Record({"Title": title}, tuple(SHORTEST))
    assert parse_record(str(record)) == record


@pytest.mark.parametrize(
    "text",
    [
        BARE,
        BARE.upper(),
        "\ufeff" + "\r\n".join(SHORTEST) + "\r\n",
        "\r".join(SHORTEST),
        ", ".join(SHORTEST) + ".",
        ";".join(SHORTEST),
        str(SHORTEST),
        "\n".join(f"- {move}" for move in SHORTEST),
        "\n\n".join(f"{ply}) {move}" for ply, move in enumerate(SHORTEST, 1)),
        "1.321123 213312 2.d1-e3 2...e6xc6=c4 3 f1-e4?? b6-goal! 0-1",
        "321123\t213312\nd1 – e3\u00a0e6 × c6 = c4\nf1—e4 b6‑Goal",
        f"Game 241225\n-----\n{BARE}",
        f"25.12.2026\n```\n{BARE}\n```",
        f"Friday's game, round 2\n\n{BARE}",
        f"[Event “Club night”]\n[south “Aino”] [Result “north goal”]\n{BARE}",
        f"# Friday\n321123 213312\n# the opening\n{' '.join(SHORTEST[2:])}",
    ],
)
def test_a_record_reads_as_people_type_it(text):
    game = last(text)
    assert (list(game.moves), str(game.result)) == (SHORTEST, "north goal")


def test_a_line_above_the_moves_is_the_title_unless_a_tag_gives_one():
    assert parse_record(f"Friday night\n{BARE}").tags == {"Title": "Friday night"}
    assert parse_record(f"Friday night\n[Title „Final“]\n{BARE}").tags == {"Title": "Final"}


def test_the_rule_is_squares_unless_the_moves_need_edges():
    assert last(BARE).options.no_repeat == "squares"
    assert last(NEEDS_EDGES).options.no_repeat == "edges"
    assert last(f'[NoRepeat "Edges"]\n{BARE}').options.no_repeat == "edges"
    with pytest.raises(GygesError, match='Ply 4, "a6-b5"'):
        last(NEEDS_EDGES, NoRepeat.SQUARES)


@pytest.mark.parametrize(
    ("tag", "result"),
    [
        ("south resigned", "south resigned"),
        ("North Timeout", "north timeout"),
        ("draw agreed", "draw agreed"),
        ("½–½", "draw agreed"),
        ("*", "None"),
    ],
)
def test_the_result_may_supply_an_ending(tag, result):
    assert str(last(f'[Result "{tag}"]\n\n321123 213312').result) == result


def test_tags_may_be_typed_without_brackets():
    record = parse_record("South: Aino\nnorepeat = edges\nResult: north resigned\n\n321123")
    assert record.tags == {"South": "Aino", "NoRepeat": "edges", "Result": "north resigned"}


def test_a_position_skips_set_up():
    assert last(f'[Position "{START}"]\n\n1. a1-a4').moves == ("a1-a4",)


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        ("", "holds no moves"),
        (f'[Position "{START}"]\n\n1. d1e3 e6e4', 'Ply 1, "d1e3"'),
        ('[Title "Chess"]\n\n1. e4 e5 2. Nf3 1-0', 'Ply 1, "e4"'),
        ("1. 32112 21331\n2. 321123 213312", 'Ply 1, "32112"'),
        ('[South "Aino"\n321123', "is not a whole tag"),
        ('[Result "1-0"]\n321123 0-1', '"0-1" follows the moves'),
        ("Dear diary", "holds no moves"),
        ("32112 213312 d1-e3", 'Ply 1, "32112"'),
        ("32112\n213312\n321123", 'Ply 1, "32112"'),
        ("321123 213312 d1-e3 e3-e4", 'Ply 4, "e3-e4": e3 is not on your nearest row, rank 6.'),
        (f"{NEEDS_EDGES} oops", 'Ply 5, "oops"'),
        (f"{BARE} a1-a4", 'Ply 7, "a1-a4": A piece has reached the goal'),
        (f'[Result "south goal"]\n{BARE}', 'the moves end in "north goal"'),
        ('[Result "south goal"]\n321123', "do not end that way"),
        ('[Result "Aino won"]\n321123', "is not a result"),
        ('[NoRepeat "links"]\n321123', "must be squares or edges"),
        (f'{BARE}\n[South "Aino"]\n{BARE}', "one game at a time"),
    ],
)
def test_a_bad_record_names_the_cause(text, detail):
    with pytest.raises(GygesError) as caught:
        last(text)
    assert detail in str(caught.value)


@given(
    st.lists(st.sampled_from([*SHORTEST, "[", "]", '"', "Result", "\n", "1.", "\\"]) | st.text(max_size=4))
)
def test_any_text_gives_a_game_or_an_error(words):
    with suppress(GygesError):
        assert len(last(" ".join(words)).moves) <= len(words)


@pytest.mark.timeout(20)
@pytest.mark.parametrize(("opening", "run"), [("[", "a"), ("[", "1"), ("[a ", ":"), ("[a", " "), ("", "[a]")])
def test_the_longest_text_that_looks_like_a_tag_is_refused_without_hanging(opening, run):
    """A pattern that backtracks would take minutes."""
    with pytest.raises(GygesError):
        last(opening + run * (199_000 // len(run)) + "x")
