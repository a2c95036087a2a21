import pytest

from ringside.geo import CoordinateError, Point, is_answer, parse_point

ANSWER = parse_point("N 61° 28.828 E 024° 00.824").point


@pytest.mark.parametrize(
    ("text", "correct"),
    [
        ("n61 28,828 e24 0,824", True),
        ("N 61° 28.8284 E 024° 00.8235", True),
        ("9gh6f2j7+5f", True),
        ("N 61° 28.829 E 024° 00.824", False),
        ("N 61° 28.828 W 024° 00.824", False),
        ("9GH6F2J7+5G", False),
        ("9GH6F2J7+", False),
        # The centre of the answer's Plus Code, which is right only as a Plus Code.
        ("N 61° 28.826 E 024° 00.821", False),
    ],
)
def test_by_default_the_thousandth_must_be_right(text, correct):
    assert is_answer(text, ANSWER) is correct


@pytest.mark.parametrize(("tolerance_m", "correct"), [(18, False), (19, True)])
def test_a_tolerance_is_in_metres(tolerance_m, correct):
    assert is_answer("N 61° 28.838 E 024° 00.824", ANSWER, tolerance_m) is correct


def test_180_east_is_180_west():
    assert is_answer("S 16° 47.0001 W 179° 59.9999", parse_point("S 16° 47 E 180° 00").point)


def test_unreadable_text_is_neither_right_nor_wrong():
    with pytest.raises(CoordinateError, match="can't be read"):
        is_answer("under the bridge", Point(0, 0))
