"""What a web process counts for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Histogram(
    "ringside_request_seconds", "Time taken to answer requests.", ["method", "route", "status"]
)
MOVES = Counter("ringside_moves", "Moves stored by web processes, which leaves out the bots'.", ["kind"])
LOCK_WAITS = Histogram("ringside_lock_wait_seconds", "Time spent waiting for turn locks.")
LOCK_FALLBACKS = Counter("ringside_lock_fallbacks", "Writes that went on without their turn lock.")
STREAMS = Gauge("ringside_streams", "Open streams.", multiprocess_mode="livesum")
