"""Reading a coordinate that is written out, in whichever form."""

import re

from ringside.geo.plain.degree_parser import read_degrees
from ringside.geo.plain.grids import read_grid
from ringside.geo.plain.links import read_link
from ringside.geo.point import Point
from ringside.geo.reading import Reading, compare_with_listing
from ringside.geo.size_limits import MAX_DIGITS
from ringside.geo.source_text import Source
from ringside.geo.unwrapping import find_excerpts

_LONG_NUMBER = re.compile(rf"[0-9]{{{MAX_DIGITS + 1},}}")


def parse_point(text: str, *, posted: Point | None = None) -> Reading:
    """Read degrees, UTM, ETRS-TM35FIN, a Plus Code or a link, or raise `CoordinateError`."""
    source = Source(text)
    if number := _LONG_NUMBER.search(source.text):
        place = source.place(*number.span())
        raise place.error("too_large", f"{place} has over {MAX_DIGITS} digits.")
    excerpts = find_excerpts(source)
    # Degrees come last, or `geo:` and `ETRS-TM35FIN:` would be skipped as labels.
    for read in (read_link, read_grid, read_degrees):
        for excerpt in excerpts:
            if reading := read(excerpt):
                return compare_with_listing(reading, posted, excerpt.place)
    place = excerpts[0].place
    raise place.error(
        "syntax",
        f"{str(place) or 'An empty text'} can't be read as a latitude and a longitude, "
        "such as N 61° 28.828 E 024° 00.824.",
    )
