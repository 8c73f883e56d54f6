"""The kinds of a command's arguments. The host checks and completes them."""

from wit_world.imports import commands
from wit_world.imports.commands import Kind

NUMBER: Kind = commands.Kind_Number()
"""Any finite number: a `float`."""
WORD: Kind = commands.Kind_Word()
"""One word, or a phrase in double quotes: a `str`."""
REST: Kind = commands.Kind_Rest()
"""The rest of the line: a `str`."""
PLAYER: Kind = commands.Kind_Player()
"""One player who is online: their id."""
TARGETS: Kind = commands.Kind_Targets()
"""A player's name, an id or a selector: a list of ids."""
POSITION: Kind = commands.Kind_Position()
"""Three coordinates: a `Vec3`."""
BLOCK_POSITION: Kind = commands.Kind_BlockPosition()
"""Three whole coordinates: a `BlockPos`."""
BLOCK: Kind = commands.Kind_Block()
"""A block with its properties: its state."""
WORLD: Kind = commands.Kind_WorldName()
"""A world's name: its id."""


def integer(least: int = -(2**31), most: int = 2**31 - 1) -> Kind:
    """A whole number from `least` to `most`."""
    return commands.Kind_Integer((least, most))


def one_of(*words: str) -> Kind:
    """One of these words, in any letter case. The handler gets it as it is spelt here."""
    return commands.Kind_Choice(list(words))


def suggested(name: str) -> Kind:
    """A word that is completed by `on.suggest(name)` and `commands.set_suggestions(name)`."""
    return commands.Kind_Suggested(name)
