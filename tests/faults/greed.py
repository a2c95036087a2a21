"""A client that asks for the costliest things, as fast as the server lets it."""

TINY_SEARCH = {"formula": "N 50° 12.A00 E 008° 34.500", "unknowns": {"A": {"from": 0, "to": 9}}}
LARGE_SEARCH = {
    "formula": "N 50° 12.ABC E 008° 34.DE0",
    "unknowns": {name: {"from": 0, "to": 9} for name in "ABCDE"},
}
DESIGN = {"target": "N 60° 10.170 E 024° 57.132", "seed": 1}
