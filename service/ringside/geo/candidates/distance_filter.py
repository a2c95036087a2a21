"""Telling whether a place is within a distance of a point, nearly always without a geodesic.

The straight line through the Earth is never longer than the geodesic, and never shorter than the chord
of an equal arc on the Earth's tightest curve. At two miles those bounds are under a millimetre apart.
"""

from collections.abc import Iterable, Iterator
from math import cos, pi, radians, sin, sqrt

from geographiclib.geodesic import Geodesic

from ringside.geo.candidates.work_budget import Budget, Cost
from ringside.geo.point import Point

_EQUATOR_M: float = Geodesic.WGS84.a
_SQUASH: float = (1 - Geodesic.WGS84.f) ** 2
_TIGHTEST_RADIUS_M = _EQUATOR_M * _SQUASH
_ROUNDING_M = 1e-6
_LONGEST_WAY_M = pi * _EQUATOR_M


class Circle:
    """A chord's square is `along + across * turn`, from the terms of a latitude and of a longitude."""

    def __init__(self, centre: Point, radius_m: float, budget: Budget) -> None:
        self._radius_m, self._budget = min(radius_m, _LONGEST_WAY_M), budget
        self._latitude, self._longitude = float(centre.latitude), float(centre.longitude)
        self._from_axis, self._height = next(_on_meridian([self._latitude]))
        angle = min(self._radius_m / _TIGHTEST_RADIUS_M, pi)
        self.surely_inside = max(0, 2 * _TIGHTEST_RADIUS_M * sin(angle / 2) - _ROUNDING_M) ** 2
        self.surely_outside = (self._radius_m + _ROUNDING_M) ** 2

    def along_and_across(self, latitudes: Iterable[float]) -> tuple[list[float], list[float]]:
        along, across = [], []
        for from_axis, height in _on_meridian(latitudes):
            out, up = from_axis - self._from_axis, height - self._height
            along.append(out * out + up * up)
            across.append(4 * from_axis * self._from_axis)
        return along, across

    def turns(self, longitudes: Iterable[float]) -> list[float]:
        return [sin(radians(longitude - self._longitude) / 2) ** 2 for longitude in longitudes]

    def contains(self, latitude: float, longitude: float) -> bool:
        """The slow answer, for a chord that is between the bounds."""
        self._budget.spend(Cost.GEODESIC)
        geodesic = Geodesic.WGS84.Inverse(self._latitude, self._longitude, latitude, longitude)
        return bool(geodesic["s12"] <= self._radius_m)

    def may_be_reached(self, latitude: float, longitude: float, *, distance_m: float) -> bool:
        ((along,), (across,)), (turn,) = self.along_and_across([latitude]), self.turns([longitude])
        return sqrt(along + across * turn) <= self._radius_m + distance_m + _ROUNDING_M


def _on_meridian(latitudes: Iterable[float]) -> Iterator[tuple[float, float]]:
    """Metres from the Earth's axis and from the plane of the equator."""
    for angle in map(radians, latitudes):
        across, up = cos(angle), sin(angle)
        normal = _EQUATOR_M / sqrt(across * across + _SQUASH * up * up)
        yield normal * across, normal * _SQUASH * up
