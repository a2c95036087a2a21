import re
from pathlib import Path

from ringside.geo import format_dm, parse_formula

MANUAL = Path(__file__).parents[2] / "docs" / "coordinates.md"


def test_the_table_of_minutes_is_true():
    rows = re.findall(r"^\| `(.+?)` \| (\d\d\.\d{3}) \|", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert rows
    for minutes, result in rows:
        point = parse_formula(f"N 50° {minutes} E 008° 34.500", {"A": 3, "B": 4}).evaluate().point
        assert format_dm(point) == f"N 50° {result} E 008° 34.500"
