# Mortar's settings. docs/server.md describes each of them.
# A value can come from the environment, as ${NAME} or ${NAME:-default}.

# Where Minecraft 1.21.11 connects. To let others in, use 0.0.0.0:25565 with `auth: online`.
listen: 127.0.0.1:25565

# offline believes any name, online checks accounts, and velocity trusts a proxy.
auth: offline

motd: A Mortar server
max-players: 20

# Where players start. It is flat, unless worlds/ holds a template of this name.
main-world: world

# Settings for each world, by its name. `gamerule` lists the other rules that can stand here.
# worlds:
#   world:
#     game-mode: survival
#     pvp: false
#     building: true
#     damage: true
#     spawn-protection: 16
#     time: noon
#     weather: clear

# Players regain 1 health this often. 0 is never.
regeneration-ticks: 40

autosave-seconds: 5

# A backup goes to saves/backups/ this often; 0 is never. The newest few stay, and the last one of each recent day.
backup-minutes: 60
backups-kept: 6
backup-days-kept: 7

# A read-only page with a live map, on loopback: on (port 25580 if it is free), off, or an address.
web: on

# /metrics and /healthz alone, for a monitor. They have no login, and the address need not be on loopback.
# metrics-listen: 127.0.0.1:25581

# RCON stays off until it has a password.
# rcon-password: a-long-secret
# rcon-listen: 127.0.0.1:25575

# What a plugin may do beyond playing: write-files (in its data folder), run-commands (as the console) and http:HOST.
grants:
  dungeons: [run-commands]
  eternal-td: [write-files]
  phase-bosses: [run-commands]
  siege: [write-files]

# Tokens and URLs that a plugin sends to web servers, by name. They reach neither the log nor a recording.
# secrets:
#   chat:
#     webhook: https://discord.com/api/webhooks/...

# Limits for all plugins under `default`, or for one under its name. `plugin info NAME` lists them.
# limits:
#   default:
#     memory-mb: 256
