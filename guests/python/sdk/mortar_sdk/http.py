"""Requests to web servers. `on.http_response` receives what comes of them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from json import dumps, loads
from typing import Any

from componentize_py_types import Ok, Result
from wit_world.imports import http as host

Pieces = str | host.Part_Secret | list[str | host.Part_Secret]
"""Text, a secret, or several of these to join."""


def secret(name: str) -> host.Part_Secret:
    """Stands for the plugin's secret of this name in `server.yml`, which the plugin never sees."""
    return host.Part_Secret(name)


def send(
    url: Pieces,
    *,
    method: str | None = None,
    headers: Mapping[str, Pieces] | None = None,
    body: bytes | None = None,
    json: object = None,
    context: str = "",
) -> int:
    """Sends a request once this call has ended well, and returns its id. Its host needs the grant `http:HOST`.

    The method is `POST` by default if there is a `body` or `json`, and otherwise `GET`. `context` comes back with the
    response. Pass what players typed through `urllib.parse.quote` before it goes in the URL.
    """
    named = {name.lower(): value for name, value in (headers or {}).items()}
    if json is not None:
        body = dumps(json, default=asdict, separators=(",", ":")).encode()
        named.setdefault("content-type", "application/json")
    pairs = [(name, _parts(value)) for name, value in named.items()]
    method = method or ("GET" if body is None else "POST")
    return host.send(host.Request(method, _parts(url), pairs, body or b"", context))


def _parts(pieces: Pieces) -> list[host.Part]:
    return [
        host.Part_Text(it) if isinstance(it, str) else it for it in (pieces if isinstance(pieces, list) else [pieces])
    ]


@dataclass(frozen=True)
class Response:
    """What came of a request."""

    status: int
    headers: list[tuple[str, str]]
    """Their names are in lower case."""
    body: bytes
    error: str | None = None
    """Why no response came, if none did. The status is then 0."""

    @staticmethod
    def of(outcome: Result[host.Response, str]) -> "Response":
        """Converts what the host has handed over."""
        if isinstance(outcome, Ok):
            return Response(outcome.value.status, outcome.value.headers, outcome.value.body)
        return Response(0, [], b"", outcome.value)

    @property
    def ok(self) -> bool:
        """Whether the status is from 200 to 299."""
        return 200 <= self.status < 300

    def text(self) -> str:
        """Reads the body as UTF-8."""
        return self.body.decode(errors="replace")

    def json(self) -> Any:  # noqa: ANN401
        """Reads the body as JSON. It is `None` if it is not, since a web server's mistake should not be your fault."""
        try:
            return loads(self.text())
        except (ValueError, RecursionError):
            return None
