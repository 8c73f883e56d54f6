# Survival. docs/survival.md describes each key. After an edit, type `survival reload`.

# The worlds that it is on in. Add `world` for the flat main world, or any other by its name.
worlds: [wilds]

# The first `survival` command makes the world `wilds` with this plugin, unless there is such a world already.
generator: terrain

# The seed of `wilds`. Without one, it follows from the server's seed. Neither key changes a world that exists.
# seed: 12345

# No more appear by themselves around a player who has this many near.
monsters-per-player: 15
animals-per-player: 10
