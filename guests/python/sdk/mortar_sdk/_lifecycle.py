"""What a plugin says of itself, and how it is installed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wit_world.exports import Lifecycle
from wit_world.exports.lifecycle import DefaultFile, Manifest

from . import _dice
from ._boundary import Refusal, handles
from ._durable import Durable


@dataclass
class Declared:
    """All that the top level of the plugin's modules has declared. That runs once, during the build."""

    manifest: Manifest | None = None
    migrations: Sequence[Callable[[], None]] = ()
    registrations: list[Callable[[], None]] = field(default_factory=list)
    files: list[DefaultFile] = field(default_factory=list)
    is_loading: bool = True


declared = Declared()
state_version = Durable[int | None]("sdk:state-version", None)


def plugin(
    name: str,
    version: str,
    *,
    data_folder: str | None = None,
    grants: Sequence[str] = (),
    denies_on_failure: bool = False,
    migrations: Sequence[Callable[[], None]] = (),
) -> None:
    """Names the plugin. Call it once, at the top level of `plugin.py`.

    `grants` asks for `write-files`, `run-commands` or `http:HOST`. With `denies_on_failure`, a hook denies while it
    faults or faults have disabled the plugin. Each of `migrations` brings stored state from one version to the next,
    so only ever add to their end. If one raises, the previous version of the plugin keeps running.
    """
    if declared.manifest:
        raise RuntimeError("`plugin` is called twice")
    declared.manifest = Manifest(name, version, data_folder or name, list(grants), denies_on_failure)
    declared.migrations = migrations


def register(registration: Callable[[], None] = lambda: None) -> None:
    """Has the host told of a command or a handler when the plugin is installed."""
    if not declared.is_loading:
        raise RuntimeError("declare commands and handlers at the top level, since a reload forgets any others")
    declared.registrations.append(registration)


def finish_loading(data: Path) -> None:
    """Takes in the files to carry, which can be read only during the build."""
    describe()
    for file in sorted(data.rglob("*")):
        path = file.relative_to(data).as_posix()
        if file.is_file() and "/." not in f"/{path}":
            declared.files.append(DefaultFile(path, file.read_bytes()))
    declared.is_loading = False
    _dice.use_the_hosts()


@handles(Lifecycle.describe)
def describe() -> Manifest:
    if not declared.manifest:
        raise RuntimeError("plugin.py must call `plugin(name, version)`")
    return declared.manifest


@handles(Lifecycle.default_files)
def default_files() -> list[DefaultFile]:
    return declared.files


@handles(Lifecycle.install)
def install() -> None:
    latest = len(declared.migrations) + 1
    stored = state_version.get() or latest
    if stored > latest:
        raise Refusal(f"the stored state is at version {stored}, and it reads up to version {latest}")
    for migration in declared.migrations[stored - 1 :]:
        migration()
    state_version.set(latest)
    for registration in declared.registrations:
        registration()


@handles(Lifecycle.resume)
def resume() -> None:
    """A new instance starts from the memory that the build left, with its handlers in place."""
