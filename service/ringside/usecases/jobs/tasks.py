"""What each kind of job does. This runs in a worker, never in a web process."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from threading import Timer
from typing import Any, cast

from ringside import engine
from ringside.gyges import Move, Position, check_move, parse_position
from ringside.store import jobs
from ringside.store.events import Event
from ringside.store.jobs import Job
from ringside.store.saved import GygesState, SavedGame

from ..games import history
from ..games.history import Change
from ..games.kinds import gyges
from ..games.kinds.gyges import GYGES
from ..services import Services
from .requests import AnalysisQuestion


@dataclass
class Work:
    """A leased job, as it is being done."""

    services: Services
    job: Job
    stop: engine.Stop = field(default_factory=engine.Stop)
    progress: Callable[[], float] = lambda: 0.0

    def finish(self, result: dict[str, Any]) -> None:
        with self.services.database.writing() as connection:
            jobs.finish(connection, self.job, result)

    @property
    def game_id(self) -> str:
        return self.job.game_id or ""

    def state(self) -> GygesState:
        """The job's game, as it stands now."""
        return GYGES.state_of(history.stored(self.services, self.game_id))


def play_as_bot(work: Work) -> None:
    """Move, or accept a draw. The events and the end of the job commit together, or neither does."""
    seen = work.state()
    bot, level = min(gyges.bot_levels(seen["seats"]).items(), key=lambda bot: bot[0] != seen["to_move"])
    move, seed = None, secrets.randbits(62)
    if work.job.kind == "bot_move" and not seen["result"]:
        move = engine.choose_move(gyges.game_of(seen), level, seed, work.stop)
    # An offer may have come while it thought.
    judged = gyges.game_of(work.state())
    accepts = judged.draw_offer is bot.opponent and engine.accepts_draw(judged, bot, seed, work.stop)

    def act(game: SavedGame, now: datetime) -> Sequence[Event]:
        current = gyges.game_of(GYGES.state_of(game))
        if current.result or current.moves != judged.moves:
            return []
        if accepts and current.draw_offer is bot.opponent:
            return gyges.ended(current.accept_draw(bot))
        return gyges.moved(game.seats, current.play(move, by=bot), now) if move else []

    remove = partial(jobs.remove, job=work.job)

    def decide(game: SavedGame, now: datetime) -> Change:
        return Change(act(game, now), also=[remove], client=work.job.client)

    if history.change(work.services, work.game_id, decide).repeated:
        with work.services.database.writing() as connection:
            remove(connection)


def analyse(work: Work) -> None:
    question = cast(AnalysisQuestion, work.job.question)
    position = parse_position(question["position"], question["no_repeat"])
    began = work.services.clock()
    work.progress = lambda: min(1, (work.services.clock() - began).total_seconds() / question["seconds"])
    timer = Timer(question["seconds"], work.stop.set)
    timer.start()
    try:
        found = engine.analyse(position, work.stop)
    finally:
        timer.cancel()
    turned = Position(position.rings, position.to_move.opponent, position.no_repeat)
    work.finish(
        {name: getattr(found, name) for name in ("depth", "nodes", "win_in", "loss_in")}
        | {"best": found.best and str(found.best), "score": round(found.score, 3)}
        | _line(position, found.line)
        | {"threats": [{"move": str(move), "route": _route(turned, move)} for move in found.threats]}
    )


def review(work: Work) -> None:
    state = work.state()
    game = gyges.game_of(state)

    def note(share: float) -> None:
        work.progress = lambda: share

    def described(judged: engine.ReviewedMove) -> dict[str, Any]:
        before = parse_position(game.earlier[judged.ply], game.options.no_repeat)
        is_missed = judged.verdict is engine.Verdict.MISSED_WIN
        return {
            "version": state["versions"][judged.ply],
            "by": before.to_move,
            "move": str(judged.move),
            "score": round(judged.score, 3),
            "win_in": judged.win_in,
            "allows_win_in": judged.allows_win_in,
            "verdict": judged.verdict,
            "better": judged.better and str(judged.better),
            "better_route": judged.better and _route(before, judged.better),
            **_line(before if is_missed else before.play(judged.move), judged.line),
        }

    work.finish({"moves": [described(judged) for judged in engine.review(game, work.stop, note)]})


TASKS = {"bot_move": play_as_bot, "bot_draw": play_as_bot, "analysis": analyse, "review": review}


def _line(position: Position, moves: Sequence[Move]) -> dict[str, Any]:
    routes = []
    for move in moves:
        routes.append(_route(position, move))
        position = position.play(move)
    return {"line": [str(move) for move in moves], "routes": routes}


def _route(position: Position, move: Move) -> list[str]:
    return [str(square) for square in check_move(position, move)]
