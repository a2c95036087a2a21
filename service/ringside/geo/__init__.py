"""Read, calculate and write geocaching coordinates, exactly and with the working shown."""

from ringside.geo.candidates import find_candidates
from ringside.geo.checker import is_answer
from ringside.geo.errors import CoordinateError, Notice
from ringside.geo.formats import format_decimal, format_dm, format_dms
from ringside.geo.formula import Formula, parse_formula, variable_names
from ringside.geo.gpx import Waypoint, format_gpx
from ringside.geo.grids import format_plus_code, format_tm35fin, format_utm
from ringside.geo.links import format_geo_uri, format_map_url
from ringside.geo.plain import parse_point
from ringside.geo.point import Point
from ringside.geo.projection import Projection
from ringside.geo.reading import Reading, Step
from ringside.geo.sieve import Candidate, Candidates

__all__ = [
    "Candidate",
    "Candidates",
    "CoordinateError",
    "Formula",
    "Notice",
    "Point",
    "Projection",
    "Reading",
    "Step",
    "Waypoint",
    "find_candidates",
    "format_decimal",
    "format_dm",
    "format_dms",
    "format_geo_uri",
    "format_gpx",
    "format_map_url",
    "format_plus_code",
    "format_tm35fin",
    "format_utm",
    "is_answer",
    "parse_formula",
    "parse_point",
    "variable_names",
]
