"""`geo:` URIs and OpenStreetMap links, read and written."""

import re
from fractions import Fraction

from ringside.geo.hemispheres import broken_limit
from ringside.geo.plain.degree_formats import decimal_degrees
from ringside.geo.point import Point
from ringside.geo.reading import Reading
from ringside.geo.unwrapping import Excerpt

_NUMBER = r"[-+]?\d+(?:\.\d+)?"
_GEO_URI = re.compile(
    rf"geo:\s?(?P<N>{_NUMBER}),\s?(?P<E>{_NUMBER})(?:,{_NUMBER})?(?P<parameters>[;?].*)?",
    re.ASCII | re.IGNORECASE,
)
_MAP_URL = re.compile(
    rf"https?://(?:www\.)?openstreetmap\.org/\?mlat=(?P<N>{_NUMBER})&mlon=(?P<E>{_NUMBER})(?:[&#]\S*)?",
    re.ASCII | re.IGNORECASE,
)
_OTHER_DATUM = re.compile(r";crs=(?!wgs84\b)", re.IGNORECASE)


def format_geo_uri(point: Point) -> str:
    """`geo:61.480467,24.013733`"""
    return f"geo:{decimal_degrees(point.latitude)},{decimal_degrees(point.longitude)}"


def format_map_url(point: Point) -> str:
    """An OpenStreetMap link with a marker on the point."""
    latitude, longitude = decimal_degrees(point.latitude), decimal_degrees(point.longitude)
    return f"https://www.openstreetmap.org/?mlat={latitude}&mlon={longitude}#map=17/{latitude}/{longitude}"


def read_link(excerpt: Excerpt) -> Reading | None:
    link = _GEO_URI.fullmatch(excerpt.text) or _MAP_URL.fullmatch(excerpt.text)
    if not link:
        return None
    for letter in "NE":
        if limit := broken_limit(abs(Fraction(link[letter])), "degrees", letter):
            place = excerpt.place_of(*link.span(letter))
            raise place.error("out_of_range", f"{place} is out of range: {limit}.")
    point = Point(Fraction(link["N"]), Fraction(link["E"]))
    parameters = link.groupdict().get("parameters") or ""
    if _OTHER_DATUM.search(parameters):
        raise excerpt.place.error("syntax", f"{excerpt.place} is not on WGS84, the only datum that is read.")
    # Android writes 0,0 for "no position", and puts the place in the query.
    if "q=" in parameters and not (point.latitude or point.longitude):
        raise excerpt.place.error(
            "syntax", f"{excerpt.place} is a search; give the coordinates after q= alone."
        )
    return Reading(point)
