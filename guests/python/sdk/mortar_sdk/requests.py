"""Asking another plugin for something, and answering others. All of it travels as JSON."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeVar

from componentize_py_types import Err, Ok
from wit_world.exports import ReplyEvents, RequestHandler, reply_events
from wit_world.imports import requests as host
from wit_world.imports.types import Error_NotFound

from ._boundary import Refusal, handles
from ._durable import exact_json
from ._lifecycle import register

Why = Literal["refused", "unavailable", "faulted", "timed-out"]


@dataclass(frozen=True)
class Outcome:
    """How a request ended."""

    answer: Any = None
    """Check it, since another's mistake should not be your fault."""
    why: Why | None = None
    """Why there is no answer, if there is none."""
    cause: str = ""
    """The same in words for a person."""

    @property
    def ok(self) -> bool:
        """Whether it was answered."""
        return self.why is None


@dataclass(frozen=True)
class Asked:
    """Who asks."""

    id: int
    """Keep it to `answer` later."""
    sender: str
    """The name of the plugin."""


Provider = TypeVar("Provider", bound=Callable[[Any, Asked], object])
Receiver = TypeVar("Receiver", bound=Callable[[Outcome, Any], None])

LATER = object()
"""A provider returns this to `answer` in a later call."""

_WHY: dict[type, Why] = {
    reply_events.NoAnswer_Refused: "refused",
    reply_events.NoAnswer_Unavailable: "unavailable",
    reply_events.NoAnswer_Faulted: "faulted",
    reply_events.NoAnswer_TimedOut: "timed-out",
}
_receivers: dict[tuple[str, str], list[Callable[[Outcome, Any], None]]] = {}
_providers: dict[str, Callable[[Any, Asked], object]] = {}


def send(plugin: str, name: str, payload: object, *, context: object = None, timeout_ticks: int = 100) -> int:
    """Sends a request once this call has returned, and returns its id.

    Exactly one reply comes, with `context`: put there what `on_reply` must know, since memory may be gone by then.
    """
    return host.send(
        host.Request(plugin, name, json.dumps(payload, default=asdict), exact_json(context), timeout_ticks)
    )


def on_reply(plugin: str, name: str) -> Callable[[Receiver], Receiver]:
    """Has a function called with the outcome and the context of each such request that was sent."""

    def add(handler: Receiver) -> Receiver:
        register()
        _receivers.setdefault((plugin, name), []).append(handler)
        return handler

    return add


def provide(name: str) -> Callable[[Provider], Provider]:
    """Has a function answer other plugins' requests of this name. It returns the answer, or raises a `Refusal`."""

    def add(handler: Provider) -> Provider:
        register(lambda: host.provide(name))
        if _providers.setdefault(name, handler) is not handler:
            raise RuntimeError(f"the request {name} is provided twice")
        return handler

    return add


def answer(id: int, value: object) -> bool:
    """Answers a request, or refuses it if `value` is a `Refusal`. Returns false if its sender no longer waits."""
    try:
        host.reply(id, Err(str(value)) if isinstance(value, Refusal) else Ok(json.dumps(value, default=asdict)))
    except Err as error:
        if isinstance(error.value, Error_NotFound):
            return False
        raise
    return True


@handles(RequestHandler.on_request)
def _on_request(id: int, sender: str, name: str, text: str) -> None:
    try:
        # A request can be on its way during the swap that takes its provider out.
        if name not in _providers:
            raise Refusal(f"the request {name} is no longer provided")
        value = _providers[name](json.loads(text), Asked(id, sender))
    except Refusal as refusal:
        value = refusal
    if value is not LATER:
        answer(id, value)


@handles(ReplyEvents.on_reply)
def _on_reply(reply: reply_events.Reply) -> None:
    if isinstance(reply.answer, Ok):
        outcome = Outcome(json.loads(reply.answer.value))
    else:
        outcome = Outcome(why=_WHY[type(reply.answer.value)], cause=reply.answer.value.value)
    for receiver in _receivers.get((reply.plugin, reply.name), []):
        receiver(outcome, json.loads(reply.context))
