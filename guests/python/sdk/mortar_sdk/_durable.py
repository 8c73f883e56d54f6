"""Values that the host keeps. None is kept in memory, so none can differ from the store, and starting costs nothing."""

import json
from typing import Generic, TypeVar, cast

from wit_world.imports import state

T = TypeVar("T")


def exact_json(value: object) -> str:
    """Does as `json.dumps`, but refuses what would not be read back as it was."""
    text = json.dumps(value, allow_nan=False, separators=(",", ":"))
    if json.loads(text) != value:
        raise TypeError("JSON would change this value: a dict's keys must be `str`, and a tuple must be a `list`")
    return text


class Durable(Generic[T]):
    """One value that outlives reloads, faults and restarts. It is stored as JSON."""

    def __init__(self, key: str, initial: T) -> None:
        """`initial` is the value until one is stored."""
        self._key, self._initial = key, exact_json(initial)

    def get(self) -> T:
        """Reads a copy of the value. A change to that lasts only once it is set."""
        return cast(T, json.loads(state.get(self._key) or self._initial))

    def set(self, value: T) -> None:
        """Stores a value."""
        state.set(self._key, exact_json(value).encode())


class DurableMap(Generic[T]):
    """A durable map, ordered by key. It reads only the entries that are asked for, so its size costs no fuel."""

    def __init__(self, name: str) -> None:
        """Its entries are stored under the keys that start with `name/`."""
        self._prefix = f"{name}/"

    def get(self, key: str) -> T | None:
        """Reads a copy of an entry's value. A change to that lasts only once it is set."""
        return cast(T | None, json.loads(state.get(self._prefix + key) or "null"))

    def set(self, key: str, value: T) -> None:
        """Stores a value under a key."""
        state.set(self._prefix + key, exact_json(value).encode())

    def delete(self, key: str) -> None:
        """Forgets an entry, if it is there."""
        state.delete(self._prefix + key)

    def __contains__(self, key: str) -> bool:
        return state.get(self._prefix + key) is not None

    def page(self, most: int, after: str | None = None) -> list[tuple[str, T]]:
        """Reads up to `most` entries, from the first or from the one that follows `after`. `most` is at most 10,000."""
        stored = state.keys_after(self._prefix, None if after is None else self._prefix + after, most)
        keys = (key.removeprefix(self._prefix) for key in stored)
        return [(key, cast(T, self.get(key))) for key in keys]
