"""What componentize-py loads: a class for each export, whose methods catch what a handler lets out."""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import plugin
from mortar_sdk import _boundary, _lifecycle
from wit_world import exports

PROJECT = Path(plugin.__file__).parent
# A plugin may implement the exports by itself, each as a class of that name.
HAS_OWN_EXPORTS = hasattr(plugin, "Lifecycle")


def export_class(name: str, methods: frozenset[str]) -> type:
    own = getattr(plugin, name)() if HAS_OWN_EXPORTS and hasattr(plugin, name) else None

    def method_of(method: str) -> Callable[..., Any]:
        key = f"{name}.{method}"
        return _boundary.guarded(key, getattr(own, method, None) or _boundary.HANDLERS[key], PROJECT)

    return type(name, (), {method: staticmethod(method_of(method)) for method in methods})


for export, protocol in list(vars(exports).items()):
    if isinstance(protocol, type) and protocol.__module__ == exports.__name__:
        globals()[export] = export_class(export, getattr(protocol, "__abstractmethods__", frozenset()))

if not HAS_OWN_EXPORTS:
    _lifecycle.finish_loading(PROJECT / "data")

# Otherwise what is printed would wait in memory, which may be thrown away.
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(line_buffering=True)
