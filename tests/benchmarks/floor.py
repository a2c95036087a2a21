"""The least that a move could cost: a lock, an insert and an update in one commit, and a wake-up."""

import os
from types import SimpleNamespace

from flask import Flask, request
from redis import Redis
from sqlalchemy import create_engine, text

TABLES = [
    "CREATE TABLE floor_games AS SELECT id, 0 AS version FROM generate_series(0, 99) AS id",
    "ALTER TABLE floor_games ADD PRIMARY KEY (id)",
    "CREATE TABLE floor_events (id serial PRIMARY KEY, game int, data text)",
]


def create_app():
    app = Flask(__name__)
    # The server's configuration starts this in every worker.
    app.extensions["background"] = SimpleNamespace(start=lambda: None, stop=lambda: None)
    url = os.environ["RINGSIDE_DATABASE_URL"].replace("postgresql:", "postgresql+psycopg:")
    engine, redis = create_engine(url, pool_size=10), Redis.from_url(os.environ["RINGSIDE_REDIS_URL"])
    insert = text("INSERT INTO floor_events (game, data) VALUES (:game, :data)")
    update = text("UPDATE floor_games SET version = version + 1 WHERE id = :game")

    @app.get("/healthz")
    def alive():
        return {}

    @app.post("/moves/<int:game>")
    def move(game):
        with redis.lock(f"floor:{game}", timeout=5, sleep=0.005), engine.begin() as connection:
            connection.execute(insert, {"game": game, "data": request.json["move"]})
            connection.execute(update, {"game": game})
        redis.publish("floor", game)
        return {}, 201

    return app
