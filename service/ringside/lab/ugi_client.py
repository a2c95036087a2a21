"""Another program, spoken to in UGI."""

import re
import shlex
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic

from ringside.gyges import Game

from .ugi import format_data, parse_move

_QUIT_SECONDS = 2
_REMARK = re.compile(r"info\s+string\b|error\b", re.IGNORECASE)
_MOST_REMARKS = 100


class EngineError(Exception):
    """A program that could not be started, or did not answer as UGI says."""


class Client:
    def __init__(
        self, process: "subprocess.Popen[str]", patience: float, tell: Callable[[str], None]
    ) -> None:
        self._process, self._patience, self._tell = process, patience, tell
        self._told: set[str] = set()
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()

    def choose_move(self, game: Game, seed: int) -> str:
        self.send(f"setpos data {format_data(game.position)}", "go")
        return str(parse_move(" ".join(self.expect("bestmove")[:1]), game.position.to_move))

    def send(self, *lines: str) -> None:
        # If the program has gone, the wait for its answer says so.
        with suppress(OSError):
            print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def expect(self, word: str) -> list[str]:
        """The rest of the next line that starts with a word."""
        deadline = monotonic() + self._patience
        with suppress(Empty):
            while (left := deadline - monotonic()) > 0:
                line = self._lines.get(timeout=left)
                if line is None:
                    raise EngineError(f'The engine ended before it said "{word}".')
                if line.split()[:1] == [word]:
                    return line.split()[1:]
        raise EngineError(f'The engine did not say "{word}" within {self._patience:g} seconds.')

    def _pass_on(self, line: str) -> None:
        """A program that repeats a warning at every move would bury the rest."""
        if _REMARK.match(line) and line not in self._told and len(self._told) < _MOST_REMARKS:
            self._told.add(line)
            self._tell(line)

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._pass_on(line.strip())
                self._lines.put(line)
        self._lines.put(None)


@contextmanager
def connect(
    command: str, options: Sequence[tuple[str, str]], patience: float, tell: Callable[[str], None]
) -> Iterator[Client]:
    """Start a program, which must give each answer within `patience` seconds. Its remarks go to `tell`."""
    try:
        process = subprocess.Popen(
            shlex.split(command) or [""], stdin=subprocess.PIPE, stdout=subprocess.PIPE, errors="replace"
        )
    except (OSError, ValueError) as error:
        raise EngineError(f'"{command}" could not be started: {error}') from error
    client = Client(process, patience, tell)
    try:
        client.send("ugi")
        client.expect("ugiok")
        client.send(*(f"setoption {name} {value}" for name, value in options), "isready")
        client.expect("readyok")
        yield client
    finally:
        client.send("quit")
        with suppress(OSError):
            assert process.stdin
            process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            process.wait(_QUIT_SECONDS)
        process.kill()
        process.wait()
