"""How several handlers share one export, and how their answers make one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, TypeVarTuple, overload

from wit_world.imports import subscriptions
from wit_world.imports.types import Verdict

from ._boundary import handles
from ._lifecycle import register

Args = TypeVarTuple("Args")
Answer = TypeVar("Answer")
Subject = TypeVar("Subject")
Item = TypeVar("Item")
Scope = Literal["owned", "all"]
Handlers = list[Callable[..., Any]]

WIDEST_SCOPES: dict[tuple[str | None, int], Scope] = {}


@dataclass(frozen=True)
class Entry:
    scope: Scope
    priority: int
    handler: Callable[..., Any]


class Topic(Generic[*Args, Answer]):
    """A decorator that adds a handler, as `@on.death` or as `@on.break_hook(scope="owned", priority=5)`.

    The scope `owned` is what involves the plugin's own entities, worlds and requests. Among all plugins, the hook with
    the highest priority is asked first.
    """

    def __init__(self, export: Callable[..., Any], name: str | None, combine: Callable[..., object]) -> None:
        """`combine` answers the export from the handlers that are due. One that needs no subscription has no `name`."""
        self._name = name
        self._entries: list[Entry] = []
        handles(export)(lambda *args: combine(self._due(), *args))

    @overload
    def __call__(self, handler: Callable[[*Args], Answer], /) -> Callable[[*Args], Answer]: ...

    @overload
    def __call__(
        self, /, *, scope: Scope = "all", priority: int = 0
    ) -> Callable[[Callable[[*Args], Answer]], Callable[[*Args], Answer]]: ...

    def __call__(
        self, handler: Callable[..., Any] | None = None, /, *, scope: Scope = "all", priority: int = 0
    ) -> Callable[..., Any]:
        if handler is None:
            return lambda handler: self._add(Entry(scope, priority, handler))
        return self._add(Entry(scope, priority, handler))

    def _add(self, entry: Entry) -> Callable[..., Any]:
        name, key = self._name, (self._name, entry.priority)
        if inspect.iscoroutinefunction(entry.handler):
            raise TypeError("a handler cannot be async; answers come to handlers of their own")
        if entry.priority and not (name or "").endswith("-hook"):
            raise TypeError("only a hook has a priority")

        def subscribe() -> None:
            if name:
                subscriptions.subscribe(name, subscriptions.Scope[WIDEST_SCOPES[key].upper()], entry.priority)

        register(subscribe)
        if WIDEST_SCOPES.get(key) != "all":
            WIDEST_SCOPES[key] = entry.scope
        self._entries.append(entry)
        return entry.handler

    def _due(self) -> Handlers:
        entries = self._entries
        if self._name and any(it.scope != "all" or it.priority != entries[0].priority for it in entries):
            now = subscriptions.current()
            entries = [it for it in entries if it.priority == now.priority and (now.is_owned or it.scope == "all")]
        return [it.handler for it in entries]


def event(export: Callable[[Any, *Args], None], name: str | None) -> Topic[*Args, None]:
    """Every handler hears of an event."""

    def tell_each(handlers: Handlers, *args: object) -> None:
        for handler in handlers:
            handler(*args)

    return Topic(export, name, tell_each)


def first_answer(
    export: Callable[[Any, *Args], Answer], name: str, no_objection: object
) -> Topic[*Args, Answer | None]:
    """The first objection ends the asking."""

    def ask(handlers: Handlers, *args: object) -> object:
        answers = (handler(*args) for handler in handlers)
        return next((answer for answer in answers if answer not in (None, no_objection)), no_objection)

    return Topic(export, name, ask)


def hook(export: Callable[[Any, *Args], Verdict], name: str) -> Topic[*Args, Verdict | None]:
    """The first denial ends the asking."""
    return first_answer(export, name, Verdict.ALLOW)


def changing_hook(
    export: Callable[[Any, Subject], Answer],
    name: str,
    no_objection: object,
    change: type,
    apply: Callable[[Subject, Any], Subject],
) -> Topic[Subject, Answer | None]:
    """`apply` takes an answer of the class `change` into what later handlers are asked about. A denial ends it."""

    def ask(handlers: Handlers, subject: Subject) -> object:
        whole: object = no_objection
        for handler in handlers:
            answer = handler(subject)
            if isinstance(answer, change):
                whole, subject = answer, apply(subject, answer)
            elif answer not in (None, no_objection):
                return answer
        return whole

    return Topic(export, name, ask)


def gathering_hook(export: Callable[[Any, *Args], list[Item]], name: str) -> Topic[*Args, list[Item] | None]:
    """The handlers' lists are joined."""
    return Topic(export, name, lambda handlers, *args: [item for it in handlers for item in it(*args) or []])
