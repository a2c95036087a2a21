"""Whether a solver's coordinates are the answer."""

from ringside.geo.plain.any_form import parse_point
from ringside.geo.plain.degree_formats import THOUSANDTHS_PER_DEGREE, format_decimal, format_dms, round_angle
from ringside.geo.plain.grids import format_plus_code, format_tm35fin, format_utm
from ringside.geo.point import Point

# The links hold the same digits as the decimal form.
_OTHER_FORMATS = (format_decimal, format_dms, format_utm, format_tm35fin, format_plus_code)


def is_answer(text: str, answer: Point, tolerance_m: float = 0) -> bool:
    """Right is the same thousandth of a minute, within the tolerance, or the answer as it is written here.

    Raises `CoordinateError` if the text can't be read, whatever the answer is.
    """
    guess = parse_point(text).point
    if _thousandths(guess) == _thousandths(answer) or guess.distance_to(answer) <= tolerance_m:
        return True
    # Only the very point that a coarse form reads back as: its neighbours in the cell stay wrong.
    written = (write(answer) for write in _OTHER_FORMATS)
    return any(parse_point(form).point == guess for form in written if form)


def _thousandths(point: Point) -> tuple[int, int]:
    latitude = round_angle(point.latitude, THOUSANDTHS_PER_DEGREE)
    longitude = round_angle(point.longitude, THOUSANDTHS_PER_DEGREE)
    # East and west meet at 180°.
    return latitude, longitude % (360 * THOUSANDTHS_PER_DEGREE)
