"""`q` among a million games on PostgreSQL, against a thousand."""

import asyncio
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.service import converse, filled, message
from tests.support.processes import Server, running_postgres

SEARCHES = {
    "a rare title": "needle",
    "nothing": "absent",
    "a number in a title": "777+game",
    "every title": "game",
}


def main():
    with running_postgres() as postgres, ExitStack() as stack:
        servers = []
        for size in (1000, 1_000_000):
            settings = {"RINGSIDE_DATABASE_URL": postgres.new_database(), "RINGSIDE_RATE_LIMITS": "off"}
            servers.append(stack.enter_context(Server(settings)))
            filled(servers[-1], settings, size)
        for name, words in SEARCHES.items():
            times = {server: [] for server in servers}
            for server in servers * 8:
                times[server] += asyncio.run(converse(server, [message(f"/api/v1/games?q={words}")] * 5))
            few, many = (median(seconds) * 1000 for seconds in times.values())
            print(f"q for {name}: {many:.1f} ms of 10^6, {few:.1f} ms of 10^3: {many / few:.2f}×")


if __name__ == "__main__":
    main()
