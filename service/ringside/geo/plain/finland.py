"""Where the Finnish grid is of use."""

from itertools import pairwise

from ringside.geo.point import Point

# Latitude and longitude, anticlockwise from the sea south of Åland. The line is rough and keeps outside
# the border: a needless grid reference in Haparanda does less harm than a missing one in Tornio.
# fmt: off
_OUTLINE = (
    (59.4, 19.9), (59.4, 21.5), (59.65, 23.5), (59.8, 25.0), (60.0, 26.5), (60.15, 27.6), (60.55, 28.1),
    (61.1, 29.1), (61.7, 30.3), (62.3, 31.3), (62.9, 31.8), (63.3, 31.4), (63.8, 30.6), (64.25, 30.8),
    (64.9, 30.3), (65.7, 30.4), (66.2, 30.1), (66.9, 29.4), (67.7, 30.3), (68.25, 29.2), (68.9, 29.0),
    (69.4, 29.6), (69.85, 29.3), (70.2, 28.0), (70.05, 26.3), (69.7, 25.6), (68.95, 24.9), (68.95, 22.5),
    (69.45, 21.6), (69.35, 20.8), (69.05, 20.3), (68.4, 21.8), (67.9, 23.2), (67.1, 23.3), (66.3, 23.45),
    (65.7, 23.9), (65.1, 23.7), (63.6, 21.0), (63.2, 20.1), (61.0, 19.2), (60.3, 18.95), (59.9, 19.05),
    (59.4, 19.9),
)
# fmt: on


def is_in_finland(point: Point) -> bool:
    latitude, longitude = float(point.latitude), float(point.longitude)
    crossings_to_the_east = sum(
        longitude < x1 + (x2 - x1) * (latitude - y1) / (y2 - y1)
        for (y1, x1), (y2, x2) in pairwise(_OUTLINE)
        if (y1 > latitude) != (y2 > latitude)
    )
    return crossings_to_the_east % 2 == 1
