"""Requests as bytes on a socket, for those that no library would send."""

import socket
from http.client import HTTPResponse

from tests.support.client import AINO, Reply


def head(path, length, *more, method="POST", content_type="text/plain"):
    """With no `length`, the body is chunked."""
    framing = "Transfer-Encoding: chunked" if length is None else f"Content-Length: {length}"
    lines = [f"{method} /api/v1/{path} HTTP/1.1", "Host: x", f"Authorization: Bearer {AINO}", framing]
    return "\r\n".join([*lines, f"Content-Type: {content_type}", *more, "", ""]).encode()


def sent(server, data):
    """A connection that is left open."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(data)
    return connection


def reply_on(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return Reply(response.status, response.headers, response.read())


def exchange(server, data):
    """The reply to these bytes, after which nothing more comes."""
    with sent(server, data) as connection:
        connection.shutdown(socket.SHUT_WR)
        return reply_on(connection)
