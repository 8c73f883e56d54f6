"""What stands between the host and a handler."""

import os
from collections.abc import Callable
from pathlib import Path
from traceback import walk_tb
from typing import Any, TypeVar

from componentize_py_types import Err
from wit_world.imports import log

Function = TypeVar("Function", bound=Callable[..., Any])

MAY_FAIL = {"Lifecycle.install", "Lifecycle.resume", "CommandHandler.run"}
MOST_FRAMES = 12

HANDLERS: dict[str, Callable[..., Any]] = {}
"""What the SDK does for each export, by a name such as `Lifecycle.install`."""


class Refusal(Exception):
    """Raised to say no. The sender of a command or a request reads its message. From elsewhere it is a fault."""


def handles(export: Callable[..., Any]) -> Callable[[Function], Function]:
    """Makes a function the SDK's handler of an export, which is named by its method in `wit_world.exports`."""

    def keep(function: Function) -> Function:
        HANDLERS[export.__qualname__] = function
        return function

    return keep


def message_of(error: BaseException) -> str:
    """Returns an exception's message, or the text inside an `Err`."""
    return str(getattr(error.value, "value", error.value) if isinstance(error, Err) else error)


def guarded(export: str, handler: Callable[..., Any], project: Path) -> Callable[..., Any]:
    """Wraps a handler, so that an exception becomes the export's error, or else a fault that names its line."""
    may_fail = export in MAY_FAIL

    def call(*args: object) -> object:
        try:
            return handler(*args)
        except BaseException as error:
            if may_fail and isinstance(error, Refusal | Err):
                raise Err(message_of(error)) from None
            log.report_panic(describe(error, project).encode(errors="replace").decode())
            os.abort()

    return call


def describe(error: BaseException, project: Path) -> str:
    """Words an exception with its type, its message and the project's frames. The innermost comes first."""
    frames: list[str] = []
    start = f"{project}/"
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        code = frame.f_code
        if code.co_filename.startswith(start) and len(frames) < MOST_FRAMES:
            frames.append(f"\n    at {code.co_qualname} ({code.co_filename.removeprefix(start)}:{line})")
    return f"{type(error).__name__}: {message_of(error):.1000}{''.join(frames)}"
