# The lobby. docs/lobby.md describes each key. After an edit, type `hub reload`.

# With false, players arrive in the main world, and nothing is guarded. `games` still lists the games.
enabled: true

# Any world of the server: put your own map in worlds/, and name it here. Players arrive at its spawn.
world: skyhaven

# The way that they look as they arrive: north, east, south or west.
facing: north

# With false, only a player's first visit starts in the lobby, and later ones where they left.
on-every-join: true

# With true, the sun stands at noon there.
always-day: true

title: '&6Welcome'
welcome:
  - '&6Welcome, {player}!&r Right-click your compass, or one of the figures ahead, to choose a game.'

# Where the figures stand, as [x, y, z]. Without this, they stand in a row ahead of the spawn.
# stands:
#   - [10, 65, -4]
#   - [14, 65, -4]
