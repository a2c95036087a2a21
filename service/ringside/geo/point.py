"""A place on Earth."""

from dataclasses import dataclass
from fractions import Fraction

from geographiclib.geodesic import Geodesic

from ringside.geo.errors import CoordinateError


@dataclass(frozen=True)
class Point:
    """Exact degrees on WGS84, positive to the north and to the east."""

    latitude: Fraction
    longitude: Fraction

    def __post_init__(self) -> None:
        for axis, limit in (("latitude", 90), ("longitude", 180)):
            degrees = getattr(self, axis)
            if not abs(degrees) <= limit:
                raise CoordinateError("out_of_range", f"A {axis} can't be over {limit}°.")
            object.__setattr__(self, axis, Fraction(degrees))

    def distance_to(self, other: "Point") -> float:
        """Metres along the shortest path."""
        return self._geodesic_to(other)["s12"]

    def bearing_to(self, other: "Point") -> float:
        """Degrees clockwise from true north in which the shortest path sets out; 0 to the same place."""
        geodesic = self._geodesic_to(other)
        return (geodesic["azi1"] + 360) % 360 if geodesic["s12"] else 0.0

    def project(self, bearing: float, distance_m: float) -> "Point":
        """Where the shortest path ends that sets out at this bearing."""
        if not distance_m:
            return self
        end = Geodesic.WGS84.Direct(float(self.latitude), float(self.longitude), bearing, distance_m)
        return Point(end["lat2"], end["lon2"])

    def _geodesic_to(self, other: "Point") -> dict[str, float]:
        ends = (self.latitude, self.longitude, other.latitude, other.longitude)
        return dict(Geodesic.WGS84.Inverse(*map(float, ends)))
