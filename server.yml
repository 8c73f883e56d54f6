# Mortar's settings. docs/server.md describes each of them.

# Where players start. It is flat, unless worlds/ holds a template of this name.
main-world: world

# Players regain 1 health this often. 0 is never.
regeneration-ticks: 40

autosave-seconds: 5

# What a plugin may do beyond playing: write-files (in its data folder) and run-commands (as the console).
grants:
  eternal-td: [write-files]

# Limits for all plugins under `default`, or for one under its name. `plugin info NAME` lists them.
# limits:
#   default:
#     memory-mb: 256
