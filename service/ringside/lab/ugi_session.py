"""The engine's end of UGI."""

from collections.abc import Callable, Iterable
from math import isfinite
from secrets import randbits
from threading import TIMEOUT_MAX, Lock, Thread, Timer
from time import perf_counter

from ringside.engine import Analysis, Stop, analyse
from ringside.gyges import Position

from .ugi import START, format_move, parse_data

_LIMITS = {name.lower(): name for name in ("maxTime", "maxPly", "maxNodes")}


class Session:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._writing = write, Lock()
        self._position: Position | None = START
        """None after one that was refused, since the one before it is not what was asked about."""
        self._limits: dict[str, float] = {}
        self._randomize = False
        self._stop = Stop()
        self._thinker: Thread | None = None

    def run(self, lines: Iterable[str]) -> None:
        """Obey until `quit`. If the input just ends, a search that has a limit is allowed to finish."""
        try:
            for line in lines:
                if line.split() == ["quit"]:
                    return
                try:
                    self._obey(line.split())
                except ValueError as error:
                    self._say(f"error {error}")
            if self._thinker and self._limits:
                self._thinker.join()
        finally:
            self._halt()

    def _obey(self, words: list[str]) -> None:
        match words:
            case ["ugi"]:
                options = [f"option {name}" for name in (*_LIMITS.values(), "randomize")]
                self._say("id name Ringside", "id author the Ringside project", *options, "ugiok")
            case ["isready"]:
                self._say("readyok")
            case ["setoption", name, value] if name.lower() == "randomize":
                self._randomize = value.lower() in ("true", "1")
            case ["setoption", name, value] if name.lower() in _LIMITS:
                self._set_limit(_LIMITS[name.lower()], float(value))
            case ["setpos", *given]:
                self._position = None
                self._position = _read_position(given)
            case ["go", *_]:
                self._go()
            case ["stop"]:
                self._halt()

    def _go(self) -> None:
        if self._position is None:
            raise ValueError("There is no position: the last setpos was refused.")
        self._halt()
        self._stop = Stop()
        self._thinker = Thread(target=self._think, args=(self._position, dict(self._limits)))
        self._thinker.start()

    def _set_limit(self, name: str, value: float) -> None:
        if isfinite(value) and value > 0:
            self._limits[name] = value
        else:
            self._limits.pop(name, None)

    def _halt(self) -> None:
        self._stop.set()
        if self._thinker:
            self._thinker.join()

    def _think(self, position: Position, limits: dict[str, float]) -> None:
        began = perf_counter()

        def report(found: Analysis) -> None:
            seconds = perf_counter() - began
            self._say(
                f"info ply {found.depth} bestmove {format_move(found.best)} score {found.score:.4f} "
                f"nodes {found.nodes} nps {found.nodes / seconds:.0f} time {seconds:.3f}"
            )

        timer = Timer(min(limits.get("maxTime", TIMEOUT_MAX), TIMEOUT_MAX), self._stop.set)
        timer.start()
        nodes, depth = (int(limits[name]) if name in limits else None for name in ("maxNodes", "maxPly"))
        seed = randbits(48) if self._randomize else None
        found = analyse(position, self._stop, nodes=nodes, depth=depth, seed=seed, on_iteration=report)
        timer.cancel()
        self._say(
            f"bestmove {format_move(found.best)} score {found.score:.4f} time {perf_counter() - began:.3f}"
        )

    def _say(self, *lines: str) -> None:
        with self._writing:
            for line in lines:
                self._write(line)


def _read_position(words: list[str]) -> Position:
    if words == ["start"]:
        return START
    if words[:1] == ["data"]:
        return parse_data("".join(words[1:]))
    raise ValueError('A position is "start", or "data" and 36 digits.')
