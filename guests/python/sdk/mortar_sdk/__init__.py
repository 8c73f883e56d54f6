"""What a Mortar plugin imports. The host's own functions are in `wit_world.imports`."""

from . import arg, files, http, on, requests
from ._boundary import Refusal
from ._commands import Call, Reply, alias, command
from ._durable import Durable, DurableMap
from ._lifecycle import plugin

__all__ = [
    "Call",
    "Durable",
    "DurableMap",
    "Refusal",
    "Reply",
    "alias",
    "arg",
    "command",
    "files",
    "http",
    "on",
    "plugin",
    "requests",
]
