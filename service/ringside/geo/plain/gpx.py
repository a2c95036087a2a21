"""GPX 1.1 for a GPS receiver or a geocaching app."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ringside.geo.plain.degree_formats import decimal_degrees
from ringside.geo.point import Point

if TYPE_CHECKING:
    from gpxpy.gpx import GPXWaypoint

_CACHE_CODE = re.compile(r"GC([0-9A-Z]+)", re.ASCII | re.IGNORECASE)
# XML has no way to write these, escaped or not.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Waypoint:
    """A point to export. With the `code` of a cache, such as GC12345, it is that cache's final location."""

    point: Point
    name: str = "Final"
    code: str | None = None


def format_gpx(waypoints: Iterable[Waypoint]) -> str:
    # Imported late, since it is large, and most processes never write GPX.
    from gpxpy.gpx import GPX

    document = GPX()
    document.creator = "Ringside"
    document.waypoints = [_element(waypoint) for waypoint in waypoints]
    return document.to_xml(version="1.1")


def _element(waypoint: Waypoint) -> "GPXWaypoint":
    from gpxpy.gpx import GPXWaypoint

    latitude = float(decimal_degrees(waypoint.point.latitude))
    longitude = float(decimal_degrees(waypoint.point.longitude))
    name = _NOT_XML.sub("", waypoint.name)
    # The GPX schema allows -180 but not 180.
    element = GPXWaypoint(latitude, -180.0 if longitude == 180 else longitude, name=name)
    if code := _CACHE_CODE.fullmatch((waypoint.code or "").strip()):
        # Geocaching apps attach a waypoint to the cache whose code ends as its name does.
        element.name = f"FN{code[1].upper()}"
        element.description = name
        element.symbol = "Final Location"
        element.type = "Waypoint|Final Location"
    return element
