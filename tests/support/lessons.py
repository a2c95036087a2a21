"""The lessons of `/learn`, as the page reads them."""

import json

from ringside.resources import FRONTEND

LESSONS = json.loads((FRONTEND / "gyges/lessons.json").read_text(encoding="utf-8"))
