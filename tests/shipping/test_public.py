"""The Caddyfile, run for real in front of two servers."""

import json
import subprocess

import requests

from tests.support.boards import SETUPS
from tests.support.client import RemoteClient
from tests.support.processes import ROOT, Process, clean_environment, free_port, program

CADDYFILE = ["--config", ROOT / "service/Caddyfile", "--adapter", "caddyfile"]


class Caddy(Process):
    def __init__(self, servers, folder):
        self.url = f"http://127.0.0.1:{free_port()}"
        upstreams = " ".join(f"127.0.0.1:{server.port}" for server in servers)
        settings = {"DOMAIN": self.url, "LISTEN": "127.0.0.1", "UPSTREAMS": f"to {upstreams}"}
        folders = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
        command = [program("caddy", install="apt install caddy"), "run", *CADDYFILE]
        super().__init__(command, env=clean_environment(**settings, **folders))

    def is_ready(self):
        return requests.get(f"{self.url}/healthz", timeout=30).ok


def test_play_streams_and_limits_through_caddy(serve, on_postgres, cleanup, tmp_path):
    servers = [serve(on_postgres | {"RINGSIDE_TRUSTED_PROXIES": "1"}) for _ in range(2)]
    client = RemoteClient(cleanup(Caddy(servers, tmp_path)))
    table = client.create()
    assert table.created["url"].startswith(client.url)
    stream = client.stream(table, "?after=1")
    table.play(SETUPS[0])
    assert next(stream)["move"] == SETUPS[0]
    assert client.get("/metrics").status == 404
    tries = [
        client.post(
            "caches/classic/check", {"answer": "1.5, 2.5"}, headers={"X-Forwarded-For": f"192.0.2.{n}"}
        )
        for n in range(30)
    ]
    assert [reply.status for reply in tries] == [200] * 10 + [429] * 20
    assert all("/check" in server.output() for server in servers)
    servers[0].stop()
    assert table.play(SETUPS[1])["moves"] == SETUPS
    assert {client.get(table.path).status for _ in range(10)} == {200}


def test_left_alone_it_serves_the_domain_with_tls_from_every_replica():
    command = [program("caddy", install="apt install caddy"), "adapt", *CADDYFILE]
    config = json.loads(subprocess.check_output(command, env=clean_environment(DOMAIN="ringside.example")))
    (server,) = config["apps"]["http"]["servers"].values()
    assert server["listen"] == ["0.0.0.0:443"]
    assert '"dynamic_upstreams": {"name": "app", "port": "8000", "source": "a"}' in json.dumps(
        server, sort_keys=True
    )
