"""Commands, from their declaration to their reply."""

import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import TypeVar

from wit_world.exports import CommandHandler, command_handler
from wit_world.imports import commands

from ._boundary import Refusal, handles
from ._lifecycle import register


@dataclass(frozen=True)
class Call:
    """Who typed a command, and where."""

    sender: int | None
    """It is `None` when the console itself did."""
    world: int
    """The sender's world, or the one that `in` named."""
    has_start_budget: bool
    """Whether `reads_files` got it the larger budget."""

    @property
    def player(self) -> int:
        """The sender. At the console, reading it refuses the command."""
        if self.sender is None:
            raise Refusal("only a player can run this command")
        return self.sender


@dataclass(frozen=True)
class Reply:
    """Text for the sender, with colour codes. Scripts get `data` from `--json`."""

    text: str
    data: object = None


Handler = TypeVar("Handler", bound=Callable[..., Reply | str | None])

RUNNERS: dict[str, Callable[[Call, list[commands.Value]], Reply | str | None]] = {}


def command(
    path: str,
    help: str,
    args: Mapping[str, commands.Kind] | None = None,
    *,
    permission: str | None = None,
    needs_player: bool = False,
    reads_files: bool = False,
    undone_on_failure: bool = False,
    secret: str | None = None,
) -> Callable[[Handler], Handler]:
    """Adds a command such as `shop buy`. Its handler takes the `Call`, and then each of `args` under its name.

    A parameter with a default is optional, and a `*starred` one may be given any number of times. The argument that
    `secret` names, with all after it, is kept from the log and from other plugins. With `undone_on_failure`, a refusal
    undoes all that the command did.
    """
    names, kinds = list(args or {}), list((args or {}).values())

    def add(handler: Handler) -> Handler:
        taken = list(inspect.signature(handler).parameters.values())[1:]
        if [it.name for it in taken] != names:
            raise TypeError(f"the handler of `{path}` must take ({', '.join(['call', *names])})")
        if path in RUNNERS:
            raise RuntimeError(f"the command `{path}` is declared twice")
        repeat_last = sum(it.kind is it.VAR_POSITIONAL for it in taken)
        parameters = [
            commands.Parameter(it.name, kind, it.default is not it.empty or it.kind is it.VAR_POSITIONAL)
            for it, kind in zip(taken, kinds, strict=True)
        ]

        def install() -> None:
            commands.register(
                commands.Command(path, help, parameters, repeat_last, permission, needs_player, reads_files)
            )
            if secret:
                commands.mark_secret(path, secret)

        def run(call: Call, values: list[commands.Value]) -> Reply | str | None:
            if undone_on_failure:
                commands.undo_on_error()
            return handler(call, *(plain(it, kinds[min(index, len(kinds) - 1)]) for index, it in enumerate(values)))

        register(install)
        RUNNERS[path] = run
        return handler

    return add


def alias(words: str, target: str) -> None:
    """Makes a line that starts with `words` read as if it started with those of `target`."""
    register(lambda: commands.add_alias(words, target))


def plain(argument: commands.Value, kind: commands.Kind) -> object:
    if isinstance(kind, commands.Kind_Player) and isinstance(argument, commands.Value_Entities):
        return argument.value[0]
    return argument.value


@handles(CommandHandler.run)
def run(invocation: command_handler.Invocation) -> command_handler.Reply:
    call = Call(invocation.player, invocation.in_world, invocation.has_start_budget)
    match RUNNERS[invocation.path](call, invocation.arguments):
        case Reply(str(text), data):
            return command_handler.Reply(text, None if data is None else json.dumps(data, default=asdict))
        case str() | None as text:
            return command_handler.Reply(text or "", None)
        case other:
            raise TypeError(f"a command returns a `Reply`, a `str` or `None`, and not {other!r}")
