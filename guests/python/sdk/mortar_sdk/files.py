"""The plugin's data folder. What the project has under `data/` is unpacked there."""

import json
from typing import Any

from componentize_py_types import Err
from wit_world.imports import log
from wit_world.imports.files import entries, read, write

from ._boundary import message_of

__all__ = ["entries", "read", "read_json", "read_text", "write"]


def read_text(path: str) -> str:
    """Reads a whole file as UTF-8, without its byte order mark."""
    return read(path).decode(errors="replace").removeprefix("\ufeff")


def read_json(path: str) -> Any:  # noqa: ANN401
    """Reads a JSON file. If it cannot, it tells the admin the file, the line and the cause, and returns `None`."""
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        log.report(log.Problem(path, error.lineno, error.msg, is_error=True))
    except Err as error:
        log.report(log.Problem(path, None, message_of(error), is_error=True))
    return None
