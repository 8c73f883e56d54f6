"""A Mortar plugin. Each class implements the export of its name in world.wit."""

from wit_world import exports
from wit_world.exports.command_handler import Invocation, Reply
from wit_world.exports.lifecycle import DefaultFile, Manifest
from wit_world.imports import commands, state

NAME = "viper"


class Lifecycle(exports.Lifecycle):
    def describe(self) -> Manifest:
        return Manifest(NAME, "0.1.0", data_folder=NAME, wanted_grants=[], denies_on_failure=False)

    def default_files(self) -> list[DefaultFile]:
        return []

    def install(self) -> None:
        name = commands.Parameter("name", commands.Kind_Word(), optional=True)
        commands.register(
            commands.Command(
                NAME, "Says hello", [name], repeat_last=0, permission=None, needs_player=False, reads_files=False
            )
        )

    def resume(self) -> None:
        """Rebuild here whatever you cache from `state`."""

    def start(self) -> None:
        """Read data files here."""


class CommandHandler(exports.CommandHandler):
    def run(self, invocation: Invocation) -> Reply:
        match invocation.arguments:
            case [commands.Value_Text(name)]:
                pass
            case _:
                name = "world"
        # Kept by the host, so it outlives reloads, faults and restarts.
        count = int(state.get("greetings") or b"0") + 1
        state.set("greetings", str(count).encode())
        return Reply(f"&aHello, {name}! This is greeting {count}.", data=f'{{"count": {count}}}')
