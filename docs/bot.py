"""Plays one game of Gygès over REST: `python bot.py INVITATION_LINK`. It needs only the standard library."""

import json
import random
import secrets
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

page, _, invite = sys.argv[1].partition("#invite=")
GAME = page.replace("/games/", "/api/v1/games/")
# With a token of our own making, even joining is safe to repeat.
HEADERS = {"Authorization": f"Bearer {secrets.token_urlsafe(32)}", "Content-Type": "application/json"}


def call(path: str = "", body: dict[str, Any] | None = None, *, stream: bool = False) -> Any:
    """Send the same request until it is answered. Of a stream, the answer is its first event."""
    request = Request(GAME + path, json.dumps(body).encode() if body else None, HEADERS)
    while True:
        try:
            with urlopen(request, timeout=30) as reply:
                if stream:
                    return next((line for line in reply if line.startswith(b"data:")), None)
                return json.load(reply)
        except HTTPError as error:
            if error.code != 429 and error.code < 500:
                problem = json.load(error)
                if problem["code"] in ("stale_version", "game_over"):
                    return None  # Something else happened first, so look again.
                sys.exit(problem["detail"])
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except (OSError, HTTPException):
            time.sleep(1)


(side,) = call("/join", {"invite": invite, "name": "Example bot"})["my_sides"]
while not (game := call())["result"]:
    seen = {"version": game["version"]}
    if game["to_move"] != side:
        call(f"/stream?after={game['version']}", stream=True)
    elif game["status"] == "second_chance":
        call("/takeback", seen)
    elif moves := [each["move"] for each in call("/legal-moves")["moves"]]:
        wins = [move for move in moves if move.endswith("goal")]
        call("/moves", seen | {"move": random.choice(wins or moves)})
print(game["result"]["winner"] or "draw", game["result"]["reason"])
