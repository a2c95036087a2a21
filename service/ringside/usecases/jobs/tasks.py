"""What each kind of job does. This runs in a worker, never in a web process."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from threading import Timer
from typing import Any

from ringside import engine
from ringside.gyges import Move, Position, Side, check_move, parse_position
from ringside.store import jobs
from ringside.store.games import Event, SavedGame
from ringside.store.jobs import Job

from ..games import history
from ..games.history import Change
from ..games.kinds import gyges
from ..services import Services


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

    def saved_game(self) -> SavedGame:
        return history.stored(self.services, self.job.game_id or "")


def play_as_bot(work: Work) -> None:
    """Move, or accept a draw. The events and the end of the job commit together, or neither does."""
    seen = work.saved_game()
    ((side, level), *_) = sorted(
        gyges.bot_levels(seen.state).items(), key=lambda bot: bot[0] != seen.state["to_move"]
    )
    bot, seed = Side(side), secrets.randbits(62)
    move = None
    if work.job.kind == "bot_move" and not seen.is_finished:
        move = engine.choose_move(gyges.game_of(seen.state), level, seed, work.stop)
    # An offer may have come while it thought.
    rules = gyges.game_of(work.saved_game().state)
    accepts = rules.draw_offer is bot.opponent and engine.accepts_draw(rules, bot, seed, work.stop)

    def act(game: SavedGame, now: datetime) -> Sequence[Event]:
        current = gyges.game_of(game.state)
        if current.result or current.moves != rules.moves:
            return []
        if accepts and current.draw_offer is bot.opponent:
            return gyges.ended(current.accept_draw(bot))
        return gyges.moved(game.state, current.play(move, by=bot), now) if move else []

    remove = partial(jobs.remove, job=work.job)
    if history.change(
        work.services, seen.id, lambda game, now: Change(act(game, now), also=remove, client=work.job.client)
    ).repeated:
        with work.services.database.writing() as connection:
            remove(connection)


def analyse(work: Work) -> None:
    question = work.job.question or {}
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
    state = work.saved_game().state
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
