"""Writing a point in degrees."""

import math
from fractions import Fraction

from ringside.geo.point import Point

THOUSANDTHS_PER_DEGREE = 60_000


def round_angle(degrees: Fraction, steps_per_degree: int) -> int:
    """Count whole steps, a half going away from zero. Rounding first keeps 60 out of the minutes."""
    steps = math.floor(abs(degrees) * steps_per_degree + Fraction(1, 2))
    return -steps if degrees < 0 else steps


def format_dm(point: Point) -> str:
    """`N 61° 28.828 E 024° 00.824`"""
    return f"{_dm(point.latitude, 'NS', 2)} {_dm(point.longitude, 'EW', 3)}"


def format_decimal(point: Point) -> str:
    """`61.480467, 24.013733`"""
    return f"{decimal_degrees(point.latitude)}, {decimal_degrees(point.longitude)}"


def format_dms(point: Point) -> str:
    """`61°28'49.68"N 24°00'49.44"E`"""
    return f"{_dms(point.latitude, 'NS')} {_dms(point.longitude, 'EW')}"


def decimal_degrees(angle: Fraction) -> str:
    steps = round_angle(angle, 10**6)
    degrees, millionths = divmod(abs(steps), 10**6)
    return f"{'-' if steps < 0 else ''}{degrees}.{millionths:06}"


def _dm(angle: Fraction, letters: str, width: int) -> str:
    steps = round_angle(angle, THOUSANDTHS_PER_DEGREE)
    minutes, thousandths = divmod(abs(steps), 1000)
    degrees, minutes = divmod(minutes, 60)
    return f"{letters[steps < 0]} {degrees:0{width}}° {minutes:02}.{thousandths:03}"


def _dms(angle: Fraction, letters: str) -> str:
    steps = round_angle(angle, 3600 * 100)
    seconds, hundredths = divmod(abs(steps), 100)
    minutes, seconds = divmod(seconds, 60)
    degrees, minutes = divmod(minutes, 60)
    return f"{degrees}°{minutes:02}'{seconds:02}.{hundredths:02}\"{letters[steps < 0]}"
