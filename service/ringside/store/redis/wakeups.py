"""Word that a game has changed, within this process and through Redis to the others. It may be lost."""

from collections.abc import Callable
from threading import Event

from redis import Redis

from .link import RedisLink

CHANNEL = "ringside:changed"


class Wakeups:
    def __init__(self, redis: RedisLink) -> None:
        self._redis = redis
        self._deliver: Callable[[str], None] = lambda _: None
        self.is_subscribed = False
        """Whether other processes' wake-ups arrive."""

    def publish(self, game_id: str) -> None:
        self._deliver(game_id)
        self._redis.send("PUBLISH", CHANNEL, game_id)

    def listen(self, deliver: Callable[[str], None], stopping: Event) -> None:
        """Pass every wake-up to `deliver` until `stopping` is set. One listener serves a process."""
        self._deliver = deliver
        while not stopping.is_set():
            self._redis.attempt(lambda redis: self._relay(redis, stopping))
            self.is_subscribed = False
            stopping.wait(1)

    def _relay(self, redis: Redis, stopping: Event) -> None:
        with redis.pubsub(ignore_subscribe_messages=True) as subscription:
            subscription.subscribe(CHANNEL)
            self.is_subscribed = True
            while not stopping.is_set():
                if message := subscription.get_message(timeout=1):
                    self._deliver(message["data"])
